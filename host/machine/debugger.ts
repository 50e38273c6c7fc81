import {
  CODE,
  CONSTANTS,
  HEAP,
  HEAP_HALF,
  STACK,
  VARIABLES,
  ARENA,
  TEXT_PAGE,
  DISPLAY_END,
} from "../../assembly/memory-map";
import { HEAP_START, HEAP_TOP, PROGRAM_COUNTER, STACK_TOP, Tag } from "../../assembly/processor/layout";
import { Op } from "../../assembly/processor/opcodes";
import { chainOfCalls } from "./faults";
import type { Machine } from "./machine";
import { type CardInfo, type Variable, cardAt } from "./program";
import { restoreSnapshot, takeSnapshot } from "./snapshot";
import { briefly } from "./written";

/** How far back a step looks for the card before, at first. */
const NEARBY_TICKS = 2000;
const VALUE_CHARACTERS = 200;

export interface NamedValue {
  name: string;
  value: string;
}

/** Where a stopped machine is. */
export interface Inspection {
  /** The current card, then the cards that called it, each with the name of its function. */
  calls: (CardInfo & { within: string })[];
  locals: NamedValue[];
  globals: NamedValue[];
}

export interface MemoryPart {
  name: string;
  start: number;
  size: number;
  used?: number;
}

/** Makes a machine stop with "card" before each of these cards, and no others. The rest run at full speed. */
export function watchCards({ chip, program }: Machine, isWatched: (card: CardInfo) => boolean): void {
  for (const card of program.cards)
    chip.bytes[card.address] = isWatched(card) ? Op.Watch : chip.bytes[card.address + 1];
}

/**
 * Goes back to the watched card before the present, and returns whether there was one. The machine must have
 * stopped at a card, or be unable to go on. Going forwards again plays the log, until the timeline branches.
 */
export function stepBack(machine: Machine): boolean {
  const watched = watchedCards(machine);
  const here = currentCard(machine);
  // The replay has to notice the present, even if that is at a card which is no longer watched.
  watchCards(machine, (card) => card === here || watched.has(card));
  const hasMoved = goToLastOf(watched, machine);
  watchCards(machine, (card) => watched.has(card));
  return hasMoved;
}

function goToLastOf(watched: Set<CardInfo | undefined>, machine: Machine): boolean {
  const { timeline } = machine;
  const [presentTicks, present] = [machine.ticks, positionOf(machine)];
  /** Runs on to the present, or past this many cards. Returns how many it came to. */
  const runOn = (most: number): number => {
    for (let cards = 0; ;) {
      const { kind } = timeline.runSilently(NEARBY_TICKS);
      if (kind === "budget" || kind === "frame") continue;
      if (kind !== "card" || positionOf(machine) === present) return cards;
      if (watched.has(currentCard(machine)) && ++cards === most) return cards;
    }
  };

  for (let distance = NEARBY_TICKS; ; distance *= 16) {
    const from = presentTicks - distance;
    timeline.goBack(({ ticks }) => ticks <= from);
    const isEarliest = machine.ticks > from;
    hurryTo(machine, from);
    const nearby = takeSnapshot(machine)!;
    const cards = runOn(Infinity);
    if (cards > 0) {
      restoreSnapshot(machine, nearby);
      runOn(cards);
    }
    if (cards > 0 || isEarliest) return cards > 0;
  }
}

export function currentCard({ heap, program }: Machine): CardInfo | undefined {
  return cardAt(program, heap.word(PROGRAM_COUNTER));
}

function watchedCards({ chip, program }: Machine): Set<CardInfo> {
  return new Set(program.cards.filter(({ address }) => chip.bytes[address] === Op.Watch));
}

/** Between two ticks a program only goes forwards or returns, so no two cards share a position. */
function positionOf({ ticks, heap }: Machine): string {
  return `${ticks} ${heap.word(STACK_TOP)} ${heap.word(PROGRAM_COUNTER)}`;
}

/** Runs to about this many ticks with no card watched. */
function hurryTo(machine: Machine, ticks: number): void {
  const watched = watchedCards(machine);
  watchCards(machine, () => false);
  while (machine.ticks < ticks) {
    const { kind } = machine.timeline.runSilently(Math.min(ticks - machine.ticks, 100 * NEARBY_TICKS));
    if (kind !== "budget" && kind !== "frame") break;
  }
  watchCards(machine, (card) => watched.has(card));
}

export function inspect(machine: Machine): Inspection {
  const { heap, program } = machine;
  const calls = chainOfCalls(machine).map((card) => ({ ...card, within: program.functions[card.owner].name }));
  const valuesOf = (variables: Variable[]): NamedValue[] =>
    variables
      .filter(({ address }) => heap.tag(address) !== Tag.Unset)
      .map(({ name, address }) => ({ name, value: briefly(machine, address, VALUE_CHARACTERS) }));
  const [card] = calls;
  return {
    calls,
    locals: valuesOf(card ? program.functions[card.owner].locals : []),
    globals: valuesOf(
      program.globals.filter(({ file }) => file === "" || file === card?.file || file === program.sources.main),
    ),
  };
}

/** The parts of the memory in order, with how much of each is in use where that is known. */
export function memoryMap({ chip, heap, program }: Machine): MemoryPart[] {
  const part = (name: string, start: number, end: number, used?: number): MemoryPart => ({
    name,
    start,
    size: end - start,
    used,
  });
  return [
    part("display", TEXT_PAGE, DISPLAY_END, DISPLAY_END - TEXT_PAGE),
    part("stack", STACK, VARIABLES, heap.word(STACK_TOP) - STACK),
    part("variables", VARIABLES, CODE, program.variablesEnd - VARIABLES),
    part("code", CODE, CONSTANTS, program.code.length),
    part("constants", CONSTANTS, HEAP, program.constants.length),
    part("heap", heap.word(HEAP_START), heap.word(HEAP_START) + HEAP_HALF, heap.word(HEAP_TOP) - heap.word(HEAP_START)),
    part("arena", ARENA, chip.bytes.length),
  ];
}
