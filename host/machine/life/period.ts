// On a bounded grid every pattern comes round again in the end. Once it has, whole periods can be skipped.
import type { Chip } from "../chip";
import { countBlocks, toBlocks } from "./cells";
import type { Engine } from "./engine";
import { BLOCK_SIDE, type Blocks } from "./pattern";
import { notesAt, PERIOD_NOTES } from "./record";

/** Generations between looks: enough to make looking cheap, and a multiple of the commonest periods. */
const INTERVAL = 1920;
/** A shorter run has too little to gain. */
const LEAST_RUN = BigInt(16 * INTERVAL);
/** A pattern that is only small as a tree is not watched. */
const MAX_WATCHED_BLOCKS = 2 ** 22;
/** Along an unbounded side a spaceship can go further than a fingerprint counts. */
const MAX_WATCHED_REACH = 2 ** 32;

const PRINTS = ["print0", "print1", "print2", "print3"] as const;
const NOTES = [
  /** A multiple of the period, or 0 while none is known. */
  "period",
  /** Generations since the last look, and since the look whose fingerprint is kept. */
  "sinceLook",
  "sinceKept",
  /** Looks since then, and how many there will be before a new one is kept. */
  "looks",
  "patience",
  ...PRINTS,
] as const;

/** Finds a period by Brent's method, comparing 128-bit fingerprints of the cells. */
export class PeriodWatch {
  private readonly notes;

  constructor(chip: Chip) {
    this.notes = notesAt(chip, PERIOD_NOTES, NOTES);
  }

  forget(): void {
    for (const name of NOTES) this.notes[name] = 0;
  }

  /** How many of these generations would leave the cells as they are. */
  skippable(generations: bigint): bigint {
    return this.notes.period === 0 ? 0n : generations - (generations % BigInt(this.notes.period));
  }

  /** How far a run with this many generations to go should step before the next look. */
  untilLook(remaining: bigint): number {
    return remaining < LEAST_RUN ? Infinity : Math.max(INTERVAL - this.notes.sinceLook, 1);
  }

  follow(engine: Engine, done: number, remaining: bigint): void {
    const { notes } = this;
    notes.sinceLook += done;
    notes.sinceKept += done;
    if (notes.period !== 0 || notes.sinceLook < INTERVAL || remaining < LEAST_RUN) return;
    if (!Number.isSafeInteger(notes.sinceKept)) this.forget();
    // A rule with B0 may take two generations to come round itself.
    if (notes.sinceKept % 2 !== 0) return;
    notes.sinceLook = 0;
    const box = engine.bounds();
    if (box && [box.left, box.top, box.width, box.height].some((size) => Math.abs(Number(size)) > MAX_WATCHED_REACH))
      return;
    const cells = engine.cells();
    if (countBlocks(cells) > MAX_WATCHED_BLOCKS) return;
    const print = fingerprint(toBlocks(cells));
    if (notes.patience > 0 && PRINTS.every((name, lane) => notes[name] === print[lane])) {
      notes.period = notes.sinceKept;
    } else if (++notes.looks >= notes.patience) {
      PRINTS.forEach((name, lane) => (notes[name] = print[lane]));
      notes.patience = 2 * notes.patience + 1;
      notes.looks = notes.sinceKept = 0;
    }
  }
}

/** Sums a hash of each block, so their order does not matter. Each lane has its own multiplier. */
function fingerprint({ left, top, positions, rows }: Blocks): number[] {
  const [firstColumn, firstRow] = [left, top].map((cell) => Number(BigInt.asIntN(32, cell / BigInt(BLOCK_SIDE))));
  return [0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f].map((multiplier) => {
    const mix = (hash: number, word: number): number => {
      const product = Math.imul(hash ^ word, multiplier);
      const again = Math.imul(product ^ (product >>> 16), multiplier);
      return again ^ (again >>> 15);
    };
    let sum = 0;
    for (let block = 0; 2 * block < positions.length; block++) {
      let hash = mix(mix(multiplier, firstColumn + positions[2 * block]), firstRow + positions[2 * block + 1]);
      let used = 0;
      for (let at = block * BLOCK_SIDE; at < (block + 1) * BLOCK_SIDE; at++) {
        hash = mix(hash, rows[at]);
        used |= rows[at];
      }
      if (used !== 0) sum = (sum + hash) | 0;
    }
    return sum;
  });
}
