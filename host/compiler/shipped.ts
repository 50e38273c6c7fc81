import type { Declarations } from "../machine/program";
import { readDeclarations } from "./declarations";

const ROMS = "../../roms/";
const TEXTS = import.meta.glob<string>("../../roms/**/*", { query: "?raw", import: "default", eager: true });
/** A game is `NAME.cards` or `NAME.adventure`, alone or in a folder of the same name. */
const GAME = /^(?:([^/]+)\/\1|([^/]+))\.(?:cards|adventure)$/;

export interface ShippedGame {
  name: string;
  /** Its main file, from `roms/`. */
  file: string;
}

export const SHIPPED_GAMES: ShippedGame[] = Object.keys(TEXTS).flatMap((path) => {
  const [file, inFolder, alone] = GAME.exec(path.slice(ROMS.length)) ?? [];
  return file ? { name: inFolder ?? alone, file } : [];
});

export function shippedGame(name: string): ShippedGame | undefined {
  return SHIPPED_GAMES.find((game) => game.name === name);
}

/** A file of `roms/`. */
export function shippedText(file: string): string | undefined {
  return TEXTS[ROMS + file];
}

/** Every shipped game with what it declares, those of the boot menu first and in its order. */
export function catalogue(): (ShippedGame & Declarations)[] {
  const games = SHIPPED_GAMES.map((game) => ({ ...game, ...readDeclarations(game.file, shippedText(game.file)!) }));
  return games.sort((a, b) => (a.menuPlace ?? Number.MAX_VALUE) - (b.menuPlace ?? Number.MAX_VALUE));
}
