// What a Universe keeps in the arena's first 0x1000 bytes.
import { ARENA, HELD_BY_LIFE } from "../../../assembly/memory-map";
import type { Chip } from "../chip";
import { Refusal } from "../refusal";
import { ENGINE_NAMES, type EngineName } from "./engine";
import type { Grid, Rule } from "./pattern";

/** A generation's number is below 2^4096. */
const MAX_GENERATION_BITS = 4096;

const SHAPES = ["plane", "torus", "klein", "cross", "sphere"] as const;
const TWISTS = [undefined, "width", "height"] as const;

// Bytes.
const ENGINE = ARENA + 4;
const IS_FORCED = ARENA + 5;
/** -1 on the unbounded plane. */
const SHAPE = ARENA + 6;
const TWIST = ARENA + 7;
// Words.
const BIRTH = ARENA + 8;
const SURVIVAL = ARENA + 12;
/** Width, height and their two shifts. */
const GRID_SIZES = ARENA + 16;
const GENERATION_WORDS = ARENA + 32;
/** A bit for each engine. */
const OUTGROWN = ARENA + 36;
/** 64-bit words, lowest first. */
const GENERATION = ARENA + 0x40;

/** Where the chooser and the watch for a period keep their notes. */
export const CHOOSER_NOTES = ARENA + 0x400;
export const PERIOD_NOTES = ARENA + 0x600;

export class UniverseRecord {
  constructor(private readonly chip: Chip) {}

  get isHeld(): boolean {
    return this.chip.bytes.length > ARENA && this.chip.words[ARENA / 4] === HELD_BY_LIFE;
  }

  get engine(): EngineName {
    return ENGINE_NAMES[this.chip.bytes[ENGINE]];
  }

  set engine(name: EngineName) {
    this.chip.words[ARENA / 4] = HELD_BY_LIFE;
    this.chip.bytes[ENGINE] = ENGINE_NAMES.indexOf(name);
  }

  get isForced(): boolean {
    return this.chip.bytes[IS_FORCED] === 1;
  }

  set isForced(isForced: boolean) {
    this.chip.bytes[IS_FORCED] = Number(isForced);
  }

  /** The engines that have run out of room at this generation. */
  get outgrown(): EngineName[] {
    return ENGINE_NAMES.filter((_, bit) => (this.chip.words[OUTGROWN / 4] >> bit) & 1);
  }

  set outgrown(names: EngineName[]) {
    this.chip.words[OUTGROWN / 4] = names.reduce((bits, name) => bits | (1 << ENGINE_NAMES.indexOf(name)), 0);
  }

  get rule(): Rule {
    return { birth: this.chip.words[BIRTH / 4], survival: this.chip.words[SURVIVAL / 4] };
  }

  set rule({ birth, survival }: Rule) {
    this.chip.words.set([birth, survival], BIRTH / 4);
  }

  get grid(): Grid | undefined {
    const { view, bytes, memory } = this.chip;
    if (view.getInt8(SHAPE) < 0) return undefined;
    const [width, height, widthShift, heightShift] = new Int32Array(memory.buffer, GRID_SIZES, 4);
    const twist = TWISTS[bytes[TWIST]];
    return { shape: SHAPES[bytes[SHAPE]], width, height, widthShift, heightShift, ...(twist && { twist }) };
  }

  set grid(grid: Grid | undefined) {
    this.chip.bytes.set([grid ? SHAPES.indexOf(grid.shape) : -1, TWISTS.indexOf(grid?.twist)], SHAPE);
    if (grid) this.chip.words.set([grid.width, grid.height, grid.widthShift, grid.heightShift], GRID_SIZES / 4);
  }

  get generation(): bigint {
    let generation = 0n;
    for (let word = this.chip.words[GENERATION_WORDS / 4] - 1; word >= 0; word--) {
      generation = (generation << 64n) | this.chip.view.getBigUint64(GENERATION + 8 * word, true);
    }
    return generation;
  }

  set generation(generation: bigint) {
    let words = 0;
    for (let rest = generation; rest > 0n; rest >>= 64n)
      this.chip.view.setBigUint64(GENERATION + 8 * words++, rest, true);
    this.chip.words[GENERATION_WORDS / 4] = words;
  }

  advance(generations: bigint): void {
    if (generations === 0n) return;
    this.generation += generations;
    this.outgrown = [];
  }
}

export function refusePastLastGeneration(generation: bigint): void {
  if (BigInt.asUintN(MAX_GENERATION_BITS, generation) !== generation) {
    throw new Refusal(`Generations are counted from 0 to below 2^${MAX_GENERATION_BITS}.`);
  }
}

/** An object whose fields are numbers kept in memory from `address` on, so that a snapshot has them too. */
export function notesAt<Name extends string>(
  chip: Chip,
  address: number,
  names: readonly Name[],
): Record<Name, number> {
  const fields = names.map((name, index): [Name, PropertyDescriptor] => [
    name,
    {
      get: () => chip.view.getFloat64(address + 8 * index, true),
      set: (value: number) => chip.view.setFloat64(address + 8 * index, value, true),
    },
  ]);
  return Object.defineProperties({}, Object.fromEntries(fields)) as Record<Name, number>;
}
