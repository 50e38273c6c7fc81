import * as v from "valibot";
import type { InputLog } from "../machine/input-log";
import { MAX_NOTES_LENGTH, NOTES_FORM } from "../machine/life/device/notes";
import type { Machine } from "../machine/machine";
import { OUTCOMES } from "../machine/registers";
import type { Cartridge, DataFile } from "./cartridge";
import { CARTRIDGE, count, digits, pack, type Packing, unpack, value } from "./packed";

/** A game and all that was done in it. The seed is the random state at the beginning of the log. */
export interface Save extends Cartridge {
  arenaMebibytes: number;
  log: InputLog;
}

const CONTENTS = v.object({
  ...CARTRIDGE.entries,
  arenaMebibytes: count,
  log: v.pipe(
    v.object({
      beginning: v.object({
        random: digits,
        frames: count,
        clock: v.number(),
        result: v.object({ outcome: v.nullable(v.picklist(OUTCOMES)), score: v.nullable(v.number()) }),
        carried: value,
        life: v.optional(
          v.object({
            pattern: v.string(),
            start: v.optional(v.string()),
            notes: v.pipe(v.string(), v.maxLength(MAX_NOTES_LENGTH), v.regex(NOTES_FORM)),
          }),
        ),
      }),
      entries: v.array(v.tuple([count, value])),
      reads: count,
      frames: count,
    }),
    v.check(({ entries, reads }) => entries.every(([read], index) => read < (entries[index + 1]?.[0] ?? reads))),
  ),
});

export const SAVE: Packing<Save> = { kind: "SAVE", version: 1, noun: "save", schema: CONTENTS, level: 3 };

/** @param data The files that the machine's opened file was read from. */
export function saveOf({ program, power, chip, log }: Machine, data: DataFile[]): Save {
  return { sources: program.sources, settings: power.settings ?? {}, data, arenaMebibytes: chip.arenaMebibytes, log };
}

export function writeSave(save: Save): Uint8Array {
  return pack(save, SAVE);
}

export function readSave(bytes: Uint8Array): Save {
  return unpack(bytes, SAVE);
}
