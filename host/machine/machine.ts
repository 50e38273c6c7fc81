import type { NOT_YET } from "./card";
import type { Chip, Firmware } from "./chip";
import type { OpenedFile, PatternFormats } from "./opened-file";
import type { Effect, Outside, Question } from "./outside";
import type { CardInfo, Program } from "./program";
import type { Screen } from "./screen/screen";
import type { Value } from "./value";

export interface PowerOn {
  firmware: Firmware;
  program: Program;
  outside: Outside;
  seed: bigint;
  settings?: Record<string, Value>;
  file?: OpenedFile;
  /** More arena than the ROM asks for, for a big file. */
  arenaMebibytes?: number;
  patternFormats: PatternFormats;
}

export interface Fault {
  message: string;
  /** The card at fault, then the cards that called it. */
  calls: CardInfo[];
}

export type Stop =
  | { kind: "waiting"; question: Question }
  | { kind: "frame"; seconds: number }
  | { kind: "budget" }
  | { kind: "ended" }
  | { kind: "fault"; fault: Fault };

export interface Machine {
  readonly chip: Chip;
  readonly screen: Screen;
  readonly power: PowerOn;
  readonly frames: number;
  /** Runs for at most this many loop turns, calls and device cards. */
  run(budget: number): Stop;
  /** A logged read. */
  ask(question: Question): Value | null | typeof NOT_YET;
  /** A logged read of how a job turned out. `work` is handed the logged answer in a replay, and otherwise undefined. */
  measure(work: (logged: Value | null | undefined) => Value | null): Value | null;
  emit(effect: Effect): void;
  /** The next fraction from the machine's own random state. */
  random(): number;
}
