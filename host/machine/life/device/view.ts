import { DOTS_ACROSS } from "../../screen/layout";
import { clamp } from "../../screen/screen";
import type { Box } from "../pattern";
import { MAX_LEVEL } from "../tree-builder";
import type { Notes } from "./notes";

/** The dots across a cell, from zoom 0 up. At zoom -n, a dot is 2^n cells across. */
const CELL_SIZES = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32];
/** Places are measured in these parts of a cell, so that a dot is a whole number of them at every zoom. */
const PARTS = 96n;
/** A small pattern is not fitted any closer, which leaves it room to move. */
const CLOSEST_FIT = 5;

/** A rectangle of dots on the screen. It may be far off it. */
interface DotBox {
  left: number;
  top: number;
  width: number;
  height: number;
}

export function floorDivide(number: bigint, divisor: bigint): bigint {
  return (number < 0n ? number - divisor + 1n : number) / divisor;
}

/** Which part of the universe the screen shows. It reads and changes the notes. */
export class View {
  readonly width = DOTS_ACROSS;

  constructor(
    private readonly notes: Notes,
    readonly height: number,
  ) {}

  get zoom(): number {
    return clamp(Number(this.notes.zoom), -MAX_LEVEL, CELL_SIZES.length - 1);
  }

  /** The dots across a cell; 1 if a dot is a cell or more. */
  get cellSize(): number {
    return CELL_SIZES[Math.max(this.zoom, 0)];
  }

  /** A dot is 2^shrink cells across. */
  get shrink(): number {
    return Math.max(-this.zoom, 0);
  }

  /** Dots to cells, such as 4:1, 1:16 or 1:2^40. */
  get scale(): string {
    return `${this.cellSize}:${this.shrink > 16 ? `2^${this.shrink}` : 2 ** this.shrink}`;
  }

  /** The screen's top-left dot, counted in dots from the origin. */
  get corner(): [x: bigint, y: bigint] {
    const { notes, dotParts } = this;
    return [
      floorDivide(notes.centreX, dotParts) - BigInt(this.width / 2),
      floorDivide(notes.centreY, dotParts) - BigInt(this.height / 2),
    ];
  }

  /** The cell under a dot, or the top-left one of many. */
  cellAt(x: number, y: number): [x: bigint, y: bigint] {
    const [left, top] = this.corner;
    const cell = (dot: bigint): bigint => floorDivide(dot * this.dotParts, PARTS);
    return [cell(left + BigInt(x)), cell(top + BigInt(y))];
  }

  /** The dots that show some cells, cut off a little way outside the screen. */
  dotsOf(box: Box): DotBox {
    const [cornerX, cornerY] = this.corner;
    const span = (start: bigint, length: bigint, corner: bigint, side: number): [number, number] => {
      const dot = (part: bigint): number => clamp(Number(floorDivide(part, this.dotParts) - corner), -side, 2 * side);
      const first = dot(start * PARTS);
      return [first, dot((start + length) * PARTS - 1n) + 1 - first];
    };
    const [left, width] = span(box.left, box.width, cornerX, this.width);
    const [top, height] = span(box.top, box.height, cornerY, this.height);
    return { left, top, width, height };
  }

  shows(box: Box): boolean {
    const { left, top, width, height } = this.dotsOf(box);
    return left >= 0 && top >= 0 && left + width <= this.width && top + height <= this.height;
  }

  move(right: number, down: number): void {
    this.notes.centreX += BigInt(right) * this.dotParts;
    this.notes.centreY += BigInt(down) * this.dotParts;
  }

  /** What is under the dot at (x, y) stays there. */
  zoomBy(steps: number, x = this.width / 2, y = this.height / 2): void {
    const [right, down] = [x - this.width / 2, y - this.height / 2];
    this.move(right, down);
    this.notes.zoom = BigInt(this.zoom + steps);
    this.move(-right, -down);
  }

  centreOn({ left, top, width, height }: Box): void {
    this.notes.centreX = left * PARTS + (width * PARTS) / 2n;
    this.notes.centreY = top * PARTS + (height * PARTS) / 2n;
  }

  /** Shows all of a box, as large as can be but no closer than `closest`. */
  fit(box: Box, closest = CLOSEST_FIT): void {
    this.centreOn(box);
    const bits = (box.width | box.height).toString(2).length;
    // The screen is under 2^9 dots across, so nothing closer than this can fit.
    this.notes.zoom = BigInt(bits > 9 ? Math.min(9 - bits, closest) : closest);
    while (!this.shows(box) && this.zoom > -MAX_LEVEL) this.notes.zoom--;
  }

  private get dotParts(): bigint {
    return (PARTS << BigInt(this.shrink)) / BigInt(this.cellSize);
  }
}
