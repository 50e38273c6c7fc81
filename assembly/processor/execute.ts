import { nextRandom } from "../devices/random";
import { absolute, calculate, giveDecimal } from "./arithmetic";
import { callValue, guard, unguard } from "./calls";
import { randomItem, randomWhole } from "./chance";
import { copy, count, findPosition, getItem, jumpIfMembership, keys, remove, setItem, slice } from "./collections";
import { jumpIfBefore, jumpIfEquality, jumpIfTruth } from "./compare";
import { failUnset, halt } from "./halt";
import { Tag } from "./layout";
import { append, gather, insert, removeAt, removeLast, unpack } from "./lists";
import { nextCharacter, startCounting, startWalking } from "./loops";
import { Halted, Op } from "./opcodes";
import { addTexts, joinTexts, trim, uppercase, writeAsText } from "./texts";
import { failProperty, makeCells, makeThing, setProperty } from "./things";
import { haveTag, operand, valueAt } from "./values";

/** Carries out whatever the processor's loop did not, and returns the address of the next instruction. */
export function execute(pc: usize): usize {
  const op: Op = load<u8>(pc, 1);
  // prettier-ignore
  switch (op) {
    case Op.WriteAsText: return writeAsText(pc);
    case Op.Uppercase: return uppercase(pc);
    case Op.Trim: return trim(pc);

    case Op.Move: return failUnset(pc, 1);
    case Op.Add: return haveTag(valueAt(pc, 1), valueAt(pc, 2), Tag.Text) ? addTexts(pc) : calculate(pc, op);
    case Op.Subtract:
    case Op.Multiply:
    case Op.Divide:
    case Op.Quotient:
    case Op.Remainder: return calculate(pc, op);
    case Op.Absolute: return absolute(pc);

    case Op.JumpIfYes:
    case Op.JumpIfNo: return jumpIfTruth(pc, op == Op.JumpIfYes);
    case Op.JumpIfLess:
    case Op.JumpIfAtMost: return jumpIfBefore(pc, op == Op.JumpIfAtMost);
    case Op.JumpIfEqual:
    case Op.JumpIfDifferent: return jumpIfEquality(pc, op == Op.JumpIfEqual);
    case Op.JumpIfIn:
    case Op.JumpIfNotIn: return jumpIfMembership(pc, op == Op.JumpIfIn);

    case Op.StartCounting: return startCounting(pc);
    case Op.StartWalking: return startWalking(pc);
    case Op.NextItem: return nextCharacter(pc);
    case Op.CallValue: return callValue(pc);
    case Op.Return: return failUnset(pc, 0);
    case Op.Guard: return guard(pc);
    case Op.Unguard: return unguard(pc);

    case Op.MakeList: return gather(pc, Tag.List);
    case Op.MakePair: return gather(pc, Tag.Pair);
    case Op.MakeRecord: return gather(pc, Tag.Record);
    case Op.Join: return joinTexts(pc, 2, 2 + <u32>operand(pc, 1));
    case Op.Unpack: return unpack(pc);

    case Op.GetItem: return getItem(pc);
    case Op.SetItem: return setItem(pc);
    case Op.Count: return count(pc);
    case Op.Position: return findPosition(pc);
    case Op.Slice: return slice(pc);
    case Op.Copy: return copy(pc);
    case Op.Keys: return keys(pc);
    case Op.Append: return append(pc);
    case Op.Insert: return insert(pc);
    case Op.RemoveLast: return removeLast(pc);
    case Op.RemoveAt: return removeAt(pc);
    case Op.Remove: return remove(pc);

    case Op.MakeThing: return makeThing(pc);
    case Op.MakeCells: return makeCells(pc);
    case Op.GetProperty: return failProperty(pc);
    case Op.SetProperty: return setProperty(pc);

    case Op.RandomFraction: return giveDecimal(pc, nextRandom(), 1);
    case Op.RandomWhole: return randomWhole(pc);
    case Op.RandomItem: return randomItem(pc);
  }
  return halt(pc, Halted.DeviceCard);
}
