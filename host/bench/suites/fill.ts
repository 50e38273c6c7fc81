import { Chip, type Firmware } from "../../machine/chip";
import { Minefield } from "../../machine/minefield";
import type { Bench, Contest, Row } from "../row";

const SIDE = 4096;
const SEED = 1977n;
const ARENA_MEBIBYTES = 16;

// The baseline keeps a byte a square, with the blanks worked out beforehand and an open border in place of edge tests.
const OPEN = 0;
const BLANK = 1;
const NUMBERED = 2;

/** At 1% mines the largest opening is nearly the whole field. At 10% the field breaks up into many small ones. */
type Clicks = "largest-opening" | "every-opening";

export function rows({ firmware, full }: Bench): Row[] {
  const row = (side: number, percent: number, clicks: Clicks = "largest-opening"): Row => ({
    name: `fill/${side}/${percent}-percent-mines/${clicks}`,
    baseline: "a typed-array queue in JavaScript",
    setUp: () => contest(firmware, side, Math.round((side * side * percent) / 100), clicks),
  });
  const usual = [row(SIDE, 1), row(SIDE, 10)];
  return full ? [row(256, 1), row(1024, 1), ...usual, row(SIDE, 5), row(SIDE, 10, "every-opening")] : usual;
}

function contest(firmware: Firmware, side: number, mines: number, clicks: Clicks): Contest {
  const chip = new Chip(firmware, ARENA_MEBIBYTES);
  const { hasMine, isCovered, uncoverSquare } = chip.kernels;
  const layField = (): void => Minefield.make(chip, side, side).scatter(mines, SEED);
  layField();
  const stride = side + 2;
  const covered = coveredSquares(side, hasMine);
  const squares = covered.slice();
  const queue = new Int32Array(covered.length);
  const starts = findOpenings(squares, stride, queue, clicks);
  return {
    ours: {
      prepare: layField,
      run: () => starts.forEach((start) => uncoverSquare((start % stride) - 1, Math.floor(start / stride) - 1)),
      answer: () => checksum(side, (column, row) => !isCovered(column, row)),
    },
    baseline: {
      prepare: () => squares.set(covered),
      run: () => starts.forEach((start) => fillFrom(start, squares, stride, queue)),
      answer: () => checksum(side, (column, row) => squares[placeOf(side, column, row)] === OPEN),
    },
  };
}

function placeOf(side: number, column: number, row: number): number {
  return (row + 1) * (side + 2) + column + 1;
}

function coveredSquares(side: number, hasMine: (column: number, row: number) => boolean): Uint8Array {
  const squares = new Uint8Array((side + 2) ** 2);
  for (let row = 0; row < side; row++) squares.fill(BLANK, placeOf(side, 0, row), placeOf(side, side, row));
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) {
      if (!hasMine(column, row)) continue;
      for (let y = row - 1; y <= row + 1; y++) {
        for (let x = column - 1; x <= column + 1; x++) squares[placeOf(side, x, y)] &&= NUMBERED;
      }
    }
  }
  return squares;
}

/** A blank square in each opening that is to be clicked. */
function findOpenings(squares: Uint8Array, stride: number, queue: Int32Array, clicks: Clicks): number[] {
  const openings = [];
  for (let start = squares.indexOf(BLANK); start >= 0; start = squares.indexOf(BLANK, start)) {
    openings.push({ start, size: fillFrom(start, squares, stride, queue) });
  }
  if (clicks === "every-opening") return openings.map(({ start }) => start);
  return [openings.reduce((largest, opening) => (opening.size > largest.size ? opening : largest)).start];
}

/** Returns how many blank squares it opened. */
function fillFrom(start: number, squares: Uint8Array, stride: number, queue: Int32Array): number {
  let tail = visit(start, squares, queue, 0);
  for (let head = 0; head < tail; head++) {
    const place = queue[head];
    tail = visit(place - stride - 1, squares, queue, tail);
    tail = visit(place - stride, squares, queue, tail);
    tail = visit(place - stride + 1, squares, queue, tail);
    tail = visit(place - 1, squares, queue, tail);
    tail = visit(place + 1, squares, queue, tail);
    tail = visit(place + stride - 1, squares, queue, tail);
    tail = visit(place + stride, squares, queue, tail);
    tail = visit(place + stride + 1, squares, queue, tail);
  }
  return tail;
}

/** Opens a square, queues it if it is blank, and returns the queue's new tail. */
function visit(place: number, squares: Uint8Array, queue: Int32Array, tail: number): number {
  const square = squares[place];
  if (square === OPEN) return tail;
  squares[place] = OPEN;
  if (square === BLANK) queue[tail++] = place;
  return tail;
}

function checksum(side: number, isOpen: (column: number, row: number) => boolean): string {
  let [count, sum] = [0, 0];
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) {
      if (!isOpen(column, row)) continue;
      count++;
      sum = (Math.imul(sum, 31) + row * side + column) | 0;
    }
  }
  return `${count} squares with checksum ${sum}`;
}
