import { LIBRARY } from "../../compiler/includes";
import { currentCard, inspect, memoryMap, stepBack, watchCards } from "../../machine/debugger";
import type { Stop } from "../../machine/machine";
import type { CardInfo } from "../../machine/program";
import { Register } from "../../machine/registers";
import type { MachineState, StepCommand, StepSettings } from "../workbench/protocol";
import type { Session } from "./session";

const LIVE_REPORT_MS = 250;
const MOST_CALLS = 100;
const MOST_VALUES = 500;

/** Takes the running game card by card. At full speed only its breakpoints are watched, so the rest runs as ever. */
export class Stepper {
  private session?: Session;
  private settings: StepSettings = { breakpoints: [], speed: { rate: 1 }, isLive: false };
  private breakpoints = new Set<CardInfo | undefined>();
  /** Whether the machine is to stay at the next card that it stops at. */
  private isPaused = false;
  private hasGoneBack = false;
  private lastStop?: Stop;
  private nextCardAt = 0;
  private nextReportAt = 0;

  constructor(private readonly send: (state: MachineState) => void) {}

  adopt(session: Session, isPaused: boolean): void {
    this.session = session;
    this.isPaused = isPaused;
    this.hasGoneBack = false;
    if (session.isAtCard) session.release();
    this.configure(this.settings);
    this.report();
  }

  forgetBreakpoints(): void {
    this.settings.breakpoints = [];
  }

  configure(settings: StepSettings): void {
    this.settings = settings;
    const { session } = this;
    if (!session) return;
    this.breakpoints = cardsAt(settings.breakpoints, session.machine.program.cards);
    session.clock.rate = settings.speed.rate;
    this.watch();
    this.nextCardAt = 0;
    if (settings.isLive) this.report();
  }

  obey(command: StepCommand): void {
    const { session } = this;
    if (!session) return;
    const wasPaused = this.isPaused;
    this.isPaused = command !== "continue";
    this.watch();
    if (command === "continue") this.playOn(session);
    else if (command === "step back" && canStepBack(session)) this.goBack(session);
    else if (command === "step" && wasPaused && session.isAtCard) return session.release();
    // A library may be in a loop of its own, so a game that is running stops at whatever card comes next.
    else if (!canStepBack(session) && (command === "pause" || !wasPaused)) watchCards(session.machine, () => true);
    this.report();
  }

  beforeRun(session: Session): void {
    if (session !== this.session) this.adopt(session, false);
    if (!session.isAtCard || this.isPaused || performance.now() < this.nextCardAt) return;
    this.nextCardAt = performance.now() + 1000 / (this.settings.speed.cardsASecond ?? Infinity);
    session.release();
  }

  afterRun(): void {
    const { stop, machine } = this.session!;
    const isNew = stop !== this.lastStop && stop.kind !== "budget" && stop.kind !== "frame";
    this.lastStop = stop;
    if (isNew && stop.kind === "card") {
      this.isPaused ||= this.breakpoints.has(currentCard(machine));
      this.watch();
    }
    const isDue = this.settings.isLive && performance.now() >= this.nextReportAt;
    if (isDue || (isNew && (this.settings.isLive || this.isPaused || stop.kind !== "waiting"))) this.report();
  }

  private isStepped({ file }: CardInfo): boolean {
    return !file.startsWith(LIBRARY) || file === this.settings.openFile;
  }

  private watch(): void {
    const isStepping = this.isPaused || this.settings.speed.cardsASecond !== undefined;
    watchCards(this.session!.machine, (card) => this.breakpoints.has(card) || (isStepping && this.isStepped(card)));
  }

  /** Stepping forwards again repeats what happened; continuing gives that up, so that the player can do otherwise. */
  private playOn(session: Session): void {
    if (this.hasGoneBack) session.machine.timeline.branch();
    this.hasGoneBack = false;
    if (session.isAtCard) session.release();
  }

  private goBack(session: Session): void {
    this.hasGoneBack = true;
    if (!stepBack(session.machine)) return;
    session.outside.callOff();
    session.release();
    session.stop = this.lastStop = { kind: "card" };
    session.isAtCard = true;
  }

  private report(): void {
    const session = this.session!;
    const { machine, stop } = session;
    const { calls, locals, globals } = inspect(machine);
    const shownCalls = calls.slice(0, MOST_CALLS);
    const stepped = shownCalls.findIndex((card) => this.isStepped(card));
    this.nextReportAt = performance.now() + LIVE_REPORT_MS;
    this.send({
      isPaused: this.isPaused,
      stop: stop.kind === "card" && !session.isAtCard ? "budget" : stop.kind,
      fault: stop.kind === "fault" ? stop.fault.message : undefined,
      canStepBack: canStepBack(session),
      calls: shownCalls,
      litCall: this.breakpoints.has(currentCard(machine)) ? 0 : Math.max(stepped, 0),
      depth: calls.length,
      locals: locals.slice(0, MOST_VALUES),
      globals: globals.slice(0, MOST_VALUES),
      memory: memoryMap(machine),
      frames: machine.frames,
    });
  }
}

/** Not while it runs, nor once Break has stopped it in the middle of a card. */
function canStepBack({ isAtCard, stop, machine }: Session): boolean {
  return isAtCard || stop.kind === "waiting" || stop.kind === "fault" || machine.registers[Register.Ended] > 0;
}

/** A breakpoint on a line with no card of its own is at the next that has one. */
function cardsAt(breakpoints: StepSettings["breakpoints"], cards: CardInfo[]): Set<CardInfo> {
  const found = breakpoints.flatMap(([file, lines]) => {
    const inOrder = cards.filter((card) => card.file === file).sort((a, b) => a.line - b.line);
    const cardLines = new Set(lines.map((line) => inOrder.find((card) => card.line >= line)?.line));
    return inOrder.filter(({ line }) => cardLines.has(line));
  });
  return new Set(found);
}
