// A function's variables, its frame, are at fixed addresses, so no instruction needs a frame pointer. A frame is all
// unset between calls. If a function is called while it is already running, its frame waits on the stack.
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
  LINK_CALL,
  LINK_FRAME,
  LINK_FRAME_SIZE,
  LINK_SAVED_SIZE,
  LINK_SIZE,
  PROGRAM_COUNTER,
  SLOT,
  STACK_TOP,
  Tag,
  WORD,
} from "./layout";
import { Fault } from "./opcodes";
import { UNSET, addressOf, after, operand, setResult, tagOf, valueAt } from "./values";

/** The slot before a frame says whether its function is running. */
const RUNNING: i64 = Tag.Yes;
const TWO_SLOTS = 2 * SLOT;

/** The compiler has checked the inputs, and puts a function's description just after its slot. */
export function call(pc: usize): usize {
  return inline.always(enter(pc, operand(pc, 1) + SLOT));
}

export function callValue(pc: usize): usize {
  if (tagOf(valueAt(pc, 1)) != Tag.Function) return fail(pc, Fault.NotFunction, 1, 1);
  const callee = addressOf(valueAt(pc, 1));
  if (<u32>operand(pc, 2) != load<u32>(callee, FUNCTION_INPUTS)) return fail(pc, Fault.WrongInputCount, 1, 1);
  return enter(pc, callee);
}

function enter(pc: usize, callee: usize): usize {
  const frame: usize = load<u32>(callee, FUNCTION_FRAME);
  const frameSize: usize = load<u32>(callee, FUNCTION_FRAME_SIZE);
  const saved: usize = load<u32>(STACK_TOP);
  if (saved + frameSize + LINK_SIZE > <usize>VARIABLES) return fail(pc, Fault.TooDeep, 1, 1);
  let savedSize: usize = 0;
  if (load<i64>(frame - SLOT) == RUNNING) {
    for (; savedSize < frameSize; savedSize += TWO_SLOTS) {
      inline.always(copyTwoSlots(saved + savedSize, frame + savedSize));
      inline.always(unsetTwoSlots(frame + savedSize));
    }
  }
  store<i64>(frame - SLOT, RUNNING);
  const link = saved + savedSize;
  store<u32>(link, pc, LINK_CALL);
  store<u32>(link, savedSize, LINK_SAVED_SIZE);
  store<u32>(link, frame, LINK_FRAME);
  store<u32>(link, frameSize, LINK_FRAME_SIZE);
  store<u32>(STACK_TOP, link + LINK_SIZE);

  const inputs = <u32>operand(pc, 2);
  for (let input: u32 = 0; input < inputs; input++) {
    const slot = operand(pc, 3 + input);
    // A function that calls itself passes values from the frame that has just been put away.
    const value = load<i64>(slot - frame < savedSize ? saved + (slot - frame) : slot);
    if (value == UNSET) return failUnset(leave(), 3 + input);
    store<i64>(frame + input * SLOT, value);
  }
  return load<u32>(callee, FUNCTION_ENTRY);
}

/** Undoes the latest call, and returns the address of its instruction. */
function leave(): usize {
  const link: usize = load<u32>(STACK_TOP) - LINK_SIZE;
  const frame: usize = load<u32>(link, LINK_FRAME);
  const frameSize: usize = load<u32>(link, LINK_FRAME_SIZE);
  const saved = link - load<u32>(link, LINK_SAVED_SIZE);
  if (saved == link) {
    store<i64>(frame - SLOT, UNSET);
    for (let done: usize = 0; done < frameSize; done += TWO_SLOTS) inline.always(unsetTwoSlots(frame + done));
  } else {
    for (let done: usize = 0; done < frameSize; done += TWO_SLOTS)
      inline.always(copyTwoSlots(frame + done, saved + done));
  }
  store<u32>(STACK_TOP, saved);
  return load<u32>(link, LINK_CALL);
}

/** A slot at a time: a wider load would have to wait for the narrower stores before it. */
function copyTwoSlots(to: usize, from: usize): void {
  store<i64>(to, load<i64>(from));
  store<i64>(to, load<i64>(from, SLOT), SLOT);
}

function unsetTwoSlots(slot: usize): void {
  store<i64>(slot, UNSET);
  store<i64>(slot, UNSET, SLOT);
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
