import type { KeptLife } from "./life/device/kept";
import type { Value } from "./value";

export interface Result {
  outcome: "won" | "lost" | "quit" | null;
  score: number | null;
}

/** All that a machine keeps when its program starts afresh. */
export interface Beginning {
  /** The random state, in decimal. */
  random: string;
  frames: number;
  clock: number;
  result: Result;
  /** What the program handed to itself. */
  carried: Value;
  /** The Life universe, if the program asked to keep it. */
  life?: KeptLife;
}

/**
 * Everything that came from outside since a beginning, as plain JSON. It is counted in the program's own reads and
 * frames, never in instructions, so it plays the same under another compiler. Most reads find nothing, and those are
 * only counted.
 */
export interface InputLog {
  beginning: Beginning;
  /** The number of each read that found something, from 0, and what it found. */
  entries: [read: number, answer: Value][];
  reads: number;
  /** Counted from power-on. */
  frames: number;
}

export function emptyLog(beginning: Beginning): InputLog {
  return { beginning, entries: [], reads: 0, frames: beginning.frames };
}

export function powerOnLog(seed: bigint): InputLog {
  const random = String(BigInt.asUintN(64, seed));
  return emptyLog({ random, frames: 0, clock: 0, result: { outcome: null, score: null }, carried: false });
}
