// Reads one card. Names are runs of words, so a card may be read in several ways: each rule returns every reading
// that starts at a position, the preferred first and one for each place it can end, and the card takes the first
// that fits the whole of it.
import { Op } from "../../assembly/processor/opcodes";
import { WRITTEN_AS_TEXT } from "../machine/cards/texts";
import { Level, NOT, type Operator, device } from "./grammar";
import { type Phrase, Slot } from "./phrase";
import { type Action, type Expression, constant, gather, named, operation } from "./syntax";
import { type Token, scan } from "./tokens";
import { OPERATOR_WORDS, PUBLISHED, type Vocabulary } from "./vocabulary";

/** Brackets within brackets, or terms in a row. */
export const MAX_DEPTH = 300;

interface Reading<Meaning = Expression> {
  end: number;
  meaning: Meaning;
}

/** A run of items, last first, so that readings which start alike share their start. */
interface Series extends Reading {
  count: number;
  before?: Series;
}

/** An operator that waits for its right side. */
interface Pending {
  operator: Operator;
  left?: Expression;
  below?: Pending;
}

const wordsOf = (text: string): string[] => scan(text).tokens.map((token) => token.fixed);

/** The operands that no phrase can describe, since they take any number of inputs. */
export const OPENINGS = {
  list: wordsOf("a list containing ["),
  record: wordsOf("a record with"),
  thing: wordsOf("a thing with"),
  result: wordsOf("the result of calling"),
  function: wordsOf("the function"),
};

export class Matcher {
  /** The furthest position at which a reading failed, and the fixed words or the value that it needed there. */
  furthest = 0;
  wanted: (string[] | Slot)[] = [];
  tooDeep = false;
  private depth = 0;
  private readonly operandsAt: Reading[][] = [];
  private readonly expressionsAt: Reading[][] = [];

  /** @param anyInputs Lets a call have the wrong number of inputs, so that a message can say so. */
  constructor(
    private readonly tokens: Token[],
    private readonly vocabulary: Vocabulary,
    private readonly anyInputs = false,
  ) {}

  statement(): Action | undefined {
    if (this.tokens[0]?.fixed === "call") {
      const value = this.whole(this.calls(1));
      if (value) return { kind: "evaluate", value };
    }
    for (const phrasebook of this.vocabulary.phrasebooks) {
      for (const { entry, end } of phrasebook.statements.find(this.tokens, 0)) {
        const action = this.whole(this.phrase(entry, end, []));
        if (action) return action;
      }
    }
    return undefined;
  }

  expression(): Expression | undefined {
    return this.whole(this.expressions(0));
  }

  operand(): Expression | undefined {
    return this.whole(this.operands(0));
  }

  /** One or more expressions with commas between. */
  items(): Expression[] | undefined {
    const series = this.series(0, (position) => this.expressions(position));
    return this.whole(
      series.map((last) => ({ end: last.end, meaning: last })),
      itemsOf,
    );
  }

  private whole<Meaning>(readings: Reading<Meaning>[]): Meaning | undefined;
  private whole<Meaning, Result>(
    readings: Reading<Meaning>[],
    convert: (meaning: Meaning) => Result,
  ): Result | undefined;
  private whole(readings: Reading<unknown>[], convert = (meaning: unknown): unknown => meaning): unknown {
    for (const { end, meaning } of readings) {
      if (end === this.tokens.length) return convert(meaning);
      this.miss(end, []);
    }
    return undefined;
  }

  private miss(position: number, wanted: string[] | Slot): void {
    if (position > this.furthest) [this.furthest, this.wanted] = [position, []];
    if (position === this.furthest) this.wanted.push(wanted);
  }

  private at(position: number, fixed: string): boolean {
    if (this.tokens[position]?.fixed === fixed) return true;
    if (position >= this.furthest) this.miss(position, [fixed]);
    return false;
  }

  private opens(position: number, words: string[]): boolean {
    return words.every((word, index) => this.tokens[position + index]?.fixed === word);
  }

  /** Reads on from the end of a phrase's head. */
  private phrase<Meaning>(phrase: Phrase<Meaning>, headEnd: number, given: Expression[]): Reading<Meaning>[] {
    const readings: Reading<Meaning>[] = [];
    const { parts } = phrase;
    const readOn = (from: number, start: number, inputs: Expression[]): void => {
      let [index, position] = [from, start];
      for (; typeof parts[index] === "string"; index++, position++) {
        if (this.tokens[position]?.fixed === parts[index]) continue;
        if (position >= this.furthest) this.miss(position, wordsFrom(parts, index));
        return;
      }
      if (index === parts.length) return addReading(readings, position, phrase.meaning(inputs));
      for (const { end, meaning } of this.slot(parts[index] as Slot, position))
        readOn(index + 1, end, [...inputs, meaning]);
    };
    readOn(phrase.head.length + given.length, headEnd, given);
    return readings;
  }

  private slot(slot: Slot, position: number): Reading[] {
    if (slot === Slot.Expression) return this.expressions(position);
    const operands = this.operands(position);
    if (slot === Slot.Operand) return operands;
    const targets = operands.filter(({ meaning }) => isTarget(meaning, slot));
    if (targets.length === 0) this.miss(position, slot);
    // `Set` splits at the first `to` that works.
    return targets.sort((a, b) => a.end - b.end);
  }

  private expressions(start: number): Reading[] {
    if (this.expressionsAt[start]) return this.expressionsAt[start];
    const readings: Reading[] = [];
    const tried: number[] = [];

    const readTerm = (position: number, pending?: Pending): void => {
      if (!this.descend()) return;
      for (const { end, meaning } of this.operands(position)) readAfterTerm(end, meaning, pending);
      if (this.tokens[position]?.fixed === "not" && (!pending || pending.operator.level <= Level.Not)) {
        readTerm(position + 1, { operator: NOT, below: pending });
      }
      this.depth--;
    };

    const readAfterTerm = (position: number, term: Expression, pending?: Pending): void => {
      if (tried.includes(position) || !this.descend()) return;
      tried.push(position);
      for (const { entry: operator, end } of OPERATOR_WORDS.find(this.tokens, position)) {
        const isComparison = operator.level === Level.Comparison;
        const [left, below] = settle(term, pending, operator.level + Number(isComparison));
        // Comparisons do not chain.
        if (!isComparison || below?.operator.level !== Level.Comparison) readTerm(end, { operator, left, below });
      }
      for (const phrasebook of this.vocabulary.phrasebooks) {
        for (const { entry, end } of phrasebook.suffixes.find(this.tokens, position)) {
          for (const reading of this.phrase(entry, end, [term])) readAfterTerm(reading.end, reading.meaning, pending);
        }
      }
      readings.push({ end: position, meaning: settle(term, pending, Level.Or)[0] });
      this.depth--;
    };

    readTerm(start);
    return (this.expressionsAt[start] = readings);
  }

  private descend(): boolean {
    this.tooDeep ||= this.depth >= 3 * MAX_DEPTH;
    if (!this.tooDeep) this.depth++;
    return !this.tooDeep;
  }

  private operands(position: number): Reading[] {
    if (this.operandsAt[position]) return this.operandsAt[position];
    if (!this.descend()) return [];
    const readings =
      this.tokens[position]?.kind === "word" ? this.wordOperands(position) : this.otherOperands(position);
    if (readings.length === 0) this.miss(position, Slot.Operand);
    this.depth--;
    return (this.operandsAt[position] = readings);
  }

  private otherOperands(position: number): Reading[] {
    const token = this.tokens[position];
    const end = position + 1;
    if (token?.kind === "number")
      return [{ end, meaning: constant(token.text.includes(".") ? Number(token.text) : BigInt(token.text)) }];
    if (token?.kind === "text") return [{ end, meaning: constant(token.text) }];
    if (token?.kind === "textStart") return this.textWithBraces(position);
    if (token?.fixed === "−")
      return this.operands(end).map((reading) => ({ end: reading.end, meaning: negative(reading.meaning) }));
    if (token?.fixed !== "(") return [];
    return this.bracketed(end, ")", (items) => (items.length === 1 ? items[0] : gather(Op.MakePair, items)));
  }

  /** The longest of names, properties and published phrases comes first; then the phrases that are not published. */
  private wordOperands(position: number): Reading[] {
    const { tokens, vocabulary } = this;
    const options: { headEnd: number; readings: Reading[] }[] = [];
    for (const { entry, end } of vocabulary.names.find(tokens, position)) {
      options.push({ headEnd: end, readings: [{ end, meaning: named(entry) }] });
    }
    for (const { entry: name, end } of vocabulary.properties.find(tokens, position)) {
      if (tokens[end]?.fixed !== "of") continue;
      const readings = this.operands(end + 1).map((owner): Reading => ({
        end: owner.end,
        meaning: { kind: "property", name, inputs: [owner.meaning] },
      }));
      options.push({ headEnd: end + 1, readings });
    }
    if (tokens[position].fixed === "a" || tokens[position].fixed === "the") {
      options.push({ headEnd: position + OPENINGS.record.length, readings: this.openEnded(position) });
    }
    for (const phrasebook of vocabulary.phrasebooks) {
      for (const { entry, end } of phrasebook.operands.find(tokens, position)) {
        options.push({ headEnd: phrasebook === PUBLISHED ? end : position, readings: this.phrase(entry, end, []) });
      }
    }
    if (options.length === 1) return options[0].readings;
    const readings: Reading[] = [];
    for (const option of options.sort((a, b) => b.headEnd - a.headEnd)) {
      for (const { end, meaning } of option.readings) addReading(readings, end, meaning);
    }
    return readings;
  }

  private openEnded(position: number): Reading[] {
    const { list, record, thing, result } = OPENINGS;
    if (this.opens(position, list)) {
      const end = position + list.length;
      if (this.tokens[end]?.fixed === "]") return [{ end: end + 1, meaning: gather(Op.MakeList, []) }];
      return this.bracketed(end, "]", (items) => gather(Op.MakeList, items));
    }
    if (this.opens(position, record))
      return this.fields(
        position + record.length,
        (at) => this.recordKeys(at),
        (inputs) => ({ kind: "record", inputs }),
      );
    if (this.opens(position, thing))
      return this.fields(position + thing.length, (at) => this.propertyKeys(at), thingOf);
    if (this.opens(position, result)) return this.calls(position + result.length);
    const end = position + OPENINGS.function.length;
    if (!this.opens(position, OPENINGS.function) || this.tokens[end]?.kind !== "text") return [];
    return [{ end: end + 1, meaning: { kind: "function", name: functionName(this.tokens[end].text), inputs: [] } }];
  }

  private recordKeys(position: number): Reading[] {
    const kind = this.tokens[position]?.kind;
    return kind === "word" ? [] : this.operands(position);
  }

  private propertyKeys(position: number): Reading[] {
    return this.vocabulary.properties
      .find(this.tokens, position)
      .map(({ entry, end }) => ({ end, meaning: constant(entry) }));
  }

  /** `key: operand, key: operand`, given to `meaning` as keys and items in turn. */
  private fields(
    start: number,
    keys: (position: number) => Reading[],
    meaning: (inputs: Expression[]) => Expression,
  ): Reading[] {
    const field = (position: number): Reading[] =>
      keys(position)
        .filter((key) => this.at(key.end, ":"))
        .flatMap((key) =>
          this.operands(key.end + 1).map((item) => ({
            end: item.end,
            meaning: gather(Op.MakePair, [key.meaning, item.meaning]),
          })),
        );
    return longestFirst(this.series(start, field)).map((last) => ({
      end: last.end,
      meaning: meaning(itemsOf(last).flatMap((pair) => pair.inputs)),
    }));
  }

  /** A call takes operands while its function has inputs left. */
  private calls(position: number): Reading[] {
    const token = this.tokens[position];
    const name = token?.kind === "text" ? functionName(token.text) : undefined;
    const arity = name === undefined || this.anyInputs ? undefined : this.vocabulary.functions.get(name);
    return this.operands(position).flatMap((callee) => {
      const call = (end: number, inputs: Expression[]): Reading => ({
        end,
        meaning: { kind: "call", name, inputs: name === undefined ? [callee.meaning, ...inputs] : inputs },
      });
      const hasInputs = this.tokens[callee.end]?.fixed === "with" && arity?.most !== 0;
      const series = hasInputs ? this.series(callee.end + 1, (at) => this.operands(at), arity?.most) : [];
      const readings = longestFirst(series)
        .filter((last) => last.count >= (arity?.least ?? 0))
        .map((last) => call(last.end, itemsOf(last)));
      return arity?.least ? readings : [...readings, call(callee.end, [])];
    });
  }

  private bracketed(start: number, closing: string, meaning: (items: Expression[]) => Expression): Reading[] {
    const last = this.series(start, (position) => this.expressions(position)).find(({ end }) => this.at(end, closing));
    return last ? [{ end: last.end + 1, meaning: meaning(itemsOf(last)) }] : [];
  }

  /** Every way to read items with commas between. A list may have thousands, so this keeps its own stack. */
  private series(start: number, item: (position: number) => Reading[], most = Infinity): Series[] {
    const from = (position: number, before?: Series): Series[] =>
      item(position)
        .map(({ end, meaning }) => ({ end, meaning, before, count: (before?.count ?? 0) + 1 }))
        .reverse();
    const found = new Map<number, Series>();
    const waiting = from(start);
    for (let last = waiting.pop(); last; last = waiting.pop()) {
      if (found.has(last.end)) continue;
      found.set(last.end, last);
      if (last.count < most && this.tokens[last.end]?.fixed === ",") waiting.push(...from(last.end + 1, last));
    }
    return [...found.values()];
  }

  private textWithBraces(start: number): Reading[] {
    const pieces: Expression[] = [];
    for (let position = start; ;) {
      const token = this.tokens[position];
      if (token.text !== "") pieces.push(constant(token.text));
      if (token.kind === "textEnd")
        return [{ end: position + 1, meaning: pieces.length === 1 ? pieces[0] : gather(Op.Join, pieces) }];
      const closes = ({ end }: Reading): boolean =>
        this.tokens[end]?.kind === "textMiddle" || this.tokens[end]?.kind === "textEnd" || this.at(end, "}");
      const inside = this.expressions(position + 1).find(closes);
      if (!inside) return [];
      pieces.push(device(WRITTEN_AS_TEXT, inside.meaning));
      position = inside.end;
    }
  }
}

/** The same however its spaces and apostrophes were typed. */
export function functionName(typed: string): string {
  return typed.trim().replace(/\s+/g, " ").replaceAll("'", "’");
}

function addReading<Meaning>(readings: Reading<Meaning>[], end: number, meaning: Meaning): void {
  if (!readings.some((reading) => reading.end === end)) readings.push({ end, meaning });
}

function wordsFrom(parts: (string | Slot)[], index: number): string[] {
  const slot = parts.findIndex((part, at) => at > index && typeof part !== "string");
  return parts.slice(index, slot < 0 ? undefined : slot) as string[];
}

/** Applies the waiting operators that bind at least as tightly as `level`. */
function settle(term: Expression, pending: Pending | undefined, level: Level): [Expression, Pending | undefined] {
  if (!pending || pending.operator.level < level) return [term, pending];
  return settle(pending.operator.meaning(pending.left ? [pending.left, term] : [term]), pending.below, level);
}

function longestFirst(series: Series[]): Series[] {
  return series.sort((a, b) => b.end - a.end);
}

function itemsOf(last: Series): Expression[] {
  const items: Expression[] = [];
  for (let item: Series | undefined = last; item; item = item.before) items.push(item.meaning);
  return items.reverse();
}

function thingOf(fields: Expression[]): Expression {
  const properties = fields.flatMap((key, index) =>
    index % 2 === 0 && key.kind === "constant" ? String(key.value) : [],
  );
  return { kind: "thing", properties, inputs: fields.filter((_, index) => index % 2 === 1) };
}

function negative(value: Expression): Expression {
  const isNumber = value.kind === "constant" && (typeof value.value === "bigint" || typeof value.value === "number");
  return isNumber ? constant(-value.value!) : operation(Op.Subtract, constant(0n), value);
}

function isTarget(target: Expression, slot: Slot): boolean {
  if (target.kind === "gather") return target.op === Op.MakePair && target.inputs.every((part) => isTarget(part, slot));
  if (target.kind === "name") return true;
  return (
    slot === Slot.Target && (target.kind === "property" || (target.kind === "operation" && target.op === Op.GetItem))
  );
}
