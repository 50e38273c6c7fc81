// A `For each` loop keeps two slots: the next number and the limit, or the collection and how far it has got.
import { sequenceLength } from "./collections";
import { fail, failFull } from "./halt";
import { SLOT, Tag } from "./layout";
import { Fault } from "./opcodes";
import { listKeys } from "./records";
import { characterBytes, textPart } from "./texts";
import { UNSET, after, countsAsWhole, operand, tagOf, textBytes, textStart, valueAt, whole, wholeOf } from "./values";

export function startCounting(pc: usize): usize {
  const from = valueAt(pc, 2);
  const limit = valueAt(pc, 3);
  if (!countsAsWhole(from)) return fail(pc, Fault.NotWhole, 2, 2);
  if (!countsAsWhole(limit)) return fail(pc, Fault.NotWhole, 3, 3);
  store<i64>(operand(pc, 1), whole(wholeOf(from)));
  store<i64>(operand(pc, 1), whole(wholeOf(limit)), SLOT);
  return operand(pc, 0);
}

export function startWalking(pc: usize): usize {
  let collection = valueAt(pc, 2);
  if (tagOf(collection) == Tag.Record) {
    collection = listKeys(operand(pc, 2));
    if (collection == UNSET) return failFull(pc);
  }
  if (inline.always(sequenceLength(collection)) < 0) return fail(pc, Fault.NotCollection, 2, 2);
  return beginWalk(pc, collection);
}

export function beginWalk(pc: usize, collection: i64): usize {
  store<i64>(operand(pc, 1), collection);
  store<i64>(operand(pc, 1), whole(0), SLOT);
  return operand(pc, 0);
}

export function nextCharacter(pc: usize): usize {
  const state = operand(pc, 2);
  const offset = load<u32>(state, SLOT) >> 1;
  if (offset >= textBytes(load<i64>(state))) return after(pc, 3);
  const bytes = characterBytes(textStart(load<i64>(state)) + offset);
  const character = inline.always(textPart(state, offset, bytes, 1));
  if (character == UNSET) return failFull(pc);
  store<i64>(operand(pc, 1), character);
  store<i64>(state, whole(offset + bytes), SLOT);
  return operand(pc, 0);
}
