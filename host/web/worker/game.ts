import type { ShippedGame } from "../../compiler/shipped";
import type { Firmware } from "../../machine/chip";
import type { PowerOn } from "../../machine/machine";
import type { Declarations, Sources } from "../../machine/program";
import type { Value } from "../../machine/value";
import type { GameText } from "../workbench/protocol";
import { type Folder, isReadBy } from "./folder";

/** All that it takes to start a game, any number of times. */
export interface Game {
  power: Omit<PowerOn, "outside" | "seed">;
  /** The key to its stored values. */
  owner: string[];
  /** A shipped game has no folder. */
  beside?: Folder;
  isMenu: boolean;
}

/** What a copy of the page comes with. The site has every shipped game; an exported game has only itself. */
export interface Shelf {
  firmwareFor(declarations: Declarations): Promise<Firmware>;
  /** Those of the boot menu come first, in its order. */
  games: (Declarations & ShippedGame)[];
  sourcesOf(name: string): Promise<Sources>;
  /** One row of the benchmark, or null past the last. */
  benchmark?(row: number, signal: AbortSignal): Promise<Value | null>;
}

export function shippedOwner(name: string): string[] {
  return ["shipped", name];
}

export function shippedNameOf([kind, name]: string[]): string | undefined {
  return kind === "shipped" ? name : undefined;
}

/** Anyone can claim a title or a file name, so a user's game is known by its text and by nothing else. */
export function userOwner({ main, files }: Sources): string[] {
  return ["own", files[main]];
}

export function gameText(sources: Sources, { owner, beside }: Omit<Game, "power">): GameText {
  const read = beside?.all.filter(({ name }) => isReadBy(sources, name)) ?? [];
  return { sources, owner, boards: read.map(({ name }) => [name, beside!.text(name)!]) };
}
