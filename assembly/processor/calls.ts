// A function's variables, its frame, are at fixed addresses, so no instruction needs a frame pointer. If a function is
// called while it is already running, its frame waits on the stack.
import { VARIABLES } from "../memory-map";
import { fail, failUnset } from "./halt";
import {
  BEGUN,
  FUNCTION_ENTRY,
  FUNCTION_FRAME,
  FUNCTION_FRAME_SIZE,
  FUNCTION_INPUTS,
  FUNCTION_NAMES_END,
  GUARD_STACK_TOP,
  GUARD_TARGET,
  LINK_CALL,
  LINK_FRAME,
  LINK_NEXT,
  LINK_SAVED_SIZE,
  LINK_SIZE,
  PROGRAM_COUNTER,
  SLOT,
  STACK_TOP,
  Tag,
  WORD,
} from "./layout";
import { Fault } from "./opcodes";
import { UNSET, addressOf, after, operand, setResult, tagOf, tagged, valueAt } from "./values";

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
  if (saved + frameSize > <usize>(VARIABLES - LINK_SIZE)) return fail(pc, Fault.TooDeep, 1, 1);
  let savedSize: usize = 0;
  if (load<u32>(frame - SLOT) == Tag.Running) {
    savedSize = frameSize;
    inline.always(copyFrame(saved, frame, frameSize));
  }
  store<i64>(frame - SLOT, tagged(Tag.Running, frameSize));
  const next = after(pc, 3 + <u32>operand(pc, 2));
  const link = saved + savedSize;
  store<u32>(link, pc, LINK_CALL);
  store<u32>(link, savedSize, LINK_SAVED_SIZE);
  store<u32>(link, frame, LINK_FRAME);
  store<u32>(link, next, LINK_NEXT);
  store<u32>(STACK_TOP, link + LINK_SIZE);

  let name = frame;
  for (let input = after(pc, 3); input < next; input += WORD, name += SLOT) {
    const slot: usize = load<u32>(input);
    // A function that calls itself passes values from the frame that has just been put away.
    const value = load<i64>(slot - frame < savedSize ? saved + (slot - frame) : slot);
    if (value == UNSET) return failInput(input);
    store<i64>(name, value);
  }
  for (; name < <usize>load<u32>(callee, FUNCTION_NAMES_END); name += SLOT) store<i64>(name, UNSET);
  return load<u32>(callee, FUNCTION_ENTRY);
}

/** Undoes the latest call, whose operand at this address names an unset slot. */
function failInput(input: usize): usize {
  const pc: usize = load<u32>(leave(), LINK_CALL);
  return failUnset(pc, <u32>(input - after(pc, 0)) / WORD);
}

/** Undoes the latest call, and returns its link. */
function leave(): usize {
  const link: usize = load<u32>(STACK_TOP) - LINK_SIZE;
  const frame: usize = load<u32>(link, LINK_FRAME);
  const savedSize: usize = load<u32>(link, LINK_SAVED_SIZE);
  store<u32>(STACK_TOP, link - savedSize);
  if (savedSize == 0) store<u32>(frame - SLOT, Tag.Idle);
  else inline.always(copyFrame(frame, link - savedSize, savedSize));
  return link;
}

/** A slot at a time: a wider load would have to wait for the narrower stores before it. */
function copyFrame(to: usize, from: usize, size: usize): void {
  const end = from + size;
  do {
    store<i64>(to, load<i64>(from));
    store<i64>(to, load<i64>(from, SLOT), SLOT);
    to += TWO_SLOTS;
    from += TWO_SLOTS;
  } while (from < end);
}

export function returnToCaller(result: i64): usize {
  const link = inline.always(leave());
  setResult(load<u32>(link, LINK_CALL), result);
  return load<u32>(link, LINK_NEXT);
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
