// A record keeps its keys and items in turn, in the order they came. A small one is searched from the start; a bigger
// one has a symbol table from each key to its position.
import { clearSymbolTable, findSymbol, putSymbol, symbolTableBytes } from "../devices/symbols/table";
import { Order, compare } from "./compare";
import { fail, failFull } from "./halt";
import { bytesSize, newBytes, newCollection, newValues, reserve, valuesSize } from "./heap";
import { BODY, CONTENTS, HANDLE_SIZE, INDEX, LENGTH, RECENT_KEY, REMOVED, SLOT, SMALL_RECORD, Tag } from "./layout";
import { NOT_A_KEY, keyStart, spellKey } from "./keys";
import { isFull } from "./lists";
import { Fault } from "./opcodes";
import { UNSET, addressOf, after, bodyOf, itemOf, lengthOf, operand, slotOf, tagOf, valueAt } from "./values";

const ABSENT = -1;

export function recordCount(record: i64): u32 {
  return lengthOf(bodyOf(record)) / 2 - load<u32>(addressOf(record), REMOVED);
}

function tableOf(record: i64): usize {
  const index: usize = load<u32>(addressOf(record), INDEX);
  return index ? index + CONTENTS : 0;
}

/** The slot of the item that has this key, or 0. */
export function findEntry(record: i64, key: i64): usize {
  if (key == UNSET) return 0;
  return tableOf(record) ? findByIndex(record, key) : findByContent(bodyOf(record), key);
}

/**
 * A quick first look: the slot of a key that is this very value, or else `entriesEnd`. A key that the program spells out
 * is the same value each time, and so is one that is asked about, read and then set.
 */
export function findSameKey(record: i64, key: i64): usize {
  const entries = bodyOf(record);
  const end = entriesEnd(record);
  if (load<u32>(addressOf(record), INDEX)) {
    const recent = min(slotOf(entries, load<u32>(RECENT_KEY)), end);
    return select<usize>(recent, end, load<i64>(recent) == key);
  }
  let slot = slotOf(entries, 0);
  while (slot < end) {
    if (load<i64>(slot) == key) break;
    slot += 2 * SLOT;
  }
  return slot;
}

export function entriesEnd(record: i64): usize {
  return slotOf(bodyOf(record), lengthOf(bodyOf(record)));
}

function findByIndex(record: i64, key: i64): usize {
  const bytes = inline.always(spellKey(key));
  const position = bytes == NOT_A_KEY ? ABSENT : findSymbol(tableOf(record), keyStart(key), bytes);
  if (position == ABSENT) return 0;
  const slot = slotOf(bodyOf(record), position);
  store<u32>(RECENT_KEY, position);
  // No program can tell equal texts apart, so the record takes the one that is in use.
  if (tagOf(key) == Tag.Text) store<i64>(slot, key);
  return slot + SLOT;
}

function findByContent(entries: usize, key: i64): usize {
  for (let position: u32 = 0; position < lengthOf(entries); position += 2) {
    if (compare(itemOf(entries, position), key, 0) == Order.Same) return slotOf(entries, position + 1);
  }
  return 0;
}

/** The operands are the item, its key and the record. */
export function setEntry(pc: usize): usize {
  const slot = findEntry(valueAt(pc, 2), valueAt(pc, 1));
  if (slot) {
    store<i64>(slot, valueAt(pc, 0));
    return after(pc, 3);
  }
  const keyBytes = spellKey(valueAt(pc, 1));
  if (keyBytes == NOT_A_KEY) return fail(pc, Fault.BadKey, 1, 2);
  while (!addEntry(valueAt(pc, 2), valueAt(pc, 1), valueAt(pc, 0))) {
    if (!rebuild(operand(pc, 2), keyBytes)) return failFull(pc);
  }
  return after(pc, 3);
}

/** Returns false if there is no room. */
function addEntry(record: i64, key: i64, item: i64): bool {
  const entries = bodyOf(record);
  const position = lengthOf(entries);
  if (isFull(entries)) return false;
  // A damaged save can hold a key that no program could make. It is kept, but cannot be found.
  const bytes = tableOf(record) ? spellKey(key) : NOT_A_KEY;
  if (bytes != NOT_A_KEY && !putSymbol(tableOf(record), keyStart(key), bytes, position)) return false;
  store<i64>(slotOf(entries, position), key);
  store<i64>(slotOf(entries, position + 1), item);
  store<u32>(entries, position + 2, LENGTH);
  return true;
}

/** Returns false if there is no such key. Its place stays, unset, until the record is next rebuilt. */
export function removeEntry(record: i64, key: i64): bool {
  const slot = findEntry(record, key);
  if (!slot) return false;
  if (tableOf(record)) putSymbol(tableOf(record), keyStart(key), spellKey(key), ABSENT);
  store<i64>(slot - SLOT, UNSET);
  store<i64>(slot, UNSET);
  store<u32>(addressOf(record), load<u32>(addressOf(record), REMOVED) + 1, REMOVED);
  return true;
}

/**
 * Gives the record in a slot a body and an index of its own, with room for twice its keys and for one more of
 * `keyBytes`. Returns false if the heap is full.
 */
export function rebuild(slot: usize, keyBytes: u32): bool {
  const capacity = max<u32>(2 * recordCount(load<i64>(slot)), SMALL_RECORD / 2);
  const indexed = capacity > <u32>SMALL_RECORD;
  const keyRoom: u32 = indexed ? 2 * (totalKeyBytes(bodyOf(load<i64>(slot))) + keyBytes) : 0;
  const tableBytes: u32 = indexed ? <u32>symbolTableBytes(capacity, keyRoom) : 0;
  if (!reserve(valuesSize(2 * capacity) + bytesSize(tableBytes))) return false;

  const record = load<i64>(slot);
  const old = bodyOf(record);
  store<u32>(addressOf(record), newValues(0, 2 * capacity), BODY);
  store<u32>(addressOf(record), indexed ? newBytes(tableBytes) : 0, INDEX);
  store<u32>(addressOf(record), 0, REMOVED);
  if (indexed) clearSymbolTable(tableOf(record), capacity, keyRoom);
  for (let position: u32 = 0; position < lengthOf(old); position += 2) {
    if (itemOf(old, position) != UNSET) addEntry(record, itemOf(old, position), itemOf(old, position + 1));
  }
  return true;
}

function totalKeyBytes(entries: usize): u32 {
  let total: u32 = 0;
  for (let position: u32 = 0; position < lengthOf(entries); position += 2) {
    total += max(spellKey(itemOf(entries, position)), 0);
  }
  return total;
}

/** A new list of the keys of the record in a slot, or UNSET if the heap is full. */
export function listKeys(slot: usize): i64 {
  const count = recordCount(load<i64>(slot));
  if (!reserve(HANDLE_SIZE + valuesSize(count))) return UNSET;
  const entries = bodyOf(load<i64>(slot));
  const keys = newValues(count, count);
  let listed: u32 = 0;
  for (let position: u32 = 0; position < lengthOf(entries); position += 2) {
    if (itemOf(entries, position) != UNSET) store<i64>(slotOf(keys, listed++), itemOf(entries, position));
  }
  return newCollection(Tag.List, keys);
}
