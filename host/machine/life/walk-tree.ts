import { nodePopulations } from "./measure-cells";
import type { Box, Tree } from "./pattern";

/** Which nodes to visit, and how to give their places: in squares of 2^unit cells, counted from (left, top). */
interface Walk extends Pick<Box, "left" | "top"> {
  level: number;
  unit: number;
}

/** Visits each live node of a level, at every place where it stands. Those places must fit 32 bits. */
export function walkTree(
  tree: Tree,
  { level, unit, left, top }: Walk,
  visit: (node: number, x: number, y: number) => void,
): void {
  const { levels, nodes } = tree;
  const populations = nodePopulations(tree);
  const root = levels.length - 1;
  if (populations[root] === 0) return;
  const corner = -(1n << BigInt(levels[root] - 1));
  // Places wrap on the way down. Those that are visited are small, so they come out right.
  const start = (edge: bigint): number => Number(BigInt.asIntN(32, (corner - edge) >> BigInt(unit)));
  const waiting = [start(top), start(left), root];
  while (waiting.length > 0) {
    const node = waiting.pop()!;
    const x = waiting.pop()!;
    const y = waiting.pop()!;
    if (levels[node] === level) {
      visit(node, x, y);
      continue;
    }
    const half = levels[node] - unit > 32 ? 0 : 1 << (levels[node] - unit - 1);
    for (let quarter = 3; quarter >= 0; quarter--) {
      const part = nodes[4 * node + quarter];
      if (populations[part] > 0) waiting.push((y + (quarter >> 1) * half) | 0, (x + (quarter & 1) * half) | 0, part);
    }
  }
}
