// A game as it travels in a link or an exported page: a cartridge, with nothing of how it was played.
import type { Cartridge } from "./cartridge";
import { CARTRIDGE, pack, type Packing, unpack } from "./packed";

export const GAME: Packing<Cartridge> = { kind: "GAME", version: 1, noun: "game", schema: CARTRIDGE, level: 9 };

export function writeGame({ sources, settings, data, boards }: Cartridge): Uint8Array {
  return pack({ sources, settings, data, boards }, GAME);
}

export function readGame(bytes: Uint8Array): Cartridge {
  return unpack(bytes, GAME);
}
