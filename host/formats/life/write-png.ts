import { encode } from "fast-png";
import { boundsOf } from "../../machine/life/cells";
import { leafRow, quadtreeOf } from "../../machine/life/measure-cells";
import { BLOCK_SIDE, type Blocks, type Box, type Pattern, type Tree } from "../../machine/life/pattern";
import { ruleText } from "../../machine/life/rule-text";
import { LEAF_LEVEL } from "../../machine/life/tree-builder";
import { walkTree } from "../../machine/life/walk-tree";
import { filePosition } from "./draft";

const MAX_PNG_SIDE = 4096;

/** Black cells on white, a pixel to a cell. A larger pattern is halved until it fits: any live cell blackens its pixel. */
export function writePng(pattern: Pattern): Uint8Array {
  const { cells } = pattern;
  const canvas = new Canvas(boundsOf(cells) ?? { left: 0n, top: 0n, width: 1n, height: 1n });
  if (cells.kind === "tree") paintTree(canvas, cells);
  else paintBlocks(canvas, cells);
  const { width, height, data, shrink, box } = canvas;
  const text = {
    Rule: ruleText(pattern),
    Generation: String(pattern.generation),
    Position: filePosition(pattern, box),
    "Cells per pixel": String(1n << BigInt(shrink)),
  };
  return encode({ width, height, data, depth: 1, channels: 1, text });
}

class Canvas {
  /** A pixel covers 2^shrink × 2^shrink cells. */
  readonly shrink: number;
  /** The cells covered, from a multiple of 2^shrink. */
  readonly box: Box;
  readonly width: number;
  readonly height: number;
  /** A bit a pixel, highest bit first, each row padded to whole bytes. */
  readonly data: Uint8Array;

  constructor({ left, top, width, height }: Box) {
    let shrink = 0n;
    const pixels = (start: bigint, length: bigint): bigint =>
      ((start + length - 1n) >> shrink) - (start >> shrink) + 1n;
    while (pixels(left, width) > MAX_PNG_SIDE || pixels(top, height) > MAX_PNG_SIDE) shrink++;
    this.shrink = Number(shrink);
    const [across, down] = [pixels(left, width), pixels(top, height)];
    const mask = -1n << shrink;
    this.box = { left: left & mask, top: top & mask, width: across << shrink, height: down << shrink };
    this.width = Number(across);
    this.height = Number(down);
    this.data = new Uint8Array(((this.width + 7) >> 3) * this.height).fill(255);
  }

  paintPixel(x: number, y: number): void {
    this.data[y * ((this.width + 7) >> 3) + (x >> 3)] &= ~(128 >> (x & 7));
  }

  /** Up to 32 cells of a row, with bit 0 at cell (x, y) of the box. */
  paintCells(x: number, y: number, bits: number): void {
    const pixelsPerCell = 2 ** -this.shrink;
    for (; bits !== 0; bits &= bits - 1) {
      this.paintPixel(((x + 31 - Math.clz32(bits & -bits)) * pixelsPerCell) | 0, (y * pixelsPerCell) | 0);
    }
  }
}

function paintBlocks(canvas: Canvas, { left, top, positions, rows }: Blocks): void {
  const [x, y] = [Number(left - canvas.box.left), Number(top - canvas.box.top)];
  for (let at = 0; at < rows.length; at++) {
    const position = 2 * Math.floor(at / BLOCK_SIDE);
    const row = y + positions[position + 1] * BLOCK_SIDE + (at % BLOCK_SIDE);
    canvas.paintCells(x + positions[position] * BLOCK_SIDE, row, rows[at]);
  }
}

/** Stops at nodes the size of a pixel, so the work follows the picture's size and not the pattern's. */
function paintTree(canvas: Canvas, tree: Tree): void {
  const { shrink, box } = canvas;
  if (shrink >= LEAF_LEVEL) {
    walkTree(quadtreeOf(tree), { ...box, level: shrink, unit: shrink }, (_, x, y) => canvas.paintPixel(x, y));
    return;
  }
  walkTree(quadtreeOf(tree), { ...box, level: LEAF_LEVEL, unit: 0 }, (leaf, x, y) => {
    for (let row = 0; row < 8; row++) canvas.paintCells(x, y + row, leafRow(tree, leaf, row));
  });
}
