import type { DeviceCard } from "../card";
import { BOARD_CARDS } from "./board";
import { CONSOLE_CARDS } from "./console";
import { GAME_CARDS } from "./game";
import { KEYBOARD_CARDS } from "./keyboard";
import { LIFE_CARDS } from "./life/all";
import { MINEFIELD_CARDS } from "./minefield";
import { NUMBER_CARDS } from "./numbers";
import { SCREEN_CARDS } from "./screen";
import { SPEAKER_CARDS } from "./speaker";
import { TEXT_CARDS } from "./texts";

/** Bytecode names a card by its position here. Bytecode is never stored, so the order is free to change. */
export const DEVICE_CARDS: DeviceCard[] = [
  ...CONSOLE_CARDS,
  ...BOARD_CARDS,
  ...TEXT_CARDS,
  ...NUMBER_CARDS,
  ...KEYBOARD_CARDS,
  ...GAME_CARDS,
  ...SCREEN_CARDS,
  ...SPEAKER_CARDS,
  ...LIFE_CARDS,
  ...MINEFIELD_CARDS,
];

const NUMBERS = new Map(DEVICE_CARDS.map(({ phrase }, number) => [phrase, number]));

export function deviceCardNumber(phrase: string): number {
  return NUMBERS.get(phrase)!;
}
