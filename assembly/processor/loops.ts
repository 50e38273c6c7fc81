// A `For each` loop keeps two slots: the next number and the limit, or the collection and how far it has got.
import { sequenceLength } from "./collections";
import { fail, failFull } from "./halt";
import { SLOT, Tag } from "./layout";
import { Fault } from "./opcodes";
import { listKeys } from "./records";
import { characterBytes, textPart } from "./texts";
import {
  UNSET,
  after,
  countsAsWhole,
  itemOf,
  itemsOf,
  lengthOf,
  operand,
  tagOf,
  textBytes,
  textStart,
  valueAt,
  whole,
  wholeOf,
} from "./values";

export function startCounting(pc: usize): usize {
  const from = valueAt(pc, 1);
  const limit = valueAt(pc, 2);
  if (!countsAsWhole(from)) return fail(pc, Fault.NotWhole, 1, 1);
  if (!countsAsWhole(limit)) return fail(pc, Fault.NotWhole, 2, 2);
  store<i64>(operand(pc, 0), whole(wholeOf(from)));
  store<i64>(operand(pc, 0), whole(wholeOf(limit)), SLOT);
  return after(pc, 3);
}

export function nextNumber(pc: usize): usize {
  const state = operand(pc, 2);
  const number = load<i64>(state);
  if (number >= load<i64>(state, SLOT)) return after(pc, 3);
  store<i64>(operand(pc, 1), number);
  store<i64>(state, number + whole(1));
  return operand(pc, 0);
}

export function startWalking(pc: usize): usize {
  let collection = valueAt(pc, 1);
  if (tagOf(collection) == Tag.Record) {
    collection = listKeys(operand(pc, 1));
    if (collection == UNSET) return failFull(pc);
  }
  if (inline.always(sequenceLength(collection)) < 0) return fail(pc, Fault.NotCollection, 1, 1);
  store<i64>(operand(pc, 0), collection);
  store<i64>(operand(pc, 0), whole(0), SLOT);
  return after(pc, 2);
}

export function nextItem(pc: usize): usize {
  const state = operand(pc, 2);
  const items = inline.always(itemsOf(load<i64>(state)));
  if (!items) return nextCharacter(pc, state);
  const position = load<u32>(state, SLOT) >> 1;
  if (position >= lengthOf(items)) return after(pc, 3);
  store<i64>(operand(pc, 1), itemOf(items, position));
  store<i64>(state, whole(position + 1), SLOT);
  return operand(pc, 0);
}

function nextCharacter(pc: usize, state: usize): usize {
  const offset = load<u32>(state, SLOT) >> 1;
  if (offset >= textBytes(load<i64>(state))) return after(pc, 3);
  const bytes = characterBytes(textStart(load<i64>(state)) + offset);
  const character = inline.always(textPart(state, offset, bytes, 1));
  if (character == UNSET) return failFull(pc);
  store<i64>(operand(pc, 1), character);
  store<i64>(state, whole(offset + bytes), SLOT);
  return operand(pc, 0);
}
