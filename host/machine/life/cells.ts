// Converting and moving live cells. Building and measuring them is passed on from here too.
import { BlockBuilder, MAX_BLOCKS } from "./block-builder";
import { Outgrown } from "./engine";
import {
  boundsOf,
  leafRow,
  nodePopulations,
  populationOf,
  type Quadtree,
  quadtreeBounds,
  quadtreeOf,
} from "./measure-cells";
import { BLOCK_SIDE, type Blocks, type Cells, type Tree } from "./pattern";
import { remembered, resultOf, type Call } from "./recursion";
import { BLOCK_LEVEL, joinBlocks, LEAF_LEVEL, refusePastMaxLevel, TreeBuilder } from "./tree-builder";
import { walkTree } from "./walk-tree";

export { BlockBuilder, boundsOf, populationOf };

export function noCells(): Blocks {
  return new BlockBuilder().finish();
}

export function toTree(cells: Cells): Tree {
  if (cells.kind === "tree") return cells;
  const builder = new TreeBuilder();
  return builder.finish(joinBlocks(cells, (start) => builder.block(cells.rows, start), builder.join).root);
}

/** How many blocks the cells take, without making them. Approximate past 2^53. */
export function countBlocks(cells: Cells): number {
  if (cells.kind === "blocks") return cells.positions.length / 2;
  const { levels, nodes } = cells;
  const counts = nodePopulations(cells).slice();
  for (let node = 1, at = 4; node < levels.length; node++, at += 4) {
    counts[node] =
      levels[node] <= BLOCK_LEVEL
        ? Math.min(counts[node], 1)
        : counts[nodes[at]] + counts[nodes[at + 1]] + counts[nodes[at + 2]] + counts[nodes[at + 3]];
  }
  return counts[levels.length - 1];
}

/** Throws Outgrown, before making any, if there would be over `maxBlocks` or they lie too far apart to number. */
export function toBlocks(cells: Cells, maxBlocks = MAX_BLOCKS): Blocks {
  if (countBlocks(cells) > maxBlocks) throw new Outgrown();
  if (cells.kind === "blocks") return cells;
  const tree = quadtreeOf(cells);
  if (tree.root === 0 || tree.level > BLOCK_LEVEL) {
    return expand(tree, (node, rows, start) => paintNode(cells, node, rows, start));
  }
  const rows = new Uint32Array(BLOCK_SIDE);
  paintNode(cells, tree.root, rows, 0);
  const corner = -(1n << BigInt(tree.level - 1));
  return moveBlocks({ kind: "blocks", left: 0n, top: 0n, positions: new Int32Array(2), rows }, corner, corner);
}

/** The same cells, `right` and `down` from where they were. A Tree stays a Tree. */
export function moveCells<Kind extends Cells>(cells: Kind, right: bigint, down: bigint): Kind {
  if (right === 0n && down === 0n) return cells;
  return (cells.kind === "blocks" ? moveBlocks(cells, right, down) : moveTree(cells, right, down)) as Kind;
}

/** Sets the cells of a node no bigger than a block in `rows`, with its top-left cell at bit `x` of `rows[start]`. */
export function paintNode(tree: Tree, node: number, rows: Uint32Array, start: number, x = 0): void {
  if (node === 0) return;
  if (tree.levels[node] === LEAF_LEVEL) {
    for (let y = 0; y < 8; y++) rows[start + y] |= leafRow(tree, node, y) << x;
    return;
  }
  const half = 1 << (tree.levels[node] - 1);
  for (let quarter = 0; quarter < 4; quarter++) {
    paintNode(tree, tree.nodes[4 * node + quarter], rows, start + (quarter >> 1) * half, x + (quarter & 1) * half);
  }
}

const blockStart = (coordinate: bigint): bigint => coordinate & -BigInt(BLOCK_SIDE);

/**
 * The blocks of a tree that is bigger than one. Throws Outgrown if they lie too far apart to number.
 * @param paint Sets the cells of a block's node in `rows`, from `start`.
 */
export function expand(tree: Quadtree, paint: (node: number, rows: Uint32Array, start: number) => void): Blocks {
  const bounds = quadtreeBounds(tree);
  if (!bounds) return noCells();
  if (bounds.width >= 2n ** 35n || bounds.height >= 2n ** 35n) throw new Outgrown();
  refusePastMaxLevel(tree.level);
  const [left, top] = [blockStart(bounds.left), blockStart(bounds.top)];
  const nodes: number[] = [];
  const positions: number[] = [];
  walkTree(tree, { level: BLOCK_LEVEL, unit: BLOCK_LEVEL, left, top }, (node, column, row) => {
    nodes.push(node);
    positions.push(column, row);
  });
  const rows = new Uint32Array(BLOCK_SIDE * nodes.length);
  nodes.forEach((node, block) => paint(node, rows, BLOCK_SIDE * block));
  return { kind: "blocks", left, top, positions: Int32Array.from(positions), rows };
}

function moveBlocks(blocks: Blocks, right: bigint, down: bigint): Blocks {
  const left = blocks.left + blockStart(right);
  const top = blocks.top + blockStart(down);
  const [shiftX, shiftY] = [Number(right - blockStart(right)), Number(down - blockStart(down))];
  if (shiftX === 0 && shiftY === 0) return { ...blocks, left, top };
  const { positions, rows } = blocks;
  const builder = new BlockBuilder();
  for (let block = 0; 2 * block < positions.length; block++) {
    const column = positions[2 * block];
    const y = positions[2 * block + 1] * BLOCK_SIDE + shiftY;
    const start = block * BLOCK_SIDE;
    for (let row = 0; row < BLOCK_SIDE; row++) builder.addAligned(column, y + row, rows[start + row] << shiftX);
    if (shiftX === 0) continue;
    for (let row = 0; row < BLOCK_SIDE; row++) {
      builder.addAligned(column + 1, y + row, rows[start + row] >>> (BLOCK_SIDE - shiftX));
    }
  }
  return builder.finish(left, top);
}

/** Puts the tree in the middle of a wide empty square, and cuts out the half-size square that is off centre. */
function moveTree(tree: Tree, right: bigint, down: bigint): Tree {
  const builder = new TreeBuilder();
  let root = builder.copy(tree);
  if (root === 0) return tree;
  let level = tree.levels.at(-1)!;
  if (level === LEAF_LEVEL) return toTree(moveBlocks(toBlocks(tree), right, down));

  const reach = (1n << BigInt(level)) + (right < 0n ? -right : right) + (down < 0n ? -down : down);
  while (1n << BigInt(level - 2) < reach) {
    refusePastMaxLevel(level);
    root = builder.widen(root, level++);
  }
  const centre = 1n << BigInt(level - 2);
  return builder.finish(cutOut(builder, root, level, centre - right, centre - down));
}

/** The half-size square of `root` whose top-left cell is (x, y) within it. */
function cutOut(builder: TreeBuilder, root: number, rootLevel: number, x: bigint, y: bigint): number {
  const bitsOf = (offset: bigint): number[] =>
    Array.from({ length: rootLevel }, (_, bit) => Number((offset >> BigInt(bit)) & 1n));
  const [xBits, yBits] = [bitsOf(x), bitsOf(y)];
  const [leafX, leafY] = [Number(x & 7n), Number(y & 7n)];
  const known = new Map<number, number>([[0, 0]]);

  const cutLeaf = (quarters: number[]): number => {
    const rowOf = (quarter: number, row: number): number =>
      (builder.partsOf(quarters[quarter])[(row >> 2) & 1] >>> (8 * (row & 3))) & 255;
    const halves = [0, 0];
    for (let row = 0; row < 8; row++) {
      const west = row + leafY < 8 ? 0 : 2;
      const cells = rowOf(west, row + leafY) | (rowOf(west + 1, row + leafY) << 8);
      halves[row >> 2] |= ((cells >> leafX) & 255) << (8 * (row & 3));
    }
    return builder.leaf(halves[0], halves[1]);
  };
  const cutNode = (quarters: number[], level: number): Call<number> => {
    const parts = quarters.map((quarter) => builder.partsOf(quarter));
    const part = (i: number, j: number): number => parts[(j & 2) + (i >> 1)][2 * (j & 1) + (i & 1)];
    return builder.joinEach(level - 1, (quarter) => {
      const [i, j] = [xBits[level - 2] + (quarter & 1), yBits[level - 2] + (quarter >> 1)];
      return cut(builder.join(level - 1, part(i, j), part(i + 1, j), part(i, j + 1), part(i + 1, j + 1)), level - 1);
    });
  };
  function* cutAfresh(node: number, level: number): Call<number> {
    const quarters = [...builder.partsOf(node)];
    return level === LEAF_LEVEL + 1 ? cutLeaf(quarters) : yield cutNode(quarters, level);
  }
  const cut = (node: number, level: number): Call<number> => remembered(known, node, cutAfresh(node, level));
  return resultOf(cut(root, rootLevel));
}
