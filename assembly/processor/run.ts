// The processor's loop. It holds the usual case of the commonest instructions, and leaves the rest to `execute`.
// Those cases are written out here because what costs most is a taken jump: each must go straight to `continue`.
// For the same reason each condition has an `if` of its own, or is worked out with no branch: `&&`, `||` and an inlined
// function with several returns all compile to extra jumps.
import { VECTOR } from "./bytes";
import { call, returnToCaller } from "./calls";
import { execute } from "./execute";
import { halt, postpone, stopAfter } from "./halt";
import { hasRoom, newDecimal, newValues, valuesSize } from "./heap";
import { BEGUN, PROGRAM_COUNTER, SLOT, Tag } from "./layout";
import { addLast, isFull } from "./lists";
import { beginWalk } from "./loops";
import { Halted, Op } from "./opcodes";
import { entriesEnd, findSameKey } from "./records";
import { FIRST_NON_ASCII, asciiText, isAscii } from "./texts";
import {
  areConstants,
  areDecimals,
  arePlainNumbers,
  areSmallWholes,
  areYesOrNo,
  dividesPlainly,
  isListOrPair,
  isQuickToKeep,
  isWholeYesOrNo,
  isZeroOrNo,
  itemsOfSequence,
  plainNumberOf,
  positionOf,
  shortTextDifference,
} from "./usual";
import {
  UNSET,
  addressOf,
  after,
  bodyOf,
  decimalOf,
  haveTag,
  isWhole,
  itemOf,
  lengthOf,
  operand,
  setResult,
  slotOf,
  tagOf,
  tagged,
  textBytes,
  textStart,
  valueAt,
  whole,
} from "./values";

/** Only loops and calls spend budget: without them a program soon ends. */
export function runProgram(budget: i32): Halted {
  let pc: usize = load<u32>(PROGRAM_COUNTER);
  let left = budget;
  for (let op: i32 = load<u8>(pc + load<u32>(BEGUN)); ; op = load<u8>(pc)) {
    switch (op) {
      case Op.Halt:
        return stopAfter(budget - left);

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
        const decimal = decimalOf(a) + decimalOf(b);
        if (!inline.always(isQuickToKeep(decimal))) break;
        setResult(pc, inline.always(newDecimal(decimal)));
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
        const decimal = decimalOf(a) - decimalOf(b);
        if (!inline.always(isQuickToKeep(decimal))) break;
        setResult(pc, inline.always(newDecimal(decimal)));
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
        const decimal = decimalOf(a) * decimalOf(b);
        if (!inline.always(isQuickToKeep(decimal))) break;
        setResult(pc, inline.always(newDecimal(decimal)));
        pc = after(pc, 3);
        continue;
      }
      case Op.Divide: {
        const a = valueAt(pc, 1);
        const b = valueAt(pc, 2);
        if (!inline.always(arePlainNumbers(a, b))) break;
        const decimal = inline.always(plainNumberOf(a)) / inline.always(plainNumberOf(b));
        if (!inline.always(isQuickToKeep(decimal))) break;
        setResult(pc, inline.always(newDecimal(decimal)));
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
        if (!isWholeYesOrNo(valueAt(pc, 1))) break;
        pc = jumpIf(pc, 2, !isZeroOrNo(valueAt(pc, 1)));
        continue;
      case Op.JumpIfNo:
        if (!isWholeYesOrNo(valueAt(pc, 1))) break;
        pc = jumpIf(pc, 2, isZeroOrNo(valueAt(pc, 1)));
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
      case Op.JumpIfEqual: {
        const a = valueAt(pc, 1);
        const b = valueAt(pc, 2);
        if (isWhole(a | b)) {
          pc = jumpIf(pc, 3, a == b);
          continue;
        }
        if (areYesOrNo(a, b)) {
          pc = jumpIf(pc, 3, a == b);
          continue;
        }
        if (!haveTag(a, b, Tag.Text)) break;
        if (areConstants(a, b)) {
          pc = jumpIf(pc, 3, a == b);
          continue;
        }
        if (textBytes(a) > VECTOR) break;
        pc = jumpIf(pc, 3, inline.always(shortTextDifference(a, b)) == 0);
        continue;
      }
      case Op.JumpIfDifferent: {
        const a = valueAt(pc, 1);
        const b = valueAt(pc, 2);
        if (isWhole(a | b)) {
          pc = jumpIf(pc, 3, a != b);
          continue;
        }
        if (areYesOrNo(a, b)) {
          pc = jumpIf(pc, 3, a != b);
          continue;
        }
        if (!haveTag(a, b, Tag.Text)) break;
        if (areConstants(a, b)) {
          pc = jumpIf(pc, 3, a != b);
          continue;
        }
        if (textBytes(a) > VECTOR) break;
        pc = jumpIf(pc, 3, inline.always(shortTextDifference(a, b)) != 0);
        continue;
      }

      case Op.Loop:
        if (--left < 0) return postpone(pc, budget);
        pc = operand(pc, 0);
        continue;
      case Op.NextNumber: {
        if (--left < 0) return postpone(pc, budget);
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
      case Op.StartWalking:
        if (!isListOrPair(valueAt(pc, 2))) break;
        pc = inline.always(beginWalk(pc, valueAt(pc, 2)));
        continue;
      case Op.NextItem: {
        if (--left < 0) return postpone(pc, budget);
        const state = operand(pc, 2);
        const collection = load<i64>(state);
        const position = load<u32>(state, SLOT) >> 1;
        if (tagOf(collection) == Tag.Text) {
          const code = <u32>load<u8>(textStart(collection) + position);
          if (position >= textBytes(collection)) break;
          if (code >= FIRST_NON_ASCII) break;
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
        if (--left < 0) return postpone(pc, budget);
        pc = inline.always(call(pc));
        continue;
      case Op.CallValue:
        if (--left < 0) return postpone(pc, budget);
        break;
      case Op.Return:
        if (valueAt(pc, 0) == UNSET) break;
        pc = inline.always(returnToCaller(valueAt(pc, 0)));
        continue;

      case Op.MakePair: {
        if (operand(pc, 1) != 2) break;
        if (valueAt(pc, 2) == UNSET) break;
        if (valueAt(pc, 3) == UNSET) break;
        if (!inline.always(hasRoom(valuesSize(2)))) break;
        const items = inline.always(newValues(2, 2));
        store<i64>(slotOf(items, 0), valueAt(pc, 2));
        store<i64>(slotOf(items, 1), valueAt(pc, 3));
        setResult(pc, tagged(Tag.Pair, items));
        pc = after(pc, 4);
        continue;
      }
      case Op.Unpack: {
        const pair = valueAt(pc, 0);
        if (tagOf(pair) != Tag.Pair) break;
        if (operand(pc, 1) != 2) break;
        if (lengthOf(addressOf(pair)) != 2) break;
        store<i64>(operand(pc, 2), itemOf(addressOf(pair), 0));
        store<i64>(operand(pc, 3), itemOf(addressOf(pair), 1));
        pc = after(pc, 4);
        continue;
      }

      case Op.GetItem: {
        const key = valueAt(pc, 1);
        const collection = valueAt(pc, 2);
        if (isListOrPair(collection)) {
          const items = inline.always(itemsOfSequence(collection));
          if (positionOf(key) >= lengthOf(items)) break;
          setResult(pc, itemOf(items, <u32>positionOf(key)));
          pc = after(pc, 3);
          continue;
        }
        if (tagOf(collection) == Tag.Text) {
          if (!isAscii(collection)) break;
          if (positionOf(key) >= textBytes(collection)) break;
          setResult(pc, asciiText(load<u8>(textStart(collection) + <u32>positionOf(key))));
          pc = after(pc, 3);
          continue;
        }
        if (tagOf(collection) != Tag.Record) break;
        if (key == UNSET) break;
        const slot = inline.always(findSameKey(collection, key));
        if (slot == inline.always(entriesEnd(collection))) break;
        setResult(pc, load<i64>(slot, SLOT));
        pc = after(pc, 3);
        continue;
      }
      case Op.SetItem: {
        const value = valueAt(pc, 0);
        const key = valueAt(pc, 1);
        const collection = valueAt(pc, 2);
        if (value == UNSET) break;
        if (tagOf(collection) == Tag.List) {
          if (positionOf(key) >= lengthOf(bodyOf(collection))) break;
          store<i64>(slotOf(bodyOf(collection), <u32>positionOf(key)), value);
          pc = after(pc, 3);
          continue;
        }
        if (tagOf(collection) != Tag.Record) break;
        if (key == UNSET) break;
        const slot = inline.always(findSameKey(collection, key));
        if (slot == inline.always(entriesEnd(collection))) break;
        store<i64>(slot, value, SLOT);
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
      case Op.SetProperty: {
        const thing = valueAt(pc, 2);
        if (tagOf(thing) != Tag.Thing) break;
        if (<u32>operand(pc, 1) >= lengthOf(bodyOf(thing))) break;
        if (valueAt(pc, 0) == UNSET) break;
        store<i64>(slotOf(bodyOf(thing), <u32>operand(pc, 1)), valueAt(pc, 0));
        pc = after(pc, 3);
        continue;
      }
      case Op.Count:
        if (!isListOrPair(valueAt(pc, 1))) break;
        setResult(pc, whole(lengthOf(inline.always(itemsOfSequence(valueAt(pc, 1))))));
        pc = after(pc, 2);
        continue;
      case Op.Append:
        if (tagOf(valueAt(pc, 1)) != Tag.List) break;
        if (valueAt(pc, 0) == UNSET) break;
        if (inline.always(isFull(bodyOf(valueAt(pc, 1))))) break;
        inline.always(addLast(bodyOf(valueAt(pc, 1)), valueAt(pc, 0)));
        pc = after(pc, 2);
        continue;
      case Op.Watch:
        pc = halt(pc, Halted.WatchedCard);
        continue;
    }
    pc = execute(pc);
  }
  // oxlint-disable-next-line no-unreachable -- AssemblyScript asks for it.
  return unreachable();
}

function jumpIf(pc: usize, operands: u32, jumps: bool): usize {
  return jumps ? operand(pc, 0) : after(pc, operands);
}
