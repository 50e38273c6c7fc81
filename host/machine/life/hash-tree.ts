import {
  UNFINISHED,
  LEAF_LEVEL,
  NEW_LEAF,
  OUTGROWN,
  ROOT,
  ROOT_LEVEL,
} from "../../../assembly/devices/life/hash/layout";
import type { Chip } from "../chip";
import { expand, paintNode, toBlocks } from "./cells";
import { Outgrown } from "./engine";
import type { Quadtree } from "./measure-cells";
import { BLOCK_SIDE, type Blocks, type Cells, type Tree } from "./pattern";
import { resultOf, type Call } from "./recursion";
import { joinBlocks, refusePastMaxLevel, TreeBuilder, type Join } from "./tree-builder";
import { TupleTable } from "./tuple-table";

/** HashLife's quadtree in the arena: reading it, changing it, and copying cells in and out. */
export class HashTree implements Quadtree {
  readonly leafLevel = LEAF_LEVEL;

  constructor(private readonly chip: Chip) {}

  get root(): number {
    return this.chip.kernels.hashFollow(ROOT) >>> 0;
  }

  get level(): number {
    return this.chip.words[ROOT_LEVEL / 4];
  }

  quarter(node: number, index: number): number {
    return this.chip.kernels.hashFollow(node + 4 * index) >>> 0;
  }

  row(leaf: number, y: number): number {
    return this.chip.words[(leaf >>> 2) + y];
  }

  /** Empties the arena and copies the cells in. */
  load(cells: Cells): void {
    const { kernels, bytes } = this.chip;
    kernels.hashReset(bytes.length);
    const isLarge = cells.kind === "tree" && cells.levels[cells.levels.length - 1] > LEAF_LEVEL;
    const { root, level } = isLarge ? this.loadTree(cells) : this.loadBlocks(cells);
    this.makeRoomToLoad(level);
    kernels.hashSetRoot(root, level);
  }

  population(): bigint {
    return resultOf(this.count(this.root, this.level, new Map()));
  }

  setCell(x: bigint, y: bigint, alive: boolean): void {
    const { kernels, words } = this.chip;
    let level = this.level;
    const isOutside = (coordinate: bigint): boolean => BigInt.asIntN(level, coordinate) !== coordinate;
    while (isOutside(x) || isOutside(y)) refusePastMaxLevel(++level);
    this.makeRoom(level);

    const half = 1n << BigInt(level - 1);
    const bitOf = (coordinate: bigint, bit: number): number => Number(((coordinate + half) >> BigInt(bit)) & 1n);
    function* change(node: number, nodeLevel: number): Call<number> {
      if (nodeLevel === LEAF_LEVEL) {
        words.copyWithin(NEW_LEAF / 4, node >>> 2, (node >>> 2) + BLOCK_SIDE);
        const row = NEW_LEAF / 4 + Number(y & 31n);
        const cell = 1 << Number(x & 31n);
        words[row] = alive ? words[row] | cell : words[row] & ~cell;
        return kernels.hashJoinRows();
      }
      const quarters = words.slice(node >>> 2, (node >>> 2) + 4);
      const index = 2 * bitOf(y, nodeLevel - 1) + bitOf(x, nodeLevel - 1);
      quarters[index] = yield change(quarters[index], nodeLevel - 1);
      return kernels.hashJoin(quarters[0], quarters[1], quarters[2], quarters[3]);
    }
    kernels.hashSetRoot(resultOf(change(kernels.hashWiden(level), level)), level);
  }

  toBlocks(): Blocks {
    const { words } = this.chip;
    return expand(this, (leaf, rows, start) => rows.set(words.subarray(leaf >>> 2, (leaf >>> 2) + BLOCK_SIDE), start));
  }

  /** Numbers the nodes from the root down, a level at a time, and copies them in the opposite order. */
  toTree(): Tree {
    const seen = new TupleTable();
    seen.numberOf(this.root | 0, this.level);
    const nodeAt = (number: number): number => seen.words[4 * number] >>> 0;
    const levelAt = (number: number): number => seen.words[4 * number + 1];
    const quarters: number[] = [];
    for (let number = 0; levelAt(number) > LEAF_LEVEL; number++) {
      for (let index = 0; index < 4; index++) {
        quarters.push(seen.numberOf(this.quarter(nodeAt(number), index) | 0, levelAt(number) - 1));
      }
    }
    const builder = new TreeBuilder();
    const copies = new Uint32Array(seen.count);
    for (let number = seen.count - 1; number >= 0; number--) {
      const part = (index: number): number => copies[quarters[4 * number + index]];
      copies[number] =
        levelAt(number) === LEAF_LEVEL
          ? builder.block(this.chip.words, nodeAt(number) >>> 2)
          : builder.join(levelAt(number), part(0), part(1), part(2), part(3));
    }
    return builder.finish(copies[0]);
  }

  /** @param large The counts that are past the kernel's exact range. */
  private *count(node: number, level: number, large: Map<number, bigint>): Call<bigint> {
    let total = large.get(node);
    if (total !== undefined) return total;
    const estimate = this.chip.kernels.hashPopulation(node, level);
    if (Number.isSafeInteger(estimate)) return BigInt(estimate);
    total = 0n;
    for (let index = 0; index < 4; index++) total += yield this.count(this.quarter(node, index), level - 1, large);
    large.set(node, total);
    return total;
  }

  private makeRoom(level: number): void {
    const { kernels } = this.chip;
    kernels.hashDropStep();
    let outcome;
    do outcome = kernels.hashMakeRoom(level);
    while (outcome === UNFINISHED);
    if (outcome === OUTGROWN) throw new Outgrown();
  }

  private makeRoomToLoad(level: number): void {
    refusePastMaxLevel(level);
    if (!this.chip.kernels.hashMakeRoomToLoad(level)) throw new Outgrown();
  }

  private readonly loadNode: Join = (level, nw, ne, sw, se) => {
    this.makeRoomToLoad(level);
    return this.chip.kernels.hashJoin(nw, ne, sw, se);
  };

  private loadNewLeaf(): number {
    this.makeRoomToLoad(LEAF_LEVEL);
    return this.chip.kernels.hashJoinRows();
  }

  private loadBlocks(cells: Cells): { root: number; level: number } {
    const blocks = toBlocks(cells);
    const { words } = this.chip;
    const loadBlock = (start: number): number => {
      for (let y = 0; y < BLOCK_SIDE; y++) words[NEW_LEAF / 4 + y] = blocks.rows[start + y];
      return this.loadNewLeaf();
    };
    return joinBlocks(blocks, loadBlock, this.loadNode);
  }

  private loadTree(tree: Tree): { root: number; level: number } {
    const { levels, nodes } = tree;
    const { words } = this.chip;
    const copies = new Uint32Array(levels.length);
    for (let node = 1, at = 4; node < levels.length; node++, at += 4) {
      if (levels[node] === LEAF_LEVEL) {
        words.fill(0, NEW_LEAF / 4, NEW_LEAF / 4 + BLOCK_SIDE);
        paintNode(tree, node, words, NEW_LEAF / 4);
        copies[node] = this.loadNewLeaf();
      } else if (levels[node] > LEAF_LEVEL) {
        const [nw, ne, sw, se] = [nodes[at], nodes[at + 1], nodes[at + 2], nodes[at + 3]];
        copies[node] = this.loadNode(levels[node], copies[nw], copies[ne], copies[sw], copies[se]);
      }
    }
    return { root: copies[levels.length - 1], level: levels[levels.length - 1] };
  }
}
