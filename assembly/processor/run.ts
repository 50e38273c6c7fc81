// The processor's loop. It holds the usual case of the commonest instructions, and leaves the rest to `execute`.
// Those cases are written out here because what costs most is a taken jump: each must go straight to `continue`.
import { call, returnToCaller } from "./calls";
import { areSameText } from "./compare";
import { execute } from "./execute";
import { postpone } from "./halt";
import { DECIMAL_SIZE, hasRoom, newDecimal } from "./heap";
import { BEGUN, HALT_REASON, PROGRAM_COUNTER, SLOT, TICKS, Tag } from "./layout";
import { Halted, Op } from "./opcodes";
import { findSpelledKey } from "./records";
import { FIRST_NON_ASCII, asciiText } from "./texts";
import {
  UNSET,
  addressOf,
  after,
  bodyOf,
  decimalOf,
  isWhole,
  itemOf,
  lengthOf,
  operand,
  setResult,
  slotOf,
  tagOf,
  textBytes,
  textStart,
  valueAt,
  whole,
} from "./values";

/** Only loops and calls spend budget: without them a program soon ends. */
export function runProgram(budget: i32): Halted {
  let pc: usize = load<u32>(PROGRAM_COUNTER);
  let opcodeByte: usize = load<u32>(BEGUN);
  let left = budget;
  while (true) {
    const op: i32 = load<u8>(pc + opcodeByte);
    opcodeByte = 0;
    switch (op) {
      case Op.Halt:
        store<f64>(TICKS, load<f64>(TICKS) + <f64>(budget - max(left, 0)));
        return load<i32>(HALT_REASON);

      case Op.Move: {
        const value = valueAt(pc, 1);
        if (value == UNSET) break;
        setResult(pc, value);
        pc = after(pc, 2);
        continue;
      }
      case Op.Add: {
        const a = valueAt(pc, 1);
        const b = valueAt(pc, 2);
        if (isWhole(a | b)) {
          if (((a ^ (a + b)) & (b ^ (a + b))) < 0) break;
          setResult(pc, a + b);
          pc = after(pc, 3);
          continue;
        }
        if (!areDecimals(a, b)) break;
        if (!inline.always(tryDecimal(pc, decimalOf(a) + decimalOf(b)))) break;
        pc = after(pc, 3);
        continue;
      }
      case Op.Subtract: {
        const a = valueAt(pc, 1);
        const b = valueAt(pc, 2);
        if (isWhole(a | b)) {
          if (((a ^ b) & (a ^ (a - b))) < 0) break;
          setResult(pc, a - b);
          pc = after(pc, 3);
          continue;
        }
        if (!areDecimals(a, b)) break;
        if (!inline.always(tryDecimal(pc, decimalOf(a) - decimalOf(b)))) break;
        pc = after(pc, 3);
        continue;
      }
      case Op.Multiply: {
        const a = valueAt(pc, 1);
        const b = valueAt(pc, 2);
        if (areSmallWholes(a, b)) {
          setResult(pc, a * (b >> 1));
          pc = after(pc, 3);
          continue;
        }
        if (!areDecimals(a, b)) break;
        if (!inline.always(tryDecimal(pc, decimalOf(a) * decimalOf(b)))) break;
        pc = after(pc, 3);
        continue;
      }
      case Op.Quotient:
        if (!dividesPlainly(valueAt(pc, 1), valueAt(pc, 2))) break;
        setResult(pc, whole(<u64>valueAt(pc, 1) / <u64>valueAt(pc, 2)));
        pc = after(pc, 3);
        continue;
      case Op.Remainder:
        if (!dividesPlainly(valueAt(pc, 1), valueAt(pc, 2))) break;
        setResult(pc, <u64>valueAt(pc, 1) % <u64>valueAt(pc, 2));
        pc = after(pc, 3);
        continue;

      case Op.Jump:
        pc = operand(pc, 0);
        continue;
      case Op.JumpIfYes:
        if (!isYesOrNo(valueAt(pc, 1))) break;
        pc = jumpIf(pc, 2, valueAt(pc, 1) == Tag.Yes);
        continue;
      case Op.JumpIfNo:
        if (!isYesOrNo(valueAt(pc, 1))) break;
        pc = jumpIf(pc, 2, valueAt(pc, 1) == Tag.No);
        continue;
      case Op.JumpIfLess: {
        const a = valueAt(pc, 1);
        const b = valueAt(pc, 2);
        if (isWhole(a | b)) {
          pc = jumpIf(pc, 3, a < b);
          continue;
        }
        if (!areDecimals(a, b)) break;
        pc = jumpIf(pc, 3, decimalOf(a) < decimalOf(b));
        continue;
      }
      case Op.JumpIfAtMost: {
        const a = valueAt(pc, 1);
        const b = valueAt(pc, 2);
        if (isWhole(a | b)) {
          pc = jumpIf(pc, 3, a <= b);
          continue;
        }
        if (!areDecimals(a, b)) break;
        pc = jumpIf(pc, 3, decimalOf(a) <= decimalOf(b));
        continue;
      }
      case Op.JumpIfEqual:
      case Op.JumpIfDifferent: {
        const a = valueAt(pc, 1);
        const b = valueAt(pc, 2);
        if (isWhole(a | b)) {
          pc = jumpIf(pc, 3, (a == b) == (op == Op.JumpIfEqual));
          continue;
        }
        if (!haveTag(a, b, Tag.Text)) break;
        pc = jumpIf(pc, 3, inline.always(areSameText(a, b)) == (op == Op.JumpIfEqual));
        continue;
      }

      case Op.Loop:
        if (--left < 0) break;
        pc = operand(pc, 0);
        continue;
      case Op.NextNumber: {
        if (--left < 0) break;
        const state = operand(pc, 2);
        const number = load<i64>(state);
        if (number < load<i64>(state, SLOT)) {
          store<i64>(operand(pc, 1), number);
          store<i64>(state, number + whole(1));
          pc = operand(pc, 0);
          continue;
        }
        pc = after(pc, 3);
        continue;
      }
      case Op.NextItem: {
        if (--left < 0) break;
        const state = operand(pc, 2);
        const collection = load<i64>(state);
        const position = load<u32>(state, SLOT) >> 1;
        if (tagOf(collection) == Tag.Text) {
          const code = <u32>load<u8>(textStart(collection) + position);
          if (position >= textBytes(collection) || code >= FIRST_NON_ASCII) break;
          store<i64>(operand(pc, 1), asciiText(code));
          store<i64>(state, whole(position + 1), SLOT);
          pc = operand(pc, 0);
          continue;
        }
        const items = inline.always(itemsOfSequence(collection));
        if (position < lengthOf(items)) {
          store<i64>(operand(pc, 1), itemOf(items, position));
          store<i64>(state, whole(position + 1), SLOT);
          pc = operand(pc, 0);
          continue;
        }
        pc = after(pc, 3);
        continue;
      }
      case Op.Call:
        if (--left < 0) break;
        pc = inline.always(call(pc));
        continue;
      case Op.CallValue:
        left--;
        break;
      case Op.Return:
        pc = inline.always(returnToCaller(pc));
        continue;

      case Op.GetItem: {
        const slot = inline.always(slotOfItem(valueAt(pc, 1), valueAt(pc, 2)));
        if (!slot) break;
        setResult(pc, load<i64>(slot));
        pc = after(pc, 3);
        continue;
      }
      case Op.SetItem: {
        if (valueAt(pc, 0) == UNSET || tagOf(valueAt(pc, 2)) == Tag.Pair) break;
        const slot = inline.always(slotOfItem(valueAt(pc, 1), valueAt(pc, 2)));
        if (!slot) break;
        store<i64>(slot, valueAt(pc, 0));
        pc = after(pc, 3);
        continue;
      }
      case Op.GetProperty: {
        const thing = valueAt(pc, 2);
        if (tagOf(thing) != Tag.Thing) break;
        if (<u32>operand(pc, 1) >= lengthOf(bodyOf(thing))) break;
        const value = itemOf(bodyOf(thing), <u32>operand(pc, 1));
        if (value == UNSET) break;
        setResult(pc, value);
        pc = after(pc, 3);
        continue;
      }
    }
    pc = left < 0 ? postpone(pc) : execute(pc, op);
  }
}

function jumpIf(pc: usize, operands: u32, jumps: bool): usize {
  return jumps ? operand(pc, 0) : after(pc, operands);
}

function haveTag(a: i64, b: i64, tag: Tag): bool {
  return ((tagOf(a) ^ tag) | (tagOf(b) ^ tag)) == 0;
}

function areDecimals(a: i64, b: i64): bool {
  return haveTag(a, b, Tag.Decimal);
}

function isYesOrNo(value: i64): bool {
  return ((value - Tag.No) & ~(Tag.Yes - Tag.No)) == 0;
}

/** Whole numbers from -2^30 up to 2^31, whose product cannot overflow. */
function areSmallWholes(a: i64, b: i64): bool {
  const lowest: i64 = whole(-(1 << 30));
  return max(rotr<u64>(a - lowest, 1), rotr<u64>(b - lowest, 1)) < (<u64>3) << 30;
}

/** Whole numbers, neither negative nor a divisor of zero, in one test. */
function dividesPlainly(a: i64, b: i64): bool {
  return ((a | b | (b - 2)) & (i64.MIN_VALUE | 1)) == 0;
}

function tryDecimal(pc: usize, number: f64): bool {
  if (!isFinite(number) || !inline.always(hasRoom(DECIMAL_SIZE))) return false;
  setResult(pc, inline.always(newDecimal(number)));
  return true;
}

function itemsOfSequence(sequence: i64): usize {
  return select<usize>(addressOf(sequence), bodyOf(sequence), tagOf(sequence) == Tag.Pair);
}

/** An item by its position in a list or pair, or by a key that the program spells out in a small record; or 0. */
function slotOfItem(key: i64, collection: i64): usize {
  if (tagOf(collection) == Tag.Record) return inline.always(findSpelledKey(collection, key));
  if (((tagOf(collection) - Tag.List) & ~(Tag.Pair - Tag.List)) != 0) return 0;
  const items = inline.always(itemsOfSequence(collection));
  // Rotating halves a whole number, and makes anything else far too big.
  return select<usize>(slotOf(items, <u32>(key >> 1)), 0, rotr<u64>(key, 1) < lengthOf(items));
}
