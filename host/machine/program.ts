import type { Value } from "./value";

/** A game as text: the name of its main file, and every file that it is made of, libraries too. */
export interface Sources {
  main: string;
  files: Record<string, string>;
}

export type DataKind = "life" | "sokoban" | "minesweeper" | "passages";

/** What a ROM says about itself. Menus, help and touch buttons come from here. */
export interface Declarations {
  title: string;
  about: string;
  /** `key` is a key's name, or "Arrows" for all four. */
  keys: { key: string; does: string }[];
  settings: { name: string; initial: Value }[];
  opens: DataKind[];
  arenaMebibytes: number;
  /** Its place in the boot menu. A ROM without one is not listed. */
  menuPlace?: number;
  /** Set when an adventure is compiled. It has a map. */
  isAdventure?: boolean;
}

/** Lines count from 1. */
export interface Place {
  file: string;
  line: number;
}

/** A mistake in a source file, or a warning about it. */
export interface Message extends Place {
  severity: "error" | "warning";
  text: string;
  /** The columns of the words at fault, from 0, the end excluded. */
  from?: number;
  to?: number;
}

export interface CardInfo extends Place {
  text: string;
  /** The address of its first instruction. */
  address: number;
  /** Its index in `Program.functions`. */
  owner: number;
}

export interface Variable {
  name: string;
  file: string;
  address: number;
}

export interface FunctionInfo {
  name: string;
  locals: Variable[];
}

/** A compiled game: what to put in memory, and what the host needs to explain it. */
export interface Program {
  sources: Sources;
  declarations: Declarations;
  /** Copied to CODE and CONSTANTS at power-on. */
  code: Uint8Array;
  constants: Uint8Array;
  variablesEnd: number;
  /** In order of address. A loop's card comes again where the loop turns. */
  cards: CardInfo[];
  /** The device cards that it uses, by their place in DEVICE_CARDS. */
  deviceCards: Set<number>;
  /** The first is the main program. */
  functions: FunctionInfo[];
  globals: Variable[];
  /** Property names by their position in a cell, piece or thing. */
  properties: string[];
}

/** The card that an instruction belongs to. */
export function cardAt({ cards }: Program, address: number): CardInfo | undefined {
  let [low, high] = [0, cards.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (cards[middle].address <= address) low = middle + 1;
    else high = middle;
  }
  return cards[low - 1];
}
