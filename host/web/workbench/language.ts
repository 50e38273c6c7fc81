// What kind of line this is, judged from the lines near it, so that colours and suggestions need not wait for the compiler.
import { Facet, type Text } from "@codemirror/state";
import { LABELLED } from "../../compiler/adventure/entries";
import { CARD_NUMBER } from "../../compiler/outline";
import { type Token, scan } from "../../compiler/tokens";
import { type Found, Trie } from "../../compiler/trie";
import type { Checked, Words } from "./protocol";

/** How far up to look for the heading that a line is under. */
const NEARBY_LINES = 300;

/** What the editor knows of the file that it shows. */
export class Language {
  private readonly names = new Trie<string>("text");

  constructor(
    readonly kind: "cards" | "adventure" | "plain",
    readonly words: Words = { statements: [], operands: [], names: [] },
    readonly adventure?: Checked["adventure"],
  ) {
    for (const name of words.names)
      this.names.add(
        scan(name).tokens.map(({ text }) => text),
        name,
      );
  }

  /** Each name in a card, with the positions of its first token and of the one after its last. */
  namesIn(tokens: Token[]): (Found<string> & { start: number })[] {
    const names = [];
    for (let start = 1; start < tokens.length;) {
      const [longest] = this.names.find(tokens, start);
      if (longest) names.push({ ...longest, start });
      start = longest?.end ?? start + 1;
    }
    return names;
  }

  /** In an adventure, the kind of entry that a line heads or is under. Undefined for a rule or a card. */
  entryAt(text: Text, line: number): string | undefined {
    if (this.kind !== "adventure") return undefined;
    for (let above = line; above > Math.max(line - NEARBY_LINES, 0); above--) {
      const source = text.line(above).text;
      if (!/^[^\s#/]/.test(source)) continue;
      if (/^(?:set|define|include|at the|on arriving|before|instead of|after)\s/i.test(source)) return undefined;
      return LABELLED.exec(source)?.[1].toLowerCase() ?? "";
    }
    return "";
  }
}

export const language = Facet.define<Language, Language>({ combine: ([first]) => first ?? new Language("plain") });

/** The column where a card starts, after its number and indentation. */
export function cardStart(line: string): number {
  const afterNumber = CARD_NUMBER.exec(line)?.[0].length ?? 0;
  return afterNumber + line.slice(afterNumber).search(/\S|$/);
}
