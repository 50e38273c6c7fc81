// What the host needs to start a program and to build values for it.
import { CODE, HEAP, STACK, VARIABLES } from "../memory-map";
import { LEAST_ALLOWANCE, collect } from "./collector";
import { countsAsYes } from "./compare";
import { newBytes, newCollection, newDecimal, newText, newThing, newValues, reserve } from "./heap";
import {
  CONTENTS,
  HEAP_LIMIT,
  HEAP_START,
  HEAP_TOP,
  PROGRAM_COUNTER,
  RANDOM_STATE,
  SLOT,
  SMALL_RECORD,
  STACK_TOP,
  Tag,
  VARIABLES_END,
  HALT,
} from "./layout";
import { rebuild } from "./records";
import { countCharacters } from "./texts";
import { UNSET, bodyOf, lengthOf, slotOf } from "./values";

/** The random state and the registers after it are kept. */
export function resetProcessor(variablesEnd: usize): void {
  memory.fill(HALT, 0, RANDOM_STATE - HALT);
  store<u32>(PROGRAM_COUNTER, CODE);
  store<u32>(STACK_TOP, STACK);
  store<u32>(VARIABLES_END, variablesEnd);
  store<u32>(HEAP_START, HEAP);
  store<u32>(HEAP_TOP, HEAP);
  store<u32>(HEAP_LIMIT, HEAP + LEAST_ALLOWANCE);
  for (let slot: usize = VARIABLES; slot < variablesEnd; slot += SLOT) store<i64>(slot, UNSET);
}

export function isYes(slot: usize): bool {
  return countsAsYes(load<i64>(slot));
}

export function collectGarbage(): void {
  collect(0);
}

export function reserveHeap(bytes: f64): bool {
  return reserve(<u64>bytes);
}

// The rest put a new value in a slot. They move nothing, since the host has reserved room for the whole of it.

export function putDecimal(slot: usize, number: f64): void {
  store<i64>(slot, newDecimal(number));
}

/** Returns where the host should write a text's UTF-8, before it calls `putText`. */
export function startText(capacity: u32): usize {
  return newBytes(capacity) + CONTENTS;
}

export function putText(slot: usize, start: usize, bytes: u32): void {
  store<i64>(slot, newText(start - CONTENTS, bytes, countCharacters(start, bytes)));
}

/** Returns the first of the slots that the host must then fill. */
export function putCollection(slot: usize, tag: Tag, length: u32): usize {
  const values = newValues(length, length);
  store<i64>(slot, tag == Tag.Thing ? newThing(values) : newCollection(tag, values));
  return slotOf(values, 0);
}

/** Gives a filled record the index that it needs. */
export function indexRecord(slot: usize): void {
  if (lengthOf(bodyOf(load<i64>(slot))) > <u32>(2 * SMALL_RECORD)) rebuild(slot, 0);
}
