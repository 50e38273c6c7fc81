import type { ShippedGame } from "../../compiler/shipped";
import type { Cartridge } from "../../formats/cartridge";
import type { Firmware } from "../../machine/chip";
import type { PowerOn } from "../../machine/machine";
import type { OpenedFile } from "../../machine/opened-file";
import type { Declarations, Program, Sources } from "../../machine/program";
import type { Value } from "../../machine/value";
import type { GameText } from "../workbench/protocol";
import { type Folder, isReadBy } from "./folder";

/** A data file, with the bytes that it was read from for saves and links to carry. */
export type GameFile = OpenedFile & Pick<Cartridge, "data">;

/** All that it takes to start a game, any number of times. */
export interface Game {
  power: Omit<PowerOn, "outside" | "seed"> & { file?: GameFile };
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
  menu?: Program;
  sourcesOf?(name: string): Promise<Sources>;
  /** Whether a file is, to the letter, the shipped file of that name. */
  isShipped?(file: string, text: string): Promise<boolean>;
  /** One row of the benchmark, or null past the last. */
  benchmark?(row: number, signal: AbortSignal): Promise<Value | null>;
}

export function shippedOwner(name: string): string[] {
  return ["shipped", name];
}

export function shippedNameOf([kind, name]: string[]): string | undefined {
  return kind === "shipped" ? name : undefined;
}

/**
 * Anyone can claim a title or a file name, so a game is known by its text and by nothing else. Shipped libraries are
 * left out of that, so that a user's game keeps its values when they change.
 */
export async function ownerOf({ main, files }: Sources, shelf: Shelf): Promise<string[]> {
  const own: string[] = [];
  for (const [file, text] of Object.entries(files)) if (!(await shelf.isShipped?.(file, text))) own.push(file);
  const shipped = own.length === 0 && shelf.games.find(({ file }) => file === main);
  if (shipped) return shippedOwner(shipped.name);
  const others = own.filter((file) => file !== main).sort();
  return ["own", files[main], ...others.flatMap((file) => [file, files[file]])];
}

export function boardsOf(sources: Sources, beside?: Folder): GameText["boards"] {
  const read = beside?.all.filter(({ name }) => isReadBy(sources, name)) ?? [];
  return read.map(({ name }) => [name, beside!.text(name)!]);
}

export function gameText(sources: Sources, { owner, beside }: Omit<Game, "power">): GameText {
  return { sources, owner, boards: boardsOf(sources, beside) };
}
