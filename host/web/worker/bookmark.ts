import { MEBIBYTE } from "../../../assembly/memory-map";
import { LifeDevice } from "../../machine/life/device/device";
import type { Stop } from "../../machine/machine";
import type { PageLink } from "../protocol";
import { deleteSave, listSaves, putSave } from "./save-store";
import type { Session } from "./session";
import { STORAGE_WARNING } from "./storage";

/** A game that keeps moving is marked this often, and sooner after a key. One that waits is marked at once. */
const MOVING_MS = 1000;
const AFTER_INPUT_MS = 100;
/** Marking takes at most one part in this many of the time, of a game that waits and of one that moves. */
const WAITING_SHARE = 5;
const MOVING_SHARE = 100;
/** Writing out more than these would stall the game. */
const MAX_RESUMED_DATA_MEBIBYTES = 32;
const MAX_RESUMED_UNIVERSE_MEBIBYTES = 2;
/** Other tabs clear away resume points only past these. */
const KEPT_MS = 30 * 24 * 60 * 60 * 1000;
const KEPT_POINTS = 200;

interface Mark {
  ticks: number;
  entries: number;
  at: number;
  tookMs: number;
}

/**
 * Keeps this tab's resume point, one for each title. A game is marked only between frames or at a prompt, so a fault
 * or an endless loop leaves the mark just before it.
 */
export class Bookmark {
  scope = "";
  private tab = "";
  private session?: Session;
  private last?: Mark;
  private hasFailed = false;

  constructor(private readonly link: PageLink) {
    link.on("tab", ({ tab, scope }) => Object.assign(this, { tab, scope }));
  }

  /** Call after each run. */
  follow(session: Session): void {
    if (session.playback?.hasMoved) return;
    if (session !== this.session || (session.stop.kind === "ended" && this.last)) this.forget(session);
    if (isAtRest(session.stop) && this.isDue(session) && isWorthKeeping(session)) this.mark(session);
  }

  private forget(session: Session): void {
    this.session = session;
    this.last = undefined;
    this.link.send({ type: "resume point" });
  }

  private isDue({ machine, stop }: Session): boolean {
    const { last } = this;
    if (this.hasFailed || machine.ticks === last?.ticks) return false;
    if (!last) return true;
    const movingMs = machine.log.entries.length === last.entries ? MOVING_MS : AFTER_INPUT_MS;
    const restMs =
      stop.kind === "waiting" ? WAITING_SHARE * last.tookMs : Math.max(movingMs, MOVING_SHARE * last.tookMs);
    return Date.now() >= last.at + restMs;
  }

  private mark(session: Session): void {
    const { ticks, log, program } = session.machine;
    const { scope, last, link } = this;
    const id = JSON.stringify([this.tab, scope, program.declarations.title]);
    const at = Date.now();
    const hasGame = last !== undefined && at < last.at + KEPT_MS;
    putSave({ id, scope }, session, hasGame)
      .then(() => (last ? undefined : this.clearOld()))
      .catch(() => {
        link.send({ type: "resume point" });
        if (!this.hasFailed) link.send({ type: "notice", notice: STORAGE_WARNING });
        this.hasFailed = true;
      });
    this.last = { ticks, entries: log.entries.length, at, tookMs: Date.now() - at };
    if (!last) link.send({ type: "resume point", id });
  }

  private async clearOld(): Promise<void> {
    const points = (await listSaves(this.scope)).filter(({ name }) => name === undefined);
    const old = points.filter(({ savedAt }, index) => index >= KEPT_POINTS || savedAt < Date.now() - KEPT_MS);
    await Promise.all(old.map(({ id }) => deleteSave(id)));
  }
}

/** Any other question is answered without the player, so a resumed game would run straight on from it. */
function isAtRest(stop: Stop): boolean {
  return stop.kind === "frame" || (stop.kind === "waiting" && ["line", "key"].includes(stop.question.kind));
}

function isWorthKeeping({ game, machine }: Session): boolean {
  const dataBytes = game.power.file?.data.reduce((total, { bytes }) => total + bytes.length, 0) ?? 0;
  const universeBytes = LifeDevice.of(machine).bytesOf(machine.log.beginning.life);
  return (
    !game.isMenu &&
    dataBytes <= MAX_RESUMED_DATA_MEBIBYTES * MEBIBYTE &&
    universeBytes <= MAX_RESUMED_UNIVERSE_MEBIBYTES * MEBIBYTE
  );
}
