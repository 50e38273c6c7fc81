import { type Fault, formatFault } from "../../machine/faults";
import { failureNotice, type Input, type Notice, type PageLink } from "../protocol";
import { Bookmark } from "./bookmark";
import type { Game } from "./game";
import type { Host } from "./page-outside";
import { type Saved, Session } from "./session";

/** The machine runs for this long before messages get their turn. */
const SLICE_MS = 8;
/** A program that is in the middle of a frame is shown anyway after this long. */
const STALE_PICTURE_MS = 100;
/** How long a game may take over a data file before it counts as started. */
const START_MS = 1000;

/** Holds the running game and the one left last, gives the running one its time, and sends the page its pictures. */
export class Deck {
  session?: Session;
  /** Set only once the workbench has been opened. */
  watcher?: { beforeRun(session: Session): void; afterRun(session: Session): void };
  readonly bookmark: Bookmark;
  private left?: Session;
  private readonly host: Host;
  /** Unlike a timer, a message to ourselves comes back with no least delay. */
  private readonly nextSlice = new MessageChannel();
  private isSliceComing = false;
  private inputSerial = 0;
  private hasChanged = false;
  private isPageReady = true;
  /** When the frame began, or was last shown. */
  private freshAt = 0;

  constructor(
    private readonly link: PageLink,
    services: Pick<Host, "start" | "games" | "benchmark">,
  ) {
    this.host = {
      ...services,
      send: (message) => link.send(message),
      wake: () => this.session?.wake(),
      offerTyping: (text) => link.send({ type: "typed ahead", text, serial: this.inputSerial }),
    };
    this.bookmark = new Bookmark(link);
    this.nextSlice.port1.onmessage = () => {
      this.isSliceComing = false;
      this.runSlice();
    };
    link.on("tick", ({ now }) => {
      link.send({ type: "ticked" });
      this.isPageReady = true;
      this.session?.clock.advanceTo(now);
      this.runSlice();
    });
    link.on("input", ({ input, serial }) => {
      this.inputSerial = serial;
      this.take(input);
    });
    link.on("wind", ({ to }) => {
      this.session?.wind(to);
      this.refresh();
    });
    link.on("restart", () => this.restart());
    link.on("back", () => this.left && this.switchTo(this.left));
    link.on("transcript", () => {
      const bytes = new TextEncoder().encode(this.session?.outside.transcript);
      link.send({ type: "download", name: "transcript.txt", bytes });
    });
  }

  powerOn(game: Game, saved?: Saved): Session {
    return new Session(game, this.host, saved);
  }

  /** Powers on a new machine. If it cannot start on its data file, the running game is left as it was. */
  play(game: Game): void {
    const session = this.powerOn(game);
    if (game.power.file) session.runUntil(performance.now() + START_MS);
    if (session.stop.kind === "fault") return this.notify(faultNotice(session.stop.fault, game.power.file!.name));
    this.switchTo(session);
  }

  notify(notice: Notice): void {
    this.link.send({ type: "notice", notice });
  }

  /** Call after changing the session from outside. */
  refresh(): void {
    this.hasChanged = true;
    this.runSlice();
  }

  switchTo(session: Session): void {
    const old = this.session;
    old?.leave();
    if (session === this.left) this.left = undefined;
    if (old && !old.isOver && !old.game.isMenu && old.game !== session.game) this.left = old;
    this.session = session;
    // The page forgets any request when a game starts, so this one must make its own again.
    session.outside.callOff();
    session.outside.isPageEditing = false;
    session.wake();
    this.hasChanged = true;
    const { isMenu, power } = session.game;
    const back = this.left?.game.power.program.declarations.title;
    this.link.send({ type: "started", declarations: power.program.declarations, isMenu, back });
    if (session.stop.kind === "fault") this.notify(faultNotice(session.stop.fault));
  }

  private restart(): void {
    if (this.session) this.play(this.session.game);
  }

  private take(input: Input): void {
    const isReturn = input.type === "press" ? input.key === "Return" && !input.repeat : false;
    if (isReturn && this.session?.reading === "ended") return this.restart();
    this.session?.take(input);
    this.refresh();
  }

  private runSlice(): void {
    const { session } = this;
    if (!session) return;
    this.watcher?.beforeRun(session);
    const [before, mode] = [session.stop, session.playback?.mode];
    if (before.kind !== "budget") this.freshAt = performance.now();
    try {
      session.runUntil(performance.now() + SLICE_MS);
    } catch (error) {
      session.halt();
      this.notify(failureNotice(error, "The game could not go on."));
    }
    if (session.stop !== before) {
      this.hasChanged = true;
      if (session.stop.kind === "fault") this.notify(faultNotice(session.stop.fault));
    }
    this.hasChanged ||= session.playback?.mode !== mode;
    this.bookmark.follow(session);
    this.watcher?.afterRun(session);
    this.show(session);
    if (session.canRun && !this.isSliceComing) {
      this.isSliceComing = true;
      this.nextSlice.port2.postMessage(null);
    }
  }

  private show(session: Session): void {
    const isMidFrame = session.stop.kind === "budget" && performance.now() < this.freshAt + STALE_PICTURE_MS;
    if (!this.hasChanged || !this.isPageReady || isMidFrame) return;
    this.hasChanged = this.isPageReady = false;
    this.freshAt = performance.now();
    this.link.send({ type: "picture", picture: session.picture() });
  }
}

function faultNotice(fault: Fault, file?: string): Notice {
  const heading = file === undefined ? "The program stopped at a fault." : `${file} could not be opened.`;
  return { severity: "error", heading, details: [formatFault(fault)], isFault: file === undefined };
}
