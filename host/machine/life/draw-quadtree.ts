import type { Picture } from "./engine";
import type { Quadtree } from "./measure-cells";
import { resultOf, type Call } from "./recursion";

/** Squares up to 2^24 dots across are placed with plain numbers. */
const SMALL_LEVELS = 24;

/** Looks at no node that is outside the picture or smaller than a dot. */
export function drawQuadtree(tree: Quadtree, { left, top, shrink, width, height, dots }: Picture): void {
  const { leafLevel } = tree;

  const drawLeaf = (leaf: number, x: number, y: number): void => {
    const side = 1 << (leafLevel - shrink);
    const cellsOfDot = -1 >>> (32 - (1 << shrink));
    for (let row = Math.max(0, -y); row < Math.min(side, height - y); row++) {
      let cells = 0;
      for (let line = row << shrink; line < (row + 1) << shrink; line++) cells |= tree.row(leaf, line);
      while (cells !== 0) {
        const column = (31 - Math.clz32(cells)) >> shrink;
        cells &= ~(cellsOfDot << (column << shrink));
        if (x + column >= 0 && x + column < width) dots[(y + row) * width + x + column] = 1;
      }
    }
  };

  // In both of these, (x, y) is the dot at the node's top left.
  const drawSmall = (node: number, level: number, x: number, y: number): void => {
    const side = level > shrink ? 1 << (level - shrink) : 1;
    if (node === 0 || x >= width || y >= height || x + side <= 0 || y + side <= 0) return;
    if (side === 1) dots[y * width + x] = 1;
    else if (level === leafLevel) drawLeaf(node, x, y);
    else {
      const half = side >> 1;
      for (let index = 0; index < 4; index++) {
        drawSmall(tree.quarter(node, index), level - 1, x + (index & 1) * half, y + (index >> 1) * half);
      }
    }
  };

  function* drawLarge(node: number, level: number, x: bigint, y: bigint): Call<void> {
    const side = 1n << BigInt(Math.max(level - shrink, 0));
    if (node === 0 || x >= width || y >= height || x + side <= 0n || y + side <= 0n) return;
    if (level - shrink <= SMALL_LEVELS) drawSmall(node, level, Number(x), Number(y));
    else yield drawQuarters(node, level, x, y, side / 2n);
  }

  function* drawQuarters(node: number, level: number, x: bigint, y: bigint, half: bigint): Call<void> {
    for (let index = 0; index < 4; index++) {
      yield drawLarge(tree.quarter(node, index), level - 1, index & 1 ? x + half : x, index & 2 ? y + half : y);
    }
  }

  // The origin is a corner of four dots at any scale, so the root's quarters are never under the same one.
  const half = 1n << BigInt(Math.max(tree.level - 1 - shrink, 0));
  const [x, y] = [left, top].map((edge) => -half - (edge >> BigInt(shrink)));
  resultOf(drawQuarters(tree.root, tree.level, x, y, half));
}
