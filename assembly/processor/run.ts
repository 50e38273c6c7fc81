// The processor's loop. Each instruction is a function that returns the address of the next.
import { nextRandom } from "../devices/random";
import { absolute, add, calculate, giveDecimal, multiply, quotient, remainder, subtract } from "./arithmetic";
import { call, callValue, guard, returnToCaller, unguard } from "./calls";
import { randomItem, randomWhole } from "./chance";
import { copy, count, findPosition, getItem, jumpIfMembership, keys, remove, setItem, slice } from "./collections";
import { jumpIfBefore, jumpIfEquality, jumpIfTruth } from "./compare";
import { failUnset, halt } from "./halt";
import { BEGUN, HALT, HALT_REASON, PROGRAM_COUNTER, TICKS, Tag } from "./layout";
import { append, gather, insert, removeAt, removeLast, unpack } from "./lists";
import { nextItem, nextNumber, startCounting, startWalking } from "./loops";
import { Halted, Op } from "./opcodes";
import { joinTexts, trim, uppercase, writeAsText } from "./texts";
import { getProperty, makeCells, makeThing, setProperty } from "./things";
import { UNSET, after, operand, setResult, valueAt } from "./values";

/** Only loops and calls spend budget: without them a program soon ends. */
export function runProgram(budget: i32): Halted {
  let pc: usize = load<u32>(PROGRAM_COUNTER);
  let op: i32 = load<u8>(pc + load<u32>(BEGUN));
  let left = budget;
  while (true) {
    // prettier-ignore
    switch (op) {
      case Op.Halt:
        store<f64>(TICKS, load<f64>(TICKS) + <f64>(budget - left));
        return load<i32>(HALT_REASON);
      case Op.Watch: pc = halt(pc, Halted.WatchedCard); break;
      case Op.Device: pc = halt(pc, Halted.DeviceCard); break;
      case Op.WriteAsText: pc = writeAsText(pc); break;
      case Op.Uppercase: pc = uppercase(pc); break;
      case Op.Trim: pc = trim(pc); break;

      case Op.Move: pc = inline.always(move(pc)); break;
      case Op.Add: pc = inline.always(add(pc)); break;
      case Op.Subtract: pc = inline.always(subtract(pc)); break;
      case Op.Multiply: pc = inline.always(multiply(pc)); break;
      case Op.Divide: pc = calculate(pc, Op.Divide); break;
      case Op.Quotient: pc = inline.always(quotient(pc)); break;
      case Op.Remainder: pc = inline.always(remainder(pc)); break;
      case Op.Absolute: pc = absolute(pc); break;

      case Op.Jump: pc = operand(pc, 0); break;
      case Op.Loop: pc = inline.always(within(--left, operand(pc, 0))); break;
      case Op.JumpIfYes: pc = inline.always(jumpIfTruth(pc, true)); break;
      case Op.JumpIfNo: pc = inline.always(jumpIfTruth(pc, false)); break;
      case Op.JumpIfLess: pc = inline.always(jumpIfBefore(pc, false)); break;
      case Op.JumpIfAtMost: pc = inline.always(jumpIfBefore(pc, true)); break;
      case Op.JumpIfEqual: pc = inline.always(jumpIfEquality(pc, true)); break;
      case Op.JumpIfDifferent: pc = inline.always(jumpIfEquality(pc, false)); break;
      case Op.JumpIfIn: pc = jumpIfMembership(pc, true); break;
      case Op.JumpIfNotIn: pc = jumpIfMembership(pc, false); break;

      case Op.StartCounting: pc = startCounting(pc); break;
      case Op.NextNumber: pc = inline.always(within(--left, nextNumber(pc))); break;
      case Op.StartWalking: pc = startWalking(pc); break;
      case Op.NextItem: pc = inline.always(within(--left, nextItem(pc))); break;

      case Op.Call: pc = inline.always(within(--left, call(pc))); break;
      case Op.CallValue: pc = inline.always(within(--left, callValue(pc))); break;
      case Op.Return: pc = inline.always(returnToCaller(pc)); break;
      case Op.Guard: pc = guard(pc); break;
      case Op.Unguard: pc = unguard(pc); break;

      case Op.MakeList: pc = gather(pc, Tag.List); break;
      case Op.MakePair: pc = inline.always(gather(pc, Tag.Pair)); break;
      case Op.MakeRecord: pc = gather(pc, Tag.Record); break;
      case Op.Join: pc = joinTexts(pc, 2, 2 + <u32>operand(pc, 1)); break;
      case Op.Unpack: pc = inline.always(unpack(pc)); break;

      case Op.GetItem: pc = inline.always(getItem(pc)); break;
      case Op.SetItem: pc = inline.always(setItem(pc)); break;
      case Op.Count: pc = inline.always(count(pc)); break;
      case Op.Position: pc = findPosition(pc); break;
      case Op.Slice: pc = slice(pc); break;
      case Op.Copy: pc = copy(pc); break;
      case Op.Keys: pc = keys(pc); break;
      case Op.Append: pc = inline.always(append(pc)); break;
      case Op.Insert: pc = insert(pc); break;
      case Op.RemoveLast: pc = removeLast(pc); break;
      case Op.RemoveAt: pc = removeAt(pc); break;
      case Op.Remove: pc = remove(pc); break;

      case Op.MakeThing: pc = makeThing(pc); break;
      case Op.MakeCells: pc = makeCells(pc); break;
      case Op.GetProperty: pc = inline.always(getProperty(pc)); break;
      case Op.SetProperty: pc = inline.always(setProperty(pc)); break;

      case Op.RandomFraction: pc = giveDecimal(pc, nextRandom(), 1); break;
      case Op.RandomWhole: pc = randomWhole(pc); break;
      case Op.RandomItem: pc = randomItem(pc); break;
    }
    op = load<u8>(pc);
  }
}

function move(pc: usize): usize {
  const value = valueAt(pc, 1);
  if (value == UNSET) return failUnset(pc, 1);
  setResult(pc, value);
  return after(pc, 2);
}

/** Goes on to `next` while there is budget left. */
function within(budget: i32, next: usize): usize {
  if (budget > 0) return next;
  return next == HALT ? next : halt(next, Halted.BudgetSpent);
}
