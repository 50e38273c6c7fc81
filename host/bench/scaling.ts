import { grouped } from "../machine/text";
import type { Row, Side } from "./row";

const TIMES = 10;

/** Work of some size, ready to run. It returns how much it got through, in the size's own unit. */
export type Job = (size: number) => { run(): number | Promise<number> };

/**
 * Times a feature at ten times its usual size, against doing the usual size ten times over. A ratio near 1 means that
 * its time grows as its job does.
 */
export function scalingRow(name: string, usual: number, unit: string, job: Job): Row {
  const side = (size: number, times: number): Side => {
    const { run } = job(size);
    let [done, seconds] = [0, 0];
    return {
      async run() {
        [done, seconds] = [0, 0];
        for (let time = 0; time < times; time++) {
          const start = performance.now();
          done += await run();
          seconds += (performance.now() - start) / 1000;
        }
      },
      answer: () => done,
      seconds: () => seconds,
    };
  };
  return {
    name: `feature/${name}`,
    baseline: `${TIMES} runs of ${grouped(usual)} ${unit}`,
    setUp: () => ({ ours: side(TIMES * usual, 1), baseline: side(usual, TIMES) }),
  };
}
