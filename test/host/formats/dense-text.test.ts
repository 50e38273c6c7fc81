import fc from "fast-check";
import { expect, test } from "vitest";
import { fromDenseText, toDenseText } from "../../../host/formats/dense-text";

test("any bytes come back from text that cannot end a script", () => {
  const byte = fc.oneof(fc.constantFrom(0, 255), fc.nat(255));
  const examples = Array.from({ length: 100 }, (_, length) => [Array(length).fill(255)]);
  fc.assert(
    fc.property(fc.array(byte, { maxLength: 200, size: "max" }), (bytes) => {
      const text = toDenseText(Uint8Array.from(bytes));
      expect([...text].filter((character) => "\0\r<".includes(character) || character > "\x7f")).toEqual([]);
      expect([...fromDenseText(text)]).toEqual(bytes);
    }),
    { examples, numRuns: 300 },
  );
});
