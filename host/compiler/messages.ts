import { closest, distance } from "fastest-levenshtein";
import type { Message, Place, Sources } from "../machine/program";
import { splitLines } from "../machine/text";

/** Past this many the rest are rarely news, and working out suggestions for a huge file would be slow. */
const MAX_ERRORS = 200;
const WIDEST_QUOTED_LINE = 200;

export type Span = Pick<Message, "from" | "to">;

/** Gathers the mistakes of a whole game, so that one pass reports them all. */
export class Report {
  private readonly found: Message[] = [];
  private errors = 0;

  error(place: Place, text: string, span?: Span): void {
    if (this.isFull) return;
    this.add("error", place, text, span);
    if (++this.errors === MAX_ERRORS)
      this.add("error", place, `That makes ${MAX_ERRORS} mistakes. Mend these to see the rest.`);
  }

  warning(place: Place, text: string, span?: Span): void {
    this.add("warning", place, text, span);
  }

  get failed(): boolean {
    return this.errors > 0;
  }

  get isFull(): boolean {
    return this.errors >= MAX_ERRORS;
  }

  get messages(): Message[] {
    return this.found.toSorted((a, b) => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1));
  }

  private add(severity: Message["severity"], { file, line }: Place, text: string, span?: Span): void {
    this.found.push({ severity, file, line, text, from: span?.from, to: span?.to });
  }
}

/** Whether one could be a slip of the fingers for the other. */
export function isNearMiss(typed: string, meant: string): boolean {
  const allowed = meant.length < 3 ? 0 : meant.length < 5 ? 1 : Math.max(2, Math.floor(meant.length / 4));
  if (Math.abs(typed.length - meant.length) > allowed) return false;
  const [a, b] = [typed.toLowerCase(), meant.toLowerCase()];
  const apart = distance(a, b);
  return apart <= allowed || (apart === 2 && [...a].sort().join() === [...b].sort().join());
}

/** A sentence to add to a message, or nothing if no choice is close. */
export function didYouMean(typed: string, choices: Iterable<string>): string {
  const near = [...choices].filter((choice) => isNearMiss(typed, choice));
  return near.length > 0 ? ` Did you mean \`${closest(typed, near)}\`?` : "";
}

/** Each message with its place, its line, and marks under the words at fault. */
export function formatMessages(messages: Message[], sources: Sources): string {
  const lastLine = messages.reduce((last, { line }) => Math.max(last, line), 0);
  const files = new Map(Object.entries(sources.files).map(([file, text]) => [file, splitLines(text, lastLine)]));
  const format = ({ file, line, severity, text, from, to }: Message): string => {
    const heading = `${file}, line ${line}: ${severity === "warning" ? "warning: " : ""}${text}`;
    const source = files.get(file)?.[line - 1]?.replaceAll("\t", " ") ?? "";
    // A message of several lines shows the cards itself.
    if (text.includes("\n") || source.trim() === "" || source.length > WIDEST_QUOTED_LINE) return heading;
    const indent = source.search(/\S/);
    const marks =
      from === undefined
        ? ""
        : `\n    ${" ".repeat(Math.max(from - indent, 0))}${"^".repeat(Math.max((to ?? from) - from, 1))}`;
    return `${heading}\n    ${source.trim()}${marks}`;
  };
  return messages.map(format).join("\n");
}
