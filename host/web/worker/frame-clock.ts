/** A hidden tab can owe minutes. Any debt past this is forgiven, or the game would race ahead on the player's return. */
const MAX_CATCH_UP_MS = 100;
/** Animation frames arrive a little unevenly. Without this, a game at the monitor's own rate would stutter. */
const SLACK_MS = 2;

/** Pays for a program's waits with the time that has passed, so that it runs at one speed on any monitor. */
export class FrameClock {
  /** Less than 1 in slow motion. */
  rate = 1;
  private waitMs = 0;
  private lastMs?: number;

  get isDue(): boolean {
    return this.waitMs <= SLACK_MS;
  }

  advanceTo(nowMs: number): void {
    const elapsedMs = Math.min(nowMs - (this.lastMs ?? nowMs), MAX_CATCH_UP_MS);
    this.waitMs = Math.max(this.waitMs - elapsedMs * this.rate, -MAX_CATCH_UP_MS);
    this.lastMs = nowMs;
  }

  wait(seconds: number): void {
    this.waitMs += seconds * 1000;
  }

  /** Ends any wait and forgets any debt: time spent waiting for the player is not owed to the program. */
  settle(): void {
    this.waitMs = 0;
  }
}
