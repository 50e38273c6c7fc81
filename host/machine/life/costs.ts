// What running a pattern will cost, reckoned from counts of work, in nanoseconds on an ordinary computer.
import { boundsOf, countBlocks, populationOf } from "./cells";
import { BLOCK_SIDE, type Box, type Cells, type Grid, type Rule } from "./pattern";
import { CONWAY, sameRule } from "./rules";

export const COST = {
  /** Stepping a tile or a cell of a board, under Conway's rule and under another. */
  tile: { conway: 16, other: 36 },
  denseCell: { conway: 0.01, other: 0.028 },
  generation: 30,
  /** HashLife's time follows the bytes of nodes that it makes. */
  hashByte: { conway: 7, other: 18 },
  /** A call from the host into an engine, and the review after it. */
  call: 20_000,
  /** Changing engine: warming up the new one, and copying each block. */
  move: 3_000_000,
  movedBlock: 1200,
  /** What the first blocks cost besides, while the code that copies them is still being compiled. */
  coldBlock: 8000,
};

const COLD_BLOCKS = 1500;
/** A pattern of fewer live cells is a seed: what it will become cannot be seen. */
const LEAST_BUILT_POPULATION = 40;
/** A pattern is a soup if this much of its box, or of its blocks, is alive. */
const SOUP_DENSITY = { box: 0.22, blocks: 0.15 };

/** What is known of a pattern before it has run. Seeds and soups are mostly chaos; what someone built is mostly regular. */
export interface Outline {
  kind: "seed" | "soup" | "built";
  blocks: number;
  population: number;
  /** Left out for a tree on the unbounded plane, where nothing depends on it. */
  box?: Box;
}

export function outlineOf(cells: Cells, grid?: Grid): Outline {
  const [blocks, population] = [countBlocks(cells), Number(populationOf(cells))];
  const box = cells.kind === "blocks" || grid ? boundsOf(cells) : undefined;
  const isSoup = isFilled(population, box) || population > blocks * BLOCK_SIDE ** 2 * SOUP_DENSITY.blocks;
  return { kind: population < LEAST_BUILT_POPULATION ? "seed" : isSoup ? "soup" : "built", blocks, population, box };
}

export function isFilled(population: number, box: Box | undefined): boolean {
  return box !== undefined && population > Number(box.width * box.height) * SOUP_DENSITY.box;
}

const circuitOf = (rule: Rule): "conway" | "other" => (sameRule(rule, CONWAY) ? "conway" : "other");

/** Of a generation. */
export function tilesCost(rule: Rule, awake: number): number {
  return COST.generation + awake * COST.tile[circuitOf(rule)];
}

/** Of a generation. Along an unbounded side, the board is the pattern with a margin. */
export function denseCost(rule: Rule, grid: Grid | undefined, box: Box | undefined): number {
  const side = (length = 0n): number => Number(length) * 1.125 + 192;
  const cells = (grid?.width || side(box?.width)) * (grid?.height || side(box?.height));
  return COST.generation + cells * COST.denseCell[circuitOf(rule)];
}

/** Of a call in which HashLife made this many bytes of nodes. */
export function hashCost(rule: Rule, bytes: number): number {
  return COST.call + bytes * COST.hashByte[circuitOf(rule)];
}

/** What a generation costs extra on an engine with no edges, this far from the grid's nearest one. */
export function edgeCost(margin: number, blocks: number): number {
  return margin > 0 ? COST.call / margin : 4 * COST.call + 2 * blocks * COST.movedBlock;
}

export function moveCost(blocks: number): number {
  return COST.move + blocks * COST.movedBlock;
}

/** Of moving to HashLife and back. */
export function trialCost(blocks: number): number {
  return 2 * moveCost(blocks) + Math.min(blocks, COLD_BLOCKS) * COST.coldBlock;
}
