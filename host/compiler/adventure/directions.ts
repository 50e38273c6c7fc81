export interface Direction {
  name: string;
  short: string;
  opposite: string;
}

const OPPOSITES = [
  ["north", "n", "south", "s"],
  ["east", "e", "west", "w"],
  ["up", "u", "down", "d"],
  ["northeast", "ne", "southwest", "sw"],
  ["northwest", "nw", "southeast", "se"],
  ["inside", "in", "outside", "out"],
];

export const DIRECTIONS = new Map<string, Direction>(
  OPPOSITES.flatMap(([name, short, opposite, oppositeShort]) => [
    [name, { name, short, opposite }],
    [opposite, { name: opposite, short: oppositeShort, opposite: name }],
  ]),
);

/** Every game knows these. The rest are words only in a game that has such an exit. */
export const USUAL_DIRECTIONS = [...DIRECTIONS.keys()].slice(0, 6);

const SPELLINGS = new Map(
  [...DIRECTIONS.values()].flatMap(({ name, short }) => [
    [name, name],
    [short, name],
  ]),
);

export function directionNamed(words: string): string | undefined {
  return SPELLINGS.get(words.toLowerCase().replace(/[\s-]/g, ""));
}
