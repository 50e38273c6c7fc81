import { Refusal } from "../refusal";

/** The sixteen colours, in the Apple II's lo-res order. */
export const PALETTE = {
  black: 0x000000,
  red: 0xf0304a,
  "dark blue": 0x3030c8,
  purple: 0xd848f0,
  "dark green": 0x0c8038,
  "dark grey": 0x606060,
  blue: 0x2c8cff,
  "light blue": 0xa8c4ff,
  brown: 0x985c1c,
  orange: 0xff7c20,
  grey: 0xacacac,
  pink: 0xff9cc8,
  green: 0x30e040,
  yellow: 0xf8e440,
  aqua: 0x60f8d0,
  white: 0xffffff,
} as const;

type ColourName = keyof typeof PALETTE;

const NAMES = Object.keys(PALETTE) as ColourName[];

/** Each colour's number. */
export const Colour = Object.fromEntries(NAMES.map((name, index) => [name, index])) as Record<ColourName, number>;

const SPELLINGS = new Map<string, number>([
  ...Object.entries(Colour),
  ...NAMES.map((_, index): [string, number] => [String(index), index]),
  ["gray", Colour.grey],
  ["dark gray", Colour["dark grey"]],
  ["cyan", Colour.aqua],
  ["magenta", Colour.purple],
]);

/** A colour from its name or its number. */
export function colourNamed(name: string): number {
  const colour = SPELLINGS.get(name) ?? SPELLINGS.get(name.trim().toLowerCase());
  if (colour === undefined) throw new Refusal(`There is no colour “${name}”. Choose from ${NAMES.join(", ")}.`);
  return colour;
}
