import { fail, failFull } from "./halt";
import { DECIMAL_SIZE, newDecimal, reserve } from "./heap";
import { Tag } from "./layout";
import { joinSequences, repeatSequence } from "./lists";
import { Fault, Op } from "./opcodes";
import { repeatText } from "./texts";
import { arePlainNumbers, plainNumberOf } from "./usual";
import {
  after,
  countsAsWhole,
  isNumber,
  isWhole,
  itemsOf,
  numberOf,
  setResult,
  tagOf,
  valueAt,
  whole,
  wholeOf,
} from "./values";

/** Whole numbers lie from -2^62 up to 2^62. */
const WHOLE_LIMIT: f64 = 4611686018427387904;

export function absolute(pc: usize): usize {
  const value = valueAt(pc, 1);
  if (!isNumber(value)) return fail(pc, Fault.NotNumbers, 1, 1);
  if (countsAsWhole(value)) return giveWhole(pc, abs(wholeOf(value)), 2);
  return giveDecimal(pc, abs(numberOf(value)), 2);
}

export function calculate(pc: usize, op: Op): usize {
  const left = valueAt(pc, 1);
  const right = valueAt(pc, 2);
  if (op <= Op.Multiply && !isWhole(left | right) && inline.always(arePlainNumbers(left, right))) {
    const decimal = inline.always(
      calculateDecimal(op, inline.always(plainNumberOf(left)), inline.always(plainNumberOf(right))),
    );
    return inline.always(giveDecimal(pc, decimal, 3));
  }
  if (!isNumber(left) || !isNumber(right)) return combineCollections(pc, op, left, right);
  const divides = op == Op.Divide || op == Op.Quotient || op == Op.Remainder;
  if (divides && numberOf(right) == 0) return fail(pc, Fault.DivideByZero, 1, 2);
  if (op != Op.Divide && countsAsWhole(left) && countsAsWhole(right)) {
    return giveWhole(pc, calculateWhole(op, wholeOf(left), wholeOf(right)), 3);
  }
  return giveDecimal(pc, calculateDecimal(op, numberOf(left), numberOf(right)), 3);
}

/** Division rounds down, so a remainder has the divisor's sign. */
function calculateWhole(op: Op, left: i64, right: i64): i64 {
  if (op == Op.Add) return left + right;
  if (op == Op.Subtract) return left - right;
  if (op == Op.Multiply) return abs(<f64>left * <f64>right) > 1.5 * WHOLE_LIMIT ? i64.MAX_VALUE : left * right;
  const times = left / right - <i64>(left % right != 0 && (left ^ right) < 0);
  return op == Op.Quotient ? times : left - times * right;
}

function calculateDecimal(op: Op, left: f64, right: f64): f64 {
  if (op == Op.Add) return left + right;
  if (op == Op.Subtract) return left - right;
  if (op == Op.Multiply) return left * right;
  if (op == Op.Divide) return left / right;
  const truncated = left % right;
  const rest = truncated != 0 && truncated < 0 != right < 0 ? truncated + right : copysign(truncated, right);
  return op == Op.Remainder ? rest : nearest((left - rest) / right);
}

function combineCollections(pc: usize, op: Op, left: i64, right: i64): usize {
  if (op == Op.Add) {
    if (tagOf(left) != tagOf(right)) return fail(pc, Fault.CannotAdd, 1, 2);
    return itemsOf(left) ? joinSequences(pc) : fail(pc, Fault.CannotAdd, 1, 2);
  }
  if (op == Op.Multiply && (countsAsWhole(left) || countsAsWhole(right))) {
    const repeated: u32 = countsAsWhole(left) ? 2 : 1;
    const times = <u32>min<i64>(max<i64>(wholeOf(valueAt(pc, 3 - repeated)), 0), i32.MAX_VALUE);
    if (tagOf(valueAt(pc, repeated)) == Tag.Text) return repeatText(pc, repeated, times);
    if (itemsOf(valueAt(pc, repeated))) return repeatSequence(pc, repeated, times);
  }
  return fail(pc, Fault.NotNumbers, 1, 2);
}

function giveWhole(pc: usize, number: i64, operands: u32): usize {
  if (whole(number) >> 1 != number) return fail(pc, Fault.TooBig, 1, operands - 1);
  setResult(pc, whole(number));
  return after(pc, operands);
}

export function giveDecimal(pc: usize, number: f64, operands: u32): usize {
  if (!isFinite(number)) return fail(pc, Fault.TooBig, 1, operands - 1);
  if (!inline.always(reserve(DECIMAL_SIZE))) return failFull(pc);
  setResult(pc, inline.always(newDecimal(number)));
  return after(pc, operands);
}
