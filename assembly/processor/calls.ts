// A function's variables, its frame, are at fixed addresses. A call puts their old values on the stack and a return
// puts them back, so recursion works and no instruction needs a frame pointer. Above the old values goes a link: the
// address of the call, which is even and so looks like a whole number to the collector, and the function.
import { VARIABLES } from "../memory-map";
import { fail, failUnset } from "./halt";
import {
  BEGUN,
  FUNCTION_ENTRY,
  FUNCTION_FRAME,
  FUNCTION_FRAME_SIZE,
  FUNCTION_INPUTS,
  GUARD_STACK_TOP,
  GUARD_TARGET,
  PROGRAM_COUNTER,
  SLOT,
  STACK_TOP,
  Tag,
  WORD,
} from "./layout";
import { Fault } from "./opcodes";
import { UNSET, addressOf, after, operand, setResult, tagOf, valueAt } from "./values";

export function call(pc: usize): usize {
  if (tagOf(valueAt(pc, 1)) != Tag.Function) return fail(pc, Fault.NotFunction, 1, 1);
  const callee = addressOf(valueAt(pc, 1));
  const inputs = <u32>operand(pc, 2);
  if (inputs != load<u32>(callee, FUNCTION_INPUTS)) return fail(pc, Fault.WrongInputCount, 1, 1);
  const frame: usize = load<u32>(callee, FUNCTION_FRAME);
  const frameSize: usize = load<u32>(callee, FUNCTION_FRAME_SIZE);
  const saved: usize = load<u32>(STACK_TOP);
  const link = saved + frameSize;
  if (link + SLOT > <usize>VARIABLES) return fail(pc, Fault.TooDeep, 1, 1);

  for (let offset: usize = 0; offset < frameSize; offset += SLOT) {
    store<i64>(saved + offset, load<i64>(frame + offset));
    store<i64>(frame + offset, UNSET);
  }
  store<u32>(link, pc);
  store<u32>(link, callee, WORD);
  store<u32>(STACK_TOP, link + SLOT);
  for (let input: u32 = 0; input < inputs; input++) {
    const slot = operand(pc, 3 + input);
    // A function that calls itself passes values from the frame that has just been put away.
    const value = load<i64>(slot - frame < frameSize ? saved + (slot - frame) : slot);
    if (value == UNSET) return failUnset(leave(), 3 + input);
    store<i64>(frame + input * SLOT, value);
  }
  return load<u32>(callee, FUNCTION_ENTRY);
}

/** Undoes the latest call, and returns the address of its instruction. */
function leave(): usize {
  const link: usize = load<u32>(STACK_TOP) - SLOT;
  const callee = load<u32>(link, WORD);
  const frame: usize = load<u32>(callee, FUNCTION_FRAME);
  const frameSize: usize = load<u32>(callee, FUNCTION_FRAME_SIZE);
  const saved = link - frameSize;
  for (let offset: usize = 0; offset < frameSize; offset += SLOT) store<i64>(frame + offset, load<i64>(saved + offset));
  store<u32>(STACK_TOP, saved);
  return load<u32>(link);
}

export function returnToCaller(pc: usize): usize {
  const result = valueAt(pc, 0);
  if (result == UNSET) return failUnset(pc, 0);
  const caller = inline.always(leave());
  setResult(caller, result);
  return after(caller, 3 + <u32>operand(caller, 2));
}

/** The guard around this one waits in a slot. Its target is even, so it too passes for a whole number. */
export function guard(pc: usize): usize {
  store<u32>(operand(pc, 1), load<u32>(GUARD_TARGET));
  store<u32>(operand(pc, 1), load<u32>(GUARD_STACK_TOP), WORD);
  store<u32>(GUARD_TARGET, operand(pc, 0));
  store<u32>(GUARD_STACK_TOP, load<u32>(STACK_TOP));
  return after(pc, 2);
}

export function unguard(pc: usize): usize {
  store<u32>(GUARD_TARGET, load<u32>(operand(pc, 0)));
  store<u32>(GUARD_STACK_TOP, load<u32>(operand(pc, 0), WORD));
  return after(pc, 1);
}

/** Ctrl+C: abandons every call made since the innermost guard. */
export function interruptProgram(): void {
  while (load<u32>(STACK_TOP) > load<u32>(GUARD_STACK_TOP)) leave();
  store<u32>(PROGRAM_COUNTER, load<u32>(GUARD_TARGET));
  store<u32>(BEGUN, 0);
}
