// A kit is Russet's page and machine, packed by the build for exported games to carry.
import { DEVICE_CARDS } from "../machine/cards/all";
import { BOARD_CARDS } from "../machine/cards/board";
import { LIFE_CARDS } from "../machine/cards/life/all";
import { MINEFIELD_CARDS } from "../machine/cards/minefield";
import type { DeviceCard } from "../machine/card";
import type { Program } from "../machine/program";

export type Part = "life" | "adventures" | "boards" | "puzzles";

/** The whole of Russet would not fit in 150 kB, so a game gets the first kit that has the parts it uses. */
export const KITS: { file: string; parts: Part[] }[] = [
  { file: "kits/cards.txt", parts: ["boards", "puzzles"] },
  { file: "kits/adventure.txt", parts: ["adventures"] },
  { file: "kits/life.txt", parts: ["life"] },
  { file: "kits/whole.txt", parts: ["life", "adventures", "boards", "puzzles"] },
];

/** The kit's file in the built site. */
export function kitFor({ declarations: { opens, isAdventure }, deviceCards }: Program): string {
  const usesAny = (cards: DeviceCard[]): boolean => [...deviceCards].some((card) => cards.includes(DEVICE_CARDS[card]));
  const needs: [Part, boolean][] = [
    ["life", usesAny(LIFE_CARDS) || opens.includes("life")],
    ["adventures", isAdventure || opens.includes("passages")],
    ["boards", usesAny(BOARD_CARDS)],
    ["puzzles", usesAny(MINEFIELD_CARDS) || opens.includes("minesweeper") || opens.includes("sokoban")],
  ];
  return KITS.find(({ parts }) => needs.every(([part, isNeeded]) => !isNeeded || parts.includes(part)))!.file;
}
