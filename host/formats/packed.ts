// A packed file is the line "RUSSET <KIND> <version>", then a gzip of one line of JSON followed by any data files.
import { gzipSync } from "fflate";
import * as v from "valibot";
import { MAX_VALUE_NESTING } from "../machine/limits";
import { Refusal } from "../machine/refusal";
import type { Value } from "../machine/value";
import type { Cartridge } from "./cartridge";
import { joined, unzipped } from "./gzip";

const HEADER = /^RUSSET ([A-Z]+) (\d+)\n/;
const NEWLINE = 10;

export interface Packing<Contents extends Cartridge> {
  kind: string;
  version: number;
  /** What messages call it. */
  noun: string;
  /** Checks everything but the data files. */
  schema: v.GenericSchema<unknown, Omit<Contents, "data">>;
  level: 3 | 9;
}

export const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
export const digits = v.pipe(v.string(), v.regex(/^-?\d{1,20}$/));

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

export const value = v.custom<Value>((input) => input !== undefined && isValue(input));

export const CARTRIDGE = v.object({
  sources: v.pipe(
    v.object({ main: v.string(), files: v.record(v.string(), v.string()) }),
    v.check(({ main, files }) => Object.hasOwn(files, main)),
  ),
  settings: v.record(v.string(), value),
  boards: v.optional(v.array(v.tuple([v.string(), v.string()]))),
});

const LISTING = v.pipe(
  v.string(),
  v.parseJson(),
  v.looseObject({ data: v.array(v.object({ name: v.string(), length: count })) }),
);

export function pack<Contents extends Cartridge>(
  contents: Contents,
  { kind, version, level }: Packing<Contents>,
): Uint8Array {
  const encoder = new TextEncoder();
  const data = contents.data.map(({ name, bytes }) => ({ name, length: bytes.length }));
  const json = encoder.encode(`${JSON.stringify({ ...contents, data })}\n`);
  const zipped = gzipSync(joined([json, ...contents.data.map(({ bytes }) => bytes)]), { level, mtime: 0 });
  return joined([encoder.encode(`RUSSET ${kind} ${version}\n`), zipped]);
}

/** Checks the whole of a file before it returns any of it. */
export function unpack<Contents extends Cartridge>(
  bytes: Uint8Array,
  packing: Packing<Contents>,
  maxMebibytes?: number,
): Contents {
  const decoder = new TextDecoder();
  const [header, kind, version] = HEADER.exec(decoder.decode(bytes.subarray(0, 32))) ?? [];
  if (!header || kind !== packing.kind) throw damaged(packing);
  refuseOtherVersions(Number(version), packing);
  const zipped = bytes.subarray(header.length);
  const contents = unzipped(zipped, packing.noun, maxMebibytes);
  if (contents === zipped) throw damaged(packing);

  let end = contents.indexOf(NEWLINE) + 1;
  const listing = checked(LISTING, decoder.decode(contents.subarray(0, end)), packing);
  const data = listing.data.map(({ name, length }) => ({ name, bytes: contents.slice(end, (end += length)) }));
  if (end !== contents.length) throw damaged(packing);
  return { ...checked(packing.schema, listing, packing), data } as Contents;
}

type Named = Pick<Packing<Cartridge>, "noun" | "version">;

export function refuseOtherVersions(version: number, packing: Named): void {
  if (version > packing.version)
    throw new Refusal(`This ${packing.noun} was made by a newer Russet. Update Russet to open it.`);
  if (version !== packing.version) throw damaged(packing);
}

export function checked<Output>(
  schema: v.BaseSchema<unknown, Output, v.BaseIssue<unknown>>,
  input: unknown,
  packing: Named,
): Output {
  const parsed = v.safeParse(schema, input, { abortEarly: true });
  if (!parsed.success) throw damaged(packing);
  return parsed.output;
}

export function damaged({ noun }: Named): Refusal {
  return new Refusal(`This ${noun} is cut short or damaged. Download or copy it again.`);
}
