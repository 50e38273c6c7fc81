import { ENGINE_MEMORY } from "../../../../assembly/memory-map";
import type { ArenaCopy } from "../../arena";
import type { Machine } from "../../machine";
import { Refusal } from "../../refusal";
import { Register } from "../../registers";
import { noCells } from "../cells";
import type { Pattern } from "../pattern";
import { CONWAY } from "../rules";
import { Universe } from "../universe";
import { keepPattern, type KeptLife, patternBytes, patternIn } from "./kept";
import { BLANK_NOTES, Keeping, type Notes, notesText, putNotesText, readNotes, writeNotes } from "./notes";

/** A fresh start is due once the log would take about this long to replay. */
const REPLAY_MILLISECONDS = 200;
/** However, copying the universe for it may take only one part in this many of the work. */
const COPYING_SHARE = 20;
const SCRIPT_MOMENTS = 60;

const devices = new WeakMap<Machine, LifeDevice>();

/** A machine's universe and the notes beside it. Its own fields are only estimates, which no program can see unlogged. */
export class LifeDevice {
  private handle?: Universe;
  private workMilliseconds = 0;
  /** How long the pattern took to load or copy, and how big it was, when that was last done. */
  private copyMilliseconds = 0;
  private copyBytes = 0;

  private constructor(readonly machine: Machine) {}

  static of(machine: Machine): LifeDevice {
    if (!devices.has(machine)) devices.set(machine, new LifeDevice(machine));
    return devices.get(machine)!;
  }

  get universe(): Universe {
    return (this.handle ??= new Universe(this.machine.chip));
  }

  get isLoaded(): boolean {
    return this.machine.chip.bytes.length > ENGINE_MEMORY && this.universe.isLoaded;
  }

  /** Carries out one card, on an empty universe if there was none, and keeps what it does to the notes. */
  use<Result>(card: (notes: Notes) => Result): Result {
    const { chip } = this.machine;
    if (!this.isLoaded) this.takeArena();
    const began = performance.now();
    const notes = readNotes(chip);
    const result = card(notes);
    writeNotes(chip, notes);
    this.workMilliseconds += performance.now() - began;
    return result;
  }

  load(pattern: Pattern): void {
    this.weigh(() => {
      this.universe.load(pattern);
      return pattern;
    });
  }

  /** The universe as it was when last kept as the start, or else the opened file. */
  startingPattern(): Pattern {
    const { log, power } = this.machine;
    const kept = log.beginning.life?.start;
    const pattern = kept === undefined ? power.file?.pattern : patternIn(kept, power.patternFormats);
    if (!pattern) throw new Refusal("There is no starting pattern to go back to.");
    return pattern;
  }

  /** It depends on the computer's speed, so it is a logged read. A script has no clock, and goes by moments alone. */
  isFreshStartDue(): boolean {
    const { machine, workMilliseconds } = this;
    const moments = machine.moment - machine.registers[Register.BeginningMoment];
    const isDue =
      machine.power.outside.patience === Infinity
        ? moments >= SCRIPT_MOMENTS
        : workMilliseconds > Math.max(REPLAY_MILLISECONDS, COPYING_SHARE * this.copyMilliseconds);
    return machine.measure((logged) => (logged === undefined ? isDue || null : logged)) === true;
  }

  /** Call as the program starts afresh. */
  keep(): KeptLife | undefined {
    const { chip, log, power } = this.machine;
    this.workMilliseconds = 0;
    const notes = this.isLoaded ? readNotes(chip) : undefined;
    if (!notes?.keeping) return undefined;
    writeNotes(chip, { ...notes, keeping: Keeping.nothing });
    const pattern = keepPattern(
      this.weigh(() => this.universe.pattern()),
      power.patternFormats,
    );
    const start = notes.keeping === Keeping.universeAsStart ? pattern : log.beginning.life?.start;
    return { pattern, start, notes: notesText(chip) };
  }

  restore({ pattern, notes }: Pick<KeptLife, "pattern" | "notes">): void {
    this.load(patternIn(pattern, this.machine.power.patternFormats));
    putNotesText(this.machine.chip, notes);
  }

  /** What holding on to a kept universe costs. Its starting pattern is shared with many others. */
  bytesOf(kept: KeptLife | undefined): number {
    if (!kept) return 0;
    return typeof kept.pattern === "string" ? kept.pattern.length : patternBytes(kept.pattern.pattern);
  }

  /** For a snapshot. A pattern that was over `mostBytes` last time is not even copied. */
  copy(mostBytes: number): ArenaCopy | undefined {
    if (this.copyBytes > mostBytes) return undefined;
    const pattern = keepPattern(
      this.weigh(() => this.universe.pattern()),
      this.machine.power.patternFormats,
    );
    const notes = notesText(this.machine.chip);
    const bytes = this.copyBytes + notes.length;
    return bytes > mostBytes ? undefined : { bytes, restore: () => this.restore({ pattern, notes }) };
  }

  private takeArena(): void {
    const { chip } = this.machine;
    if (chip.bytes.length <= ENGINE_MEMORY) {
      throw new Refusal("A universe needs memory of its own. Declare it, like `Memory: 64 megabytes`.");
    }
    this.load({ rule: CONWAY, generation: 0n, comments: [], cells: noCells() });
    putNotesText(chip, BLANK_NOTES);
  }

  private weigh(copy: () => Pattern): Pattern {
    const began = performance.now();
    const pattern = copy();
    this.copyMilliseconds = performance.now() - began;
    this.copyBytes = patternBytes(pattern);
    return pattern;
  }
}
