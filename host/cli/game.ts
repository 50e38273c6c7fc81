import { existsSync, statSync } from "node:fs";
import { basename } from "node:path";
import { didYouMean } from "../compiler/messages";
import { SHIPPED_GAMES, shippedGame } from "../compiler/shipped";
import { gatherSources, shippedSources } from "../compiler/sources";
import { decodeText, identify } from "../formats/open";
import type { Sources } from "../machine/program";
import { Refusal } from "../machine/refusal";
import { readerBeside } from "./beside";
import { naming, readFile } from "./files";

export interface Game {
  sources: Sources;
  /** The text of a file in the game's own folder. */
  readBeside(name: string): string | undefined;
}

/** The game that a command names: a file if there is one, and otherwise a shipped game. */
export function findGame(name: string): Game {
  const shipped = shippedGame(name);
  if (shipped && !(existsSync(name) && statSync(name).isFile()))
    return { sources: shippedSources(shipped.file), readBeside: () => undefined };
  if (!existsSync(name)) {
    const names = SHIPPED_GAMES.map((game) => game.name);
    throw new Refusal(
      `${name}: there is no such file or shipped game.${didYouMean(name, names) || ` The shipped games are ${names.join(", ")}.`}`,
    );
  }
  const bytes = readFile(name);
  return naming(name, () => {
    const file = identify(basename(name), bytes);
    if (file.kind === "cards" || file.kind === "adventure") return gameFromText(name, file.text);
    throw new Refusal(
      file.kind === "unknown"
        ? file.reason
        : `This is a ${file.kind} file, not a game. Name a game, and give this file with --load.`,
    );
  });
}

export function gameFromText(path: string, text: string): Game {
  const readBytes = readerBeside(path);
  const readBeside = (name: string): string | undefined => {
    const bytes = readBytes(name);
    return bytes && decodeText(bytes);
  };
  return { sources: gatherSources(basename(path), text, readBeside), readBeside };
}
