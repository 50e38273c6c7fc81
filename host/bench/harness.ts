import { Refusal } from "../machine/refusal";
import type { Bench, Result, Row, Side, Suite } from "./row";

/** The suites that run anywhere, in Node or in the page. */
export const PORTABLE_SUITES = Object.values(import.meta.glob<Suite>("./suites/*.ts", { import: "rows", eager: true }));

/** The order in which families are listed. */
const FAMILIES = ["life/", "fill/", "lookup/", "cards/", "feature/"];

const SECONDS_A_SIDE = 0.4;
const FULL_SECONDS_A_SIDE = 2;
/** A first run is slowed by compiling, so a side gets this many, unless it is too slow for that to matter. */
const WARM_RUNS = 3;
const SLOW_SECONDS = 1.5;
const MOST_RUNS = 200;

/** The rows whose names start with one of the prefixes; with no prefix, every row. */
export function listRows(bench: Bench, prefixes: string[] = [], suites = PORTABLE_SUITES): Row[] {
  const family = (row: Row): number => FAMILIES.findIndex((prefix) => row.name.startsWith(prefix));
  return suites
    .flatMap((suite) => suite(bench))
    .filter((row) => prefixes.length === 0 || prefixes.some((prefix) => row.name.startsWith(prefix)))
    .sort((first, second) => family(first) - family(second));
}

/** Checks that both sides agree, then times them in turns, so that a busy moment is as likely to hit either. */
export async function timeRow(row: Row, full = false): Promise<Result> {
  const contest = await row.setUp();
  try {
    const [ours, baseline] = [new Stopwatch(contest.ours), new Stopwatch(contest.baseline)];
    await ours.lap();
    const ourAnswer = String(contest.ours.answer());
    await baseline.lap();
    const theirAnswer = String(contest.baseline.answer());
    if (ourAnswer !== theirAnswer) {
      throw new Refusal(
        `${row.name} was not timed: Russet gave ${ourAnswer}, but ${row.baseline} gave ${theirAnswer}.`,
      );
    }

    const allowance = full ? FULL_SECONDS_A_SIDE : SECONDS_A_SIDE;
    for (;;) {
      const [next] = [ours, baseline].filter((watch) => !watch.isDone(allowance)).sort((a, b) => a.spent - b.spent);
      if (!next) break;
      await next.lap();
    }
    return {
      name: row.name,
      seconds: ours.best,
      baseline: row.baseline,
      baselineSeconds: baseline.best,
      ratio: baseline.best / ours.best,
    };
  } finally {
    await contest.close?.();
  }
}

class Stopwatch {
  best = Infinity;
  /** Seconds on the clock, preparation included. */
  spent = 0;
  private laps = 0;

  constructor(private readonly side: Side) {}

  async lap(): Promise<void> {
    const arrival = now();
    this.side.prepare?.();
    const start = now();
    await this.side.run();
    const end = now();
    this.best = Math.min(this.best, this.side.seconds?.() ?? end - start);
    this.spent += now() - arrival;
    this.laps++;
  }

  isDone(allowance: number): boolean {
    if (this.laps >= MOST_RUNS) return true;
    return this.spent >= allowance && (this.laps >= WARM_RUNS || this.spent >= SLOW_SECONDS);
  }
}

function now(): number {
  return performance.now() / 1000;
}
