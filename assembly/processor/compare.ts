// Conditions: what counts as yes, what is equal and what comes first.
import { compareBytes } from "./bytes";
import { afterToil, fail, failUnset } from "./halt";
import { Tag } from "./layout";
import { Fault } from "./opcodes";
import { findEntry, recordCount } from "./records";
import {
  UNSET,
  after,
  bodyOf,
  countsAsWhole,
  isNumber,
  isWhole,
  itemOf,
  itemsOf,
  lengthOf,
  numberOf,
  operand,
  tagOf,
  textBytes,
  textStart,
  valueAt,
  wholeOf,
} from "./values";

/** Lists that hold themselves would be compared for ever. */
const MAX_NESTING: u32 = 1000;

export const enum Order {
  Before = -1,
  Same = 0,
  After = 1,
  /** Different, and neither comes first. */
  Apart = 2,
  TooTangled = 3,
}

export function jumpIfTruth(pc: usize, wanted: bool): usize {
  const value = valueAt(pc, 1);
  if (value == UNSET) return failUnset(pc, 1);
  return countsAsYes(value) == wanted ? operand(pc, 0) : after(pc, 2);
}

export function countsAsYes(value: i64): bool {
  if (isNumber(value)) return numberOf(value) != 0;
  if (tagOf(value) == Tag.Text) return textBytes(value) != 0;
  if (tagOf(value) == Tag.Record) return recordCount(value) != 0;
  return itemsOf(value) ? lengthOf(itemsOf(value)) != 0 : value != Tag.Nothing;
}

export function jumpIfBefore(pc: usize, orSame: bool): usize {
  const left = valueAt(pc, 1);
  const order = compare(left, valueAt(pc, 2), 0);
  if (order == Order.TooTangled) return fail(pc, Fault.TooTangled, 1, 2);
  const ordered = isNumber(left) || tagOf(left) == Tag.Text || itemsOf(left) != 0;
  if (order == Order.Apart || !ordered) return fail(pc, Fault.CannotOrder, 1, 2);
  return order == Order.Before || (orSame && order == Order.Same) ? operand(pc, 0) : after(pc, 3);
}

export function jumpIfEquality(pc: usize, wanted: bool): usize {
  const left = valueAt(pc, 1);
  const right = valueAt(pc, 2);
  if (left == UNSET || right == UNSET) return fail(pc, Fault.Unset, 1, 2);
  const order = inline.always(compareQuickly(left, right, 0));
  if (order == Order.TooTangled) return fail(pc, Fault.TooTangled, 1, 2);
  const next = (order == Order.Same) == wanted ? operand(pc, 0) : after(pc, 3);
  return tagOf(left) == Tag.List ? afterToil(next, lengthOf(bodyOf(left))) : next;
}

/** Settles the commonest cases without a call. */
export function compareQuickly(left: i64, right: i64, depth: u32): Order {
  if (left == right) return Order.Same;
  if (isWhole(left | right)) return left < right ? Order.Before : Order.After;
  return compare(left, right, depth);
}

export function compare(left: i64, right: i64, depth: u32): Order {
  if (left == right) return Order.Same;
  if (tagOf(left) == tagOf(right)) {
    if (tagOf(left) == Tag.Text) return compareTexts(left, right);
    if (depth > MAX_NESTING) return Order.TooTangled;
    if (itemsOf(left)) return compareItems(itemsOf(left), itemsOf(right), depth + 1);
    if (tagOf(left) == Tag.Record) return compareRecords(left, right, depth + 1);
  }
  if (countsAsWhole(left) && countsAsWhole(right)) return orderOf<i64>(wholeOf(left), wholeOf(right));
  return isNumber(left) && isNumber(right) ? orderOf<f64>(numberOf(left), numberOf(right)) : Order.Apart;
}

function orderOf<T>(left: T, right: T): Order {
  return <i32>(left > right) - <i32>(left < right);
}

/** UTF-8 sorts as its characters do. */
function compareTexts(left: i64, right: i64): Order {
  const difference = compareBytes(textStart(left), textStart(right), min(textBytes(left), textBytes(right)));
  return difference != 0 ? orderOf<i32>(difference, 0) : orderOf<u32>(textBytes(left), textBytes(right));
}

function compareItems(left: usize, right: usize, depth: u32): Order {
  const shared = min(lengthOf(left), lengthOf(right));
  for (let position: u32 = 0; position < shared; position++) {
    const order = inline.always(compareQuickly(itemOf(left, position), itemOf(right, position), depth));
    if (order != Order.Same) return order;
  }
  return orderOf<u32>(lengthOf(left), lengthOf(right));
}

function compareRecords(left: i64, right: i64, depth: u32): Order {
  if (recordCount(left) != recordCount(right)) return Order.Apart;
  const entries = bodyOf(left);
  for (let position: u32 = 0; position < lengthOf(entries); position += 2) {
    if (itemOf(entries, position) == UNSET) continue;
    const twin = findEntry(right, itemOf(entries, position));
    const order = twin ? compare(itemOf(entries, position + 1), load<i64>(twin), depth) : Order.Apart;
    if (order != Order.Same) return order == Order.TooTangled ? order : Order.Apart;
  }
  return Order.Same;
}
