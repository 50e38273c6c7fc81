// The operands that no phrase can describe, since they take any number of inputs.
import { Op } from "../../assembly/processor/opcodes";
import { WRITTEN_AS_TEXT } from "../machine/cards/texts";
import { device } from "./grammar";
import type { Matcher } from "./matcher";
import { type Expression, constant, gather } from "./syntax";
import { scan } from "./tokens";

/** One way to read some tokens, and the position after them. */
export interface Reading<Meaning = Expression> {
  end: number;
  meaning: Meaning;
}

/** A run of items, last first, so that readings which start alike share their start. */
interface Series extends Reading {
  count: number;
  before?: Series;
}

const wordsOf = (text: string): string[] => scan(text).tokens.map((token) => token.fixed);

export const OPENINGS = {
  list: wordsOf("a list containing ["),
  record: wordsOf("a record with"),
  thing: wordsOf("a thing with"),
  result: wordsOf("the result of calling"),
  function: wordsOf("the function"),
};

/** Reads lists, records, things, calls, brackets and texts with braces, for a matcher. */
export class Compounds {
  constructor(private readonly matcher: Matcher) {}

  /** Expressions with commas between. Only the reading that is chosen need be listed. */
  items(): Reading<() => Expression[]>[] {
    return this.series(0, (at) => this.matcher.expressions(at)).map((last) => ({
      end: last.end,
      meaning: () => itemsOf(last),
    }));
  }

  private opens(position: number, words: string[]): boolean {
    return words.every((word, index) => this.matcher.tokens[position + index]?.fixed === word);
  }

  openEnded(position: number): Reading[] {
    const { list, record, thing, result } = OPENINGS;
    if (this.opens(position, list)) {
      const end = position + list.length;
      if (this.matcher.tokens[end]?.fixed === "]") return [{ end: end + 1, meaning: gather(Op.MakeList, []) }];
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
    if (!this.opens(position, OPENINGS.function) || this.matcher.tokens[end]?.kind !== "text") return [];
    return [
      { end: end + 1, meaning: { kind: "function", name: functionName(this.matcher.tokens[end].text), inputs: [] } },
    ];
  }

  private recordKeys(position: number): Reading[] {
    const kind = this.matcher.tokens[position]?.kind;
    return kind === "word" ? [] : this.matcher.operands(position);
  }

  private propertyKeys(position: number): Reading[] {
    return this.matcher.vocabulary.properties
      .find(this.matcher.tokens, position)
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
        .filter((key) => this.matcher.at(key.end, ":"))
        .flatMap((key) =>
          this.matcher.operands(key.end + 1).map((item) => ({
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
  calls(position: number): Reading[] {
    const token = this.matcher.tokens[position];
    const name = token?.kind === "text" ? functionName(token.text) : undefined;
    const arity =
      name === undefined || this.matcher.anyInputs ? undefined : this.matcher.vocabulary.functions.get(name);
    return this.matcher.operands(position).flatMap((callee) => {
      const call = (end: number, inputs: Expression[]): Reading => ({
        end,
        meaning: { kind: "call", name, inputs: name === undefined ? [callee.meaning, ...inputs] : inputs },
      });
      const hasInputs = this.matcher.tokens[callee.end]?.fixed === "with" && arity?.most !== 0;
      const series = hasInputs ? this.series(callee.end + 1, (at) => this.matcher.operands(at), arity?.most) : [];
      const readings = longestFirst(series)
        .filter((last) => last.count >= (arity?.least ?? 0))
        .map((last) => call(last.end, itemsOf(last)));
      return arity?.least ? readings : [...readings, call(callee.end, [])];
    });
  }

  bracketed(start: number, closing: string, meaning: (items: Expression[]) => Expression): Reading[] {
    const last = this.series(start, (position) => this.matcher.expressions(position)).find(({ end }) =>
      this.matcher.at(end, closing),
    );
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
      if (last.count < most && this.matcher.tokens[last.end]?.fixed === ",") waiting.push(...from(last.end + 1, last));
    }
    return [...found.values()];
  }

  textWithBraces(start: number): Reading[] {
    const pieces: Expression[] = [];
    for (let position = start; ;) {
      const token = this.matcher.tokens[position];
      if (token.text !== "") pieces.push(constant(token.text));
      if (token.kind === "textEnd")
        return [{ end: position + 1, meaning: pieces.length === 1 ? pieces[0] : gather(Op.Join, pieces) }];
      const closes = ({ end }: Reading): boolean =>
        this.matcher.tokens[end]?.kind === "textMiddle" ||
        this.matcher.tokens[end]?.kind === "textEnd" ||
        this.matcher.at(end, "}");
      const inside = this.matcher.expressions(position + 1).find(closes);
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
