import { Board, CELL_SYMBOLS, CellProperty, resizeBoard } from "../board";
import { type DeviceCard, NOT_YET, operand, published, statement } from "../card";
import type { Machine } from "../machine";
import { Refusal } from "../refusal";
import { splitLines } from "../text";

/** The compiler gives it the rows that are indented under `Load this board`. */
export const LOAD_THIS_BOARD = "Load the board drawn in [rows]";

const SQUARE = /\[(.?)\]/gu;

/** The symbols of each row. Lines with no squares, such as a title, are passed over. */
function readRows(text: string, source: string): string[][] {
  const rows = splitLines(text).flatMap((line, index) => {
    const squares = [...line.matchAll(SQUARE)].map((square) => square[1]);
    if (squares.length > 0 && line.replace(SQUARE, "").trim() !== "") {
      throw new Refusal(
        `Line ${index + 1} of ${source} is not a row of squares. Each is one symbol in brackets, like [#][ ][o].`,
      );
    }
    return squares.length > 0 ? [squares] : [];
  });
  if (rows.length === 0)
    throw new Refusal(`There are no squares in ${source}. Each is one symbol in brackets, like [#][ ][o].`);
  return rows;
}

const widthOf = (rows: string[][]): number => rows.reduce((width, row) => Math.max(width, row.length), 0);

function load(machine: Machine, rows: string[][]): void {
  const board = new Board(machine);
  if (!board.contains(widthOf(rows) - 1, rows.length - 1)) {
    throw new Refusal(
      `That board is ${widthOf(rows)} × ${rows.length}, but \`board width\` and \`board height\` are only ${board.width} × ${board.height}.`,
    );
  }
  for (const [row, symbols] of rows.entries()) {
    for (const [column, symbol] of symbols.entries()) {
      if (board.face(symbol)) board.player = [column, row];
      else if (symbol !== "" && CELL_SYMBOLS.includes(symbol))
        board.mark(column, row, CELL_SYMBOLS.indexOf(symbol), true);
    }
  }
}

function loadFile(machine: Machine, name: string): void | typeof NOT_YET {
  const text = machine.ask({ kind: "file", name });
  if (text === NOT_YET) return NOT_YET;
  if (typeof text !== "string")
    throw new Refusal(`I cannot find the board file “${name}”. It must be in the program's own folder.`);
  load(machine, readRows(text, `“${name}”`));
}

function loadDrawing(machine: Machine, drawing: string): void {
  const rows = readRows(drawing, "this board");
  resizeBoard(machine, widthOf(rows), rows.length);
  load(machine, rows);
}

function draw(machine: Machine): void {
  machine.print(
    new Board(machine)
      .symbols()
      .map((row) => `[${row.join("][")}]\n`)
      .join(""),
  );
}

function moveForward(machine: Machine, squares: number): void {
  const board = new Board(machine);
  board.player = board.ahead(squares) ?? board.player;
}

const standsOn =
  (property: CellProperty) =>
  (machine: Machine): boolean => {
    const board = new Board(machine);
    return board.has(...board.player, property);
  };

const removes =
  (property: CellProperty) =>
  (machine: Machine): void => {
    const board = new Board(machine);
    board.mark(...board.player, property, false);
  };

export const BOARD_CARDS: DeviceCard[] = [
  ...[
    statement("Load the board from [file]", ["text"], loadFile),
    statement("Redraw the board from its current pieces", [], draw),
    statement("Display the saved board picture", [], draw),
    statement("Remove the egg under the player", [], removes(CellProperty.Egg)),
    statement("Remove the diamond under the player", [], removes(CellProperty.Diamond)),
    operand("the player stands on an egg", [], standsOn(CellProperty.Egg)),
    operand("the player stands on a diamond", [], standsOn(CellProperty.Diamond)),
    ...["square(s)", "squares", "square"].flatMap((squares) => [
      statement(`Move the player forward [count] ${squares}`, ["whole"], moveForward),
      operand(
        `the player can move forward [count] ${squares}`,
        ["whole"],
        (machine, count) => new Board(machine).ahead(count) !== undefined,
      ),
    ]),
  ].map(published),
  statement(LOAD_THIS_BOARD, ["text"], loadDrawing),
];
