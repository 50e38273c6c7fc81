// Cutting, joining and turning live cells. It is done on quadtrees, so it suits a pattern of any size.
import { countBlocks, moveCells, toBlocks, toTree } from "./cells";
import type { Box, Cells, Tree } from "./pattern";
import { remembered, resultOf, type Call } from "./recursion";
import { LEAF_LEVEL, TreeBuilder } from "./tree-builder";

/** Up to this many blocks, cells are moved and loaded fastest as blocks. */
const FEW_BLOCKS = 2 ** 17;
const LEAF_SIDE = 8;

export type Turn = "clockwise" | "left to right" | "top to bottom";

/** Where each turn takes (x, y) in a square whose last row and column are `last`. */
const TURNS: Record<Turn, (x: number, y: number, last: number) => [x: number, y: number]> = {
  clockwise: (x, y, last) => [last - y, x],
  "left to right": (x, y, last) => [last - x, y],
  "top to bottom": (x, y, last) => [x, last - y],
};

export function cellsInside(cells: Cells, box: Box): Cells {
  return crop(cells, box, true);
}

export function cellsOutside(cells: Cells, box: Box): Cells {
  return crop(cells, box, false);
}

export function overlaid(first: Cells, second: Cells): Cells {
  const trees = [first, second].map(treeOf);
  const topLevel = Math.max(...trees.map(levelOf));
  const builder = new TreeBuilder();
  const known = new Map<string, number>();
  function* merge(a: number, b: number, level: number): Call<number> {
    if (a === 0 || b === 0 || a === b) return a || b;
    const [ours, theirs] = [builder.partsOf(a), builder.partsOf(b)];
    if (level === LEAF_LEVEL) return builder.leaf(ours[0] | theirs[0], ours[1] | theirs[1]);
    const joining = builder.joinEach(level, (quarter) => merge(ours[quarter], theirs[quarter], level - 1));
    return yield remembered(known, `${a} ${b}`, joining);
  }
  const [a, b] = trees.map((tree) => {
    let root = builder.copy(tree);
    for (let level = levelOf(tree); root !== 0 && level < topLevel; level++) root = builder.widen(root, level);
    return root;
  });
  return handiest(builder.finish(resultOf(merge(a, b, topLevel))));
}

/** Turns the cells of a box about its middle, and gives the box that they then fill. Four turns change nothing. */
export function turned(cells: Cells, box: Box, turn: Turn): { cells: Cells; box: Box } {
  const { left, top, width, height } = box;
  const slide = (width - height) / 2n;
  const goal = turn === "clockwise" ? { left: left + slide, top: top - slide, width: height, height: width } : box;
  const corners: Record<Turn, bigint[]> = {
    clockwise: [-top - height, left],
    "left to right": [-left - width, top],
    "top to bottom": [left, -top - height],
  };
  const [x, y] = corners[turn];
  return { cells: moved(turnAboutOrigin(treeOf(cells), turn), goal.left - x, goal.top - y), box: goal };
}

export function moved(cells: Cells, right: bigint, down: bigint): Cells {
  return right === 0n && down === 0n ? cells : moveCells(handiest(cells), right, down);
}

function handiest(cells: Cells): Cells {
  const isCompact = cells.kind === "tree" && levelOf(cells) <= 32 && countBlocks(cells) <= FEW_BLOCKS;
  return isCompact ? toBlocks(cells) : cells;
}

const levelOf = (tree: Tree): number => tree.levels.at(-1)!;

/** A tree whose root is not a leaf. */
function treeOf(cells: Cells): Tree {
  return toTree(cells.kind === "tree" && levelOf(cells) === LEAF_LEVEL ? toBlocks(cells) : cells);
}

function crop(cells: Cells, box: Box, keepsInside: boolean): Cells {
  const tree = treeOf(cells);
  const builder = new TreeBuilder();
  const known = new Map<string, number>();
  // The box's west, north, east and south edges are measured from the node's top left.
  function* cut(node: number, level: number, edges: bigint[]): Call<number> {
    if (node === 0) return 0;
    const side = 1n << BigInt(level);
    const [west, north, east, south] = edges.map((edge) => (edge < 0n ? 0n : edge > side ? side : edge));
    if (west === east || north === south) return keepsInside ? 0 : node;
    if (east - west === side && south - north === side) return keepsInside ? node : 0;
    if (level === LEAF_LEVEL) {
      const isInside = (x: number, y: number): boolean => x >= west && x < east && y >= north && y < south;
      return mapLeaf(builder, builder.partsOf(node), (x, y) => (isInside(x, y) === keepsInside ? [x, y] : undefined));
    }
    const joining = builder.joinEach(level, (quarter) => {
      const [x, y] = [quarter & 1 ? side / 2n : 0n, quarter & 2 ? side / 2n : 0n];
      return cut(builder.partsOf(node)[quarter], level - 1, [west - x, north - y, east - x, south - y]);
    });
    return yield remembered(known, [node, west, north, east, south].map((part) => part.toString(16)).join(), joining);
  }
  const half = 1n << BigInt(levelOf(tree) - 1);
  const edges = [box.left, box.top, box.left + box.width, box.top + box.height].map((edge) => edge + half);
  return handiest(builder.finish(resultOf(cut(builder.copy(tree), levelOf(tree), edges))));
}

function turnAboutOrigin({ levels, nodes }: Tree, turn: Turn): Tree {
  const builder = new TreeBuilder();
  const turnedNodes = new Uint32Array(levels.length);
  for (let node = 1; node < levels.length; node++) {
    const parts = nodes.subarray(4 * node, 4 * node + 4);
    if (levels[node] === LEAF_LEVEL) {
      turnedNodes[node] = mapLeaf(builder, parts, (x, y) => TURNS[turn](x, y, LEAF_SIDE - 1));
      continue;
    }
    const quarters = [0, 0, 0, 0];
    parts.forEach((part, quarter) => {
      const [x, y] = TURNS[turn](quarter & 1, quarter >> 1, 1);
      quarters[2 * y + x] = turnedNodes[part];
    });
    turnedNodes[node] = builder.join(levels[node], quarters[0], quarters[1], quarters[2], quarters[3]);
  }
  return builder.finish(turnedNodes.at(-1)!);
}

/** @param place Gives a live cell's new place, or nothing to leave it out. */
function mapLeaf(
  builder: TreeBuilder,
  halves: ArrayLike<number>,
  place: (x: number, y: number) => number[] | undefined,
): number {
  const mapped = [0, 0];
  for (let cell = 0; cell < LEAF_SIDE ** 2; cell++) {
    const goal = (halves[cell >> 5] >>> cell) & 1 ? place(cell & 7, cell >> 3) : undefined;
    if (goal) mapped[goal[1] >> 2] |= 1 << (LEAF_SIDE * goal[1] + goal[0]);
  }
  return builder.leaf(mapped[0], mapped[1]);
}
