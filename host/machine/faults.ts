// Puts a fault into words: what went wrong, with which values, and which cards led there.
import { STACK } from "../../assembly/memory-map";
import {
  FAULT,
  FIRST_CULPRIT,
  FUNCTION_INPUTS,
  LINK_CALL,
  LINK_SAVED_SIZE,
  LINK_SIZE,
  PROGRAM_COUNTER,
  SECOND_CULPRIT,
  STACK_TOP,
  Tag,
  WORD,
} from "../../assembly/processor/layout";
import { Fault as Cause } from "../../assembly/processor/opcodes";
import { OUT_OF_MEMORY } from "./heap";
import { LARGEST_WHOLE } from "./limits";
import type { Machine } from "./machine";
import { type CardInfo, cardAt } from "./program";
import { briefly } from "./written";

export interface Fault {
  message: string;
  /** The card at fault, then the cards that called it. */
  calls: CardInfo[];
}

const CALLS_SHOWN = 12;

/** The card being run, then the cards that called it. */
export function chainOfCalls({ heap, program }: Machine): CardInfo[] {
  const addresses = [heap.word(PROGRAM_COUNTER)];
  for (let link = heap.word(STACK_TOP) - LINK_SIZE; link >= STACK;) {
    addresses.push(heap.word(link + LINK_CALL));
    link -= heap.word(link + LINK_SAVED_SIZE) + LINK_SIZE;
  }
  return addresses.flatMap((address) => cardAt(program, address) ?? []);
}

export function formatFault({ message, calls }: Fault): string {
  const [card, ...callers] = calls;
  if (!card) return message;
  const lines = callers
    .slice(0, CALLS_SHOWN)
    .map((caller) => `  called from ${caller.file}, line ${caller.line}: ${caller.text}`);
  if (callers.length > CALLS_SHOWN) lines.push(`  and from ${callers.length - CALLS_SHOWN} more calls`);
  return [`${card.file}, line ${card.line}: ${message}`, `    ${card.text}`, ...lines].join("\n");
}

/** A value as a message shows it: with its name, if it has one. */
export function describeSlot(machine: Machine, slot: number): string {
  const name = nameOf(machine, slot);
  return name ? `\`${name}\` (${briefly(machine, slot)})` : briefly(machine, slot);
}

export function describeUnset(machine: Machine, slot: number): string {
  const name = nameOf(machine, slot);
  return name
    ? `\`${name}\` has no value yet. Give it one with a \`Set\` card that runs before this.`
    : "A default of this function is not ready. Define the function before this call.";
}

function nameOf({ program }: Machine, slot: number): string | undefined {
  return [...program.globals, ...program.functions.flatMap((owner) => owner.locals)].find(
    ({ address }) => address === slot,
  )?.name;
}

/** The message for the fault that the processor has just stopped with. */
export function describeProcessorFault(machine: Machine): string {
  const { heap, program } = machine;
  const cause: Cause = heap.word(FAULT);
  if (cause === Cause.OutOfMemory) return OUT_OF_MEMORY;
  const [first, second] = [heap.word(FIRST_CULPRIT), heap.word(SECOND_CULPRIT)];
  const unset = [first, second].find((slot) => heap.tag(slot) === Tag.Unset);
  if (unset !== undefined) return describeUnset(machine, unset);

  const [a, b] = [describeSlot(machine, first), describeSlot(machine, second)];
  const both = first === second ? a : `${a} and ${b}`;
  const secondOperand = heap.word(heap.word(PROGRAM_COUNTER) + 2 * WORD);
  switch (cause) {
    case Cause.CannotAdd: {
      const hasText = heap.tag(first) === Tag.Text || heap.tag(second) === Tag.Text;
      return `I cannot add ${both}.${hasText ? " To join a number to a text, put `written as text` after it." : ""}`;
    }
    case Cause.NotNumbers:
      return `This calculation needs numbers, but it was given ${both}.`;
    case Cause.NotWhole:
      return `This needs a whole number, not ${a}.`;
    case Cause.TooBig:
      return `The answer from ${both} is too big. Whole numbers go up to ${LARGEST_WHOLE}.`;
    case Cause.DivideByZero:
      return `I cannot divide ${a} by ${b}, which is zero.`;
    case Cause.CannotOrder:
      return `I cannot tell which of ${both} is the larger. Compare numbers with numbers, and texts with texts.`;
    case Cause.TooTangled:
      return `${both} are nested too deeply to compare. Does a list hold itself?`;
    case Cause.NotCollection:
      return `${a} has no items. This needs a list, a pair, a text or a record.`;
    case Cause.CannotSearch:
      return `I cannot look for ${a} in ${b}. Look for a value in a list, or for a text in a text.`;
    case Cause.NotList:
      return `${a} is not a list, so this card cannot change it.`;
    case Cause.NotRecord:
      return `${a} is not a record, so it has no keys.`;
    case Cause.NotThing:
      return `${a} is not a cell, a piece or a thing, so it has no \`${program.properties[secondOperand]}\`.`;
    case Cause.NoSuchProperty:
      return `${a} has no \`${program.properties[secondOperand]}\` yet. Set it before reading it.`;
    case Cause.NotFunction:
      return `${a} is not a function, so it cannot be called.`;
    case Cause.WrongInputCount:
      return `${a} takes ${heap.word(heap.address(first) + FUNCTION_INPUTS)} inputs, and this call gives it another number.`;
    case Cause.OutOfRange: {
      const length = heap.tag(second) === Tag.Text ? [...heap.text(second)].length : heap.length(second);
      return `There is no position ${a} in ${b}: ${length === 0 ? "it is empty" : `its positions go from 0 to ${length - 1}`}.`;
    }
    case Cause.NoSuchKey:
      return `There is no key ${a} in ${b}.`;
    case Cause.BadKey:
      return `${a} cannot be a key. Use a number, a text, or a short pair of those.`;
    case Cause.NoSuchItem:
      return `${a} is not in ${b}. Check first with \`is in\`.`;
    case Cause.Empty:
      return `${a} is empty, so there is no item to take from it.`;
    case Cause.EmptyRange:
      return `There are no whole numbers from ${a} through ${b}. Put the smaller one first.`;
    case Cause.CannotUnpack:
      return `I cannot share ${a} out among ${secondOperand} names. It must be a pair or a list of ${secondOperand} items.`;
    default:
      return "Too many calls are waiting for their results. Does a function call itself for ever?";
  }
}
