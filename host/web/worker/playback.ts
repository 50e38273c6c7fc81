import type { Machine, Stop } from "../../machine/machine";
import type { Effect } from "../../machine/outside";
import { clamp } from "../../machine/screen/screen";
import type { PlaybackMode } from "../keeping/protocol";
import type { FrameClock } from "./frame-clock";

/** The log does not say how long a player thought, so each answer is given this long. */
const LINE_SECONDS = 1.5;
const KEY_SECONDS = 0.4;
const FRAME_SECONDS = 1 / 60;
const LONGEST_FRAME_SECONDS = 2;
/** Rewinding starts at this many times the speed of play, and gathers pace while the key is held. */
const FIRST_SPEED = 2;
const TOP_SPEED = 64;
const DOUBLING_MS = 1500;

/** A machine that is not being played: it stands still in its past, or moves through it. It stores nothing. */
export class Playback {
  mode: PlaybackMode = "paused";
  hasMoved = false;
  private isSeeking = false;
  /** The machine may come to rest a little after the moment that it was sent to. */
  private sentTo = Infinity;
  private modeSince = 0;

  /** @param onWatched Hears what the program does while it is being watched. */
  constructor(
    private readonly machine: Machine,
    private readonly clock: FrameClock,
    public stop: Stop,
    private readonly onWatched: (effect: Effect) => void,
  ) {}

  get hasWork(): boolean {
    return this.isSeeking || (this.mode !== "paused" && this.clock.isDue);
  }

  get isAtEnd(): boolean {
    return this.machine.moment >= this.machine.timeline.latest;
  }

  setMode(mode: PlaybackMode): void {
    if (mode === "watching" && this.isAtEnd) this.seek(this.machine.timeline.earliest);
    this.mode = mode;
    this.modeSince = performance.now();
    this.clock.settle();
  }

  seek(moment: number): void {
    this.machine.timeline.seek((this.sentTo = moment));
    this.isSeeking = this.hasMoved = true;
  }

  runUntil(deadline: number): void {
    const isTimeUp = (): boolean => performance.now() > deadline;
    while (this.hasWork && !isTimeUp()) {
      if (!this.isSeeking) this.setOff();
      if (this.isSeeking) this.pursue(isTimeUp);
    }
  }

  private setOff(): void {
    const { moment, timeline } = this.machine;
    const backFrom = Math.min(moment, this.sentTo);
    if (this.mode === "watching" ? this.isAtEnd : backFrom <= timeline.earliest) this.mode = "paused";
    else if (this.mode === "watching") this.seek(moment + 1);
    else {
      const speed = Math.min(FIRST_SPEED * 2 ** ((performance.now() - this.modeSince) / DOUBLING_MS), TOP_SPEED);
      const seconds = Math.max(secondsOf(this.stop), FRAME_SECONDS);
      const moments = Math.max(1, Math.round((speed * FRAME_SECONDS) / seconds));
      this.clock.settle();
      this.clock.wait((moments * seconds) / speed);
      this.seek(backFrom - moments);
    }
  }

  private pursue(isTimeUp: () => boolean): void {
    const { timeline } = this.machine;
    const isWatched = this.mode === "watching";
    this.isSeeking = !timeline.pursue(isTimeUp, isWatched ? this.onWatched : undefined);
    this.stop = this.isSeeking ? { kind: "budget" } : timeline.stop;
    if (isWatched) this.clock.wait(secondsOf(this.stop));
  }
}

function secondsOf(stop: Stop): number {
  if (stop.kind === "waiting") return stop.question.kind === "line" ? LINE_SECONDS : KEY_SECONDS;
  return stop.kind === "frame" ? clamp(stop.seconds, 0, LONGEST_FRAME_SECONDS) : 0;
}
