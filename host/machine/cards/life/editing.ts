// Single cells, the marker and the selection.
import type { DeviceCard } from "../../card";
import { boundsOf, noCells } from "../../life/cells";
import { cellsInside, cellsOutside, moved, overlaid, type Turn, turned } from "../../life/collage";
import { type Notes, selectionIn } from "../../life/device/notes";
import { type Box, type Cells, fileRowOffset } from "../../life/pattern";
import { refusePastMaxLevel } from "../../life/tree-builder";
import { attempt, type Life, lifeAttempt, lifeOperand, lifeStatement } from "./life-card";

const AT_CELL = "column [column], row [row]";
const CELL = ["big", "big"] as const;

export function markerBox({ markerX, markerY }: Notes): Box {
  return { left: markerX, top: markerY, width: 1n, height: 1n };
}

/** Cards number rows as files do. */
const ownRow = ({ universe }: Life, row: bigint): bigint => row - fileRowOffset(universe.grid);

function isAlive(life: Life, left: bigint, row: bigint): boolean {
  const dots = new Uint8Array(1);
  life.universe.draw({ left, top: ownRow(life, row), shrink: 0, width: 1, height: 1, dots });
  return dots[0] === 1;
}

function settingCell(phrase: string, alive: boolean): DeviceCard {
  return lifeAttempt(phrase, CELL, (life, column, row) => {
    for (const coordinate of [column, row]) refusePastMaxLevel(coordinate.toString(2).length + 1);
    life.universe.setCell(column, ownRow(life, row), alive);
  });
}

/** It moves by cells, or by dots if those are bigger. If it leaves the screen, the view follows. */
function moveMarker({ notes, view }: Life, across: number, down: number): void {
  notes.markerX += BigInt(across) << BigInt(view.shrink);
  notes.markerY += BigInt(down) << BigInt(view.shrink);
  if (!view.shows(markerBox(notes))) view.centreOn(markerBox(notes));
}

/** The selection takes in the whole of any dot that it touches. */
function stretchSelection({ notes, view }: Life): void {
  const dot = 1n << BigInt(view.shrink);
  const span = (a: bigint, b: bigint): [start: bigint, length: bigint] => {
    const [first, last] = a < b ? [a & -dot, b & -dot] : [b & -dot, a & -dot];
    return [first, last + dot - first];
  };
  [notes.left, notes.width] = span(notes.anchorX, notes.markerX);
  [notes.top, notes.height] = span(notes.anchorY, notes.markerY);
}

function changeCells({ device, universe }: Life, change: (cells: Cells) => Cells): void {
  const pattern = universe.pattern();
  device.load({ ...pattern, cells: change(pattern.cells) });
}

function selectedAsRle({ machine, universe, notes }: Life): string {
  const pattern = universe.pattern();
  const box = selectionIn(notes);
  const cells = box ? cellsInside(pattern.cells, box) : pattern.cells;
  const text = new TextDecoder().decode(machine.power.patternFormats.write({ ...pattern, cells }, "rle"));
  // Its place and generation mean nothing where it is pasted.
  return text.replace(/^#CXRLE.*\n/, "");
}

function turnSelection(life: Life, turn: Turn): void {
  const selection = selectionIn(life.notes);
  const box = selection ?? life.universe.bounds();
  if (!box) return;
  let newBox = box;
  changeCells(life, (cells) => {
    const result = turned(selection ? cellsInside(cells, box) : cells, box, turn);
    newBox = result.box;
    return selection ? overlaid(cellsOutside(cells, box), result.cells) : result.cells;
  });
  if (selection) Object.assign(life.notes, newBox);
}

/** Its middle goes on the marker, and it becomes the selection. */
function paste(life: Life, text: string): void {
  const { machine, notes } = life;
  const pasted = machine.power.patternFormats.read(text).cells;
  const box = boundsOf(pasted);
  if (!box) return;
  const [left, top] = [notes.markerX - box.width / 2n, notes.markerY - box.height / 2n];
  changeCells(life, (cells) => overlaid(cells, moved(pasted, left - box.left, top - box.top)));
  Object.assign(notes, { ...box, left, top });
}

export const EDITING_CARDS: DeviceCard[] = [
  lifeOperand(`the cell at ${AT_CELL} is alive`, CELL, isAlive),
  settingCell(`Bring the cell at ${AT_CELL} to life`, true),
  settingCell(`Kill the cell at ${AT_CELL}`, false),

  lifeStatement(`Put the marker under the dot at ${AT_CELL}`, ["whole", "whole"], ({ notes, view }, x, y) => {
    [notes.markerX, notes.markerY] = view.cellAt(x, y);
  }),
  lifeStatement("Move the marker [across] cells right and [down] cells down", ["whole", "whole"], moveMarker),
  lifeOperand("the marker’s column", [], ({ notes }) => String(notes.markerX)),
  lifeOperand("the marker’s row", [], ({ notes, universe }) => String(notes.markerY + fileRowOffset(universe.grid))),

  lifeStatement("Start a selection at the marker", [], (life) => {
    const { notes } = life;
    [notes.anchorX, notes.anchorY] = [notes.markerX, notes.markerY];
    stretchSelection(life);
  }),
  lifeStatement("Stretch the selection to the marker", [], stretchSelection),
  lifeStatement("Drop the selection", [], ({ notes }) => void (notes.width = 0n)),
  lifeOperand("the selection’s width", [], ({ notes }) => String(notes.width)),
  lifeOperand("the selection’s height", [], ({ notes }) => String(selectionIn(notes)?.height ?? 0)),
  lifeOperand("the selected cells as RLE", [], (life) => attempt(life, () => selectedAsRle(life)) ?? ""),
  lifeAttempt("Erase the selected cells", [], (life) => {
    const box = selectionIn(life.notes);
    changeCells(life, (cells) => (box ? cellsOutside(cells, box) : noCells()));
  }),
  lifeAttempt("Turn the selected cells clockwise", [], (life) => turnSelection(life, "clockwise")),
  lifeAttempt("Flip the selected cells left to right", [], (life) => turnSelection(life, "left to right")),
  lifeAttempt("Flip the selected cells top to bottom", [], (life) => turnSelection(life, "top to bottom")),
  lifeAttempt("Paste the pattern [text] at the marker", ["text"], paste),
];
