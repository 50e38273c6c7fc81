// Everything that passes between the page and the worker that holds the machine.
import type { PointerAnswer } from "../machine/outside";
import type { Declarations } from "../machine/program";
import type { FromKeeper, Position, ToKeeper } from "./keeping/protocol";
import type { FromWorkbench, ToWorkbench } from "./workbench/protocol";

export interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

/** What the player does to the running game. */
export type Input =
  /** `character` is what the key would type, in case the program asks for a line next. */
  | { type: "press"; key: string; character?: string; repeat?: boolean }
  | { type: "release"; key: string }
  | { type: "pointer"; event: PointerAnswer }
  /** Finished text, in which a newline is Return. */
  | { type: "type"; text: string }
  /** The line being edited, which is only shown. */
  | { type: "draft"; text: string; caret: number }
  /** Looks back through what has scrolled off; a negative number comes forward again. */
  | { type: "scroll"; rows: number }
  /** The page has learnt what keys are for. Every key that it sent in ignorance of that has now arrived. */
  | { type: "reading"; reading: Reading }
  /** The text of "typed ahead" is now in the line that is being edited. */
  | { type: "took typing" }
  | { type: "break" }
  | { type: "clipboard"; text: string | null };

export type ToWorker =
  | FromWorkbench
  | ToKeeper
  /** One for each animation frame, but never before the last has been answered with `ticked`. */
  | { type: "tick"; now: number }
  | { type: "input"; input: Input; serial: number }
  | { type: "start"; game: string }
  /** `game` is a shipped game to offer a data file to first. */
  | { type: "open"; files: (File | NamedBytes)[]; game?: string }
  | { type: "paste"; text: string }
  /** The player has not got the file that was asked for. */
  | { type: "no file" }
  | { type: "restart" }
  /** Asks for a map of the rooms that the player has seen. */
  | { type: "seen map" }
  /** Returns to the game that was left last. */
  | { type: "back" }
  | { type: "transcript" };

/** What keys are for just now: a game's controls, a line of text, turning a full page, or nothing. */
export type Reading = "keys" | "line" | "more" | "ended";

export interface Tone {
  hertz: number;
  seconds: number;
}

/** The screen, and what came with it since the last picture. */
export interface Picture {
  /** A copy of display memory. */
  display: Uint8Array;
  reading: Reading;
  position: Position;
  printed: string;
  tones: Tone[];
}

export interface Notice {
  severity: "error" | "warning";
  heading: string;
  details: string[];
  /** Whether it tells of a fault in the running game. */
  isFault?: boolean;
}

export type ToPage =
  | ToWorkbench
  | FromKeeper
  | { type: "ticked" }
  | { type: "picture"; picture: Picture }
  /** `back` is the title of the game that was left, if it can be gone back to. */
  | { type: "started"; declarations: Declarations; isMenu: boolean; back?: string }
  | { type: "notice"; notice: Notice }
  /** Asks for a file that a program names; without a name, withdraws the request. */
  | { type: "need file"; name?: string }
  /** Offers text that was typed before the program asked for a line. It holds only if `serial` is the latest input's. */
  | { type: "typed ahead"; text: string; serial: number }
  /** Pasted text that is not a file, to be typed instead. */
  | { type: "not a file"; text: string }
  | { type: "need clipboard" }
  | { type: "seen map"; svg: string }
  | { type: "copy"; text: string }
  | { type: "download"; name: string; bytes: Uint8Array };

type Handler<Message extends { type: string }, Type> = (message: Extract<Message, { type: Type }>) => unknown;

/** One end of the line between page and worker. Any module may listen for the messages that concern it. */
export class Link<Incoming extends { type: string }, Outgoing> {
  private readonly handlers = new Map<string, ((message: never) => unknown)[]>();

  /** @param onFailure Hears whatever a handler throws. */
  constructor(
    private readonly port: Pick<Worker, "postMessage" | "onmessage">,
    onFailure: (error: unknown) => void,
  ) {
    port.onmessage = ({ data }: MessageEvent<Incoming>) => {
      for (const handle of this.handlers.get(data.type) ?? []) (async () => handle(data as never))().catch(onFailure);
    };
  }

  on<Type extends Incoming["type"]>(type: Type, handle: Handler<Incoming, Type>): void {
    this.handlers.set(type, [...(this.handlers.get(type) ?? []), handle]);
  }

  send(message: Outgoing): void {
    this.port.postMessage(message);
  }
}

export type WorkerLink = Link<ToPage, ToWorker>;
export type PageLink = Link<ToWorker, ToPage>;

/** Whatever was thrown, as a message with no stack trace. */
export function failureNotice(error: unknown, heading = "Russet could not do that."): Notice {
  return { severity: "error", heading, details: [error instanceof Error ? error.message : String(error)] };
}
