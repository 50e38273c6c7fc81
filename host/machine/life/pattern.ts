/** A Life-like rule. Bit n of a mask is set if n live neighbours give a live cell. */
export interface Rule {
  birth: number;
  survival: number;
}

/** One of Golly's bounded grids. Its top-left cell is (-floor(width / 2), -floor(height / 2)). */
export interface Grid {
  shape: "plane" | "torus" | "klein" | "cross" | "sphere";
  /** Zero is unbounded in that direction. */
  width: number;
  height: number;
  /** Which pair of a Klein bottle's edges is reversed: "width" for `K30*,20`, "height" for `K30,20*`. */
  twist?: "width" | "height";
  /** The 5 of `T30+5,20`. */
  widthShift: number;
  /** The 5 of `T30,20+5`. */
  heightShift: number;
}

/**
 * Golly's rows are numbered one higher in a Macrocell's tree than in ours, and moving a tree by a row can multiply its
 * nodes. So on the unbounded plane, row y of every file, and of the Life cards, is row y - 1 in the machine.
 */
export function fileRowOffset(grid: Grid | undefined): bigint {
  return grid ? 0n : 1n;
}

export const BLOCK_SIDE = 32;

/** Live cells as distinct 32 × 32 blocks, in any order. Block (0, 0) has its top-left cell at (`left`, `top`). */
export interface Blocks {
  kind: "blocks";
  /** Multiples of 32, so blocks line up with every engine's own. */
  left: bigint;
  top: bigint;
  /** The column and row of each block, counted in blocks. */
  positions: Int32Array;
  /** 32 rows for each block, top first. Bit 0 is a row's leftmost cell. */
  rows: Uint32Array;
}

/**
 * Live cells as a quadtree with shared nodes, as in a Macrocell file. Nodes are numbered from 1, children before
 * parents, and 0 is empty. The last node is the root: of side 2^level, with its top-left cell at -2^(level - 1).
 */
export interface Tree {
  kind: "tree";
  /** Entry 0 is unused. */
  levels: Uint16Array;
  /** Four words a node: nw, ne, sw, se. A leaf (level 3) has its 8 rows in the first 8 bytes, bit 0 leftmost. */
  nodes: Uint32Array;
}

export type Cells = Blocks | Tree;

/** What readers yield, writers take, and engines are loaded from. Y grows downwards. */
export interface Pattern {
  rule: Rule;
  /** Absent on the unbounded plane. */
  grid?: Grid;
  generation: bigint;
  comments: string[];
  cells: Cells;
}

/** A rectangle of cells. */
export interface Box {
  left: bigint;
  top: bigint;
  width: bigint;
  height: bigint;
}
