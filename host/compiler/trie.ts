import type { Token } from "./tokens";

export interface Found<Entry> {
  entry: Entry;
  /** The position after its words. */
  end: number;
}

/** Finds the entries whose words start at a given token. */
export class Trie<Entry> {
  private entries?: Entry[];
  private branches?: Map<string, Trie<Entry>>;

  /** @param spelling Which spelling of a token must match: "fixed" ignores letter case. */
  constructor(private readonly spelling: "text" | "fixed") {}

  add(words: string[], entry: Entry, depth = 0): void {
    if (depth === words.length) {
      (this.entries ??= []).push(entry);
      return;
    }
    this.branches ??= new Map();
    let branch = this.branches.get(words[depth]);
    if (!branch) this.branches.set(words[depth], (branch = new Trie(this.spelling)));
    branch.add(words, entry, depth + 1);
  }

  /** Longest first, and otherwise in the order they were added. */
  find(tokens: Token[], position: number, found: Found<Entry>[] = []): Found<Entry>[] {
    const token = tokens[position];
    if (token?.fixed) this.branches?.get(token[this.spelling])?.find(tokens, position + 1, found);
    if (this.entries) for (const entry of this.entries) found.push({ entry, end: position });
    return found;
  }
}
