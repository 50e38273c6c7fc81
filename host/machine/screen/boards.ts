import { ROWS } from "./layout";

const CELL_LENGTH = "[c]".length;
/** Leaves room for a score above a board and a prompt below it. */
const MAX_BOARD_ROWS = ROWS - 4;
const PLAYER = /[\^V<>]/;

/** The symbols of a line such as `[#][ ][o]`, or undefined for any other line. */
function symbolsOf(line: string): string | undefined {
  const row = line.trimEnd();
  if (row.length < 2 * CELL_LENGTH) return undefined;
  let symbols = "";
  for (let at = 0; at < row.length; at += CELL_LENGTH) {
    if (row[at] !== "[" || row[at + 2] !== "]") return undefined;
    symbols += row[at + 1];
  }
  return symbols;
}

export function hasBoard(text: string): boolean {
  return text.includes("][") && text.split("\n").some(symbolsOf);
}

/** Redraws any `[c][c]…` boards in a text so that they fit the screen. */
export function fitBoards(text: string, columns: number): string {
  if (!text.includes("][")) return text;
  const lines = text.split("\n");
  const fitted: string[] = [];
  for (let at = 0; at < lines.length;) {
    const board: string[] = [];
    for (let row; at < lines.length && (row = symbolsOf(lines[at])); at++) board.push(row);
    fitted.push(board.length > 0 ? draw(aroundPlayer(board, columns), columns) : lines[at++]);
  }
  return fitted.join("\n");
}

/** As much of a board as the screen can hold, with the player in the middle. A board with no player is left whole. */
function aroundPlayer(board: string[], columns: number): string[] {
  const playerRow = board.findIndex((row) => PLAYER.test(row));
  if (playerRow < 0) return board;
  const start = (player: number, size: number, room: number): number =>
    Math.max(0, Math.min(player - (room >> 1), size - room));
  const top = start(playerRow, board.length, MAX_BOARD_ROWS);
  const left = start(board[playerRow].search(PLAYER), board[playerRow].length, columns);
  return board.slice(top, top + MAX_BOARD_ROWS).map((row) => row.slice(left, left + columns));
}

function draw(board: string[], columns: number): string {
  const width = board.reduce((widest, row) => Math.max(widest, row.length), 0);
  if (width * CELL_LENGTH <= columns) return board.map((row) => `[${row.split("").join("][")}]`).join("\n");
  // Without its brackets an empty cell would not show, so it becomes a dot.
  const gap = width * 2 <= columns ? " " : "";
  return board.map((row) => row.replaceAll(" ", "·").split("").join(gap)).join("\n");
}
