// Stands in for the modules that a kit leaves out. vite.export.config.ts lists them.
import { Refusal } from "../../machine/refusal";

function refuse(): never {
  throw new Refusal("An exported game cannot do this. Russet's own page can.");
}

const recogniseNothing = (): undefined => undefined;

// No kit has these. The library that decodes text is there for Node's sake, and browsers have their own.
export { recogniseNothing as shippedText, refuse as readLink, refuse as kitFor, refuse as explain, refuse as writePng };
export function legacyHookDecode(bytes: Uint8Array, encoding: string): string {
  const marked = { 0xfffe: "utf-16le", 0xfeff: "utf-16be" }[(bytes[0] << 8) | bytes[1]];
  return new TextDecoder(marked ?? encoding).decode(bytes);
}

// Life
export const LIFE_CARDS = [];
export const patternFormats = { read: refuse, write: refuse };
export class Universe {
  readonly isLoaded = false;
}
export { recogniseNothing as markedDialect, recogniseNothing as unmarkedDialect, refuse as readDialect };

// Adventures
export {
  refuse as readAdventure,
  refuse as finishAdventure,
  refuse as drawSeenMap,
  refuse as showMap,
  refuse as readPassages,
};

// Boards
export const BOARD_CARDS = [];
export const LOAD_THIS_BOARD = "";

// Puzzles
export const minefieldBytesInUse = (): number => 0;
export const MINEFIELD_CARDS = [];
export {
  recogniseNothing as isWholeMbf,
  recogniseNothing as resemblesMbf,
  recogniseNothing as minefieldReader,
  refuse as readMbf,
};
export { recogniseNothing as isSlc, recogniseNothing as hasSokobanBoard, refuse as readSlc, refuse as readSokobanText };
