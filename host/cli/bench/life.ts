import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { blocksOf, denseEngine, denseTorus, soup } from "../../bench/life-soup";
import type { Bench, Contest, Row } from "../../bench/row";
import { writeRle } from "../../formats/life/write-rows";
import type { Blocks } from "../../machine/life/pattern";
import { CONWAY, ruleCycle } from "../../machine/life/rules";
import { loadFirmware } from "../firmware";
import { findGolly, gollySide } from "../golly";
import { nodeThreads } from "../threads";

const TORUS_SIDES = [1024, 2048, 4096];
const TORUS_GENERATIONS = 1000;
const THREADS_SIDE = 4096;

export function rows(bench: Bench): Row[] {
  const golly = findGolly();
  return [...(golly ? torusRows(bench, golly) : []), ...threadRows(bench)];
}

/** QuickLife is ten times slower on a bounded grid, so it gets the same soup on the unbounded plane. */
function torusRows({ firmware }: Bench, golly: string): Row[] {
  return TORUS_SIDES.map((side) => ({
    name: `life/torus/${side}x${side}`,
    baseline: "Golly's QuickLife, same soup, unbounded",
    setUp() {
      const blocks = blocksOf(soup(side));
      // The two are not the same job, so the answer that Golly checks is the same engine's on Golly's job.
      const answer = (): bigint => {
        const engine = denseEngine(firmware, side);
        engine.load(blocks, ruleCycle(CONWAY));
        engine.step(BigInt(TORUS_GENERATIONS), Infinity);
        return engine.population();
      };
      return {
        ours: { ...denseTorus(firmware, side, blocks, TORUS_GENERATIONS), answer },
        ...quickLifeOn(golly, blocks, BigInt(TORUS_GENERATIONS)),
      };
    },
  }));
}

function threadRows({ firmware, full }: Bench): Row[] {
  const counts = new Set([nodeThreads(2).count, nodeThreads().count].filter((count) => count > 1));
  const generations = full ? 10_000 : 2000;
  return [...counts].map((count) => ({
    name: `life/threads/${count}`,
    baseline: `one thread, ${THREADS_SIDE} × ${THREADS_SIDE}`,
    setUp() {
      const blocks = blocksOf(soup(THREADS_SIDE));
      const threaded = { ...loadFirmware(true), threads: nodeThreads(count) };
      return {
        ours: denseTorus(threaded, THREADS_SIDE, blocks, generations),
        baseline: denseTorus(firmware, THREADS_SIDE, blocks, generations),
      };
    },
  }));
}

function quickLifeOn(golly: string, cells: Blocks, generations: bigint): Omit<Contest, "ours"> {
  const folder = mkdtempSync(join(tmpdir(), "russet-"));
  const file = join(folder, "soup.rle");
  writeFileSync(file, writeRle({ rule: CONWAY, generation: 0n, comments: [], cells }));
  return {
    baseline: gollySide(golly, "QuickLife", file, generations),
    close: () => rmSync(folder, { recursive: true }),
  };
}
