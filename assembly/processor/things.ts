// The compiler numbers a program's properties, and a thing holds each at that position.
import { afterToil, fail, failFull, failUnset } from "./halt";
import { newCollection, newThing, newValues, reserve, valuesSize } from "./heap";
import { CELL_PROPERTIES, HANDLE_SIZE, LENGTH, Tag } from "./layout";
import { enlarge } from "./lists";
import { Fault } from "./opcodes";
import { UNSET, after, bodyOf, isWhole, lengthOf, operand, setResult, slotOf, tagOf, valueAt } from "./values";

const SPARE_PROPERTIES: u32 = 2;

export function makeThing(pc: usize): usize {
  if (!reserve(HANDLE_SIZE + valuesSize(0))) return failFull(pc);
  setResult(pc, newThing(newValues(0, 0)));
  return after(pc, 1);
}

export function makeCells(pc: usize): usize {
  if (!isWhole(valueAt(pc, 1))) return fail(pc, Fault.NotWhole, 1, 1);
  const count = <u32>min<i64>(max<i64>(valueAt(pc, 1) >> 1, 0), i32.MAX_VALUE);
  return putCells(operand(pc, 0), count) ? afterToil(after(pc, 2), count * CELL_PROPERTIES) : failFull(pc);
}

/** Returns false if the heap is full. */
export function putCells(slot: usize, count: u32): bool {
  const cellSize = HANDLE_SIZE + valuesSize(CELL_PROPERTIES);
  if (!reserve(HANDLE_SIZE + valuesSize(count) + cellSize * count)) return false;
  const cells = newValues(count, count);
  for (let position: u32 = 0; position < count; position++) {
    const properties = newValues(CELL_PROPERTIES, CELL_PROPERTIES);
    for (let property = 0; property < CELL_PROPERTIES; property++) store<i64>(slotOf(properties, property), Tag.No);
    store<i64>(slotOf(cells, position), newThing(properties));
  }
  store<i64>(slot, newCollection(Tag.List, cells));
  return true;
}

/** Says why a property could not be read. */
export function failProperty(pc: usize): usize {
  return fail(pc, tagOf(valueAt(pc, 2)) == Tag.Thing ? Fault.NoSuchProperty : Fault.NotThing, 2, 2);
}

export function setProperty(pc: usize): usize {
  if (valueAt(pc, 0) == UNSET) return failUnset(pc, 0);
  if (tagOf(valueAt(pc, 2)) != Tag.Thing) return fail(pc, Fault.NotThing, 2, 2);
  const property = <u32>operand(pc, 1);
  if (property >= lengthOf(bodyOf(valueAt(pc, 2))) && !makeRoom(operand(pc, 2), property)) return failFull(pc);
  store<i64>(slotOf(bodyOf(valueAt(pc, 2)), property), valueAt(pc, 0));
  return after(pc, 3);
}

function makeRoom(slot: usize, property: u32): bool {
  const length = property + 1 + SPARE_PROPERTIES;
  if (!enlarge(slot, length)) return false;
  const properties = bodyOf(load<i64>(slot));
  for (let unset = lengthOf(properties); unset < length; unset++) store<i64>(slotOf(properties, unset), UNSET);
  store<u32>(properties, length, LENGTH);
  return true;
}
