import { MAX_LEVEL } from "../../../assembly/devices/life/hash/layout";
import { Refusal } from "../refusal";
import { BLOCK_SIDE, type Blocks, type Tree } from "./pattern";
import type { Call } from "./recursion";
import { TupleTable } from "./tuple-table";

export const LEAF_LEVEL = 3;
export const BLOCK_LEVEL = 5;
export { MAX_LEVEL };

export function refusePastMaxLevel(level: number): void {
  if (level > MAX_LEVEL) throw new Refusal(`A pattern can be at most 2^${MAX_LEVEL} cells across.`);
}

/** Makes a node of `level` from its four quarters, where 0 is empty. */
export type Join = (level: number, nw: number, ne: number, sw: number, se: number) => number;

/** Makes a Tree in which equal nodes are one node. */
export class TreeBuilder {
  private readonly table = new TupleTable();
  private readonly levels = [0];

  constructor() {
    this.table.numberOf(0, 0, 0, 0);
  }

  /** Rows 0 to 3 and rows 4 to 7, a byte each. */
  leaf(upper: number, lower: number): number {
    // No node has -1 for a child, so a leaf is never taken for one.
    return (upper | lower) === 0 ? 0 : this.join(LEAF_LEVEL, upper, lower, -1, 0);
  }

  readonly join: Join = (level, nw, ne, sw, se) => {
    const node = this.table.numberOf(nw | 0, ne | 0, sw | 0, se | 0);
    if (node === this.levels.length) this.levels.push(level);
    return node;
  };

  /** Joins the results of a call for each quarter. */
  *joinEach(level: number, quarterAt: (index: number) => Call<number>): Call<number> {
    return this.join(level, yield quarterAt(0), yield quarterAt(1), yield quarterAt(2), yield quarterAt(3));
  }

  /** The node for the 32 rows that start at `rows[start]`. */
  block(rows: Uint32Array, start: number): number {
    const fourRows = (x: number, at: number): number =>
      ((rows[at] >>> x) & 255) |
      (((rows[at + 1] >>> x) & 255) << 8) |
      (((rows[at + 2] >>> x) & 255) << 16) |
      ((rows[at + 3] >>> x) << 24);
    const leaf = (x: number, at: number): number => this.leaf(fourRows(x, at), fourRows(x, at + 4));
    const quarter = (x: number, at: number): number =>
      this.join(LEAF_LEVEL + 1, leaf(x, at), leaf(x + 8, at), leaf(x, at + 8), leaf(x + 8, at + 8));
    const middle = start + 16;
    return this.join(BLOCK_LEVEL, quarter(0, start), quarter(16, start), quarter(0, middle), quarter(16, middle));
  }

  /** Takes in all of a tree, and gives its root. */
  copy({ levels, nodes }: Tree): number {
    const copies = new Uint32Array(levels.length);
    for (let node = 1, at = 4; node < copies.length; node++, at += 4) {
      const [a, b, c, d] = [nodes[at], nodes[at + 1], nodes[at + 2], nodes[at + 3]];
      const level = levels[node];
      copies[node] =
        level === LEAF_LEVEL ? this.leaf(a, b) : this.join(level, copies[a], copies[b], copies[c], copies[d]);
    }
    return copies.at(-1)!;
  }

  /** Puts a node that is not a leaf in the middle of an empty one of the next level. */
  widen(node: number, level: number): number {
    const { join } = this;
    const [nw, ne, sw, se] = this.partsOf(node);
    const upper = [join(level, 0, 0, 0, nw), join(level, 0, 0, ne, 0)] as const;
    return join(level + 1, ...upper, join(level, 0, sw, 0, 0), join(level, se, 0, 0, 0));
  }

  /** The four quarters of a node, or the two halves of a leaf's rows. */
  partsOf(node: number): Int32Array {
    return this.table.words.subarray(4 * node, 4 * node + 4);
  }

  /** The tree of just those nodes that `root` uses. */
  finish(root: number): Tree {
    const { words } = this.table;
    const numbers = new Uint32Array(root + 1);
    numbers[root] = 1;
    for (let node = root; node > 0; node--) {
      if (numbers[node] === 0 || this.levels[node] === LEAF_LEVEL) continue;
      for (let at = 4 * node; at < 4 * node + 4; at++) numbers[words[at]] = 1;
    }
    numbers[0] = 0;
    let count = 1;
    for (let node = 1; node <= root; node++) if (numbers[node] !== 0) numbers[node] = count++;
    const levels = new Uint16Array(count);
    const nodes = new Uint32Array(4 * count);
    for (let node = 1; node <= root; node++) {
      const number = numbers[node];
      if (number === 0) continue;
      levels[number] = this.levels[node];
      if (levels[number] === LEAF_LEVEL) {
        for (let half = 0; half < 2; half++) nodes[4 * number + half] = words[4 * node + half];
      } else {
        for (let quarter = 0; quarter < 4; quarter++) nodes[4 * number + quarter] = numbers[words[4 * node + quarter]];
      }
    }
    return { kind: "tree", levels, nodes };
  }
}

/**
 * Joins blocks, level by level, into one node centred on the origin.
 * @param nodeOf Makes the node for the block whose rows start at this index.
 */
export function joinBlocks(
  blocks: Blocks,
  nodeOf: (start: number) => number,
  join: Join,
): { root: number; level: number } {
  let count = blocks.positions.length / 2;
  const positions = blocks.positions.slice();
  const nodes = Uint32Array.from({ length: count }, (_, block) => nodeOf(block * BLOCK_SIDE));
  let left = blocks.left >> BigInt(BLOCK_LEVEL);
  let top = blocks.top >> BigInt(BLOCK_LEVEL);
  for (let level = BLOCK_LEVEL + 1; ; level++) {
    refusePastMaxLevel(level);
    const root = count <= 4 && quartersRoundOrigin(nodes.subarray(0, count), positions, Number(left), Number(top));
    if (root) return { root: join(level, root[0], root[1], root[2], root[3]), level };

    const parents = new TupleTable();
    const quarters = new Uint32Array(4 * count);
    const [oddLeft, oddTop] = [Number(left & 1n), Number(top & 1n)];
    for (let child = 0; child < count; child++) {
      const x = positions[2 * child] + oddLeft;
      const y = positions[2 * child + 1] + oddTop;
      const parent = parents.numberOf(Math.floor(x / 2) | 0, Math.floor(y / 2) | 0);
      quarters[4 * parent + 2 * (y & 1) + (x & 1)] = nodes[child];
    }
    count = parents.count;
    for (let parent = 0, at = 0; parent < count; parent++, at += 4) {
      nodes[parent] = join(level, quarters[at], quarters[at + 1], quarters[at + 2], quarters[at + 3]);
      positions[2 * parent] = parents.words[at];
      positions[2 * parent + 1] = parents.words[at + 1];
    }
    left >>= 1n;
    top >>= 1n;
  }
}

/** The nodes as nw, ne, sw and se, if each of them touches the origin. */
function quartersRoundOrigin(
  nodes: Uint32Array,
  positions: Int32Array,
  left: number,
  top: number,
): number[] | undefined {
  const quarters = [0, 0, 0, 0];
  for (const [index, node] of nodes.entries()) {
    const x = left + positions[2 * index] + 1;
    const y = top + positions[2 * index + 1] + 1;
    if (x < 0 || x > 1 || y < 0 || y > 1) return undefined;
    quarters[2 * y + x] = node;
  }
  return quarters;
}
