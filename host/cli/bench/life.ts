import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { blocksOf, denseEngine, denseTorus, soup } from "../../bench/life-soup";
import type { Bench, Contest, Row, Side } from "../../bench/row";
import { readPattern } from "../../formats/life/read";
import { writeRle } from "../../formats/life/write-rows";
import { unzipped } from "../../formats/gzip";
import { decodeText } from "../../formats/text";
import { Chip, type Firmware } from "../../machine/chip";
import type { Blocks, Pattern } from "../../machine/life/pattern";
import { CONWAY, ruleCycle } from "../../machine/life/rules";
import { Universe } from "../../machine/life/universe";
import { loadFirmware } from "../firmware";
import { findGolly, findPattern, GOLLY_MEBIBYTES, gollySide, type Algorithm } from "../golly";
import { nodeThreads } from "../threads";

const TORUS_SIDES = [1024, 2048, 4096];
const TORUS_GENERATIONS = 1000;
const THREADS_SIDE = 4096;

/** The side of a soup on the unbounded plane, its generations, and whether it is left to `--full`. */
const SOUPS: [number, bigint, "long"?][] = [
  [256, 10_000n],
  [1024, 5000n],
  [2048, 10_000n, "long"],
];

/** A file of Golly's collection, its generations, and whether it is left to `--full`. */
const COLLECTION: Record<Algorithm, [string, bigint, "long"?][]> = {
  QuickLife: [
    ["Life/Methuselahs/lidka-predecessor.rle", 30_000n],
    ["Life/Methuselahs/iwona.rle", 30_000n],
    ["Life/Methuselahs/acorn.lif", 5206n, "long"],
  ],
  HashLife: [
    ["HashLife/metapixel-p216-gun.mc.gz", 2n ** 20n],
    ["HashLife/metacatacryst.mc", 2n ** 32n],
    ["HashLife/nick-gotts-1.mc", 2n ** 22n],
    ["Life/Breeders/switch-engine-ping-pong.rle", 2n ** 28n],
  ],
};

export function rows(bench: Bench): Row[] {
  const golly = findGolly();
  if (!golly) return threadRows(bench);
  return [
    ...torusRows(bench, golly),
    ...threadRows(bench),
    ...soupRows(bench, golly),
    ...collectionRows(bench, golly, "unbounded", "QuickLife"),
    ...collectionRows(bench, golly, "huge", "HashLife"),
  ];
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

function soupRows({ firmware, full }: Bench, golly: string): Row[] {
  return SOUPS.filter(([, , long]) => full || !long).map(([side, generations]) => ({
    name: `life/unbounded/soup-${side}x${side}`,
    baseline: "Golly's QuickLife",
    setUp() {
      const blocks = blocksOf(soup(side));
      return { ours: universeSide(firmware, conway(blocks), generations), ...quickLifeOn(golly, blocks, generations) };
    },
  }));
}

function collectionRows({ firmware, full }: Bench, golly: string, family: string, algorithm: Algorithm): Row[] {
  return COLLECTION[algorithm].flatMap(([name, generations, long]) => {
    const file = findPattern(golly, name);
    if (!file || (long && !full)) return [];
    return {
      name: `life/${family}/${basename(name).split(".")[0]}`,
      baseline: `Golly's ${algorithm}`,
      setUp: () => ({
        ours: universeSide(firmware, readPattern(decodeText(unzipped(readFileSync(file)))), generations),
        baseline: gollySide(golly, algorithm, file, generations),
      }),
    };
  });
}

/** With no engine named. Each run has a new machine, so that like Golly it pays for first touching its memory. */
function universeSide(firmware: Firmware, pattern: Pattern, generations: bigint): Side {
  let universe: Universe;
  return {
    prepare() {
      universe = new Universe(new Chip(firmware, GOLLY_MEBIBYTES));
      universe.load(pattern, undefined, generations);
    },
    run: () => void universe.step(generations),
    answer: () => universe.population(),
  };
}

function conway(cells: Blocks): Pattern {
  return { rule: CONWAY, generation: 0n, comments: [], cells };
}

function quickLifeOn(golly: string, cells: Blocks, generations: bigint): Omit<Contest, "ours"> {
  const folder = mkdtempSync(join(tmpdir(), "russet-"));
  const file = join(folder, "soup.rle");
  writeFileSync(file, writeRle(conway(cells)));
  return {
    baseline: gollySide(golly, "QuickLife", file, generations),
    close: () => rmSync(folder, { recursive: true }),
  };
}
