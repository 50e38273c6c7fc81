// A game as it travels in a link.
import { fromBase64url, toBase64url } from "@exodus/bytes/base64.js";
import { Refusal } from "../machine/refusal";
import { grouped } from "../machine/text";
import type { Cartridge } from "./cartridge";
import { damaged, unpack } from "./packed";
import { GAME, writeGame } from "./shared-game";

/** Firefox opens no longer address than 1 MiB. */
export const MAX_LINK_CHARACTERS = 1_000_000;
export const MAX_LINKED_MEBIBYTES = 32;

const LINK = { ...GAME, noun: "link" };

/** What follows `#game=` in a link. Refuses a game that `readLink` would refuse. */
export function writeLink(cartridge: Cartridge): string {
  const text = toBase64url(writeGame(cartridge));
  try {
    readLink(text);
  } catch (error) {
    throw error instanceof Refusal
      ? new Refusal("This game is too big for a link. Share it as a web page instead.")
      : error;
  }
  return text;
}

export function readLink(text: string): Cartridge {
  if (text.length > MAX_LINK_CHARACTERS)
    throw new Refusal(`A link can have at most ${grouped(MAX_LINK_CHARACTERS)} characters.`);
  let bytes: Uint8Array;
  try {
    // A link at the end of a sentence often takes the punctuation with it.
    bytes = fromBase64url(text.replace(/[.,;:!?)\]]{1,3}$/, ""));
  } catch {
    throw damaged(LINK);
  }
  return unpack(bytes, LINK, MAX_LINKED_MEBIBYTES);
}
