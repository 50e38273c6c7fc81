// The ways out of the processor. An instruction stops it by giving HALT as the next one.
import { BEGUN, FAULT, FIRST_CULPRIT, HALT, HALT_REASON, PROGRAM_COUNTER, SECOND_CULPRIT, TICKS, TOIL } from "./layout";
import { Fault, Halted } from "./opcodes";
import { operand } from "./values";

/** About a millisecond of copying or comparing. */
const TOIL_PER_RUN: u32 = 1 << 20;

export function halt(pc: usize, reason: Halted): usize {
  store<u32>(PROGRAM_COUNTER, pc);
  store<u32>(HALT_REASON, reason);
  store<u32>(BEGUN, reason != Halted.BudgetSpent);
  return HALT;
}

/** The culprits are given as operand numbers. */
export function fail(pc: usize, fault: Fault, first: u32, second: u32): usize {
  store<u32>(FAULT, fault);
  store<u32>(FIRST_CULPRIT, operand(pc, first));
  store<u32>(SECOND_CULPRIT, operand(pc, second));
  return halt(pc, Halted.Faulted);
}

export function failUnset(pc: usize, culprit: u32): usize {
  return fail(pc, Fault.Unset, culprit, culprit);
}

export function failFull(pc: usize): usize {
  return fail(pc, Fault.OutOfMemory, 0, 0);
}

/** One instruction can handle millions of items. Counting them keeps a run short, whatever its budget. */
export function afterToil(next: usize, items: u32): usize {
  const toil = load<u32>(TOIL) + items;
  store<u32>(TOIL, toil < TOIL_PER_RUN ? toil : 0);
  return toil < TOIL_PER_RUN ? next : halt(next, Halted.BudgetSpent);
}

/** Ends a run that has spent this much of its budget. */
export function stopAfter(spent: i32): Halted {
  store<f64>(TICKS, load<f64>(TICKS) + <f64>spent);
  return load<i32>(HALT_REASON);
}

/** The budget ran out at this instruction. It is past its Watch, and runs first next time. */
export function postpone(pc: usize, budget: i32): Halted {
  halt(pc, Halted.BudgetSpent);
  store<u32>(BEGUN, 1);
  return stopAfter(budget);
}
