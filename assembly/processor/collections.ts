// Instructions that work alike on lists, pairs, texts and records.
import { copyBytes } from "./bytes";
import { Order, compareQuickly } from "./compare";
import { afterToil, fail, failFull, failUnset } from "./halt";
import { newCollection, newValues, reserve, valuesSize } from "./heap";
import { HANDLE_SIZE, REMOVED, SLOT, Tag } from "./layout";
import { closeGap } from "./lists";
import { Fault } from "./opcodes";
import { findEntry, listKeys, rebuild, recordCount, removeEntry, setEntry } from "./records";
import { byteOffset, countCharacters, findPart, isAscii, textLength, textPart } from "./texts";
import {
  UNSET,
  addressOf,
  after,
  bodyOf,
  countsAsWhole,
  isWhole,
  itemOf,
  itemsOf,
  lengthOf,
  operand,
  setResult,
  slotOf,
  tagOf,
  textStart,
  valueAt,
  whole,
  wholeOf,
} from "./values";

const ABSENT = -1;
const NOT_SEARCHABLE = -2;

/** How many items a list, pair or text has; ABSENT for anything else. */
export function sequenceLength(value: i64): i32 {
  const items = inline.always(itemsOf(value));
  if (items) return lengthOf(items);
  return tagOf(value) == Tag.Text ? textLength(value) : ABSENT;
}

/** An item of the list, pair or text in a slot, or UNSET if the heap is full. */
export function sequenceItem(slot: usize, position: u32): i64 {
  const items = itemsOf(load<i64>(slot));
  return items ? itemOf(items, position) : sequencePart(slot, position, position + 1);
}

function sequencePart(slot: usize, from: u32, limit: u32): i64 {
  const sequence = load<i64>(slot);
  if (tagOf(sequence) == Tag.Text) {
    const offset = byteOffset(sequence, from);
    return textPart(slot, offset, byteOffset(sequence, limit) - offset, limit - from);
  }
  if (!reserve(HANDLE_SIZE + valuesSize(limit - from))) return UNSET;
  const values = newValues(limit - from, limit - from);
  copyBytes(slotOf(values, 0), slotOf(itemsOf(load<i64>(slot)), from), (limit - from) * SLOT);
  return newCollection(tagOf(sequence), values);
}

/** Ends an instruction with a value that needed room. */
export function give(pc: usize, value: i64, operands: u32): usize {
  if (value == UNSET) return failFull(pc);
  setResult(pc, value);
  return after(pc, operands);
}

export function getItem(pc: usize): usize {
  const key = valueAt(pc, 1);
  const collection = valueAt(pc, 2);
  if (tagOf(collection) == Tag.Record) {
    const slot = findEntry(collection, key);
    return slot ? give(pc, load<i64>(slot), 3) : fail(pc, Fault.NoSuchKey, 1, 2);
  }
  const length = sequenceLength(collection);
  if (length == ABSENT) return fail(pc, Fault.NotCollection, 2, 1);
  if (!countsAsWhole(key)) return fail(pc, Fault.NotWhole, 1, 1);
  if (<u64>wholeOf(key) >= <u64>length) return fail(pc, Fault.OutOfRange, 1, 2);
  return give(pc, sequenceItem(operand(pc, 2), <u32>wholeOf(key)), 3);
}

export function setItem(pc: usize): usize {
  const value = valueAt(pc, 0);
  const key = valueAt(pc, 1);
  const list = valueAt(pc, 2);
  if (value == UNSET) return failUnset(pc, 0);
  if (tagOf(list) != Tag.List) return tagOf(list) == Tag.Record ? setEntry(pc) : fail(pc, Fault.NotList, 2, 1);
  if (!countsAsWhole(key)) return fail(pc, Fault.NotWhole, 1, 1);
  const position = wholeOf(key);
  if (<u64>position >= lengthOf(bodyOf(list))) return fail(pc, Fault.OutOfRange, 1, 2);
  store<i64>(slotOf(bodyOf(list), <u32>position), value);
  return after(pc, 3);
}

export function count(pc: usize): usize {
  const collection = valueAt(pc, 1);
  const length: i32 =
    tagOf(collection) == Tag.Record ? recordCount(collection) : inline.always(sequenceLength(collection));
  if (length == ABSENT) return fail(pc, Fault.NotCollection, 1, 1);
  setResult(pc, whole(length));
  return after(pc, 2);
}

/** The position of the first equal item, or of a part of a text. */
function search(wanted: i64, sequence: i64): i32 {
  if (tagOf(sequence) == Tag.Text && tagOf(wanted) == Tag.Text) {
    const offset = findPart(wanted, sequence);
    return offset < 0 || isAscii(sequence) ? offset : countCharacters(textStart(sequence), offset);
  }
  const items = itemsOf(sequence);
  if (!items || wanted == UNSET) return NOT_SEARCHABLE;
  // Games keep places as pairs, and most are told apart by their first number alone.
  const first = tagOf(wanted) == Tag.Pair && lengthOf(addressOf(wanted)) ? itemOf(addressOf(wanted), 0) : UNSET;
  for (let position: u32 = 0; position < lengthOf(items); position++) {
    const item = itemOf(items, position);
    if (tagOf(item) == Tag.Pair) {
      const rival = itemOf(addressOf(item), 0);
      if (isWhole(first | rival) && first != rival) continue;
    }
    const order = inline.always(compareQuickly(item, wanted, 0));
    if (order == Order.Same) return position;
    if (order == Order.TooTangled) return NOT_SEARCHABLE;
  }
  return ABSENT;
}

/** Operand `wanted` is what was looked for, and the next is where. */
function failSearch(pc: usize, found: i32, wanted: u32): usize {
  if (found == ABSENT) return fail(pc, Fault.NoSuchItem, wanted, wanted + 1);
  return fail(pc, itemsOf(valueAt(pc, wanted + 1)) ? Fault.TooTangled : Fault.CannotSearch, wanted, wanted + 1);
}

export function jumpIfMembership(pc: usize, wanted: bool): usize {
  const collection = valueAt(pc, 2);
  if (valueAt(pc, 1) == UNSET) return failUnset(pc, 1);
  if (tagOf(collection) == Tag.Record) {
    return (findEntry(collection, valueAt(pc, 1)) != 0) == wanted ? operand(pc, 0) : after(pc, 3);
  }
  const found = search(valueAt(pc, 1), collection);
  if (found == NOT_SEARCHABLE) return failSearch(pc, found, 1);
  const next = (found != ABSENT) == wanted ? operand(pc, 0) : after(pc, 3);
  return afterToil(next, found == ABSENT ? sequenceLength(collection) : found);
}

export function findPosition(pc: usize): usize {
  const found = search(valueAt(pc, 1), valueAt(pc, 2));
  if (found < 0) return failSearch(pc, found, 1);
  setResult(pc, whole(found));
  return afterToil(after(pc, 3), found);
}

export function remove(pc: usize): usize {
  const collection = valueAt(pc, 1);
  if (tagOf(collection) == Tag.Record) {
    return removeEntry(collection, valueAt(pc, 0)) ? after(pc, 2) : fail(pc, Fault.NoSuchKey, 0, 1);
  }
  if (tagOf(collection) != Tag.List) return fail(pc, Fault.NotList, 1, 0);
  const found = search(valueAt(pc, 0), collection);
  if (found < 0) return failSearch(pc, found, 0);
  closeGap(bodyOf(collection), found);
  return afterToil(after(pc, 2), lengthOf(bodyOf(collection)));
}

export function slice(pc: usize): usize {
  const length = sequenceLength(valueAt(pc, 1));
  if (length == ABSENT) return fail(pc, Fault.NotCollection, 1, 1);
  if (!countsAsWhole(valueAt(pc, 2))) return fail(pc, Fault.NotWhole, 2, 2);
  if (!countsAsWhole(valueAt(pc, 3))) return fail(pc, Fault.NotWhole, 3, 3);
  const from = clampPosition(wholeOf(valueAt(pc, 2)), length);
  const limit = max(clampPosition(wholeOf(valueAt(pc, 3)), length), from);
  const part = sequencePart(operand(pc, 1), from, limit);
  return part == UNSET ? failFull(pc) : afterToil(give(pc, part, 4), limit - from);
}

function clampPosition(position: i64, length: i64): u32 {
  return <u32>min(max(position < 0 ? position + length : position, 0), length);
}

export function copy(pc: usize): usize {
  if (tagOf(valueAt(pc, 1)) == Tag.Record) return copyRecord(pc);
  const length = sequenceLength(valueAt(pc, 1));
  if (length == ABSENT) return fail(pc, Fault.NotCollection, 1, 1);
  const twin = sequencePart(operand(pc, 1), 0, length);
  return twin == UNSET ? failFull(pc) : afterToil(give(pc, twin, 2), length);
}

/** A second handle on the same entries becomes a copy when it is rebuilt. */
function copyRecord(pc: usize): usize {
  if (!reserve(HANDLE_SIZE)) return failFull(pc);
  const original = valueAt(pc, 1);
  setResult(pc, newCollection(Tag.Record, bodyOf(original)));
  store<u32>(addressOf(valueAt(pc, 0)), load<u32>(addressOf(original), REMOVED), REMOVED);
  return rebuild(operand(pc, 0), 0) ? afterToil(after(pc, 2), recordCount(valueAt(pc, 0))) : failFull(pc);
}

export function keys(pc: usize): usize {
  if (tagOf(valueAt(pc, 1)) != Tag.Record) return fail(pc, Fault.NotRecord, 1, 1);
  return give(pc, listKeys(operand(pc, 1)), 2);
}
