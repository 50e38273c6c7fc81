// Reading and making values. Addresses held in local variables go stale at any `reserve`: read the slots again after.
import { BODY, CONTENTS, LENGTH, SHAPE_MASK, SLOT, TEXT_BYTES, Tag, WORD } from "./layout";

export const UNSET: i64 = Tag.Unset;

/** Operands count from 0. */
export function operand(pc: usize, index: u32): usize {
  return load<u32>(pc + index * WORD, WORD);
}

export function valueAt(pc: usize, index: u32): i64 {
  return load<i64>(load<u32>(pc + index * WORD, WORD));
}

/** The instruction that follows one with this many operands. */
export function after(pc: usize, operands: u32): usize {
  return pc + (operands + 1) * WORD;
}

export function setResult(pc: usize, value: i64): void {
  store<i64>(load<u32>(pc, WORD), value);
}

export function isWhole(value: i64): bool {
  return ((<u32>value) & 1) == 0;
}

export function whole(number: i64): i64 {
  return number << 1;
}

/** Never equal to a Tag for a whole number, since tags are odd. */
export function tagOf(value: i64): i32 {
  return <i32>value;
}

export function haveTag(a: i64, b: i64, tag: Tag): bool {
  return ((tagOf(a) ^ tag) | (tagOf(b) ^ tag)) == 0;
}

export function addressOf(value: i64): usize {
  return <usize>(value >>> 32);
}

export function tagged(tag: Tag, address: usize): i64 {
  return ((<i64>address) << 32) | tag;
}

export function bodyOf(value: i64): usize {
  return load<u32>(<usize>(value >>> 32), BODY);
}

export function sizeOf(object: usize): u32 {
  return load<u32>(object) & ~SHAPE_MASK;
}

export function lengthOf(values: usize): u32 {
  return load<u32>(values, LENGTH);
}

export function slotOf(values: usize, position: u32): usize {
  return values + CONTENTS + position * SLOT;
}

export function itemOf(values: usize, position: u32): i64 {
  return load<i64>(values + position * SLOT, CONTENTS);
}

/** The Values of a list or pair, or 0 for anything else. */
export function itemsOf(value: i64): usize {
  if (tagOf(value) == Tag.List) return bodyOf(value);
  return tagOf(value) == Tag.Pair ? addressOf(value) : 0;
}

export function textStart(text: i64): usize {
  return bodyOf(text) + CONTENTS;
}

export function textBytes(text: i64): u32 {
  return load<u32>(addressOf(text), TEXT_BYTES);
}

/** Yes and no count as 1 and 0, as in Python. */
export function countsAsWhole(value: i64): bool {
  return isWhole(value) || value == Tag.No || value == Tag.Yes;
}

export function isNumber(value: i64): bool {
  return tagOf(value) == Tag.Decimal || countsAsWhole(value);
}

export function wholeOf(value: i64): i64 {
  return isWhole(value) ? value >> 1 : <i64>(value == Tag.Yes);
}

export function decimalOf(value: i64): f64 {
  return load<f64>(addressOf(value), CONTENTS);
}

export function numberOf(value: i64): f64 {
  return tagOf(value) == Tag.Decimal ? decimalOf(value) : <f64>wholeOf(value);
}
