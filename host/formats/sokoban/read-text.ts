import { firstLines, refusePastMaxLines } from "../text";
import { collect, type Collection, refusePastMaxLevels } from "./level";
import { type Notes, solutionOf, titlesOf } from "./notes";

const LINES_TO_SAMPLE = 2000;

const BOARD_CHARACTERS = /^[#@+$*.pPbB_\d()|\s-]+$/;
const NUMBER = /\d\s*$|^\W*\d+[.)]\s*$/;
const PIECE = /[@+$pPb]/;

/** A row with a wall. A number such as “#12” is not one: no row ends in a count. */
const isWalled = (line: string): boolean => line.includes("#") && BOARD_CHARACTERS.test(line) && !NUMBER.test(line);

/** Rows joined by `|`, with a player among them. */
const isWholeLevel = (line: string): boolean => /\|.*\|/.test(line) && /[@+pP]/.test(line) && isWalled(line);

/** A row that belongs to a board if it touches one: floor, and boxes on goals that stand outside as decoration. */
const isLoose = (line: string): boolean => /^[*_\s-][*B_\s-]*$/.test(line) && line.trim() !== "";

/** Between two rows, this is a row with a slip in it: taking it for a note would split its level and renumber the rest. */
const isMistyped = (line: string): boolean => /^[\s_-]*(?:#.*#[\s_-]*$|[^\s;]?#|.{0,3}##)/.test(line);

export function hasSokobanBoard(text: string): boolean {
  const rows = firstLines(text, LINES_TO_SAMPLE).filter(isWalled);
  return rows.some((row) => PIECE.test(row)) && (rows.length > 1 || /\|.*\|/.test(rows[0]));
}

/** Reads a collection in the usual text formats: .xsb, .sok and .txt. */
export function readSokobanText(text: string): Collection {
  refusePastMaxLines(text);
  const lines = text.split("\n");
  // A web page or a mail program may put a blank line after every line. Levels of one line each only look like that.
  const step = /\S[^\S\n]*\n[^\S\n]*\S/.test(text) || lines.length < 5 || lines.some(isWholeLevel) ? 1 : 2;
  const boards: { rows: string[]; line: number }[] = [];
  const notes: Notes[] = [[]];
  for (let at = 0; at < lines.length;) {
    const rows = rowsFrom(lines, at, step);
    const end = at + Math.max((rows.length - 1) * step, 0) + 1;
    if (isBoard(rows, boards.length > 0)) {
      refusePastMaxLevels(boards.push({ rows: withoutRules(rows), line: at + 1 }));
      notes.push([]);
    } else if (rows.length === 0) notes[boards.length].push(lines[at]);
    at = end;
  }
  const titles = titlesOf(notes);
  const levels = boards.map((board, at) => ({
    ...board,
    title: titles.levels[at],
    solution: solutionOf(notes[at + 1]),
  }));
  return collect(titles.collection, levels);
}

function rowsFrom(lines: string[], start: number, step: number): string[] {
  const rows: string[] = [];
  for (let at = start; at < lines.length; at += step) {
    const line = lines[at];
    const isBetweenRows = (): boolean => isWalled(rows.at(-1) ?? "") && isWalled(lines[at + step] ?? "");
    if (!isWalled(line) && !isLoose(line) && !(isBetweenRows() && isMistyped(line) && !/^\W*\d+$/.test(line))) break;
    if (rows.length === 1 && isWholeLevel(rows[0]) && isWholeLevel(line)) break;
    rows.push(line);
  }
  return rows;
}

/** As opposed to a banner drawn with `#`. Among the levels, a room with nothing in it is a broken level. */
function isBoard(rows: string[], isAmongLevels: boolean): boolean {
  if (rows.some((row) => /[@+$pPb.|]/.test(row) && isWalled(row))) return true;
  return isAmongLevels && rows.length > 2 && rows.every(isWalled);
}

/** Without a line of stars drawn above or below the board. */
function withoutRules(rows: string[]): string[] {
  return rows.filter((row, at) => (at > 0 && at < rows.length - 1) || !/^\*{10,}\s*$/.test(row));
}
