// What the Life cards keep in the arena's header. The numbers can be of any size, so they are kept as digits.
import { ARENA } from "../../../../assembly/memory-map";
import type { Chip } from "../../chip";
import type { Box } from "../pattern";

const LENGTH = ARENA + 0x2000;
const TEXT = LENGTH + 4;
const MAX_TROUBLE_LENGTH = 600;
/** Room for every number at its largest. At three bytes a character, it still ends before the engine's memory. */
export const MAX_NOTES_LENGTH = 18_000;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

const NUMBERS = [
  /** The middle of the view, in parts of a cell, and its scale. See View. */
  "centreX",
  "centreY",
  "zoom",
  /** The marker's cell, and the cell at which the selection was started. */
  "markerX",
  "markerY",
  "anchorX",
  "anchorY",
  /** The selection. Its width is 0 if there is none. */
  "left",
  "top",
  "width",
  "height",
  /** The generation that the universe is being advanced to. */
  "goal",
  /** A value of Keeping. */
  "keeping",
] as const;

/** What the next fresh start does with the universe. */
export const Keeping = { nothing: 0n, universe: 1n, universeAsStart: 2n } as const;

export type Notes = Record<(typeof NUMBERS)[number], bigint> & { trouble: string };

/** The numbers, each followed by a space, and then the trouble. */
export const NOTES_FORM = new RegExp(`^(?:-?\\d+ ){${NUMBERS.length}}`);
export const BLANK_NOTES = "0 ".repeat(NUMBERS.length);

export function readNotes(chip: Chip): Notes {
  const words = notesText(chip).split(" ");
  const notes = { trouble: words.slice(NUMBERS.length).join(" ") } as Notes;
  NUMBERS.forEach((name, index) => (notes[name] = BigInt(words[index])));
  return notes;
}

export function writeNotes(chip: Chip, notes: Notes): void {
  putNotesText(chip, [...NUMBERS.map((name) => notes[name]), notes.trouble.slice(0, MAX_TROUBLE_LENGTH)].join(" "));
}

export function notesText({ bytes, words }: Chip): string {
  return decoder.decode(bytes.slice(TEXT, TEXT + words[LENGTH / 4]));
}

export function putNotesText({ bytes, words }: Chip, text: string): void {
  const encoded = encoder.encode(text);
  words[LENGTH / 4] = encoded.length;
  bytes.set(encoded, TEXT);
}

export function selectionIn({ left, top, width, height }: Notes): Box | undefined {
  return width > 0n ? { left, top, width, height } : undefined;
}
