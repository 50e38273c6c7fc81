import fc from "fast-check";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { patternFormats } from "../../../host/formats/life/formats";
import { populationOf } from "../../../host/machine/life/cells";
import { Refusal } from "../../../host/machine/refusal";
import { bytesOf, open, SAMPLES } from "./samples";

const FILES = { ...SAMPLES, mbf: Uint8Array.of(3, 2, 0, 2, 0, 0, 2, 1), gzip: gzipSync(SAMPLES.rle) };
const FRAGMENTS = [...'\n\r\t #$!*.@()|-:,<>&"0149ob', "", "4000", "4294967296", "9".repeat(400), "é", "\u2028"];

const mutation = fc.record({
  at: fc.nat(),
  cut: fc.constantFrom(0, 0, 1, 1, 2, 10, 1000),
  put: fc.oneof(
    { weight: 4, arbitrary: fc.constantFrom(...FRAGMENTS).map(bytesOf) },
    { weight: 1, arbitrary: fc.uint8Array({ maxLength: 3 }) },
  ),
});

function mutated(bytes, { at, cut, put }) {
  const start = at % (bytes.length + 1);
  return Buffer.concat([bytes.subarray(0, start), put, bytes.subarray(start + cut)]);
}

test.each(Object.entries(FILES))("a mutated %s file is read or refused", (_, content) => {
  const outcomes = new Set();
  const names = fc.constantFrom("a", "a.rle", "a.cells", "a.lif", "a.sok", "a.slc", "a.mbf", "a.text");
  const property = fc.property(fc.array(mutation, { minLength: 1, maxLength: 4 }), names, (mutations, name) => {
    let pattern;
    try {
      ({ pattern } = open(mutations.reduce(mutated, bytesOf(content)), name));
      outcomes.add("read");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      outcomes.add("refused");
    }
    // Whatever is accepted must be sound enough to write and read again.
    return (
      !pattern || populationOf(open(patternFormats.write(pattern, "mc")).pattern.cells) === populationOf(pattern.cells)
    );
  });
  fc.assert(property, { numRuns: Number(process.env.FUZZ_RUNS ?? 300) });
  expect(outcomes).toEqual(new Set(["read", "refused"]));
});
