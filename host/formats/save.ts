// A save is the line "RUSSET SAVE <version>", then a gzip of one line of JSON followed by the bytes of any data files.
import { gzipSync } from "fflate";
import * as v from "valibot";
import type { InputLog } from "../machine/input-log";
import { MAX_NOTES_LENGTH, NOTES_FORM } from "../machine/life/device/notes";
import { MAX_VALUE_NESTING } from "../machine/limits";
import type { Machine } from "../machine/machine";
import { Refusal } from "../machine/refusal";
import { OUTCOMES } from "../machine/registers";
import type { Value } from "../machine/value";
import type { Cartridge, DataFile } from "./cartridge";
import { joined, unzipped } from "./gzip";

export const SAVE_VERSION = 1;
const HEADER = /^RUSSET SAVE (\d+)\n/;
const NEWLINE = 10;

/** A game and all that was done in it. The seed is the random state at the beginning of the log. */
export interface Save extends Cartridge {
  arenaMebibytes: number;
  log: InputLog;
}

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const digits = v.pipe(v.string(), v.regex(/^-?\d{1,20}$/));

function isValue(value: unknown, depth = 0): value is Value {
  const areValues = (items: unknown): boolean =>
    Array.isArray(items) && items.every((item) => isValue(item, depth + 1));
  if (typeof value !== "object") return true;
  if (value === null || depth > MAX_VALUE_NESTING) return false;
  if (Array.isArray(value)) return areValues(value);
  if ("pair" in value) return areValues(value.pair);
  if ("decimal" in value) return typeof value.decimal === "string" && Number.isFinite(Number(value.decimal));
  if ("whole" in value) return v.is(digits, value.whole);
  return (
    "record" in value &&
    Array.isArray(value.record) &&
    value.record.every((entry) => areValues(entry) && entry.length === 2)
  );
}

const value = v.custom<Value>((input) => input !== undefined && isValue(input));

const CONTENTS = v.object({
  sources: v.pipe(
    v.object({ main: v.string(), files: v.record(v.string(), v.string()) }),
    v.check(({ main, files }) => Object.hasOwn(files, main)),
  ),
  settings: v.record(v.string(), value),
  data: v.array(v.object({ name: v.string(), length: count })),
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

/** @param data The files that the machine's opened file was read from. */
export function saveOf({ program, power, chip, log }: Machine, data: DataFile[]): Save {
  return { sources: program.sources, settings: power.settings ?? {}, data, arenaMebibytes: chip.arenaMebibytes, log };
}

export function writeSave({ sources, settings, data, arenaMebibytes, log }: Save): Uint8Array {
  const encoder = new TextEncoder();
  const lengths = data.map(({ name, bytes }) => ({ name, length: bytes.length }));
  const json = encoder.encode(`${JSON.stringify({ sources, settings, data: lengths, arenaMebibytes, log })}\n`);
  const zipped = gzipSync(joined([json, ...data.map(({ bytes }) => bytes)]), { level: 3, mtime: 0 });
  return joined([encoder.encode(`RUSSET SAVE ${SAVE_VERSION}\n`), zipped]);
}

/** Checks the whole of a save before it returns any of it. */
export function readSave(bytes: Uint8Array): Save {
  const decoder = new TextDecoder();
  const [header, version] = HEADER.exec(decoder.decode(bytes.subarray(0, 32))) ?? [];
  if (Number(version) > SAVE_VERSION)
    throw new Refusal("This save was made by a newer Russet. Update Russet to open it.");
  const damaged = new Refusal("This save is cut short or damaged. Download or copy it again.");
  if (!header || Number(version) !== SAVE_VERSION) throw damaged;
  const zipped = bytes.subarray(header.length);
  const contents = unzipped(zipped, "save");
  if (contents === zipped) throw damaged;

  let end = contents.indexOf(NEWLINE) + 1;
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), CONTENTS), decoder.decode(contents.subarray(0, end)), {
    abortEarly: true,
  });
  if (!parsed.success) throw damaged;
  const data = parsed.output.data.map(({ name, length }) => ({ name, bytes: contents.subarray(end, (end += length)) }));
  if (end !== contents.length) throw damaged;
  return { ...parsed.output, data };
}
