import { BLOCK_SIDE, type Blocks, type Box, type Cells, type Tree } from "./pattern";
import { LEAF_LEVEL } from "./tree-builder";

/** A tree never changes, and loading one asks for its counts several times. */
const POPULATIONS = new WeakMap<Tree, Float64Array>();

export function populationOf(cells: Cells): bigint {
  if (cells.kind === "tree") return treePopulation(cells);
  const { rows } = cells;
  let population = 0;
  for (let at = 0; at < rows.length; at++) population += countBits(rows[at]);
  return BigInt(population);
}

/** The smallest box around the live cells, if there are any. */
export function boundsOf(cells: Cells): Box | undefined {
  return cells.kind === "tree" ? quadtreeBounds(quadtreeOf(cells)) : blockBounds(cells);
}

/** The population of every node: exact up to 2^53, and never 0 for a node with a live cell. */
export function nodePopulations(tree: Tree): Readonly<Float64Array> {
  if (!POPULATIONS.has(tree)) POPULATIONS.set(tree, countNodes(tree));
  return POPULATIONS.get(tree)!;
}

function countNodes({ levels, nodes }: Tree): Float64Array {
  const counts = new Float64Array(levels.length);
  for (let node = 1, at = 4; node < levels.length; node++, at += 4) {
    counts[node] =
      levels[node] === LEAF_LEVEL
        ? countBits(nodes[at]) + countBits(nodes[at + 1])
        : counts[nodes[at]] + counts[nodes[at + 1]] + counts[nodes[at + 2]] + counts[nodes[at + 3]];
  }
  return counts;
}

/** Row `y` of a leaf, with bit 0 leftmost. */
export function leafRow(tree: Tree, leaf: number, y: number): number {
  return (tree.nodes[4 * leaf + (y >> 2)] >>> (8 * (y & 3))) & 255;
}

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

export const lowestBit = (word: number): number => 31 - Math.clz32(word & -word);
export const highestBit = (word: number): number => 31 - Math.clz32(word);

function treePopulation(tree: Tree): bigint {
  const counts = nodePopulations(tree);
  const large = new Map<number, bigint>();
  const exact = (node: number): bigint => large.get(node) ?? BigInt(counts[node]);
  for (let node = 1; node < counts.length; node++) {
    if (counts[node] <= Number.MAX_SAFE_INTEGER) continue;
    const [nw, ne, sw, se] = tree.nodes.subarray(4 * node, 4 * node + 4);
    large.set(node, exact(nw) + exact(ne) + exact(sw) + exact(se));
  }
  return exact(counts.length - 1);
}

function blockBounds({ left, top, positions, rows }: Blocks): Box | undefined {
  let [west, east, north, south] = [Infinity, -Infinity, Infinity, -Infinity];
  for (let block = 0; 2 * block < positions.length; block++) {
    let columnsUsed = 0;
    let rowsUsed = 0;
    for (let y = 0; y < BLOCK_SIDE; y++) {
      const row = rows[block * BLOCK_SIDE + y];
      columnsUsed |= row;
      if (row !== 0) rowsUsed |= 1 << y;
    }
    if (rowsUsed === 0) continue;
    const x = positions[2 * block] * BLOCK_SIDE;
    const y = positions[2 * block + 1] * BLOCK_SIDE;
    west = Math.min(west, x + lowestBit(columnsUsed));
    east = Math.max(east, x + highestBit(columnsUsed));
    north = Math.min(north, y + lowestBit(rowsUsed));
    south = Math.max(south, y + highestBit(rowsUsed));
  }
  if (west > east) return undefined;
  const [width, height] = [BigInt(east - west + 1), BigInt(south - north + 1)];
  return { left: left + BigInt(west), top: top + BigInt(north), width, height };
}

/** A side of a square: the two quarters along it, the two across from them, and a cell's distance from it. */
interface Side {
  near: readonly [number, number];
  far: readonly [number, number];
  /** The dead lines along this side of a square of `size`, given which columns and rows have a live cell. */
  margin(columnsUsed: number, rowsUsed: number, size: number): number;
}

const WEST: Side = { near: [0, 2], far: [1, 3], margin: (columns) => lowestBit(columns) };
const EAST: Side = { near: [1, 3], far: [0, 2], margin: (columns, _, size) => size - 1 - highestBit(columns) };
const NORTH: Side = { near: [0, 1], far: [2, 3], margin: (_, rows) => lowestBit(rows) };
const SOUTH: Side = { near: [2, 3], far: [0, 1], margin: (_, rows, size) => size - 1 - highestBit(rows) };

/** A quadtree, however it is stored. */
export interface Quadtree {
  /** Centred on the origin; 0 if there is no live cell. */
  root: number;
  level: number;
  leafLevel: number;
  /** 0 for an empty quarter. */
  quarter(node: number, index: number): number;
  row(leaf: number, y: number): number;
}

/** Follows each side inwards a level at a time, so only the distinct nodes along the pattern's edges are looked at. */
export function quadtreeBounds(tree: Quadtree): Box | undefined {
  if (tree.root === 0) return undefined;
  const [west, east, north, south] = [WEST, EAST, NORTH, SOUTH].map((side) => marginOf(tree, side));
  const size = 1n << BigInt(tree.level);
  return { left: west - size / 2n, top: north - size / 2n, width: size - west - east, height: size - north - south };
}

function marginOf(tree: Quadtree, side: Side): bigint {
  const quartersOf = (nodes: Set<number>, [first, second]: Side["near"]): Set<number> => {
    const quarters = new Set<number>();
    for (const node of nodes) quarters.add(tree.quarter(node, first)).add(tree.quarter(node, second));
    quarters.delete(0);
    return quarters;
  };
  let margin = 0n;
  let edge = new Set([tree.root]);
  for (let level = tree.level - 1; level >= tree.leafLevel; level--) {
    const near = quartersOf(edge, side.near);
    if (near.size === 0) margin += 1n << BigInt(level);
    edge = near.size === 0 ? quartersOf(edge, side.far) : near;
  }
  const size = 1 << tree.leafLevel;
  let columnsUsed = 0;
  let rowsUsed = 0;
  for (const leaf of edge) {
    for (let y = 0; y < size; y++) {
      const row = tree.row(leaf, y);
      columnsUsed |= row;
      if (row !== 0) rowsUsed |= 1 << y;
    }
  }
  return margin + BigInt(side.margin(columnsUsed, rowsUsed, size));
}

export function quadtreeOf(tree: Tree): Quadtree {
  const { levels, nodes } = tree;
  const counts = nodePopulations(tree);
  const unlessEmpty = (node: number): number => (counts[node] === 0 ? 0 : node);
  return {
    root: unlessEmpty(levels.length - 1),
    level: levels[levels.length - 1],
    leafLevel: LEAF_LEVEL,
    quarter: (node, index) => unlessEmpty(nodes[4 * node + index]),
    row: (leaf, y) => leafRow(tree, leaf, y),
  };
}
