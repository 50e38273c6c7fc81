// What passes between the page and the worker for rewinding, saving and sharing.
import type { Cartridge } from "../../formats/cartridge";
import type { Notice } from "../protocol";
import type { GameText } from "../workbench/protocol";

export type PlaybackMode = "paused" | "rewinding" | "watching";

/** A number is a moment to go to. "hold" pauses only a game that would not wait for its player by itself. */
export type Wind = PlaybackMode | "hold" | "play on" | number;

/** Where the game is in its past. It has a mode unless it is being played. */
export interface Position {
  mode?: PlaybackMode;
  earliest: number;
  moment: number;
  latest: number;
}

export interface SaveSummary {
  id: string;
  version: number;
  /** Empty on the site. Pages opened from files may all share one storage, so each exported game has its own. */
  scope: string;
  /** A slot has one. A resume point has none. */
  name?: string;
  title: string;
  savedAt: number;
}

export type SaveRequest =
  | { does: "list" }
  | { does: "keep"; name: string }
  | { does: "delete"; id: string }
  /** Without an id, the running game. */
  | { does: "download"; id?: string };

export interface Shareable {
  cartridge: Cartridge;
  title: string;
  /** The address of the kit that it needs. */
  kit: string;
}

export type ToKeeper =
  | { type: "wind"; to: Wind }
  | { type: "tab"; tab: string; scope: string }
  /** Answered with "not resumed" if that cannot be done. */
  | { type: "resume"; id: string }
  | { type: "load save"; id: string; isWatched: boolean }
  | { type: "saves"; request: SaveRequest }
  /** The text of a link, or the game inside an exported page. */
  | { type: "shared game"; game: string | Uint8Array }
  /** Without a draft, the running game. */
  | { type: "share"; draft?: GameText }
  | { type: "firmware"; bytes: Uint8Array<ArrayBuffer> };

export type FromKeeper =
  /** What a reload should go back to, if anything. */
  | { type: "resume point"; id?: string }
  | { type: "not resumed"; notice: Notice }
  | { type: "saves"; saves: SaveSummary[]; news: string }
  | { type: "shareable"; shareable: Shareable };
