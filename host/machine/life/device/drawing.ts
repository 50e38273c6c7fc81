import { Refusal } from "../../refusal";
import { Graphics, showDots } from "../../screen/graphics";
import { CELL_HEIGHT, DOTS_ACROSS, DOTS_DOWN, ROW_BYTES, rowAddress, TO_COLOURS } from "../../screen/layout";
import type { Screen } from "../../screen/screen";
import type { Box, Grid } from "../pattern";
import type { Universe } from "../universe";
import { floorDivide, type View } from "./view";

/** Cells at least this many dots across have a dark line between them. */
const GAP_FROM = 3;
/** Stands for the length of a grid's unbounded side. */
const ENDLESS = 1n << 4096n;

// Working room, so that a frame leaves nothing for the garbage collector.
const cells = new Uint8Array(DOTS_ACROSS * DOTS_DOWN);
const enlarged = new Uint8Array(DOTS_ACROSS * DOTS_DOWN);

/** The dots down the picture; as with text below, while the screen is in some other mode. */
export function pictureHeight({ mode, graphicsRows }: Screen): number {
  return (mode === "hi-res" ? graphicsRows : 20) * CELL_HEIGHT;
}

export function gridBox({ width, height }: Grid): Box {
  const [across, down] = [BigInt(width) || ENDLESS, BigInt(height) || ENDLESS];
  return { left: -across / 2n, top: -down / 2n, width: across, height: down };
}

/** Replaces the whole picture. A bounded grid gets a dotted line round it. */
export function drawUniverse(screen: Screen, universe: Universe, view: View, ink: number): void {
  requireHires(screen);
  screen.artefacts = false;
  showDots(screen, dotsOf(universe, view));
  for (let row = 0; row < screen.graphicsRows; row++) {
    screen.bytes.fill(ink, rowAddress(row) + TO_COLOURS, rowAddress(row) + TO_COLOURS + ROW_BYTES);
  }
  if (universe.grid) drawOutline(screen, view, gridBox(universe.grid), ink, 4);
}

/** A line just outside some cells, with a dot at every `spacing`. */
export function drawOutline(screen: Screen, view: View, box: Box, ink: number, spacing: number): void {
  requireHires(screen);
  const graphics = new Graphics(screen);
  const { left, top, width, height } = view.dotsOf(box);
  const gap = view.cellSize >= GAP_FROM ? 1 : 0;
  const [right, bottom] = [left + width - gap, top + height - gap];
  for (let x = left - 1; x <= right; x += spacing) for (const y of [top - 1, bottom]) graphics.plot(x, y, ink);
  for (let y = top - 1; y <= bottom; y += spacing) for (const x of [left - 1, right]) graphics.plot(x, y, ink);
}

function requireHires(screen: Screen): void {
  if (screen.mode !== "hi-res") throw new Refusal("Life is drawn in hi-res. Use “Switch to hi-res graphics” first.");
}

function dotsOf(universe: Universe, view: View): Uint8Array {
  const { cellSize, shrink } = view;
  const [left, top] = view.cellAt(0, 0);
  // The dots of the first cell that are off the screen.
  const [hiddenX, hiddenY] = view.corner.map((dot) =>
    Number(dot - floorDivide(dot, BigInt(cellSize)) * BigInt(cellSize)),
  );
  const width = Math.ceil((view.width + hiddenX) / cellSize);
  const height = Math.ceil((view.height + hiddenY) / cellSize);
  const dots = cells.subarray(0, width * height).fill(0);
  universe.draw({ left, top, shrink, width, height, dots });
  if (cellSize === 1) return dots;

  const picture = enlarged.subarray(0, view.width * view.height).fill(0);
  const side = cellSize >= GAP_FROM ? cellSize - 1 : cellSize;
  for (let cell = dots.indexOf(1); cell >= 0; cell = dots.indexOf(1, cell + 1)) {
    const x = (cell % width) * cellSize - hiddenX;
    const y = Math.floor(cell / width) * cellSize - hiddenY;
    const [first, end] = [Math.max(x, 0), Math.min(x + side, view.width)];
    for (let row = Math.max(y, 0); row < Math.min(y + side, view.height); row++) {
      for (let dot = first; dot < end; dot++) picture[row * view.width + dot] = 1;
    }
  }
  return picture;
}
