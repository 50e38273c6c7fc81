import { MEBIBYTE } from "../../assembly/memory-map";
import type { InputLog } from "./input-log";
import type { Machine, Stop } from "./machine";
import type { Effect } from "./outside";
import { Register } from "./registers";
import { type Snapshot, restoreSnapshot, takeSnapshot } from "./snapshot";

export const SNAPSHOT_BUDGET = 64 * MEBIBYTE;
const MOST_SNAPSHOTS = 600;
/** A snapshot is due after this many moments or ticks, which then take only a few milliseconds to play again. */
const MOMENTS_APART = 30;
const TICKS_APART = 500_000;
/** Snapshots may take one part in this many of the time that passes. */
const TIME_SHARE = 20;
const BUDGET = 100_000;

/**
 * Going back in time: restore a snapshot, or start from the log's beginning, and play the log in silence.
 * Time is counted in moments. One passes at each frame's end, and at each answer that the program had to wait for.
 */
export class Timeline {
  /** The furthest moment that has been played and not given up. */
  private furthest = 0;
  private readonly snapshots: Snapshot[] = [];
  /** The log that followed each, when the program started afresh. It goes when no snapshot can lead to it. */
  private readonly sequels = new WeakMap<InputLog, InputLog>();
  private restUntil = 0;
  private goal?: number;
  /** Why the machine stopped where `pursue` left it. */
  stop: Stop = { kind: "budget" };
  /** While set, the machine's effects come here and it cannot ask the outside anything. */
  listener?: (effect: Effect) => void;

  constructor(private readonly machine: Machine) {}

  get earliest(): number {
    return Math.min(this.snapshots[0]?.moment ?? Infinity, this.machine.registers[Register.BeginningMoment]);
  }

  get latest(): number {
    return Math.max(this.furthest, this.machine.moment);
  }

  get bytes(): number {
    return this.snapshots.reduce((total, snapshot) => total + snapshot.bytes, 0);
  }

  /** Call between runs. Takes a snapshot if one is due. @param now Milliseconds on any steady clock. */
  record(now: () => number = () => performance.now()): void {
    const { machine, snapshots } = this;
    const position = snapshots.findLastIndex(({ ticks }) => ticks <= machine.ticks);
    const last = snapshots[position];
    const isDue =
      !last ||
      machine.moment >= last.moment + MOMENTS_APART ||
      machine.ticks >= last.ticks + TICKS_APART ||
      (machine.log !== last.log && machine.ticks > last.ticks);
    if (!isDue || now() < this.restUntil) return;
    const start = now();
    const snapshot = takeSnapshot(machine, SNAPSHOT_BUDGET / 4);
    if (snapshot) snapshots.splice(position + 1, 0, snapshot);
    while (snapshots.length > MOST_SNAPSHOTS || this.bytes > SNAPSHOT_BUDGET) snapshots.splice(this.leastMissed(), 1);
    this.restUntil = now() + TIME_SHARE * (now() - start);
  }

  /** Starts going to a moment. `pursue` does the work. What was played after it is kept until `branch`. */
  seek(moment: number): void {
    const goal = Math.min(Math.max(moment, this.earliest), this.latest);
    const { machine, snapshots } = this;
    const isOnTheWay =
      machine.moment < goal && !snapshots.some((ahead) => ahead.moment > machine.moment && ahead.moment < goal);
    if (!isOnTheWay) this.goBack((snapshot) => snapshot.moment < goal);
    this.stop = { kind: "frame", seconds: 0 };
    // Nothing comes before the first snapshot, so it has to stand for its own moment, unless that is power-on.
    this.goal = goal > 0 && machine.ticks === snapshots[0]?.ticks && machine.moment === goal ? undefined : goal;
  }

  /** Returns whether the machine has got to where `seek` sent it. @param isTimeUp Asked now and then. */
  pursue(isTimeUp = (): boolean => false, listener: (effect: Effect) => void = () => {}): boolean {
    while (this.goal !== undefined) {
      const { kind } = (this.stop = this.runSilently(BUDGET, listener));
      const isResting = kind !== "budget" && kind !== "card" && (kind !== "frame" || this.machine.moment >= this.goal);
      if (isResting) this.goal = undefined;
      else if (isTimeUp()) return false;
      // The next goal is usually near this one, so a long way is played only once.
      else this.record();
    }
    return true;
  }

  /** Whether a program that waits for an answer should be kept waiting, although the log has one. */
  get isAtGoal(): boolean {
    return this.goal !== undefined && this.machine.moment >= this.goal;
  }

  /** Gives up what was played after the present, so that play goes on from here. */
  branch(): void {
    const { machine, snapshots } = this;
    this.sequels.delete(Object.assign(machine.log, machine.logSoFar));
    while (snapshots.length > 0 && snapshots.at(-1)!.ticks >= machine.ticks) snapshots.pop();
    this.furthest = machine.moment;
    this.goal = undefined;
    machine.replaying = false;
  }

  /** Goes back to the question before the one just answered. Returns false if there was none. */
  takeBack(): boolean {
    const { machine } = this;
    const moment = machine.registers[Register.EarlierQuestion];
    if (moment < 0) return false;
    let turn = "";
    this.seek(moment);
    this.pursue(undefined, (effect) => {
      if (effect.kind === "print") turn = effect.echo ? "" : turn + effect.text;
    });
    this.branch();
    machine.emit({ kind: "rewound" });
    // The screen is as it was. A transcript cannot be, so it repeats what led up to the question.
    machine.emit({ kind: "print", text: `[Taken back.]\n${turn}` });
    return true;
  }

  /** The log to go on with when the program starts afresh: the one from last time, if it has been here before. */
  sequel(fresh: InputLog): InputLog {
    const { log } = this.machine;
    if (!this.sequels.has(log)) this.sequels.set(log, fresh);
    return this.sequels.get(log)!;
  }

  /** Restores the latest snapshot that is early enough, or else the earliest state that there is. */
  goBack(isEarlyEnough: (snapshot: Pick<Snapshot, "moment" | "ticks">) => boolean): void {
    const { machine, snapshots } = this;
    this.furthest = this.latest;
    const beginning = {
      moment: machine.registers[Register.BeginningMoment],
      ticks: machine.registers[Register.BeginningTicks],
    };
    const snapshot = snapshots.findLast(isEarlyEnough) ?? snapshots[0];
    const isEarlier = snapshot && snapshot.ticks < beginning.ticks;
    if (snapshot && (isEarlier ? !isEarlyEnough(beginning) : isEarlyEnough(snapshot)))
      restoreSnapshot(machine, snapshot);
    else machine.returnToBeginning();
    machine.replaying = true;
  }

  runSilently(budget: number, listener: (effect: Effect) => void = () => {}): Stop {
    this.listener = listener;
    try {
      return this.machine.run(budget);
    } finally {
      this.listener = undefined;
    }
  }

  /** The snapshot that leaves the smallest gap for its age, so that they thin out towards the past. */
  private leastMissed(): number {
    const { snapshots } = this;
    const present = snapshots.at(-1)!.ticks;
    let [least, leastLoss] = [0, Infinity];
    for (let index = 1; index < snapshots.length - 1; index++) {
      const loss =
        (snapshots[index + 1].ticks - snapshots[index - 1].ticks) / Math.sqrt(present - snapshots[index].ticks);
      if (loss < leastLoss) [least, leastLoss] = [index, loss];
    }
    return least;
  }
}
