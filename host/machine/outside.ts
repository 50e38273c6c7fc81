import type { Value } from "./value";

/** What a program can ask of the world. Every answer goes through the input log; null means "nothing". */
export type Question =
  /** Answer: a typed line, or INTERRUPT. */
  | { kind: "line" }
  /** Answer: a key's name, a pointer event or INTERRUPT; null only when `waits` is false. See docs/cards.md for names. */
  | { kind: "key"; waits: boolean }
  /** Answer: true or null. */
  | { kind: "held"; key: string }
  /** Asked at each wait inside an interruptible block. Answer: INTERRUPT or null. */
  | { kind: "interrupt" }
  /** Answer: seconds on any steady clock, or null for the virtual one, which adds up the program's waits. */
  | { kind: "clock" }
  /** Answer: the value that this game stored under the name, or null. */
  | { kind: "stored"; name: string }
  /** Answer: the text on the clipboard, or null. */
  | { kind: "clipboard" }
  /** Answer: the text of a file beside the program, or null if there is none. */
  | { kind: "file"; name: string }
  /** Answer: a list of records with “name”, “title” and “about”, one for each shipped game. */
  | { kind: "games" }
  /** Answer: a record with “name”, “baseline”, “seconds” and “ratio” for this row of the benchmark; null past the last. */
  | { kind: "benchmark"; row: number };

/** Ctrl+C, as an answer. */
export const INTERRUPT = false;

/** A pointer event as an answer to "key": its name, and the dot (of 280 × 192) that it points at. */
export type PointerAnswer = [name: string, x: number, y: number];

/** What a program does to the world. Nothing comes back from these. */
export type Effect =
  /** Text as it was printed, unwrapped. `echo` marks a typed line being repeated. */
  | { kind: "print"; text: string; echo?: boolean }
  /** The top row of the scrolling window is about to leave the screen. Scrollback copies it now. */
  | { kind: "scroll" }
  /** A square wave, after any that are still sounding. Zero hertz is a rest. */
  | { kind: "tone"; hertz: number; seconds: number }
  | { kind: "store"; name: string; value: Value }
  | { kind: "copy"; text: string }
  | { kind: "download"; name: string; bytes: Uint8Array }
  /** The program has taken back a turn, so the screen is an earlier one. */
  | { kind: "rewound" }
  /** Switch to a shipped game. */
  | { kind: "start"; game: string };

/** The world around a machine: a page, a terminal, a script or a test. */
export interface Outside {
  /** Returns undefined while there is no answer yet. The machine then stops, and asks again on its next run. */
  answer(question: Question): Value | null | undefined;
  /** @param replaying The machine is playing its log back, so nothing should be stored, copied or started. */
  emit(effect: Effect, replaying: boolean): void;
  /** Milliseconds that a long device job may take before it must hand back; Infinity in scripts. */
  readonly patience: number;
}
