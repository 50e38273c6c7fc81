import {
  DISTANCE_SHIFT,
  FINISHED,
  LEAF_LEVEL,
  LEAP,
  OUTGROWN,
  PHASE,
  PLAN,
  PLAN_SERIAL,
  PLANNED,
  PLANNED_WORDS,
  SECOND_RULE_ONCE,
  STRIDE,
  UNFINISHED,
} from "../../../assembly/devices/life/hash/layout";
import type { Chip } from "../chip";
import { Refusal } from "../refusal";
import { drawQuadtree } from "./draw-quadtree";
import { Outgrown, type Engine, type Picture, type RuleCycle } from "./engine";
import { HashTree } from "./hash-tree";
import { quadtreeBounds } from "./measure-cells";
import type { Box, Cells, Tree } from "./pattern";
import { installRules, sameRule } from "./rules";
import { refusePastMaxLevel } from "./tree-builder";

/** At most 2^2000 generations can be asked for at once. */
export const MAX_STEP_BITS = 2000;

const MOST_FLATTENED = { level: 32, population: 2 ** 20 };

/** The values of PHASE. */
const [ONE_RULE, FIRST_RULE_NEXT, SECOND_RULE_NEXT] = [0, 1, 2];

const bitLength = (value: bigint): number => value.toString(2).length;

/** HashLife, on the unbounded plane: it remembers what becomes of every square that it has seen. */
export class HashEngine implements Engine {
  private readonly tree: HashTree;

  constructor(private readonly chip: Chip) {
    this.tree = new HashTree(chip);
  }

  load(cells: Cells, rules: RuleCycle): void {
    installRules(this.chip, rules);
    this.tree.load(cells);
    this.chip.words[PHASE / 4] = sameRule(...rules) ? ONE_RULE : FIRST_RULE_NEXT;
    this.chip.words[STRIDE / 4] = MAX_STEP_BITS;
  }

  step(generations: bigint, deadline: number): bigint {
    if (generations > 1n << BigInt(MAX_STEP_BITS)) {
      throw new Refusal(`A pattern can be run for at most 2^${MAX_STEP_BITS} generations at once.`);
    }
    const { words } = this.chip;
    let done = 0n;
    while (done < generations) {
      // Every remembered result starts with the first rule, so a lone generation comes first if it is not next.
      const isSecondRule = words[PHASE / 4] === SECOND_RULE_NEXT;
      const longest = isSecondRule ? 1n : 1n << BigInt(words[STRIDE / 4]);
      const stride = generations - done < longest ? generations - done : longest;
      const outcome = this.tryStride(stride, isSecondRule, deadline);
      if (outcome === FINISHED) {
        done += stride;
        words[STRIDE / 4] = Math.min(words[STRIDE / 4] + 1, MAX_STEP_BITS);
        if (words[PHASE / 4] !== ONE_RULE && stride & 1n) words[PHASE / 4] ^= FIRST_RULE_NEXT ^ SECOND_RULE_NEXT;
      } else if (outcome === OUTGROWN) {
        // A long stride holds parts of many generations at once, so a shorter one may still fit.
        if (stride === 1n) throw new Outgrown(done);
        words[STRIDE / 4] = (bitLength(stride) - 1) >> 1;
      }
      if (performance.now() >= deadline) break;
    }
    return done;
  }

  /** The bytes of nodes that stepping has made since the cells were loaded. Time taken is close to proportional. */
  work(): number {
    return this.chip.kernels.hashBytesMade();
  }

  population(): bigint {
    return this.tree.population();
  }

  bounds(): Box | undefined {
    return quadtreeBounds(this.tree);
  }

  draw(picture: Picture): void {
    drawQuadtree(this.tree, picture);
  }

  setCell(x: bigint, y: bigint, alive: boolean): void {
    this.tree.setCell(x, y, alive);
  }

  cells(): Tree {
    return this.tree.toTree();
  }

  /** The cells in the form that a flat engine is quickest to load. A tree may stand for far too many blocks to make. */
  flatCells(): Cells {
    const isSmall = this.tree.level <= MOST_FLATTENED.level && this.population() <= MOST_FLATTENED.population;
    return isSmall ? this.tree.toBlocks() : this.cells();
  }

  private tryStride(stride: bigint, isSecondRule: boolean, deadline: number): number {
    // The result is half as wide as this square, and must hold all that could spread from the root at light speed.
    const level = Math.max(this.tree.level, bitLength(stride - 1n) + 1) + 2;
    refusePastMaxLevel(level - 1);
    this.plan(stride, isSecondRule, level);
    let outcome;
    do outcome = this.chip.kernels.hashStep(level);
    while (outcome === UNFINISHED && performance.now() < deadline);
    return outcome;
  }

  /**
   * Any number of generations is one pass down the tree. A node's result lies 2^(level - 2) generations on, and each
   * bit of `stride - 1` says whether the nodes of one level take the first half of that. The rest is left to the level
   * below, and the last 1 to 16 generations to the leaves.
   */
  private plan(stride: bigint, isSecondRule: boolean, topLevel: number): void {
    const { words } = this.chip;
    const bits = [...(stride - 1n).toString(2)].toReversed();
    const longDistance = SECOND_RULE_ONCE + this.serialFor(stride);
    let distance = 1;
    let isWhole = true;
    for (let level = 3; level <= topLevel; level++) {
      const leaps = bits[level - 3] === "1";
      if (leaps) distance += 2 ** (level - 3);
      isWhole &&= leaps;
      const name = isSecondRule ? SECOND_RULE_ONCE : distance < SECOND_RULE_ONCE ? distance : longDistance;
      if (level > LEAF_LEVEL) words[PLAN / 4 + level] = isWhole ? 0 : (name << DISTANCE_SHIFT) | (leaps ? LEAP : 0) | 1;
    }
  }

  /** A number that stays the same for as long as the stride does. A new stride drops any step under way. */
  private serialFor(stride: bigint): number {
    const { kernels, words, memory } = this.chip;
    const planned = new BigUint64Array(memory.buffer, PLANNED, PLANNED_WORDS);
    const wanted = planned.map((_, index) => stride >> BigInt(64 * index));
    if (wanted.some((word, index) => word !== planned[index])) {
      planned.set(wanted);
      words[PLAN_SERIAL / 4]++;
      kernels.hashDropStep();
    }
    return words[PLAN_SERIAL / 4];
  }
}
