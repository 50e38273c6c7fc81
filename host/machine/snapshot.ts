import {
  DISPLAY_END,
  MODULE_CONSTANTS,
  REGISTERS,
  SCRATCH,
  STACK,
  SWITCHES,
  TEXT_PAGE,
  VARIABLES,
} from "../../assembly/memory-map";
import { HEAP_START, HEAP_TOP, STACK_TOP } from "../../assembly/processor/layout";
import { type ArenaCopy, copyArena } from "./arena";
import type { InputLog } from "./input-log";
import type { Machine } from "./machine";

/** A copy of the used parts of a machine. It only makes going back fast, and can always be thrown away. */
export interface Snapshot {
  moment: number;
  ticks: number;
  /** How much it takes to keep. */
  bytes: number;
  log: InputLog;
  parts: [address: number, contents: Uint8Array][];
  arena: ArenaCopy;
}

/** Code and constants are left out, since they never change. */
function usedRanges({ heap, program }: Machine): [start: number, end: number][] {
  return [
    [TEXT_PAGE, MODULE_CONSTANTS],
    [SWITCHES, DISPLAY_END],
    [REGISTERS, SCRATCH],
    [STACK, heap.word(STACK_TOP)],
    [VARIABLES, program.variablesEnd],
    [heap.word(HEAP_START), heap.word(HEAP_TOP)],
  ];
}

/** Undefined if it would take more than `mostBytes`. */
export function takeSnapshot(machine: Machine, mostBytes = Infinity): Snapshot | undefined {
  const { chip, log, moment, ticks } = machine;
  chip.kernels.collectGarbage();
  const ranges = usedRanges(machine);
  const coreBytes = ranges.reduce((total, [start, end]) => total + end - start, 0);
  const arena = coreBytes <= mostBytes ? copyArena(machine, mostBytes - coreBytes) : undefined;
  if (!arena) return undefined;
  const parts = ranges.map(([start, end]): [number, Uint8Array] => [start, chip.bytes.slice(start, end)]);
  return { moment, ticks, bytes: coreBytes + arena.bytes, log, parts, arena };
}

export function restoreSnapshot(machine: Machine, { parts, arena, log }: Snapshot): void {
  for (const [address, contents] of parts) machine.chip.bytes.set(contents, address);
  arena.restore();
  machine.log = log;
}
