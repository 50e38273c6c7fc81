import { BlockBuilder } from "../../machine/life/cells";
import type { Grid, Pattern } from "../../machine/life/pattern";
import { Refusal } from "../../machine/refusal";
import { type Lines, quoted } from "../text";
import { Draft, MAX_FILE_BLOCKS, type Position, startAt, wholeNumber } from "./draft";
import { readRuns } from "./rle-runs";

export const RLE_HEADER = /^x\s*=\s*(-?\d+)[\s,;]*y\s*=\s*(-?\d+)/i;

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
  const builder = new BlockBuilder(MAX_FILE_BLOCKS);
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
