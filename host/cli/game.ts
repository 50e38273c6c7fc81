import { existsSync, statSync } from "node:fs";
import { basename } from "node:path";
import { didYouMean } from "../compiler/messages";
import { SHIPPED_GAMES, type ShippedGame, shippedGame } from "../compiler/shipped";
import { gatherSources } from "../compiler/sources";
import { type Cartridge, type DataFile, gatherData } from "../formats/cartridge";
import { decodeText, identify, KIND_NAMES } from "../formats/open";
import type { Save } from "../formats/save";
import type { OpenedFile } from "../machine/opened-file";
import type { Declarations, Program, Sources } from "../machine/program";
import { Refusal } from "../machine/refusal";
import { boardNames, readerBeside, unlessRefused } from "./beside";
import { precompiled } from "./compiling";
import { naming, readFile } from "./files";

export interface Game {
  sources: Sources;
  /** Only a shipped game comes compiled. */
  program?: Program;
  save?: Save;
  /** The text of a file in the game's own folder. */
  readBeside(name: string): string | undefined;
  /** The files that it may read as it runs, to go with it into a save or an export. */
  boards(): Cartridge["boards"];
}

/** The shipped game that a command names, or undefined if it names a file. Refuses a name that is neither. */
export function findShipped(name: string): ShippedGame | undefined {
  const shipped = shippedGame(name);
  if (existsSync(name)) return statSync(name).isFile() ? undefined : shipped;
  if (shipped) return shipped;
  const names = SHIPPED_GAMES.map((game) => game.name);
  throw new Refusal(
    `${name}: there is no such file or shipped game.${didYouMean(name, names) || ` The shipped games are ${names.join(", ")}.`}`,
  );
}

/** The game that a command names: a program or a save if there is such a file, and otherwise a shipped game. */
export async function findGame(name: string): Promise<Game> {
  const shipped = findShipped(name);
  if (shipped) {
    const program = precompiled(shipped);
    return { sources: program.sources, program, readBeside: () => undefined, boards: () => [] };
  }
  const bytes = readFile(name);
  const file = naming(name, () => identify(basename(name), bytes));
  if (file.kind === "save") {
    const { readSave } = await import("../formats/save");
    const save = naming(name, () => readSave(file.bytes));
    const boards = new Map(save.boards);
    return { sources: save.sources, save, readBeside: (board) => boards.get(board), boards: () => save.boards };
  }
  return naming(name, () => {
    if (file.kind === "cards" || file.kind === "adventure") return gameFromText(name, file.text);
    if (file.kind === "unknown") throw new Refusal(file.reason);
    throw new Refusal(`This is ${KIND_NAMES[file.kind]}, not a game. Name a game, and give this file with --load.`);
  });
}

/** Reads the data file of a `--load` flag. */
export function loadData(path: string, { title, opens }: Declarations): { data: DataFile[]; file: OpenedFile } {
  const bytes = readFile(path);
  return naming(path, () => {
    const loaded = gatherData({ name: basename(path), bytes }, readerBeside(path));
    if (!opens.includes(loaded.file.kind))
      throw new Refusal(`This is ${KIND_NAMES[loaded.file.kind]}, which ${title} does not open.`);
    return loaded;
  });
}

function gameFromText(path: string, text: string): Game {
  const readBytes = readerBeside(path);
  const readBeside = (name: string): string | undefined => {
    const bytes = readBytes(name);
    return bytes && decodeText(bytes);
  };
  const sources = gatherSources(basename(path), text, readBeside);
  const boards = (): Cartridge["boards"] =>
    boardNames(path, sources).flatMap((name) => {
      const board = unlessRefused(() => readBeside(name));
      return board === undefined ? [] : [[name, board]];
    });
  return { sources, readBeside, boards };
}
