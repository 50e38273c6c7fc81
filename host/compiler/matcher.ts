// Reads one card. Names are runs of words, so a card may be read in several ways: each rule returns every reading
// that starts at a position, the preferred first and one for each place it can end, and the card takes the first
// that fits the whole of it.
import { Op } from "../../assembly/processor/opcodes";
import { Compounds, OPENINGS, type Reading } from "./compounds";
import { Level, NOT, type Operator } from "./grammar";
import { type Phrase, Slot } from "./phrase";
import { type Action, type Expression, constant, gather, named, operation } from "./syntax";
import type { Token } from "./tokens";
import { OPERATOR_WORDS, PUBLISHED, type Vocabulary } from "./vocabulary";

/** Brackets within brackets, or terms in a row. */
export const MAX_DEPTH = 300;
/** An operand takes about twice the stack of a term, and a bracket is one of each. */
const OPERAND_DEPTH = 2;

/** An operator that waits for its right side. */
interface Pending {
  operator: Operator;
  left?: Expression;
  below?: Pending;
}

export class Matcher {
  /** The furthest position at which a reading failed, and the fixed words or the value that it needed there. */
  furthest = 0;
  wanted: (string[] | Slot)[] = [];
  tooDeep = false;
  private depth = 0;
  private readonly compounds = new Compounds(this);
  private readonly operandsAt: Reading[][] = [];
  private readonly expressionsAt: Reading[][] = [];

  /** @param anyInputs Lets a call have the wrong number of inputs, so that a message can say so. */
  constructor(
    readonly tokens: Token[],
    readonly vocabulary: Vocabulary,
    readonly anyInputs = false,
  ) {}

  statement(): Action | undefined {
    if (this.tokens[0]?.fixed === "call") {
      const value = this.whole(this.compounds.calls(1));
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
    return this.whole(this.compounds.items())?.();
  }

  private whole<Meaning>(readings: Reading<Meaning>[]): Meaning | undefined {
    for (const { end, meaning } of readings) {
      if (end === this.tokens.length) return meaning;
      this.miss(end, []);
    }
    return undefined;
  }

  private miss(position: number, wanted: string[] | Slot): void {
    if (position > this.furthest) {
      this.furthest = position;
      this.wanted = [];
    }
    if (position === this.furthest) this.wanted.push(wanted);
  }

  /** Whether a fixed word is here. If not, it is noted as wanted. */
  at(position: number, fixed: string): boolean {
    if (this.tokens[position]?.fixed === fixed) return true;
    if (position >= this.furthest) this.miss(position, [fixed]);
    return false;
  }

  /** Reads on from the end of a phrase's head. */
  private phrase<Meaning>(phrase: Phrase<Meaning>, headEnd: number, given: Expression[]): Reading<Meaning>[] {
    const readings: Reading<Meaning>[] = [];
    this.readOn(phrase, phrase.head.length + given.length, headEnd, given, readings);
    return readings;
  }

  private readOn<Meaning>(
    phrase: Phrase<Meaning>,
    firstPart: number,
    start: number,
    inputs: Expression[],
    readings: Reading<Meaning>[],
  ): void {
    const { parts } = phrase;
    let index = firstPart;
    let position = start;
    for (; typeof parts[index] === "string"; index++, position++) {
      if (this.tokens[position]?.fixed === parts[index]) continue;
      if (position >= this.furthest) this.miss(position, wordsFrom(parts, index));
      return;
    }
    if (index === parts.length) return addReading(readings, position, phrase.meaning(inputs));
    for (const { end, meaning } of this.slot(parts[index] as Slot, position))
      this.readOn(phrase, index + 1, end, [...inputs, meaning], readings);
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

  expressions(start: number): Reading[] {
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
      const prefersToStop = this.isCommaAndName(position);
      if (!prefersToStop && position < this.tokens.length) readOperators(position, term, pending);
      readings.push({ end: position, meaning: pending ? settle(term, pending, Level.Or)[0] : term });
      if (prefersToStop) readOperators(position, term, pending);
      this.depth--;
    };

    const readOperators = (position: number, term: Expression, pending?: Pending): void => {
      for (const { entry: operator, end } of OPERATOR_WORDS.find(this.tokens, position)) {
        const isComparison = operator.level === Level.Comparison;
        const [left, below] = settle(term, pending, operator.level + Number(isComparison));
        // Comparisons do not chain.
        if (!isComparison || below?.operator.level !== Level.Comparison) readTerm(end, { operator, left, below });
      }
      for (const { entry, end } of this.vocabulary.findSuffixes(this.tokens, position)) {
        for (const reading of this.phrase(entry, end, [term])) readAfterTerm(reading.end, reading.meaning, pending);
      }
    };

    readTerm(start);
    return (this.expressionsAt[start] = readings);
  }

  /** In `(x, rounded)`, a program's own name wins over an added suffix. */
  private isCommaAndName(position: number): boolean {
    const { tokens, vocabulary } = this;
    if (tokens[position]?.fixed !== "," || PUBLISHED.suffixes.find(tokens, position).length > 0) return false;
    return vocabulary.names.find(tokens, position + 1).length > 0;
  }

  private descend(steps = 1): boolean {
    this.tooDeep ||= this.depth > (OPERAND_DEPTH + 1) * (MAX_DEPTH + 1);
    if (!this.tooDeep) this.depth += steps;
    return !this.tooDeep;
  }

  operands(position: number): Reading[] {
    if (this.operandsAt[position]) return this.operandsAt[position];
    if (!this.descend(OPERAND_DEPTH)) return [];
    const readings =
      this.tokens[position]?.kind === "word" ? this.wordOperands(position) : this.otherOperands(position);
    if (readings.length === 0) this.miss(position, Slot.Operand);
    this.depth -= OPERAND_DEPTH;
    return (this.operandsAt[position] = readings);
  }

  private otherOperands(position: number): Reading[] {
    const token = this.tokens[position];
    const end = position + 1;
    if (token?.kind === "number")
      return [{ end, meaning: constant(token.text.includes(".") ? Number(token.text) : BigInt(token.text)) }];
    if (token?.kind === "text") return [{ end, meaning: constant(token.text) }];
    if (token?.kind === "textStart") return this.compounds.textWithBraces(position);
    if (token?.fixed === "−")
      return this.operands(end).map((reading) => ({ end: reading.end, meaning: negative(reading.meaning) }));
    if (token?.fixed !== "(") return [];
    return this.compounds.bracketed(end, ")", (items) => (items.length === 1 ? items[0] : gather(Op.MakePair, items)));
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
      options.push({ headEnd: position + OPENINGS.record.length, readings: this.compounds.openEnded(position) });
    }
    for (const { entry, end } of vocabulary.findOperands(tokens, position)) {
      options.push({ headEnd: entry.published ? end : position, readings: this.phrase(entry, end, []) });
    }
    if (options.length <= 1) return options[0]?.readings ?? [];
    const readings: Reading[] = [];
    for (const option of options.sort((a, b) => b.headEnd - a.headEnd)) {
      for (const { end, meaning } of option.readings) addReading(readings, end, meaning);
    }
    return readings;
  }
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
