import type { Definition } from "../definitions";
import { type Line, makeLine } from "../outline";
import type { Field } from "./entries";
import type { Condition } from "./world";

export function opposite({ test, wording }: Condition): Condition {
  return { test: -test, wording: wording.replace(/^\w+/, test > 0 ? "unless" : "if") };
}

/** An adventure's rules and conditions. Each becomes a function, which the library calls by its number. */
export class Routines {
  readonly definitions: Definition[] = [];

  /** Returns its number. */
  add(heading: Line, cards: Line[]): number {
    const line = { ...heading, tokens: [], unclosed: undefined, children: cards };
    return this.definitions.push({ line, name: `${heading.text} (line ${line.line})`, shared: false, inputs: [] });
  }

  /** The condition that is written between two columns of a field's line. */
  condition(field: Field, from: number, to = field.source.length): Condition {
    const expression = makeLine(field, field.source.slice(0, to).replace(/\.\s*$/, ""), from);
    const card = { ...expression, source: field.source, isResult: true };
    return { test: this.add(card, [card]), wording: `if ${field.source.slice(from, expression.end).trim()}` };
  }
}
