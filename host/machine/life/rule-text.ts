import { Refusal } from "../refusal";
import { grouped } from "../text";
import type { Grid, Pattern, Rule } from "./pattern";

/** Golly's own limit. */
const MAX_GRID_SIDE = 2_000_000_000;

/** All that a text such as `B3/S23:T30,20` says. */
export type RuleAndGrid = Pick<Pattern, "rule" | "grid">;

const NAMED_RULES = new Map([
  ["life", "b3/s23"],
  ["lifehistory", "b3/s23"],
  ["conway'slife", "b3/s23"],
  ["highlife", "b36/s23"],
  ["seeds", "b2/s"],
  ["day&night", "b3678/s34678"],
]);

const SPELLINGS = [
  /^b(?<birth>[0-8]*)(?:[/_]?s(?<survival>[0-8]*))?$/,
  /^s(?<survival>[0-8]*)[/_]?b(?<birth>[0-8]*)$/,
  /^(?<survival>[0-8]*)\/(?<birth>[0-8]*)$/,
];

const OTHER_FAMILIES: [RegExp, string][] = [
  [/^[bs]?\d*\/[bs]?\d*\/[cg]?\d+$/, "a Generations rule"],
  [/^r\d+,c\d/, "a Larger than Life rule"],
  [/^[bs]?\d*\/[bs]?\d*h$/, "a hexagonal rule"],
  [/^[bs]?\d*\/[bs]?\d*v$/, "a von Neumann rule"],
  [/^map|^b\d[^/_]*[/_]s/, "a non-totalistic rule"],
  [/^w\d+$/, "a one-dimensional rule"],
];

const SHAPES: Record<string, Grid["shape"]> = { p: "plane", t: "torus", k: "klein", c: "cross", s: "sphere" };

/** Reads a Life-like rule in any usual spelling, with Golly's suffix for a bounded grid. Refuses other rules by name. */
export function parseRule(text: string): RuleAndGrid {
  const [name, ...suffix] = text.trim().split(":");
  const rule = parseCounts(name.trim());
  const grid = suffix.length > 0 ? parseGrid(suffix.join(":")) : undefined;
  return grid ? { rule, grid } : { rule };
}

/** The spelling that Golly writes, such as `B3/S23` or `B36/S23:K30*+1,20`. */
export function ruleText({ rule, grid }: RuleAndGrid): string {
  const counts = (mask: number): string => [..."012345678"].filter((_, count) => (mask >> count) & 1).join("");
  return `B${counts(rule.birth)}/S${counts(rule.survival)}${grid ? `:${gridText(grid)}` : ""}`;
}

function parseCounts(name: string): Rule {
  const plain = name.toLowerCase().replace(/\s/g, "");
  const spelled = NAMED_RULES.get(plain) ?? plain;
  const counts = SPELLINGS.map((spelling) => spelling.exec(spelled)?.groups).find(Boolean);
  if (counts) return { birth: maskOf(counts.birth), survival: maskOf(counts.survival) };

  const advice = "Russet runs Life-like rules: neighbour counts from 0 to 8 for birth and survival, such as B3/S23.";
  const family = /^b\d*\/s\d*$/.test(plain) ? undefined : OTHER_FAMILIES.find(([shape]) => shape.test(plain))?.[1];
  throw new Refusal(
    `The rule “${name.slice(0, 100)}” is ${family ? `${family}, which is ` : ""}not supported. ${advice}`,
  );
}

function maskOf(counts = ""): number {
  return [...counts].reduce((mask, count) => mask | (1 << Number(count)), 0);
}

function parseGrid(suffix: string): Grid | undefined {
  const refuse: (reason: string) => never = (reason) => {
    throw new Refusal(`The grid “:${suffix.slice(0, 100)}” is not supported. ${reason}`);
  };
  const parts = /^([ptkcs])(\d+)(\*?)([+-]\d+)?(?:,(\d+)(\*?)([+-]\d+)?)?$/.exec(
    suffix.toLowerCase().replace(/\s/g, ""),
  );
  if (!parts) refuse("Give P, T, K, C or S and then the size, as in :T30,20.");
  const [, letter, across, widthTwist, widthShift = "0", down = across, heightTwist, heightShift = "0"] = parts;
  const [shape, width, height] = [SHAPES[letter], Number(across), Number(down)];
  const grid: Grid = { shape, width, height, widthShift: Number(widthShift), heightShift: Number(heightShift) };

  if (Math.max(width, height, Math.abs(grid.widthShift), Math.abs(grid.heightShift)) > MAX_GRID_SIDE) {
    refuse(`A side or shift is at most ${grouped(MAX_GRID_SIDE)} cells.`);
  }
  if ((widthTwist || heightTwist) && shape !== "klein") refuse("Only a Klein bottle (K) takes a *.");
  if (widthTwist && heightTwist) refuse("A Klein bottle has one twist; with two it is a cross-surface (C).");
  if (shape === "sphere" && width !== height) refuse("A sphere's width and height must be equal.");
  if (width === 0 || height === 0) {
    if (shape !== "plane" && shape !== "torus") refuse("Only a plane (P) or a torus (T) can have an unbounded side.");
    if (grid.widthShift || grid.heightShift) refuse("A grid with an unbounded side cannot be shifted.");
    return width === height ? undefined : grid;
  }
  if (grid.widthShift || grid.heightShift) {
    if (shape !== "torus" && shape !== "klein") refuse("Only a torus (T) or a Klein bottle (K) can be shifted.");
    if (grid.widthShift && grid.heightShift) refuse("Only one pair of edges can be shifted.");
  }
  if (shape !== "klein") {
    return { ...grid, widthShift: grid.widthShift % width || 0, heightShift: grid.heightShift % height || 0 };
  }
  if (widthTwist ? grid.heightShift : grid.widthShift) refuse("Only a Klein bottle's twisted edges can be shifted.");
  // Along a twisted edge every shift comes to a shift of one, and to none if the edge has an odd length.
  const twistedShift = (shift: number, side: number): number => (shift % side !== 0 && side % 2 === 0 ? 1 : 0);
  return {
    ...grid,
    twist: widthTwist ? "width" : "height",
    widthShift: twistedShift(grid.widthShift, width),
    heightShift: twistedShift(grid.heightShift, height),
  };
}

function gridText(grid: Grid): string {
  if (grid.shape === "sphere") return `S${grid.width}`;
  const side = (name: "width" | "height", shift: number): string =>
    `${grid[name]}${grid.twist === name ? "*" : ""}${shift > 0 ? "+" : ""}${shift || ""}`;
  return `${grid.shape[0].toUpperCase()}${side("width", grid.widthShift)},${side("height", grid.heightShift)}`;
}
