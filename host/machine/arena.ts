import { ARENA } from "../../assembly/memory-map";
import { WORD } from "../../assembly/processor/layout";
import type { Machine } from "./machine";
import { minefieldBytesInUse } from "./minefield";

/** The compact state of whichever device holds the arena. */
export interface ArenaCopy {
  bytes: number;
  restore(): void;
}

/** Undefined if it would take more than `mostBytes`. */
export function copyArena({ chip }: Machine, mostBytes: number): ArenaCopy | undefined {
  // Even with no device, the first word is needed: it says so.
  const bytes = Math.max(minefieldBytesInUse(chip), WORD);
  if (bytes > mostBytes) return undefined;
  const contents = chip.bytes.slice(ARENA, ARENA + bytes);
  return { bytes, restore: () => chip.bytes.set(contents, ARENA) };
}
