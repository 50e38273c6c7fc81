import { MAX_FIELD_SIDE } from "../../assembly/devices/minefield/layout";
import type { MineLayout } from "../machine/opened-file";
import { Refusal } from "../machine/refusal";
import { grouped } from "../machine/text";
import { firstLines, Lines, quoted } from "./text";

const MBF_HEADER_BYTES = 4;
/** The longest MBF, written out as hex with room for separators. */
const MAX_HEX_LENGTH = 2 ** 20;
const HEX_LINE = /^(?:(?:0x)?[\da-f]{2}[\s,;]*)+$/i;
const POSITION_HEADER = /^\d+\s*x\s*\d+\s*x\s*\d+$/i;

const mbfLength = (bytes: Uint8Array): number => MBF_HEADER_BYTES + 2 * (256 * bytes[2] + bytes[3]);
const hasMbfLength = (bytes: Uint8Array): boolean => bytes.length === mbfLength(bytes);

/** MBF has no signature: it is known by its length, and by every mine lying on the board. */
export function isWholeMbf(bytes: Uint8Array): boolean {
  return hasMbfLength(bytes) && minesAreOnBoard(bytes);
}

/** Whether bytes that are not text could be an MBF with something wrong in it. */
export function resemblesMbf(bytes: Uint8Array): boolean {
  const isNearLength = bytes.length > MBF_HEADER_BYTES && bytes.length <= mbfLength(bytes) + 2;
  return hasMbfLength(bytes) || (isNearLength && minesAreOnBoard(bytes));
}

function minesAreOnBoard(bytes: Uint8Array): boolean {
  return bytes.subarray(MBF_HEADER_BYTES).every((coordinate, at) => coordinate < bytes[at % 2]);
}

export function readMbf(bytes: Uint8Array): MineLayout {
  if (bytes.length < MBF_HEADER_BYTES) throw new Refusal("This is too short for an MBF board. Get the file again.");
  const [width, height] = bytes;
  const count = (mbfLength(bytes) - MBF_HEADER_BYTES) / 2;
  checkBoard(width, height, count);
  if (!hasMbfLength(bytes)) {
    throw new Refusal(
      `An MBF board of ${count} mines is ${mbfLength(bytes)} bytes long, but this one has ${bytes.length}. ` +
        `It is ${bytes.length < mbfLength(bytes) ? "cut short" : "damaged"}: get the file again.`,
    );
  }
  const mines = new Set<number>();
  for (let at = MBF_HEADER_BYTES; at < bytes.length; at += 2) {
    const [x, y] = [bytes[at], bytes[at + 1]];
    const mine = `Mine ${mines.size + 1}, at column ${x} and row ${y} counting from 0,`;
    if (x >= width || y >= height) throw new Refusal(`${mine} is outside the ${width} × ${height} board.`);
    if (mines.has(y * width + x)) throw new Refusal(`${mine} repeats an earlier one. A square holds one mine.`);
    mines.add(y * width + x);
  }
  return { width, height, mines: Uint32Array.from(mines) };
}

/** The reader for a board written as text, if the text is one. */
export function minefieldReader(text: string): (() => MineLayout) | undefined {
  const head = firstLines(text, 100);
  const has = (shape: RegExp): boolean => head.some((line) => shape.test(line));
  const hasSize = has(/^(?:width|height)\s*:\s*\d/i);
  if (has(/^rawvf_version\s*:/i) || (hasSize && has(/^mines\s*:/i)) || (has(/^board\s*:$/i) && has(/^\**0[0*]*$/))) {
    return () => readRaw(text);
  }
  if (head.slice(0, 3).some((line) => POSITION_HEADER.test(line)) && has(/^[0-8HF]+$/i)) return refusePosition;
  const bytes = hexBytes(text);
  return bytes && (() => readMbf(bytes));
}

function refusePosition(): never {
  throw new Refusal(
    "This is a Minesweeper position (.mine). It shows what a player saw, not where the mines are, so it cannot be " +
      "played. Save the board as MBF instead.",
  );
}

/** The bytes of an MBF written in hex, perhaps under a title. A few typed numbers are not one. */
function hexBytes(text: string): Uint8Array | undefined {
  if (text.length > MAX_HEX_LENGTH) return undefined;
  const lines = text.split("\n").map((line) => line.trim());
  const first = lines.findIndex((line) => HEX_LINE.test(line));
  const data = lines.slice(first).filter(Boolean);
  if (first < 0 || lines.slice(0, first).filter(Boolean).length > 3) return undefined;
  if (!data.every((line) => HEX_LINE.test(line))) return undefined;
  const pairs = data
    .join("")
    .replace(/0x/gi, "")
    .match(/[\da-f]{2}/gi)!;
  const bytes = Uint8Array.from(pairs, (pair) => parseInt(pair, 16));
  const isPlausible = bytes.length > MBF_HEADER_BYTES && (bytes[2] === 0 || resemblesMbf(bytes));
  return hasMbfLength(bytes) || (isPlausible && /[\s,]/.test(data[0])) ? bytes : undefined;
}

function readRaw(text: string): MineLayout {
  const lines = new Lines(text);
  const header = readRawHeader(lines);
  const [width, height, stated] = ["width", "height", "mines"].map((key) => header.get(key));
  if (width === undefined || height === undefined) {
    throw new Refusal("A RAW board needs “Width:” and “Height:” lines above “Board:”.", lines.number);
  }
  checkBoard(width, height, stated ?? 0);

  const mines: number[] = [];
  for (let y = 0; y < height; y++) {
    const row = nextRow(lines);
    const refusal = (fault: string): Refusal => new Refusal(`Row ${y + 1} of the board ${fault}.`, lines.number);
    if (!/^[0*]/.test(row)) throw refusal(`is missing: “Height:” says that there are ${height}`);
    const stray = /[^0*]/.exec(row);
    if (stray) throw refusal(`has ${quoted(stray[0])} in it. Use * for a mine and 0 for a safe square`);
    if (row.length !== width) throw refusal(`has ${row.length} squares, but “Width:” says ${width}`);
    for (let x = row.indexOf("*"); x >= 0; x = row.indexOf("*", x + 1)) mines.push(y * width + x);
  }
  if (/^[0*]+$/.test(nextRow(lines))) {
    throw new Refusal(`The board has more rows than the ${height} that “Height:” says.`, lines.number);
  }
  if (stated !== undefined && stated !== mines.length) {
    throw new Refusal(`“Mines:” says ${stated}, but the board has ${mines.length}. Make them agree.`);
  }
  checkBoard(width, height, mines.length);
  return { width, height, mines: Uint32Array.from(mines) };
}

/** Reads up to the `Board:` line, and gives the sizes by their lower-case names. */
function readRawHeader(lines: Lines): Map<string, number> {
  const header = new Map<string, number>();
  while (lines.advance()) {
    const line = lines.line.trim();
    if (/^board\s*:$/i.test(line)) return header;
    const [, key, value] = /^(width|height|mines)\s*:\s*(.*)/i.exec(line) ?? [];
    if (!key) continue;
    if (!/^\d+$/.test(value))
      throw new Refusal(`“${key}:” should be a whole number, not ${quoted(value)}.`, lines.number);
    header.set(key.toLowerCase(), Number(value));
  }
  throw new Refusal("This Minesweeper replay has no “Board:” line, so it does not say where the mines are.");
}

function nextRow(lines: Lines): string {
  while (lines.advance()) {
    const row = lines.line.replace(/\s+/g, "");
    if (row !== "") return row;
  }
  return "";
}

function checkBoard(width: number, height: number, mines: number): void {
  const board = `A ${width} × ${height} board`;
  if (width < 1 || height < 1) throw new Refusal(`${board} has no squares. Its width and height must be at least 1.`);
  if (Math.max(width, height) > MAX_FIELD_SIDE) {
    throw new Refusal(`${board} is too large: a side is at most ${grouped(MAX_FIELD_SIDE)} squares.`);
  }
  if (mines >= width * height)
    throw new Refusal(`${board} with ${mines} mines has no safe square, so it cannot be won.`);
}
