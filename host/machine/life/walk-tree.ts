import type { Quadtree } from "./measure-cells";
import type { Box } from "./pattern";

/** Which nodes to visit, and how to give their places: in squares of 2^unit cells, counted from (left, top). */
interface Walk extends Pick<Box, "left" | "top"> {
  level: number;
  unit: number;
}

/** Visits each live node of a level, at every place where it stands. Those places must fit 32 bits. */
export function walkTree(tree: Quadtree, walk: Walk, visit: (node: number, x: number, y: number) => void): void {
  if (tree.root === 0) return;
  const corner = -(1n << BigInt(tree.level - 1));
  // Places wrap on the way down. Those that are visited are small, so they come out right.
  const start = (edge: bigint): number => Number(BigInt.asIntN(32, (corner - edge) >> BigInt(walk.unit)));
  const waiting = [{ node: tree.root, level: tree.level, x: start(walk.left), y: start(walk.top) }];
  while (waiting.length > 0) {
    const { node, level, x, y } = waiting.pop()!;
    if (level === walk.level) {
      visit(node, x, y);
      continue;
    }
    const half = level - walk.unit > 32 ? 0 : 1 << (level - walk.unit - 1);
    for (let index = 3; index >= 0; index--) {
      const part = tree.quarter(node, index);
      if (part === 0) continue;
      waiting.push({ node: part, level: level - 1, x: (x + (index & 1) * half) | 0, y: (y + (index >> 1) * half) | 0 });
    }
  }
}
