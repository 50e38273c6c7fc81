import { MEBIBYTE } from "../../../assembly/memory-map";
import { Refusal } from "../../machine/refusal";
import { grouped } from "../../machine/text";
import { quoted } from "../text";

const MAX_LEVEL_SIDE = 500;
const MAX_LEVELS = 200_000;
const MAX_SOLUTION_MOVES = 1_000_000;
/** Squares and moves over a whole collection, once run lengths are expanded. */
const MAX_COLLECTION_SIZE = 64 * MEBIBYTE;
const MAX_RUN_NESTING = 20;
const TOO_LARGE = `it is over ${MAX_LEVEL_SIDE} squares wide or high`;

/** A level as its file spells it. */
export interface LevelText {
  title: string;
  rows: string[];
  solution: string;
  line?: number;
}

export interface Level {
  /** Its position in the file, from 1, counting broken levels too. */
  number: number;
  title: string;
  /** Made of `#@+$*.` and space, without common indentation or trailing floor. */
  rows: string[];
  width: number;
  height: number;
  boxes: number;
  /** LURD with no run lengths, or empty. */
  solution: string;
}

export interface Collection {
  title: string;
  levels: Level[];
  /** For each broken level, its name and what is wrong. */
  skipped: string[];
}

const OTHER_SPELLINGS: Record<string, string> = { p: "@", P: "+", b: "$", B: "*" };

/** Keeps the playable levels and names the others. Refuses a collection with none to play. */
export function collect(title: string, texts: LevelText[]): Collection {
  refusePastMaxLevels(texts.length);
  const collection: Collection = { title, levels: [], skipped: [] };
  const runs = new RunLengths();
  // All are expanded first, so that a collection past its limit is refused before any is examined.
  const expanded = texts.map((text) => expandRows(text.rows, runs));
  for (const [index, text] of texts.entries()) {
    const number = index + 1;
    const rows = expanded[index];
    const board = typeof rows === "string" ? rows : readBoard(rows.squares);
    if (typeof board === "string") {
      const name = `Level ${number}${text.title ? `, ${quoted(text.title)},` : ""}`;
      collection.skipped.push(`${name}${text.line ? ` on line ${text.line}` : ""} is skipped: ${board}.`);
    } else {
      const solution = runs.expand(text.solution, MAX_SOLUTION_MOVES) ?? "";
      collection.levels.push({ number, title: text.title || `Level ${number}`, ...board, solution });
    }
  }
  if (collection.levels.length > 0) return collection;
  if (texts.length === 0) throw new Refusal("There are no Sokoban levels in this file.");
  throw new Refusal(["No level in this file can be played.", ...collection.skipped.slice(0, 20)].join("\n"));
}

export function refusePastMaxLevels(count: number): void {
  if (count > MAX_LEVELS)
    throw new Refusal(`A collection can have at most ${grouped(MAX_LEVELS)} levels. Split it up.`);
}

/** The rows with no run lengths and `|` between them, or what is wrong with them. */
function expandRows(written: string[], runs: RunLengths): { squares: string } | string {
  const spelled = written.join("\n").replace(/(?:\|[^\S\n]*)?\n/g, "|");
  const stray = /[^#@+$*.pPbB_\d()|\s-]/.exec(spelled);
  if (stray) return `${quoted(stray[0])} is not a Sokoban square (use # @ + $ * . or a space)`;
  const expanded = runs.expand(spelled, (MAX_LEVEL_SIDE + 1) ** 2);
  if (expanded === undefined) return `${TOO_LARGE}, or the brackets of its run lengths do not match`;
  return expanded.length > (MAX_LEVEL_SIDE + 1) ** 2 ? TOO_LARGE : { squares: expanded };
}

/** The board, or what is wrong with it. */
function readBoard(squares: string): Pick<Level, "rows" | "width" | "height" | "boxes"> | string {
  const plain = squares.replace(/[-_]|[^\S\t ]/g, " ").replace(/[pPbB]/g, (square) => OTHER_SPELLINGS[square]);
  const rows = cropped(plain.split("|"));
  const [width, height] = [rows.reduce((widest, row) => Math.max(widest, row.length), 0), rows.length];
  if (Math.max(width, height) > MAX_LEVEL_SIDE) return TOO_LARGE;
  if (rows.some((row) => row.includes("\t"))) return "it has a tab, which could be any number of squares (use spaces)";

  const { players, boxes, goals } = census(plain);
  if (players !== 1) return players === 0 ? "it has no player (@)" : `it has ${players} players`;
  if (boxes === 0) return "it has no boxes ($)";
  if (boxes !== goals)
    return `it has ${boxes} box${boxes === 1 ? "" : "es"} but ${goals} goal${goals === 1 ? "" : "s"}`;
  const gap = gapInWall(rows, width);
  return gap ? `the player can walk out through the wall at ${gap}` : { rows, width, height, boxes };
}

function census(squares: string): { players: number; boxes: number; goals: number } {
  const count = (square: string): number => {
    let found = 0;
    for (let at = squares.indexOf(square); at >= 0; at = squares.indexOf(square, at + 1)) found++;
    return found;
  };
  const [playersOnGoals, boxesOnGoals] = [count("+"), count("*")];
  return {
    players: count("@") + playersOnGoals,
    boxes: count("$") + boxesOnGoals,
    goals: count(".") + playersOnGoals + boxesOnGoals,
  };
}

/** Without empty rows at the top and bottom, common indentation or trailing floor. */
function cropped(untrimmed: string[]): string[] {
  const all = untrimmed.map((row) => row.trimEnd());
  const rows = all.slice(Math.max(all.findIndex(Boolean), 0), all.findLastIndex(Boolean) + 1);
  let indent = 0;
  const isIndented = (row: string): boolean => row === "" || row[indent] === rows[0][indent];
  while (/\s/.test(rows[0]?.[indent] ?? "") && rows.every(isIndented)) indent++;
  return rows.map((row) => row.slice(indent));
}

/** Shared by every flood: a new array for each of thousands of levels would cost more than the floods. */
const flooded = new Uint8Array(MAX_LEVEL_SIDE ** 2);

/** Floods from the player, and says where the flood first leaves the rows. */
function gapInWall(rows: string[], width: number): string | undefined {
  const startY = rows.findIndex((row) => row.includes("@") || row.includes("+"));
  const waiting = [startY * width + rows[startY].search(/[@+]/)];
  flooded.fill(0, 0, width * rows.length);
  while (waiting.length > 0) {
    const square = waiting.pop()!;
    const x = square % width;
    const y = (square - x) / width;
    if (flooded[square] || rows[y][x] === "#") continue;
    if (x === 0 || y === 0 || y === rows.length - 1 || x >= rows[y].length - 1) return `row ${y + 1}, column ${x + 1}`;
    flooded[square] = 1;
    waiting.push(square + 1, square - 1, square + width, square - width);
  }
  return undefined;
}

/** Expands run lengths such as `3#2(-$)`, within one allowance for the whole collection. */
class RunLengths {
  private allowance = MAX_COLLECTION_SIZE;

  /** Nothing if the brackets do not match, or the runs come to more than `limit`. */
  expand(text: string, limit: number): string | undefined {
    if (!/[\d()]/.test(text)) return this.spend(text);
    const groups: { before: string; count: number }[] = [];
    let expanded = "";
    for (const [, digits, mark] of text.matchAll(/(\d*)(\D|$)/g)) {
      let [count, piece] = [Number(digits || 1), mark];
      if (mark === "(") {
        if (groups.push({ before: expanded, count }) > MAX_RUN_NESTING) return undefined;
        expanded = "";
        continue;
      }
      if (mark === ")") {
        const group = groups.pop();
        if (!group) return undefined;
        [piece, count, expanded] = [expanded, group.count, group.before];
      }
      if (count > limit || expanded.length + piece.length * count > limit) return undefined;
      expanded += piece.repeat(count);
    }
    return groups.length === 0 ? this.spend(expanded) : undefined;
  }

  private spend(text: string): string {
    this.allowance -= text.length;
    if (this.allowance >= 0) return text;
    throw new Refusal(`A collection can have at most ${grouped(MAX_COLLECTION_SIZE)} squares and moves. Split it up.`);
  }
}
