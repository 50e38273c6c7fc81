import { operand, statement, type DeviceCard } from "../card";
import type { Machine } from "../machine";
import { Minefield, type Square } from "../minefield";
import { Refusal } from "../refusal";
import { pair, type Value } from "../value";

const AT_SQUARE = "column [column], row [row]";
const SQUARE = ["whole", "whole"] as const;

type OnSquare<Result> = (field: Minefield, ...square: Square) => Result;

function squareStatement(phrase: string, act: OnSquare<void>): DeviceCard {
  return statement(phrase, SQUARE, ({ chip }, column, row) => act(Minefield.in(chip), column, row));
}

function squareOperand(phrase: string, read: OnSquare<Value>): DeviceCard {
  return operand(phrase, SQUARE, ({ chip }, column, row) => read(Minefield.in(chip), column, row));
}

function fieldOperand(phrase: string, read: (field: Minefield) => Value): DeviceCard {
  return operand(phrase, [], ({ chip }) => read(Minefield.in(chip)));
}

/** One draw from the machine seeds the whole layout. */
function scatter(machine: Machine, count: number, spared?: Square): void {
  Minefield.in(machine.chip).scatter(count, BigInt(machine.random() * 2 ** 53), spared);
}

export const MINEFIELD_CARDS: DeviceCard[] = [
  statement("Make a minefield [width] squares wide and [height] squares high", SQUARE, ({ chip }, width, height) => {
    Minefield.make(chip, width, height);
  }),
  statement("Make the minefield from the opened file", [], ({ chip, power }) => {
    if (!power.file?.layout) throw new Refusal("No Minesweeper board has been opened. Open one with this program.");
    Minefield.load(chip, power.file.layout);
  }),
  statement("Scatter [count] mines", ["whole"], scatter),
  statement(`Scatter [count] mines, keeping clear of ${AT_SQUARE}`, ["whole", ...SQUARE], (machine, count, ...square) =>
    scatter(machine, count, square),
  ),
  squareStatement(`Lay a mine at ${AT_SQUARE}`, (field, ...square) => field.layMine(...square)),
  squareStatement(`Uncover the square at ${AT_SQUARE}`, (field, ...square) => field.uncover(...square)),
  squareStatement(`Plant a flag at ${AT_SQUARE}`, (field, ...square) => field.setFlag(...square, true)),
  squareStatement(`Pull up the flag at ${AT_SQUARE}`, (field, ...square) => field.setFlag(...square, false)),

  squareOperand(`there is a mine at ${AT_SQUARE}`, (field, ...square) => field.hasMine(...square)),
  squareOperand(`there is a flag at ${AT_SQUARE}`, (field, ...square) => field.hasFlag(...square)),
  squareOperand(`the square at ${AT_SQUARE} is covered`, (field, ...square) => field.isCovered(...square)),
  squareOperand(`the number of mines around ${AT_SQUARE}`, (field, ...square) => field.minesAround(...square)),
  squareOperand(`the squares around ${AT_SQUARE}`, (field, ...square) =>
    field.neighbours(...square).map((neighbour) => pair(...neighbour)),
  ),

  fieldOperand("the minefield’s width", (field) => field.width),
  fieldOperand("the minefield’s height", (field) => field.height),
  fieldOperand("the number of mines laid", (field) => field.mines),
  fieldOperand("the number of flags planted", (field) => field.flags),
  fieldOperand("the number of safe squares still covered", (field) => field.safeSquaresLeft),
  fieldOperand("a mine has been uncovered", (field) => field.minesUncovered > 0),
];
