import { randomBelow } from "../devices/random";
import { give, sequenceItem, sequenceLength } from "./collections";
import { fail } from "./halt";
import { Fault } from "./opcodes";
import { countsAsWhole, operand, valueAt, whole, wholeOf } from "./values";

export function randomWhole(pc: usize): usize {
  if (!countsAsWhole(valueAt(pc, 1))) return fail(pc, Fault.NotWhole, 1, 1);
  if (!countsAsWhole(valueAt(pc, 2))) return fail(pc, Fault.NotWhole, 2, 2);
  const lowest = wholeOf(valueAt(pc, 1));
  const count = wholeOf(valueAt(pc, 2)) - lowest + 1;
  return count > 0 ? give(pc, whole(lowest + randomBelow(count)), 3) : fail(pc, Fault.EmptyRange, 1, 2);
}

export function randomItem(pc: usize): usize {
  const length = sequenceLength(valueAt(pc, 1));
  if (length <= 0) return fail(pc, length == 0 ? Fault.Empty : Fault.NotCollection, 1, 1);
  return give(pc, sequenceItem(operand(pc, 1), <u32>randomBelow(length)), 2);
}
