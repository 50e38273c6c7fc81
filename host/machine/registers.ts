import { HOST_REGISTERS } from "../../assembly/processor/layout";

/** The host's part of the machine's state. It is in the one memory, as doubles, so that a snapshot has it. */
export const enum Register {
  Frames,
  /** The seconds of all waits so far. */
  Clock,
  /** 0, or 1 + a position in OUTCOMES. */
  Outcome,
  HasScore,
  Score,
  /** Frames, and answers that were waited for: the timeline's unit. */
  Moment,
  /** When the log began. */
  BeginningMoment,
  BeginningTicks,
  /** The moments of the last two lines asked for, or -1. */
  LatestQuestion,
  EarlierQuestion,
  Reads,
  /** How many of the log's entries those reads have used. */
  EntriesRead,
  /** 1 while a question's prompt is on the screen. */
  Prompted,
  Ended,
  PointerX,
  PointerY,
  Count,
}

export const OUTCOMES = ["won", "lost", "quit"] as const;

export function hostRegisters(memory: WebAssembly.Memory): Float64Array {
  return new Float64Array(memory.buffer, HOST_REGISTERS, Register.Count);
}
