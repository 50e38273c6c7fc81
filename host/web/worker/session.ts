import { Machine, type PowerOn, type Stop } from "../../machine/machine";
import type { Effect } from "../../machine/outside";
import type { Wind } from "../keeping/protocol";
import type { Input, Picture, Reading } from "../protocol";
import { FrameClock } from "./frame-clock";
import type { Game } from "./game";
import { KeyQueue } from "./key-queue";
import { type Host, PageOutside } from "./page-outside";
import { Playback } from "./playback";
import { type Draft, TextView } from "./text-view";

/** A program that has not taken Ctrl+C by now is stopped. One with cards for it has longer to reach a wait. */
const BREAK_GRACE_MS = 100;
const INTERRUPTIBLE_GRACE_MS = 1500;
// One turn of a loop may take nanoseconds or milliseconds, so the budget follows how long the last one lasted.
const LEAST_BUDGET = 8;
const MOST_BUDGET = 8192;
const BUDGET_MS = 1;
/** A frame in which nothing happens takes less time than looking at the clock. */
const FRAMES_AT_A_STRETCH = 32;
/** How long a seek may go on once the player wants to play. */
const LAST_SEEK_MS = 1000;

export type Saved = Pick<PowerOn, "log" | "arenaMebibytes">;

/** One game on one machine, run in slices of time. */
export class Session {
  readonly machine: Machine;
  readonly outside: PageOutside;
  readonly clock = new FrameClock();
  /** Why the machine last stopped. */
  stop: Stop = { kind: "budget" };
  /** Whether the machine has come to a watched card, and stays there until `release`. */
  isAtCard = false;
  /** Takes the place of play while the game is paused, rewinding or being watched. */
  playback?: Playback;
  private readonly view = new TextView();
  private draft: Draft = { text: "", caret: 0 };
  private budget = LEAST_BUDGET;
  private mayHaveAnswer = false;

  constructor(
    readonly game: Game,
    host: Host,
    { log, arenaMebibytes }: Saved = {},
  ) {
    this.outside = new PageOutside(game, host, {
      onEffect: (effect) => this.watch(effect),
      onInput: () => this.view.startPage(this.machine.screen),
    });
    const [seed] = crypto.getRandomValues(new BigUint64Array(1));
    this.machine = new Machine({ ...game.power, outside: this.outside, seed, log, arenaMebibytes });
  }

  get isOver(): boolean {
    return this.stop.kind === "ended" || this.stop.kind === "fault";
  }

  get reading(): Reading {
    if (this.view.isFull) return "more";
    if (this.isOver) return "ended";
    return this.outside.wantsLines ? "line" : "keys";
  }

  /** The file that the program is waiting for the player to find. */
  get wantedFile(): string | undefined {
    return this.stop.kind === "waiting" && this.stop.question.kind === "file" ? this.stop.question.name : undefined;
  }

  get canRun(): boolean {
    if (this.playback) return this.playback.hasWork;
    if (this.isOver || this.isAtCard || this.view.isFull) return false;
    return this.stop.kind === "waiting" ? this.mayHaveAnswer : this.clock.isDue;
  }

  wake(): void {
    this.mayHaveAnswer = true;
  }

  /** Runs until the program has to wait or `performance.now()` passes the deadline. */
  runUntil(deadline: number): void {
    if (this.playback) return this.runPlayback(this.playback, deadline);
    const hasRun = this.canRun;
    const beganMidFrame = this.stop.kind === "budget";
    for (let now = performance.now(); this.canRun && now < deadline;) {
      if (this.stop.kind === "waiting") this.clock.settle();
      if (this.stop.kind === "frame") this.view.startPage(this.machine.screen);
      this.mayHaveAnswer = false;
      this.stop = this.machine.run(this.budget);
      this.isAtCard = this.stop.kind === "card";
      const before = now;
      now = performance.now();
      if (now - before > BUDGET_MS) this.budget = Math.max(this.budget / 2, LEAST_BUDGET);
      else if (this.stop.kind === "budget") this.budget = Math.min(this.budget * 2, MOST_BUDGET);
      if (this.stop.kind === "frame") {
        this.clock.wait(this.stop.seconds);
        this.outside.keys.endFrame();
        // When frames are longer than slices, this is the only chance to show a whole one.
        if (beganMidFrame) break;
      }
    }
    if (hasRun) this.machine.timeline.record();
    const grace = this.machine.interruptible ? INTERRUPTIBLE_GRACE_MS : BREAK_GRACE_MS;
    if (performance.now() > (this.outside.interruptedAt ?? Infinity) + grace) this.halt();
  }

  /** Plays some of a saved log in silence. Returns whether it has come to rest. */
  catchUp(deadline: number): boolean {
    const { machine } = this;
    const listener = (effect: Effect): void => this.outside.emit(effect, true);
    for (let runs = 1, isResting = false; !isResting; runs++) {
      this.stop = machine.timeline.runSilently(MOST_BUDGET, listener);
      isResting = this.stop.kind === "frame" ? !machine.isBehindLog : this.stop.kind !== "budget";
      if (this.stop.kind === "frame" && runs % FRAMES_AT_A_STRETCH > 0) continue;
      machine.timeline.record();
      if (!isResting && performance.now() > deadline) return false;
    }
    this.release();
    this.wake();
    return true;
  }

  wind(to: Wind): void {
    if (to === "play on") return this.playOn();
    if (this.game.isMenu || (to === "hold" && !this.playback && !isMoving(this.stop))) return;
    if (!this.playback) {
      this.leave();
      this.view.stopLookingBack();
      this.view.startPage(this.machine.screen);
      this.playback = new Playback(this.machine, this.clock, this.stop, (effect) => this.outside.present(effect));
    }
    this.playback.setMode(to === "rewinding" || to === "watching" ? to : "paused");
    if (typeof to === "number") this.playback.seek(to);
  }

  take(input: Input): void {
    if (this.isPlay(input)) this.playOn();
    this.wake();
    switch (input.type) {
      case "press":
        if (this.turnsPage(input.key === "Space" || input.key === "Return")) return;
        return this.outside.keys.press(input.key, input.character, input.repeat);
      case "release":
        return this.outside.keys.release(input.key);
      case "pointer":
        if (this.reading === "keys") this.outside.keys.point(input.event);
        else if (input.event[0] === "Click" && this.view.isFull) this.view.turnPage(this.machine.screen);
        return;
      case "type":
        if (!this.turnsPage(input.text === " " || input.text === "\n")) this.outside.keys.type(input.text);
        return;
      case "draft":
        if (input.text !== this.draft.text) this.view.stopLookingBack();
        this.draft = input;
        return;
      case "scroll":
        // The rows that have scrolled away are those of the latest moment.
        if (this.playback?.isAtEnd !== false) this.view.scroll(input.rows);
        return;
      case "reading":
        this.outside.isPageEditing = input.reading === "line";
        return;
      case "took typing":
        return this.outside.keys.clear();
      case "break":
        this.view.startPage(this.machine.screen);
        this.clock.settle();
        this.outside.interruptedAt ??= performance.now();
        return;
      case "clipboard":
        return this.outside.deliver(input.text);
    }
  }

  release(): void {
    this.isAtCard = false;
    this.view.startPage(this.machine.screen);
    this.clock.settle();
  }

  halt(): void {
    this.outside.interruptedAt = undefined;
    if (this.isOver) return;
    this.outside.callOff();
    this.view.startPage(this.machine.screen);
    this.stop = { kind: "ended" };
  }

  /** Sets the game aside. It can be run again later. */
  leave(): void {
    this.outside.callOff();
    this.outside.stored.flush();
    this.outside.keys = new KeyQueue();
  }

  picture(): Picture {
    const isAsking = this.stop.kind === "waiting" && this.stop.question.kind === "line";
    const footer = this.isOver ? "The end. Return starts it again." : undefined;
    const display = this.view.compose(this.machine.screen, isAsking ? this.draft : undefined, footer);
    const { moment, timeline } = this.machine;
    const position = { mode: this.playback?.mode, earliest: timeline.earliest, moment, latest: timeline.latest };
    return { display, reading: this.reading, position, ...this.outside.flush() };
  }

  private runPlayback(playback: Playback, deadline: number): void {
    playback.runUntil(deadline);
    if (playback.stop === this.stop) return;
    const stop = (this.stop = playback.stop);
    this.isAtCard = false;
    this.outside.wantsLines = stop.kind === "waiting" && stop.question.kind === "line";
  }

  /** Gives up whatever came after the moment that is showing. */
  private playOn(): void {
    const { playback, machine } = this;
    if (!playback) return;
    playback.setMode("paused");
    this.runPlayback(playback, performance.now() + LAST_SEEK_MS);
    this.playback = undefined;
    this.wake();
    if (!playback.hasMoved) return;
    if (!playback.isAtEnd) this.outside.emit({ kind: "print", text: "\n[Rewound.]\n" }, false);
    machine.timeline.branch();
    this.watch({ kind: "rewound" });
  }

  /** Whether an input is the player doing something, and not just looking or letting go. */
  private isPlay(input: Input): boolean {
    if (input.type === "pointer") return this.reading === "keys" && input.event[0] !== "Release";
    if (input.type === "draft") return input.text !== "" && input.text !== this.draft.text;
    return input.type === "type" || input.type === "break" || (input.type === "press" && !input.repeat);
  }

  /** Whether a key went on turning a full page. Any other key skips to the end, and is the program's. */
  private turnsPage(isPageKey: boolean): boolean {
    this.view.stopLookingBack();
    if (!this.view.isFull) return false;
    if (isPageKey) this.view.turnPage(this.machine.screen);
    else this.view.startPage(this.machine.screen);
    return isPageKey;
  }

  private watch(effect: Effect): void {
    if (effect.kind === "scroll") this.view.noteScroll(this.machine.screen, this.machine.moment);
    if (effect.kind === "rewound") this.view.forgetAfter(this.machine.moment, this.machine.screen);
    if (effect.kind === "print") this.view.notePrint(effect.text);
  }
}

/** Whether a program that stopped so would carry on without its player. */
function isMoving(stop: Stop): boolean {
  if (stop.kind !== "waiting") return stop.kind === "frame";
  return stop.question.kind === "held" || (stop.question.kind === "key" && !stop.question.waits);
}
