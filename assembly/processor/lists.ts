// Making and changing lists and pairs.
import { copyBytes } from "./bytes";
import { afterToil, fail, failFull, failUnset } from "./halt";
import { newCollection, newValues, reserve, valuesSize } from "./heap";
import { BODY, CONTENTS, HANDLE_SIZE, LENGTH, SLOT, Tag } from "./layout";
import { Fault } from "./opcodes";
import {
  UNSET,
  addressOf,
  after,
  bodyOf,
  countsAsWhole,
  itemOf,
  itemsOf,
  lengthOf,
  operand,
  setResult,
  sizeOf,
  slotOf,
  tagOf,
  valueAt,
  wholeOf,
} from "./values";

/** Gives the instruction's values as a list, a pair or a small record. */
export function gather(pc: usize, tag: Tag): usize {
  const count = <u32>operand(pc, 1);
  if (!inline.always(reserve(HANDLE_SIZE + valuesSize(count)))) return failFull(pc);
  const values = inline.always(newValues(count, count));
  for (let position: u32 = 0; position < count; position++) {
    const value = valueAt(pc, 2 + position);
    if (value == UNSET) return failUnset(pc, 2 + position);
    store<i64>(slotOf(values, position), value);
  }
  setResult(pc, inline.always(newCollection(tag, values)));
  return after(pc, 2 + count);
}

export function unpack(pc: usize): usize {
  const items = inline.always(itemsOf(valueAt(pc, 0)));
  const count = <u32>operand(pc, 1);
  if (!items || lengthOf(items) != count) return fail(pc, Fault.CannotUnpack, 0, 0);
  for (let position: u32 = 0; position < count; position++)
    store<i64>(operand(pc, 2 + position), itemOf(items, position));
  return after(pc, 2 + count);
}

export function joinSequences(pc: usize): usize {
  const leftLength = lengthOf(itemsOf(valueAt(pc, 1)));
  const length = leftLength + lengthOf(itemsOf(valueAt(pc, 2)));
  if (!reserve(HANDLE_SIZE + valuesSize(length))) return failFull(pc);
  const values = newValues(length, length);
  copyBytes(slotOf(values, 0), slotOf(itemsOf(valueAt(pc, 1)), 0), leftLength * SLOT);
  copyBytes(slotOf(values, leftLength), slotOf(itemsOf(valueAt(pc, 2)), 0), (length - leftLength) * SLOT);
  setResult(pc, newCollection(tagOf(valueAt(pc, 1)), values));
  return afterToil(after(pc, 3), length);
}

export function repeatSequence(pc: usize, repeated: u32, times: u32): usize {
  const length = lengthOf(itemsOf(valueAt(pc, repeated)));
  if (!reserve(HANDLE_SIZE + valuesSize(<u64>length * times))) return failFull(pc);
  const sequence = valueAt(pc, repeated);
  const values = newValues(length * times, length * times);
  for (let done: u32 = 0; done < length * times; done += length) {
    copyBytes(slotOf(values, done), slotOf(itemsOf(sequence), 0), length * SLOT);
  }
  setResult(pc, newCollection(tagOf(sequence), values));
  return afterToil(after(pc, 3), length * times);
}

/** Gives the list or thing in a slot a body with room for this many values. Returns false if the heap is full. */
export function enlarge(slot: usize, capacity: u32): bool {
  if (!reserve(valuesSize(capacity))) return false;
  const old = bodyOf(load<i64>(slot));
  const values = newValues(lengthOf(old), capacity);
  copyBytes(slotOf(values, 0), slotOf(old, 0), lengthOf(old) * SLOT);
  store<u32>(addressOf(load<i64>(slot)), values, BODY);
  return true;
}

export function isFull(values: usize): bool {
  return CONTENTS + lengthOf(values) * SLOT == sizeOf(values);
}

/** The values must not be full. */
export function addLast(values: usize, value: i64): void {
  const length = lengthOf(values);
  store<i64>(slotOf(values, length), value);
  store<u32>(values, length + 1, LENGTH);
}

/** The body of the list in a slot, with room for one more item; or 0 if the heap is full. */
function roomyBody(slot: usize): usize {
  const length = lengthOf(bodyOf(load<i64>(slot)));
  if (isFull(bodyOf(load<i64>(slot))) && !enlarge(slot, length + length / 2 + 4)) return 0;
  return bodyOf(load<i64>(slot));
}

export function append(pc: usize): usize {
  if (tagOf(valueAt(pc, 1)) != Tag.List || valueAt(pc, 0) == UNSET) return fail(pc, Fault.NotList, 1, 0);
  const values = roomyBody(operand(pc, 1));
  if (!values) return failFull(pc);
  addLast(values, valueAt(pc, 0));
  return after(pc, 2);
}

export function insert(pc: usize): usize {
  if (tagOf(valueAt(pc, 2)) != Tag.List || valueAt(pc, 0) == UNSET) return fail(pc, Fault.NotList, 2, 0);
  if (!countsAsWhole(valueAt(pc, 1))) return fail(pc, Fault.NotWhole, 1, 1);
  const length = lengthOf(bodyOf(valueAt(pc, 2)));
  if (<u64>wholeOf(valueAt(pc, 1)) > length) return fail(pc, Fault.OutOfRange, 1, 2);
  const position = <u32>wholeOf(valueAt(pc, 1));
  const values = roomyBody(operand(pc, 2));
  if (!values) return failFull(pc);
  store<u32>(values, length + 1, LENGTH);
  memory.copy(slotOf(values, position + 1), slotOf(values, position), (length - position) * SLOT);
  store<i64>(slotOf(values, position), valueAt(pc, 0));
  return afterToil(after(pc, 3), length - position);
}

export function removeLast(pc: usize): usize {
  if (tagOf(valueAt(pc, 0)) != Tag.List) return fail(pc, Fault.NotList, 0, 0);
  const values = bodyOf(valueAt(pc, 0));
  if (lengthOf(values) == 0) return fail(pc, Fault.Empty, 0, 0);
  store<u32>(values, lengthOf(values) - 1, LENGTH);
  return after(pc, 1);
}

export function removeAt(pc: usize): usize {
  if (tagOf(valueAt(pc, 1)) != Tag.List) return fail(pc, Fault.NotList, 1, 1);
  if (!countsAsWhole(valueAt(pc, 0))) return fail(pc, Fault.NotWhole, 0, 0);
  const values = bodyOf(valueAt(pc, 1));
  if (<u64>wholeOf(valueAt(pc, 0)) >= lengthOf(values)) return fail(pc, Fault.OutOfRange, 0, 1);
  closeGap(values, <u32>wholeOf(valueAt(pc, 0)));
  return afterToil(after(pc, 2), lengthOf(values));
}

export function closeGap(values: usize, position: u32): void {
  const length = lengthOf(values) - 1;
  memory.copy(slotOf(values, position), slotOf(values, position + 1), (length - position) * SLOT);
  store<u32>(values, length, LENGTH);
}
