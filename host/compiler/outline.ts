import type { Place } from "../machine/program";
import { grouped, splitLines } from "../machine/text";
import { type Report } from "./messages";
import { LETTERS, MAX_FILE_TOKENS, type Scanned, scan } from "./tokens";

/** One card of a file, with the cards indented under it. */
export interface Line extends Place, Scanned {
  /** The whole line as it is in the file. */
  source: string;
  /** The column where the card starts, after its number and indentation. */
  start: number;
  /** From there to the end of the line, with any comment. */
  text: string;
  numbered: boolean;
  children: Line[];
  /** Whether it is a bare expression, which its function returns. An adventure's conditions are. */
  isResult?: boolean;
}

const MAX_BLOCK_NESTING = 400;
/** About as many as fit the memory for code. Refusing more here spares a long compilation that must fail. */
const MAX_FILE_CARDS = 150_000;
const TAB_WIDTH = 8;
export const CARD_NUMBER = new RegExp(String.raw`^\d+[.:]?(?=[\s${LETTERS}]|$)`);
/** Without card numbers, an indented number is an item of a list. */
const INDENTED_CARD_NUMBER = new RegExp(String.raw`^\s+\d{4}(?=[\s${LETTERS}]|$)`);

export function makeLine(place: Place, source: string, start = 0): Line {
  const { tokens, end, unclosed } = scan(source, start);
  const text = source.slice(start).trimEnd();
  return {
    file: place.file,
    line: place.line,
    source,
    start,
    text,
    tokens,
    end,
    unclosed,
    numbered: false,
    children: [],
  };
}

/** Reads a file into its top-level cards, leaving out card numbers, blank lines and comment lines. */
export function readOutline(file: string, text: string, report: Report): Line[] {
  const sources = splitLines(text);
  const firstCard = sources.find((source) => source.trim() !== "") ?? "";
  const numberPattern = INDENTED_CARD_NUMBER.test(firstCard) ? INDENTED_CARD_NUMBER : CARD_NUMBER;
  const lines: Line[] = [];
  const numberWidths: number[] = [];
  let tokens = 0;
  for (let index = 0; index < sources.length; index++) {
    const source = sources[index];
    const numberWidth = numberPattern.exec(source)?.[0].length ?? 0;
    const indent = source.slice(numberWidth).search(/\S/);
    const start = numberWidth + indent;
    if (indent < 0 || source[start] === "#" || source.startsWith("//", start)) continue;
    const line = makeLine({ file, line: index + 1 }, source, start);
    line.numbered = numberWidth > 0;
    lines.push(line);
    numberWidths.push(numberWidth);
    tokens += line.tokens.length;
    if (lines.length > MAX_FILE_CARDS || tokens > MAX_FILE_TOKENS) {
      const limits = `${grouped(MAX_FILE_CARDS)} cards, with ${grouped(MAX_FILE_TOKENS)} words and signs`;
      report.error(line, `A file can have at most ${limits}. Build its data with loops.`);
      return [];
    }
  }
  return nest(lines, indentsOf(lines, numberWidths), report);
}

function indentsOf(lines: Line[], numberWidths: number[]): number[] {
  const glued = lines.some((line, index) => line.numbered && line.start === numberWidths[index]);
  const margin = (numberWidths.find((width) => width > 0) ?? 0) + Number(!glued);
  const hasNumbers = lines.some((line) => line.numbered);
  return lines.map((line, index) => {
    const separator = line.numbered && !glued ? 1 : 0;
    const indent = widthOf(line.source.slice(numberWidths[index] + separator, line.start));
    // A card added without a number to a numbered file may be lined up with the cards or with the numbers.
    const linedUpWithCards = hasNumbers && !line.numbered && indent >= margin && (indent - margin) % 2 === 0;
    return linedUpWithCards ? indent - margin : indent;
  });
}

export function widthOf(blanks: string): number {
  if (!blanks.includes("\t")) return blanks.length;
  let width = 0;
  for (const blank of blanks) width += blank === "\t" ? TAB_WIDTH - (width % TAB_WIDTH) : 1;
  return width;
}

function nest(lines: Line[], indents: number[], report: Report): Line[] {
  const top: Line[] = [];
  const open = [{ indent: indents[0], lines: top }];
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index];
    const indent = indents[index];
    const previous = open.at(-1)!;
    if (indent > previous.indent) {
      if (open.length > MAX_BLOCK_NESTING) {
        report.error(line, `Blocks can be nested only ${MAX_BLOCK_NESTING} deep. Move some of them into a function.`);
        return [];
      }
      open.push({ indent, lines: previous.lines.at(-1)!.children });
    }
    while (open.length > 1 && indent < open.at(-1)!.indent) open.pop();
    const level = open.at(-1)!;
    if (indent > level.indent) {
      report.error(
        line,
        "This card does not line up with any card above it. Indent it like the block that it belongs to, with the same tabs or spaces.",
      );
    }
    level.indent = Math.min(level.indent, indent);
    level.lines.push(line);
  }
  return top;
}

/** Every line of an outline, in the file's order. */
export function allLines(outline: Line[], lines: Line[] = []): Line[] {
  for (const line of outline) {
    lines.push(line);
    if (line.children.length > 0) allLines(line.children, lines);
  }
  return lines;
}

/** A card whose last character, not counting a comment, is a full stop. */
export function isRemark(line: Line): boolean {
  return line.unclosed === undefined ? line.tokens.at(-1)?.fixed === "." : line.text.endsWith(".");
}
