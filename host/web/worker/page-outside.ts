import { type Effect, INTERRUPT, type Outside, type Question } from "../../machine/outside";
import type { Value } from "../../machine/value";
import { failureNotice, type Picture, type ToPage } from "../protocol";
import { KeyQueue } from "./key-queue";
import type { Game } from "./game";
import { STORAGE_WARNING, StoredValues } from "./storage";

/** What one picture may carry. A program in a tight loop would otherwise flood the page. */
const MAX_TONES = 256;
const MAX_ANNOUNCED_CHARACTERS = 4000;
/** The transcript keeps at least this many of the latest characters. */
const TRANSCRIPT_CHARACTERS = 8_000_000;

/** What a running game needs from the worker around it. */
export interface Host {
  send(message: ToPage): void;
  /** An answer that was not ready may be now. */
  wake(): void;
  /** Offers the page what was typed ahead, for the line that it is editing. */
  offerTyping(text: string): void;
  start(game: string): void;
  games(): Value;
  /** Absent where there is no benchmark, as in an exported game. */
  benchmark?(row: number, signal: AbortSignal): Promise<Value | null>;
}

/** The world as a machine in the page meets it. */
export class PageOutside implements Outside {
  /** Leaves the rest of a sixtieth of a second for drawing. */
  readonly patience = 10;
  keys = new KeyQueue();
  /** When Ctrl+C was pressed, until the program takes it. */
  interruptedAt?: number;
  wantsLines = false;
  /** Until the page edits a line, more keys may be on their way, so those typed ahead stay in the queue. */
  isPageEditing = false;
  transcript = "";
  readonly stored: StoredValues;
  /** The question that is being answered elsewhere, such as by the page, and then its answer. */
  private errand?: { answer?: Value | null; abort: AbortController };
  private news: Pick<Picture, "printed" | "tones"> = { printed: "", tones: [] };
  private readonly requests = new Map<Effect["kind"], () => void>();

  /** @param observer Hears of printing and scrolling, and of each line or key that the program is given. */
  constructor(
    private readonly game: Game,
    private readonly host: Host,
    private readonly observer: { onEffect(effect: Effect): void; onInput(): void },
  ) {
    const warn = (): void => host.send({ type: "notice", notice: STORAGE_WARNING });
    this.stored = new StoredValues(game.owner, () => host.wake(), warn);
  }

  answer(question: Question): Value | null | undefined {
    switch (question.kind) {
      case "line":
      case "key": {
        this.wantsLines = question.kind === "line";
        const answer = this.takeInterrupt() ?? (this.wantsLines ? this.nextLine() : this.keys.nextKey());
        if (answer !== undefined) this.observer.onInput();
        return answer ?? (question.kind === "key" && !question.waits ? null : undefined);
      }
      case "held":
        this.wantsLines = false;
        return this.keys.isHeld(question.key) || null;
      case "interrupt":
        return this.takeInterrupt() ?? null;
      case "clock":
        return Math.round(performance.now()) / 1000;
      case "stored":
        return this.stored.read(question.name);
      case "games":
        return this.host.games();
      case "clipboard":
        return this.await(() => this.host.send({ type: "need clipboard" }));
      case "file":
        if (!this.game.beside) return null;
        return (
          this.game.beside.text(question.name) ??
          this.await(() => this.host.send({ type: "need file", name: question.name }))
        );
      case "benchmark":
        return this.host.benchmark ? this.await((signal) => this.timeRow(question.row, signal)) : null;
    }
  }

  emit(effect: Effect, replaying: boolean): void {
    this.observer.onEffect(effect);
    if (effect.kind === "print") this.record(effect.text);
    if (replaying) return;
    this.present(effect);
    if (effect.kind === "store") this.stored.write(effect.name, effect.value);
    if (effect.kind === "start") this.requests.set(effect.kind, () => this.host.start(effect.game));
    if (effect.kind === "copy")
      this.requests.set(effect.kind, () => this.host.send({ type: "copy", text: effect.text }));
    if (effect.kind === "download")
      this.requests.set(effect.kind, () => this.host.send({ type: "download", ...effect }));
  }

  /** Passes on what the player should hear, which is all that a replay does. */
  present(effect: Effect): void {
    const { news } = this;
    if (effect.kind === "tone" && news.tones.length < MAX_TONES) news.tones.push(effect);
    if (effect.kind === "print" && !effect.echo)
      news.printed += effect.text.slice(0, MAX_ANNOUNCED_CHARACTERS - news.printed.length);
  }

  /** Carries out what the program has asked for since the last time, the latest of each kind only. */
  flush(): Pick<Picture, "printed" | "tones"> {
    const { news } = this;
    this.news = { printed: "", tones: [] };
    this.stored.flush();
    const requests = [...this.requests.values()];
    this.requests.clear();
    for (const request of requests) request();
    return news;
  }

  /** Answers the question that is out on an errand. */
  deliver(answer: Value | null): void {
    if (this.errand) this.errand.answer = answer;
    this.host.wake();
  }

  /** Gives up any errand. If the program runs again, it will ask again. */
  callOff(): void {
    this.errand?.abort.abort();
    this.errand = undefined;
  }

  private await(ask: (signal: AbortSignal) => void): Value | null | undefined {
    const answer = this.errand?.answer;
    if (answer !== undefined) this.errand = undefined;
    else if (!this.errand) ask((this.errand = { abort: new AbortController() }).abort.signal);
    return answer;
  }

  private timeRow(row: number, signal: AbortSignal): void {
    this.host.benchmark!(row, signal)
      .catch(
        (error) => (this.host.send({ type: "notice", notice: failureNotice(error, "The benchmark stopped.") }), null),
      )
      .then((result) => this.deliver(result));
  }

  private takeInterrupt(): typeof INTERRUPT | undefined {
    if (this.interruptedAt === undefined) return undefined;
    this.interruptedAt = undefined;
    return INTERRUPT;
  }

  private nextLine(): string | undefined {
    const line = this.keys.nextLine();
    const text = line === undefined && this.isPageEditing ? this.keys.text : "";
    if (text) this.host.offerTyping(text);
    return line;
  }

  private record(text: string): void {
    this.transcript += text;
    if (this.transcript.length > 2 * TRANSCRIPT_CHARACTERS)
      this.transcript = this.transcript.slice(-TRANSCRIPT_CHARACTERS);
  }
}
