import type { Op } from "../../assembly/processor/opcodes";
import type { Machine } from "./machine";
import type { Value } from "./value";

/** What each kind of input becomes in TypeScript. A value of the wrong kind is a fault that names the card. */
interface InputTypes {
  whole: number;
  /** A whole number of any size, which may also be given as a text of digits. */
  big: bigint;
  number: number;
  text: string;
  /** Any value, written as `Display` would. */
  shown: string;
  condition: boolean;
  value: Value;
  /** The address of the value, for a card that works on the heap in place. */
  slot: number;
}

export type InputKind = keyof InputTypes;
export type Inputs<Kinds extends readonly InputKind[]> = { [Index in keyof Kinds]: InputTypes[Kinds[Index]] };

/** Returned by a card that has no answer yet. It runs again from its start, so it must have changed nothing. */
export const NOT_YET = Symbol("not yet");

/** A card that the host carries out on a device. It throws a Refusal to fault. */
export interface DeviceCard {
  /** Its words, with `[a name]` for each input. An operand that opens with an input follows a value, as a suffix. */
  phrase: string;
  /** A statement is a whole card; an operand stands for a value inside one. */
  form: "statement" | "operand";
  inputs: readonly InputKind[];
  /** Whether it belongs to the published language, whose meanings come before any other. */
  published?: boolean;
  /** An instruction that handles the usual inputs without leaving the processor. */
  shortcut?: Op;
  run(machine: Machine, ...inputs: unknown[]): Value | void | typeof NOT_YET;
}

export function statement<const Kinds extends readonly InputKind[]>(
  phrase: string,
  inputs: Kinds,
  run: (machine: Machine, ...inputs: Inputs<Kinds>) => void | typeof NOT_YET,
): DeviceCard {
  return { phrase, form: "statement", inputs, run: run as unknown as DeviceCard["run"] };
}

export function operand<const Kinds extends readonly InputKind[]>(
  phrase: string,
  inputs: Kinds,
  run: (machine: Machine, ...inputs: Inputs<Kinds>) => Value | typeof NOT_YET,
): DeviceCard {
  return { phrase, form: "operand", inputs, run: run as unknown as DeviceCard["run"] };
}

export function published(card: DeviceCard): DeviceCard {
  return { ...card, published: true };
}
