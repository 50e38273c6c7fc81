import { keyFor } from "./keys";
import type { Machine, Stop } from "./machine";
import { type Effect, INTERRUPT, type Outside, type Question } from "./outside";
import type { Value } from "./value";

/** Short enough that the engine gets to optimise the processor's loop soon after it starts. */
const BUDGET = 20_000;
const INTERRUPT_LINE = "^C";

export interface ScriptOptions {
  /** Each character presses its key. A list gives whole answers instead: names of keys, or pointer events. */
  keys?: string | Value[];
  /** Stop after this many more frames. Until then, a game that polls carries on when the keys run out. */
  frames?: number;
  /** Whether a person is typing the lines, so that a wait should not look ahead for one that says ^C. */
  isLive?: boolean;
  /** Answers the questions that are not about keys or lines. Without it they find nothing. */
  consult?(question: Question): Value | null;
  onEffect?(effect: Effect, replaying: boolean): void;
}

/** An outside made of prepared lines and keys, with a virtual clock and no storage. */
export class Script implements Outside {
  readonly patience = Infinity;
  /** Until this is set, more lines may come, so the machine waits for them. */
  linesEnded = false;
  /** A real Ctrl+C, which the next wait or question takes. */
  isInterrupted = false;
  private readonly lines: string[] = [];
  private readonly characters: string[];
  private readonly keys: Value[];
  private linesRead = 0;
  private keysRead = 0;
  private lastFrame?: number;
  private polledThisFrame = false;

  constructor(private readonly options: ScriptOptions = {}) {
    const { keys = [] } = options;
    this.characters = typeof keys === "string" ? [...keys.replaceAll("\r\n", "\n")] : [];
    this.keys = typeof keys === "string" ? this.characters.map(keyFor) : keys;
  }

  addLine(line: string): void {
    this.lines.push(line);
  }

  /**
   * Runs until the program ends or faults, the frames are used up, or a question has no answer.
   * @param pauses Whether to return early, after this frame or stretch of work.
   */
  play(machine: Machine, pauses?: (stop: Stop) => boolean): Stop {
    while (this.hasFramesLeft(machine)) {
      const stop = machine.run(BUDGET);
      if (stop.kind === "frame") this.polledThisFrame = false;
      if ((stop.kind !== "frame" && stop.kind !== "budget") || pauses?.(stop)) return stop;
    }
    return { kind: "frame", seconds: 0 };
  }

  hasFramesLeft(machine: Machine): boolean {
    this.lastFrame ??= machine.log.frames + (this.options.frames ?? Infinity);
    return machine.frames < this.lastFrame || machine.isBehindLog;
  }

  answer(question: Question): Value | null | undefined {
    if (this.isInterrupted && (question.kind === "line" || question.kind === "interrupt")) {
      this.isInterrupted = false;
      return INTERRUPT;
    }
    switch (question.kind) {
      case "line":
        return this.typedLine() ?? (this.linesRead < this.lines.length ? this.lines[this.linesRead++] : undefined);
      case "key":
        return question.waits ? this.nextKey(false) : this.polledKey();
      case "interrupt":
        return this.interruption();
      case "held":
        return this.isOutOfKeys && !this.polledThisFrame ? undefined : null;
      default:
        return this.options.consult?.(question) ?? null;
    }
  }

  emit(effect: Effect, replaying: boolean): void {
    this.options.onEffect?.(effect, replaying);
  }

  private get isOutOfKeys(): boolean {
    return this.keysRead === this.keys.length && this.options.frames === undefined;
  }

  private nextKey(polled: boolean): Value | undefined {
    if (this.keysRead === this.keys.length) return undefined;
    this.polledThisFrame = polled;
    return this.keys[this.keysRead++];
  }

  private polledKey(): Value | null | undefined {
    if (this.polledThisFrame) return null;
    return this.isOutOfKeys ? undefined : (this.nextKey(true) ?? null);
  }

  /** Keys answer a question too, up to the next Return. */
  private typedLine(): string | undefined {
    const end = this.characters.indexOf("\n", this.keysRead);
    if (end < 0) return undefined;
    const line = this.characters.slice(this.keysRead, end).join("");
    this.keysRead = end + 1;
    this.polledThisFrame = false;
    return line;
  }

  private interruption(): Value | null | undefined {
    if (this.linesRead === this.lines.length) return this.linesEnded || this.options.isLive ? null : undefined;
    if (this.lines[this.linesRead] !== INTERRUPT_LINE) return null;
    this.linesRead++;
    return INTERRUPT;
  }
}
