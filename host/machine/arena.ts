// What the rest of the machine needs of the arena, whichever device holds it.
import { ARENA } from "../../assembly/memory-map";
import { WORD } from "../../assembly/processor/layout";
import { Chip } from "./chip";
import { LifeDevice } from "./life/device/device";
import type { KeptLife } from "./life/device/kept";
import { arenaMebibytesFor } from "./life/room";
import type { Machine, PowerOn } from "./machine";
import { minefieldBytesInUse } from "./minefield";
import { Refusal } from "./refusal";

/** The compact state of whichever device holds the arena. */
export interface ArenaCopy {
  bytes: number;
  restore(): void;
}

/** An opened pattern gets room to grow, or as much of that as the computer will reserve: phones give far less. */
export function powerOnChip({ firmware, program, file, arenaMebibytes }: PowerOn): Chip {
  const least = Math.max(arenaMebibytes ?? 0, program.declarations.arenaMebibytes);
  const wanted = file?.pattern && arenaMebibytes === undefined ? arenaMebibytesFor(file.pattern) : 0;
  for (let mebibytes = wanted; mebibytes > least; mebibytes >>= 1) {
    try {
      return new Chip(firmware, mebibytes);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return new Chip(firmware, least);
}

/** Puts the arena as it was when the log began. */
export function beginArena(machine: Machine): void {
  // The arena's first word says which device holds it.
  machine.chip.bytes.fill(0, ARENA, ARENA + WORD);
  const { life } = machine.log.beginning;
  if (life) LifeDevice.of(machine).restore(life);
}

/** What the program has asked to keep when it starts afresh. */
export function keepArena(machine: Machine): KeptLife | undefined {
  return LifeDevice.of(machine).keep();
}

/** Undefined if it would take more than `mostBytes`. */
export function copyArena(machine: Machine, mostBytes: number): ArenaCopy | undefined {
  const device = LifeDevice.of(machine);
  const { beginning } = machine.log;
  const { life } = beginning;
  const keptBytes = device.bytesOf(life);
  const copy = device.isLoaded ? device.copy(mostBytes - keptBytes) : copyBytes(machine, mostBytes - keptBytes);
  if (!copy) return undefined;
  const restore = (): void => {
    beginning.life = life;
    copy.restore();
  };
  return { bytes: copy.bytes + keptBytes, restore };
}

function copyBytes({ chip }: Machine, mostBytes: number): ArenaCopy | undefined {
  // Even with no device, the first word is needed: it says so.
  const bytes = Math.max(minefieldBytesInUse(chip), WORD);
  if (bytes > mostBytes) return undefined;
  const contents = chip.bytes.slice(ARENA, ARENA + bytes);
  return { bytes, restore: () => chip.bytes.set(contents, ARENA) };
}
