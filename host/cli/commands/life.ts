import { type Command, InvalidArgumentError, Option } from "commander";
import { existsSync, realpathSync } from "node:fs";
import { totalmem } from "node:os";
import { basename, extname } from "node:path";
import { MEBIBYTE } from "../../../assembly/memory-map";
import { PATTERN_WRITERS } from "../../formats/life/formats";
import { identify } from "../../formats/open";
import { Chip, type Firmware, MAX_ARENA_MEBIBYTES } from "../../machine/chip";
import { countBlocks } from "../../machine/life/cells";
import { ENGINE_NAMES, type EngineName, Outgrown } from "../../machine/life/engine";
import { readGenerations } from "../../machine/life/generations";
import { BLOCK_SIDE, type Pattern } from "../../machine/life/pattern";
import { ruleText } from "../../machine/life/rule-text";
import { Universe } from "../../machine/life/universe";
import { Refusal } from "../../machine/refusal";
import { grouped } from "../../machine/text";
import { checkWritable, naming, readFile, writeFile } from "../files";
import { loadFirmware } from "../firmware";
import { printJson } from "../terminal";

interface Options {
  generations: bigint;
  out?: { path: string; format: keyof typeof PATTERN_WRITERS };
  threads?: number;
  memory?: number;
  engine?: EngineName;
  json?: boolean;
}

/** A run that is over sooner shows no progress bar. */
const QUIET_MILLISECONDS = 500;
const REDRAW_MILLISECONDS = 100;
/** Threads gain nothing on fewer cells than this. */
const LEAST_THREADED_CELLS = 2 ** 20;

export function define(russet: Command): void {
  russet
    .command("life")
    .description("Step a Life pattern.")
    .argument("<file>", "RLE, plaintext, Life 1.05, Life 1.06 or Macrocell, gzipped or not")
    .requiredOption("--generations <n>", "how many to step, such as 1000 or 2^32", parseGenerations)
    .option("--out <file>", "write the result as .rle, .mc, .cells or .png", parseOut)
    .option("--threads <n>", "the most threads to use (default: one for each core)", wholeNumber(Infinity))
    .option(
      "--memory <mib>",
      "the most memory to use, in MiB (default: half of the computer's)",
      wholeNumber(MAX_ARENA_MEBIBYTES),
    )
    .addOption(new Option("--engine <name>", "use this engine only").choices(ENGINE_NAMES))
    .option("--json", "print the result as an object")
    .action(runLife);
}

function parseGenerations(text: string): bigint {
  try {
    return readGenerations(text);
  } catch (error) {
    throw new InvalidArgumentError((error as Refusal).message);
  }
}

function parseOut(path: string): Options["out"] {
  const format = extname(path).slice(1).toLowerCase();
  if (!Object.hasOwn(PATTERN_WRITERS, format)) {
    throw new InvalidArgumentError("The name must end in .rle, .mc, .cells or .png.");
  }
  return { path, format: format as keyof typeof PATTERN_WRITERS };
}

function wholeNumber(most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 1${most < Infinity ? ` to ${most}` : " up"}.`);
  };
}

async function runLife(path: string, options: Options): Promise<void> {
  const { generations, out, engine, memory = defaultMebibytes() } = options;
  if (out) checkWritable(out.path);
  const bytes = readFile(path);
  if (out && existsSync(out.path) && realpathSync(out.path) === realpathSync(path))
    throw new Refusal(`${path}: --out names the pattern itself, which would be lost. Choose another name.`);
  const pattern = naming(path, () => readPattern(path, bytes));
  const universe = new Universe(new Chip(await firmwareFor(pattern, options), memory));
  const advice = [
    ...(memory < MAX_ARENA_MEBIBYTES ? [`Give it more with --memory, up to ${MAX_ARENA_MEBIBYTES}.`] : []),
    ...(engine ? ["Without --engine, another engine may hold it."] : []),
  ];
  naming(path, () => {
    if (hasRoom(() => universe.load(pattern, engine, generations))) return;
    const holder = engine ? `the ${engine} engine with ` : "";
    throw new Refusal([`The pattern does not fit in ${holder}${memory} MiB of memory.`, ...advice].join(" "));
  });

  const start = performance.now();
  const isFinished = await run(path, universe, generations);
  report(universe, (performance.now() - start) / 1000, options);
  if (out) {
    const result = { ...universe.pattern(), comments: pattern.comments };
    writeFile(
      out.path,
      naming(out.path, () => PATTERN_WRITERS[out.format](result)),
    );
  }
  if (isFinished) return;
  const stop = `${path}: The pattern outgrew ${memory} MiB of memory after generation ${grouped(universe.generation)}`;
  throw new Refusal([`${stop}${out ? `, which is saved in ${out.path}` : ""}.`, ...advice].join(" "));
}

/** Memory costs nothing until it is used, but running the computer out of it would end the run with no result. */
function defaultMebibytes(): number {
  const bytes = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return Math.min(Math.ceil(bytes / 2 / MEBIBYTE), MAX_ARENA_MEBIBYTES);
}

function readPattern(path: string, bytes: Uint8Array): Pattern {
  const file = identify(basename(path), bytes);
  const data = "read" in file && file.kind === "life" ? file.read() : undefined;
  if (data?.kind === "life") return data.pattern;
  throw new Refusal(
    file.kind === "unknown" ? file.reason : "This is not a Life pattern. `russet check` says what it is.",
  );
}

async function firmwareFor(
  { cells, grid }: Pattern,
  { threads = Infinity, engine = "dense" }: Options,
): Promise<Firmware> {
  const area = Math.max(grid ? grid.width * grid.height : 0, countBlocks(cells) * BLOCK_SIDE ** 2);
  if (threads === 1 || engine !== "dense" || area < LEAST_THREADED_CELLS) return loadFirmware();
  const { nodeThreads } = await import("../threads");
  return { ...loadFirmware(true), threads: nodeThreads(threads) };
}

function hasRoom(work: () => void): boolean {
  try {
    work();
    return true;
  } catch (error) {
    if (error instanceof Outgrown) return false;
    throw error;
  }
}

/** Returns false if memory ran out first. */
async function run(path: string, universe: Universe, generations: bigint): Promise<boolean> {
  const first = universe.generation;
  const done = (): bigint => universe.generation - first;
  const stepFor = (milliseconds: number): boolean =>
    naming(path, () => hasRoom(() => universe.step(generations - done(), performance.now() + milliseconds)));
  if (!stepFor(process.stderr.isTTY ? QUIET_MILLISECONDS : Infinity)) return false;
  if (done() === generations) return true;

  const { SingleBar } = await import("cli-progress");
  const bar = new SingleBar({
    format: "{bar} {percentage}%  generation {generation}",
    clearOnComplete: true,
    linewrap: true,
  });
  const label = (): object => ({ generation: grouped(universe.generation) });
  const STEPS = 1000;
  bar.start(STEPS, 0, label());
  try {
    while (done() < generations) {
      bar.update(Number((done() * BigInt(STEPS)) / generations), label());
      if (!stepFor(REDRAW_MILLISECONDS)) return false;
    }
    return true;
  } finally {
    bar.stop();
  }
}

function report(universe: Universe, seconds: number, { json }: Options): void {
  const { generation, engine } = universe;
  const [rule, population] = [ruleText(universe), universe.population()];
  if (json) printJson({ rule, generation: String(generation), population: String(population), engine, seconds });
  else {
    const how = `${rule}, ${engine} engine, ${seconds.toFixed(3)} s`;
    console.log(`Generation ${grouped(generation)}: population ${grouped(population)} (${how})`);
  }
}
