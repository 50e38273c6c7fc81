// Inputs of any size for the feature rows.
import { BLOCK_SIDE, type Blocks, type Pattern } from "../machine/life/pattern";
import { CONWAY } from "../machine/life/rules";
import { blocksOf, soup } from "./life-soup";
import { seededRandom } from "./random";

const SOUP_SIDE = 512;

const repeated = (count: number, make: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => make(index)).join("\n");

/** This many copies of one square soup, side by side. */
export function soupsOf(copies: number): Pattern {
  const { positions, rows, left, top } = blocksOf(soup(SOUP_SIDE));
  const shifted = (_: unknown, at: number): number =>
    positions[at % positions.length] +
    (at % 2 === 0 ? (SOUP_SIDE / BLOCK_SIDE) * Math.floor(at / positions.length) : 0);
  // Turning each copy's rows keeps its population, and keeps a Macrocell file from sharing it with the others.
  const turned = (_: unknown, at: number): number => {
    const [bits, turn] = [rows[at % rows.length], Math.floor(at / rows.length)];
    return turn % 32 === 0 ? bits : (bits << turn) | (bits >>> (32 - turn));
  };
  const cells: Blocks = {
    kind: "blocks",
    left,
    top,
    positions: Int32Array.from({ length: copies * positions.length }, shifted),
    rows: Uint32Array.from({ length: copies * rows.length }, turned),
  };
  return { rule: CONWAY, generation: 0n, comments: [], cells };
}

export function programOf(cards: number): string {
  return repeated(cards / 10, (room) =>
    [
      `Set points in room ${room} to ${room}`,
      `Define function: Visit room ${room} · Inputs: turns, bonus (default: 2) · Run these cards only when called.`,
      "  For each turn in whole numbers from 0 up to, but not including, (turns + bonus), repeat",
      `    If (turn × 2 is less than points in room ${room}) and not (turn equals 3), then`,
      `      Update points in room ${room}: (points in room ${room} + remainder of (turn ÷ 3))`,
      "    Otherwise",
      "      Set steps to the list of (n + 1) for each n in whole numbers from 0 up to, but not including, 3",
      `      Display “Turn {turn} in room ${room}: {steps}”`,
      "  Return to the caller with result: turns",
      `Call “Visit room ${room}” with 1, 2`,
    ].join("\n"),
  );
}

/** Rooms in rows, each with two passages, an object and, now and then, a rule. The last room wins. */
export function adventureOf(rooms: number, width = 100): string {
  return repeated(rooms, (index) => {
    const lines = [`Room: cell ${index}`, `  Text: view ${index}`];
    if (index % width < width - 1) lines.push(`  East: cell ${index + 1}`);
    if (index + width < rooms) lines.push(`  South: cell ${index + width}`);
    if (index === rooms - 1) lines.push("  Ending: won");
    lines.push(`Object: token ${index}`, `  In: cell ${index}`, `  Text: legend ${index}`, "  Points: 1");
    lines.push(`Passage: view ${index}`, `  You are in cell number ${index}, which looks much like all the others.`);
    lines.push(`Passage: legend ${index}`, `  It is stamped with the number ${index},`, "  and nothing else.");
    if (index % 10 === 0) lines.push(`On arriving in cell ${index}`, `  Say “A bell strikes ${index}.”`);
    return lines.join("\n");
  });
}

function levelRows(number: number): string[] {
  const floor = `#${" ".repeat(14)}#`;
  return [
    "#".repeat(16),
    `#@${" ".repeat(number % 12)}$.`.padEnd(15) + "#",
    ...Array<string>(9).fill(floor),
    "#".repeat(16),
  ];
}

export function collectionOf(levels: number): string {
  return repeated(levels, (level) => `${levelRows(level).join("\n")}\nTitle: Level ${level}\n`);
}

export function slcOf(levels: number): string {
  const level = (number: number): string =>
    `<Level Id="${number}">${levelRows(number)
      .map((row) => `<L>${row}</L>`)
      .join("")}</Level>`;
  return `<?xml version="1.0"?>\n<SokobanLevels><LevelCollection>${repeated(levels, level)}</LevelCollection></SokobanLevels>`;
}

/** A thousand squares to a row. */
export function minefieldOf(squares: number): string {
  const random = seededRandom();
  const rows = repeated(squares / 1000, () =>
    Array.from({ length: 1000 }, () => (random() < 0.15 ? "*" : "0")).join(""),
  );
  return `Width: 1000\nHeight: ${squares / 1000}\nMines: ${rows.split("*").length - 1}\nBoard:\n${rows}\n`;
}

export function passagesOf(count: number): string {
  return repeated(count, (number) => `$place ${number}\nA passage of two lines,\nabout place ${number}.`);
}
