import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { Refusal } from "../machine/refusal";
import { grouped, withNewlines } from "../machine/text";

/** Of a Sokoban collection or a passage file, where every line is kept in memory. */
const MAX_TEXT_LINES = 5_000_000;

export function refusePastMaxLines(text: string, most = MAX_TEXT_LINES): void {
  const lines = new Lines(text);
  while (text.length > most && lines.advance())
    if (lines.number > most) throw new Refusal(`This file has over ${grouped(most)} lines. Split it up.`);
}

/** A file's text, decoded as a browser would, with every line ended by a plain newline. Bad bytes become U+FFFD. */
export function decodeText(bytes: Uint8Array, encoding = "utf-8"): string {
  return withNewlines(legacyHookDecode(bytes, encoding));
}

/** Someone's words in quotes, short enough for a message. */
export function quoted(words: string): string {
  return `“${words.length > 60 ? `${words.slice(0, 60)}…` : words}”`;
}

/** The lower-case extension of a file's name, looking past any `.gz`. */
export function extensionOf(name: string): string {
  return /\.(\w+)$/.exec(name.toLowerCase().replace(/\.gz$/, ""))?.[1] ?? "";
}

/** The first lines that are not blank, trimmed and cut short: enough to tell what a file is. */
export function firstLines(text: string, count: number): string[] {
  const found: string[] = [];
  for (const [line] of text.matchAll(/\S.*/g)) {
    if (found.push(line.slice(0, 1000).trimEnd()) === count) break;
  }
  return found;
}

/** Walks through a text a line at a time, so that a large one is never split up. */
export class Lines {
  /** The current line's number, from 1. */
  number = 0;
  start = 0;
  /** Where the current line's newline is. */
  end = -1;

  constructor(readonly text: string) {}

  /** Moves to the next line, if there is one. */
  advance(): boolean {
    if (this.end + 1 >= this.text.length) return false;
    this.start = this.end + 1;
    this.end = this.text.indexOf("\n", this.start);
    if (this.end < 0) this.end = this.text.length;
    this.number++;
    return true;
  }

  get line(): string {
    return this.text.slice(this.start, this.end);
  }

  /** Does some reading, and gives the current line's number to any refusal that comes of it. */
  blaming<Result>(read: () => Result): Result {
    try {
      return read();
    } catch (error) {
      throw error instanceof Refusal ? new Refusal(error.message, error.line ?? (this.number || undefined)) : error;
    }
  }
}
