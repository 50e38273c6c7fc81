import { CELL_HEIGHT, CELL_WIDTH } from "./layout";
import { LETTERS } from "./letters";
import { LOOKALIKES, TILES, UNKNOWN } from "./tiles";

// A glyph's number is its ASCII code; the tiles follow from 128.
const FIRST_TILE = 128;
const SET_SIZE = 64;
/** A large letter covers several cells. Each piece has a page of glyphs to itself, after the page of whole ones. */
const PAGE_SIZE = 512;
export const MAX_LETTER_SIZE = 4;

const PIECES = Array.from({ length: MAX_LETTER_SIZE }, (_, index) => index + 1)
  .flatMap((size) =>
    Array.from({ length: size * size }, (_, piece) => ({ size, across: piece % size, down: Math.floor(piece / size) })),
  )
  .map((piece, page) => ({ ...piece, offset: page * PAGE_SIZE }));

export const STYLES = ["normal", "inverse", "flashing"] as const;
export type Style = (typeof STYLES)[number];

function readSheets(sheets: string): [name: string, rows: number[]][] {
  return sheets
    .trim()
    .split("\n\n")
    .flatMap((sheet) => {
      const [names, ...lines] = sheet.split("\n").map((line) => line.split(/ +/));
      return names.map((name, index): [string, number[]] => [name, lines.map((line) => dotsOf(line[index]))]);
    });
}

/** One row of a picture, centred in the cell, with bit 0 leftmost as in the hi-res page. */
function dotsOf(row: string): number {
  let dots = 0;
  for (let x = 0; x < row.length; x++) if (row[x] === "#") dots |= 1 << x;
  return dots << ((CELL_WIDTH - row.length) / 2);
}

const tiles = readSheets(TILES);
const tileNumbers = new Map(tiles.map(([name], index) => [name.charCodeAt(0), FIRST_TILE + index]));
const NO_GLYPH = new RegExp(`[^\\t\\n -~${String.fromCharCode(...tileNumbers.keys())}]`, "gu");
const lookalikes = new Map(Object.entries(LOOKALIKES).flatMap(([all, as]) => Array.from(all, (one) => [one, as])));

export const TILE_NAMES = tiles.map(([name]) => name);

/** The glyph for a UTF-16 unit of a text that has been through `showable`. */
export function glyphOf(unit: number): number {
  return unit < FIRST_TILE ? unit : tileNumbers.get(unit)!;
}

/** The pieces of a large letter: where each goes, and what to add to the letter's glyph. */
export const PIECES_BY_SIZE = Array.from({ length: MAX_LETTER_SIZE + 1 }, (_, size) =>
  PIECES.filter((piece) => piece.size === size),
);

/** A large letter reads back once, from its top left cell. */
export function characterOf(shown: number): string {
  const { across, down } = PIECES[Math.floor(shown / PAGE_SIZE)];
  if (across + down > 0) return " ";
  const glyph = shown % PAGE_SIZE;
  return glyph < FIRST_TILE ? String.fromCharCode(glyph) : (TILE_NAMES[glyph - FIRST_TILE] ?? UNKNOWN);
}

/** Eight rows of dots for each glyph. */
const GLYPH_DOTS = new Uint8Array((FIRST_TILE + tiles.length) * CELL_HEIGHT);
for (const [name, rows] of [...readSheets(LETTERS), ...tiles]) {
  GLYPH_DOTS.set(rows, glyphOf(name.charCodeAt(0)) * CELL_HEIGHT);
}

/** One of a glyph's eight rows of dots. */
export function dotsAt(glyph: number, line: number): number {
  if (glyph < PAGE_SIZE) return GLYPH_DOTS[glyph * CELL_HEIGHT + line];
  const { size, across, down } = PIECES[Math.floor(glyph / PAGE_SIZE)];
  const whole = dotsAt(glyph % PAGE_SIZE, Math.floor((down * CELL_HEIGHT + line) / size));
  let dots = 0;
  for (let x = 0; x < CELL_WIDTH; x++) dots |= ((whole >> Math.floor((across * CELL_WIDTH + x) / size)) & 1) << x;
  return dots;
}

/** Respells a text with only newlines, tabs and the characters that have glyphs. */
export function showable(text: string): string {
  // Most text is plain, and testing is several times faster than replacing nothing.
  return text.search(NO_GLYPH) < 0 ? text : text.replace(NO_GLYPH, respell);
}

function respell(character: string): string {
  const lookalike = lookalikes.get(character);
  if (lookalike) return lookalike;
  if (/[\p{M}\p{Cc}\p{Cf}]/u.test(character)) return "";
  const parts = character.normalize("NFKD");
  return parts === character ? UNKNOWN : showable(parts);
}

// A cell is a code and a character set. Set 0 holds the Apple II's own codes: inverse capitals and symbols from $00,
// flashing ones from $40, and normal ASCII from $A0. In any other set, the top two bits of the code still give the
// style, and the other six pick one of that set's 64 glyphs.
const STYLE_BITS: Record<Style, number> = { inverse: 0x00, flashing: 0x40, normal: 0x80 };
const FIRST_LOWER_CASE = 0x60;

export function codeFor(glyph: number, style: Style): number {
  return style === "normal" && glyph < FIRST_TILE ? glyph | 0x80 : STYLE_BITS[style] | (glyph % SET_SIZE);
}

export function setFor(glyph: number, style: Style): number {
  return glyph < (style === "normal" ? FIRST_TILE : FIRST_LOWER_CASE) ? 0 : Math.floor(glyph / SET_SIZE);
}

export function glyphIn(code: number, set: number): number {
  const place = code % SET_SIZE;
  if (set > 0) return set * SET_SIZE + place;
  if (code >= 0xa0) return code - 0x80;
  return place < 0x20 ? place + 0x40 : place;
}

export function styleIn(code: number): Style {
  return code >= STYLE_BITS.normal ? "normal" : code >= STYLE_BITS.flashing ? "flashing" : "inverse";
}
