import type { Firmware } from "../machine/chip";

/** One way of doing a row's job. It is run several times, and its best time counts. */
export interface Side {
  /** Puts things back as they were before a run. Not timed. */
  prepare?(): void;
  run(): void | Promise<void>;
  /** What the last run gave, such as a count or a checksum. Not timed. The two sides must give the same. */
  answer(): string | number | bigint;
  /** How long the last run took, for a peer that times itself. Otherwise `run` is timed. */
  seconds?(): number;
}

export interface Contest {
  ours: Side;
  baseline: Side;
  /** Ends any threads or processes that the sides started. */
  close?(): void | Promise<void>;
}

export interface Row {
  /** Starts with its family: `life/`, `fill/`, `lookup/`, `cards/` or `feature/`. */
  name: string;
  /** What it is timed against. */
  baseline: string;
  /** Does all the costly preparation, so that a row which is not picked costs nothing. */
  setUp(): Contest | Promise<Contest>;
}

export interface Bench {
  firmware: Firmware;
  /** Whether to list the long rows too. Without them, each family must take under a minute. */
  full: boolean;
}

/** What each file in `host/bench/suites` and `host/cli/bench` exports as `rows`. */
export type Suite = (bench: Bench) => Row[];

export interface Result {
  name: string;
  seconds: number;
  baseline: string;
  baselineSeconds: number;
  /** Above 1 means that we are faster. */
  ratio: number;
}
