// The formats that spell out every cell: plaintext, Life 1.05 and Life 1.06.
import { BlockBuilder, moveCells } from "../../machine/life/cells";
import { fileRowOffset, type Cells, type Pattern } from "../../machine/life/pattern";
import { Refusal } from "../../machine/refusal";
import { Ascii } from "../ascii";
import { type Lines, quoted } from "../text";
import { Draft, MAX_FILE_BLOCKS, type Position, wholeNumber } from "./draft";

export const PICTURE_ROW = /^[.Oo*#X\s]*$/;
export const PLAINTEXT_NOTE =
  /^!\s*(?:rule\s*[:=]\s*(?<rule>\S+)|generation\s*[:=]\s*(?<generation>\d+)|position\s*[:=]\s*(?<x>-?\d+),\s*(?<y>-?\d+))$/i;

const enum Cell {
  Neither,
  Dead,
  Live,
}

const CELLS = new Uint8Array(256);
for (const character of ". \u00a0") CELLS[character.charCodeAt(0)] = Cell.Dead;
for (const character of "Oo*#X") CELLS[character.charCodeAt(0)] = Cell.Live;

export function readPlaintext(lines: Lines): Pattern {
  const draft = new Draft();
  const builder = new BlockBuilder(MAX_FILE_BLOCKS);
  let position: Position | undefined;
  let y = 0;
  let hasRows = false;
  while (lines.advance()) {
    const line = lines.line.trim();
    if (/^(?:!|#[CDNO]\s+\w)/.test(line) || (!hasRows && isTitle(line))) {
      position = readNote(line, draft) ?? position;
    } else if (hasRows || line !== "") {
      hasRows = true;
      drawRow(builder, lines.line.trimEnd(), 0, y++);
    }
  }
  lines.number = 0;
  const cells = placeAt(builder, position ?? { x: 0n, y: 0n }, draft);
  return position ? draft.placed(cells) : draft.fitted(cells);
}

/** Words above the picture, as opposed to a first row with a slip in it. */
export function isTitle(line: string): boolean {
  return /[^.Oo*#X\s]{2}/.test(line) && !/^[.Oo*]{3}/.test(line);
}

/** Plaintext has no header, so the rule, generation and position travel in comments. */
function readNote(line: string, draft: Draft): Position | undefined {
  const { rule, generation, x, y } = PLAINTEXT_NOTE.exec(line)?.groups ?? {};
  if (x) return { x: wholeNumber(x), y: wholeNumber(y) };
  if (rule) draft.setRule(rule);
  else if (generation) draft.setGeneration(generation);
  else draft.addComment(line);
  return undefined;
}

/** @param firstLine The number of the line that begins the pattern. Whatever is above it is comment. */
export function readLife105(lines: Lines, firstLine = 0): Pattern {
  const draft = new Draft();
  const builder = new BlockBuilder(MAX_FILE_BLOCKS);
  let [x, y] = [0, 0];
  while (lines.advance()) {
    const line = lines.line.trim();
    if (lines.number < firstLine) draft.addComment(line);
    else if (/^#P(?![a-z])/i.test(line)) [x, y] = readCoordinates(line.slice(2).trim() || "0 0");
    else if (line.startsWith("#")) readDirective(line, draft);
    else if (line !== "") drawRow(builder, line, x, y++);
  }
  lines.number = 0;
  return draft.placed(placeAt(builder, { x: 0n, y: 0n }, draft));
}

/** @param firstLine As for Life 1.05. */
export function readLife106(lines: Lines, firstLine = 0): Pattern {
  const draft = new Draft();
  const builder = new BlockBuilder(MAX_FILE_BLOCKS);
  while (lines.advance()) {
    if (lines.number > firstLine && addPlainCell(builder, lines)) continue;
    const line = lines.line.trim();
    if (lines.number < firstLine) draft.addComment(line);
    else if (line.startsWith("#")) readDirective(line, draft);
    else if (line !== "") builder.addCell(...readCoordinates(line));
  }
  lines.number = 0;
  return draft.placed(placeAt(builder, { x: 0n, y: 0n }, draft));
}

/** The quick way with the usual line: two numbers and one space. Leaves any other line alone. */
function addPlainCell(builder: BlockBuilder, { text, start, end }: Lines): boolean {
  let x = 0;
  for (let at = start, field = 0; field < 2; field++, at++) {
    const isNegative = text.charCodeAt(at) === Ascii.Minus;
    const first = isNegative ? ++at : at;
    let value = 0;
    for (let code; at < end && (code = text.charCodeAt(at)) >= Ascii.Zero && code <= Ascii.Nine; at++) {
      value = value * 10 + code - Ascii.Zero;
    }
    if (at === first || (field === 0 ? text.charCodeAt(at) !== Ascii.Space : at !== end)) return false;
    if (field === 0) x = isNegative ? -value : value;
    else builder.addCell(x, isNegative ? -value : value);
  }
  return true;
}

function readDirective(line: string, draft: Draft): void {
  if (/^#R\s/i.test(line)) draft.setRule(line.slice(2));
  else if (!/^#(?:N$|\s*Life\s*1\.0)/i.test(line)) draft.addComment(line);
}

function readCoordinates(text: string): [number, number] {
  const pair = /^([+-]?\d+)[\s,;]+([+-]?\d+)$/.exec(text);
  if (!pair) throw new Refusal(`${quoted(text)} should be two whole numbers, x and y, such as “-3 12”.`);
  return [Number(pair[1]), Number(pair[2])];
}

function drawRow(builder: BlockBuilder, row: string, x: number, y: number): void {
  for (let start = 0; start < row.length; start += 32) {
    let bits = 0;
    for (let at = start, end = Math.min(start + 32, row.length); at < end; at++) {
      const code = row.charCodeAt(at);
      const cell = code < 256 ? CELLS[code] : Cell.Neither;
      if (cell === Cell.Neither) throw notACell(row, at);
      bits |= (cell >> 1) << (at - start);
    }
    builder.addBits(x + start, y, bits);
  }
}

function notACell(row: string, at: number): Refusal {
  const mark = row[at] === "\t" ? "A tab" : quoted(row[at]);
  return new Refusal(`${mark} in column ${at + 1} is not a cell. Use . for a dead cell and O or * for a live one.`);
}

function placeAt(builder: BlockBuilder, { x, y }: Position, draft: Draft): Cells {
  return moveCells(builder.finish(), x, y - fileRowOffset(draft.space.grid));
}
