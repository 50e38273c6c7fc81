import { Refusal } from "../refusal";
import type { Box, Cells, Grid, Rule } from "./pattern";

export { ENGINE_MEMORY } from "../../../assembly/memory-map";

export const ENGINE_NAMES = ["dense", "tiles", "hash"] as const;
export type EngineName = (typeof ENGINE_NAMES)[number];

/** The pattern does not fit the arena. After a failed step the engine still holds a whole generation. */
export class Outgrown extends Refusal {
  /** @param done The generations that the failed step did get through. */
  constructor(readonly done = 0n) {
    super("The pattern has outgrown the machine's memory.");
  }
}

/** A picture of part of the universe, one byte a dot: 1 if any cell under the dot is alive. */
export interface Picture {
  /** The cell under the top-left dot; multiples of 2^shrink. */
  left: bigint;
  top: bigint;
  /** Each dot covers 2^shrink × 2^shrink cells. */
  shrink: number;
  width: number;
  height: number;
  /** Cleared by the caller. */
  dots: Uint8Array;
}

/**
 * The rules that an engine applies in turn, starting with the first. None has B0: Golly runs such a rule as one or two
 * others that keep the background dead. An ordinary rule is given twice.
 */
export type RuleCycle = readonly [Rule, Rule];

/** A way to hold and step a universe. Its state is all in the arena: the object is only a handle on the chip. */
export interface Engine {
  /** Replaces whatever the arena held. Throws Outgrown if the cells do not fit. */
  load(cells: Cells, rules: RuleCycle, grid?: Grid): void;
  /**
   * Steps until `generations` are done or `performance.now()` passes `deadline`, and returns how many were done.
   * That may be none; calls that follow carry on with the work. Throws Outgrown.
   */
  step(generations: bigint, deadline: number): bigint;
  population(): bigint;
  /** The smallest box around the live cells, if there are any. */
  bounds(): Box | undefined;
  draw(picture: Picture): void;
  setCell(x: bigint, y: bigint, alive: boolean): void;
  /** A copy of the live cells, in whichever form is natural to the engine. */
  cells(): Cells;
}

/** @param limit A whole number, or Infinity. */
export function atMost(generations: bigint, limit: number): bigint {
  return limit < generations ? BigInt(limit) : generations;
}
