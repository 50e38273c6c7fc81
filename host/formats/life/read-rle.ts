import { BlockBuilder } from "../../machine/life/cells";
import type { Grid, Pattern } from "../../machine/life/pattern";
import { Refusal } from "../../machine/refusal";
import { type Lines, quoted } from "../text";
import { Draft, type Position, startAt, wholeNumber } from "./draft";

export const RLE_HEADER = /^x\s*=\s*(-?\d+)[\s,;]*y\s*=\s*(-?\d+)/i;

const enum Mark {
  Unknown,
  Dead,
  Live,
  NextRow,
  End,
  Space,
  Comment,
}

function markTable(dead: string, live: string): Uint8Array {
  const table = new Uint8Array(256);
  const set = (characters: string, mark: Mark): void => {
    for (const character of characters) table[character.charCodeAt(0)] = mark;
  };
  set(dead, Mark.Dead);
  set(live, Mark.Live);
  set("$", Mark.NextRow);
  set("!", Mark.End);
  set(" \t\u00a0", Mark.Space);
  set("#", Mark.Comment);
  return table;
}

// Collections of syntheses mark cells of interest with x, y and z.
const TWO_STATES = markTable("bB.", "oOAxyz");
const HISTORY_STATES = markTable("b.BDF", "oACE");
const ZERO = 48;

/** @param headerLine The number of the `x = …` line, if the file has one. Whatever is above it is comment. */
export function readRle(lines: Lines, headerLine = 0): Pattern {
  const draft = new Draft();
  let position: Position | undefined;
  let size = { width: 0, height: 0 };
  let hasData = false;
  while (!hasData && lines.advance()) {
    const line = lines.line.trim();
    if (/^#CXRLE/i.test(line)) position = readExtension(line, draft) ?? position;
    else if (/^#r\s+[^\s/]*\/\S*$/i.test(line)) draft.setRule(line.slice(2));
    else if (line === "" || line.startsWith("#") || lines.number < headerLine) draft.addComment(line);
    else if (lines.number === headerLine) size = readHeader(line, draft);
    else if (/^rule\s*=/i.test(line)) readRuleKey(line, draft);
    else hasData = true;
  }

  const { grid } = draft.space;
  const start = startAt(position ?? defaultPosition(size, grid), grid);
  const builder = new BlockBuilder();
  if (hasData) readRuns(lines, draft, builder, start);
  while (lines.advance()) draft.addComment(lines.line.trim());
  const cells = builder.finish(start.left, start.top);
  lines.number = headerLine;
  return position ? draft.placed(cells) : draft.fitted(cells);
}

function readExtension(line: string, draft: Draft): Position | undefined {
  const generation = /\bGen\s*=\s*(\S*)/i.exec(line);
  if (generation) draft.setGeneration(generation[1]);
  if (!/\bPos\s*=/i.test(line)) return undefined;
  const position = /\bPos\s*=\s*([+-]?\d+)\s*,\s*([+-]?\d+)/i.exec(line);
  if (!position) throw new Refusal("The position should be two whole numbers, as in Pos=-5,12.");
  return { x: wholeNumber(position[1]), y: wholeNumber(position[2]) };
}

function readHeader(line: string, draft: Draft): { width: number; height: number } {
  const [, width, height] = RLE_HEADER.exec(line)!;
  const data = /[\dbo$]*[$!][\dbo$!]*/.exec(line.slice(0, 1000));
  if (data) throw new Refusal(`The cells, from ${quoted(data[0])}, must start on a new line after the header.`);
  readRuleKey(line, draft);
  return { width: Number(width), height: Number(height) };
}

/** A rule may hold commas, so it runs to the next key or the end of the line. */
function readRuleKey(line: string, draft: Draft): void {
  const value = /\brule\s*[=:](.*)/is.exec(line)?.[1] ?? "";
  const rule = value.split(/[,;]\s*[a-z]+\s*=|[,;]$/i, 1)[0].replace(/["'“”‘’](?!s\b)/g, "");
  if (rule.trim() !== "") draft.setRule(rule);
}

/** As in Golly: the header's box is centred in a bounded grid, and without a usable one the grid's own box is used. */
function defaultPosition({ width, height }: { width: number; height: number }, grid: Grid | undefined): Position {
  if (!grid) return { x: 0n, y: 0n };
  const fits = (length: number, side: number): boolean => length > 0 && length <= (side || Number.MAX_SAFE_INTEGER);
  const box = fits(width, grid.width) && fits(height, grid.height) ? { width, height } : grid;
  return { x: -BigInt(box.width) / 2n, y: -BigInt(box.height) / 2n };
}

/** Reads from the current line to the `!`. A count may be split over two lines. */
function readRuns(lines: Lines, draft: Draft, builder: BlockBuilder, start: { x: number; y: number }): void {
  const { text } = lines;
  const marks = draft.hasHistory ? HISTORY_STATES : TWO_STATES;
  let { x, y } = start;
  let count = 0;
  do {
    for (let at = lines.start, end = lines.end; at < end; at++) {
      const code = text.charCodeAt(at);
      if (code >= ZERO && code <= ZERO + 9) {
        count = count * 10 + code - ZERO;
        continue;
      }
      switch (code < 256 ? marks[code] : Mark.Unknown) {
        case Mark.Dead:
          x += count || 1;
          break;
        case Mark.Live:
          builder.addRun(x, y, count || 1);
          x += count || 1;
          break;
        case Mark.NextRow:
          x = start.x;
          y += count || 1;
          break;
        case Mark.Space:
          continue;
        case Mark.Comment:
          draft.addComment(text.slice(at, end));
          at = end;
          continue;
        case Mark.End:
          if (text.slice(at + 1, end).trim() !== "") draft.addComment(text.slice(at + 1, end).trim());
          return;
        default:
          throw unknownMark(text.slice(at, end));
      }
      count = 0;
    }
  } while (lines.advance());
  if (count > 0)
    throw new Refusal("The pattern stops in the middle of a run, so the file was cut short. Get it again.");
}

function unknownMark(rest: string): Refusal {
  const advice = /^[C-X][\dA-X.$!]/.test(rest)
    ? "It marks a state that this rule does not have. If the file is LifeHistory, say so in its header."
    : "Cells are b (dead) and o (live), $ ends a row, and ! ends the pattern.";
  return new Refusal(`${quoted(rest[0])} at ${quoted(rest.slice(0, 20))} is not part of an RLE pattern. ${advice}`);
}
