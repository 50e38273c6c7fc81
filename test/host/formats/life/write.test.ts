import fc from "fast-check";
import { decode } from "fast-png";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { patternFormats } from "../../../../host/formats/life/formats";
import { decodeText } from "../../../../host/formats/text";
import { BlockBuilder, moveCells, populationOf, toTree } from "../../../../host/machine/life/cells";
import { parseRule } from "../../../../host/machine/life/rule-text";
import { scratchFolder } from "../../../support/command";
import { open, refusalOf, SAMPLES } from "../samples";
import { cellsOf, solidMacrocell } from "./cell-lists";

const { read, write } = patternFormats;
const near = fc.integer({ min: -80, max: 80 });

const patterns = fc
  .record({
    runs: fc.array(fc.tuple(near, near, fc.integer({ min: 1, max: 70 })), { maxLength: 20 }),
    rule: fc.constantFrom("B3/S23", "B2/S", "B36/S23:T400,300", "B3/S23:K400*+1,401"),
    far: fc.constantFrom(0n, -(2n ** 70n) + 3n),
    generation: fc.bigInt(0n, 2n ** 80n),
    isTree: fc.boolean(),
  })
  .map(({ runs, rule, far, generation, isTree }) => {
    const builder = new BlockBuilder();
    for (const run of runs) builder.addRun(...run);
    const space = parseRule(rule);
    const cells = moveCells(builder.finish(), space.grid ? 0n : far, 0n);
    return { ...space, generation, comments: ["Café", "", "  x = 1, y = 1"], cells: isTree ? toTree(cells) : cells };
  });

test.each(["rle", "mc", "cells"])("%s keeps cells, position, rule, generation and comments", (format) => {
  const described = (pattern) => ({ ...pattern, cells: cellsOf(pattern) });
  fc.assert(
    fc.property(patterns, (pattern) => {
      expect(described(open(write(pattern, format)).pattern)).toEqual(described(pattern));
    }),
    { numRuns: 50 },
  );
});

test("RLE is written as Golly writes it, in lines of at most 70", () => {
  expect(decodeText(write(read(SAMPLES.rle), "rle"))).toBe(
    "#CXRLE Pos=-1,-1 Gen=4\n#C Glider\nx = 3, y = 3, rule = B3/S23:T20,20\nbo$2bo$3o!\n",
  );
  const lines = decodeText(write(read(`x = 0, y = 0\n${"100ob".repeat(99)}!`), "rle")).split("\n");
  expect(Math.max(...lines.map((line) => line.length))).toBeLessThanOrEqual(70);
});

test.each(["rle", "mc", "cells"])("a comment never turns into cells or a rule in %s", (format) => {
  const pattern = { ...read(SAMPLES.plaintext), comments: ["one\nOOO\r3o!", "Rule: none"] };
  expect(cellsOf(open(write(pattern, format)).pattern)).toEqual(cellsOf(pattern));
});

function blackPixels(bytes) {
  const { width, height, data, text } = decode(bytes);
  const black = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++)
      if (!(data[y * Math.ceil(width / 8) + (x >> 3)] & (128 >> (x & 7)))) black.push([x, y]);
  }
  return { width, height, text, black };
}

test("a PNG has a black pixel for each live cell, and says where they are", () => {
  fc.assert(
    fc.property(patterns, (pattern) => {
      const { black, text } = blackPixels(write(pattern, "png"));
      const [left, top] = text.Position.split(",").map(BigInt);
      expect(black.map(([x, y]) => `${left + BigInt(x)},${top + BigInt(y)}`).sort()).toEqual(cellsOf(pattern));
      expect(text.Generation).toBe(String(pattern.generation));
    }),
    { numRuns: 30 },
  );
});

test.each([2, 4, 8, 2 ** 18])("a PNG at %i cells a pixel loses no lone cell", (scale) => {
  const pattern = read(`#CXRLE Pos=0,1\nx = 0, y = 0\no${4000 * scale - 1}bo${3 * scale}$${5 * scale + 1}bo!`);
  for (const cells of [pattern.cells, toTree(pattern.cells)]) {
    const picture = blackPixels(write({ ...pattern, cells }, "png"));
    expect(picture).toMatchObject({
      width: 4001,
      height: 4,
      black: [
        [0, 0],
        [4000, 0],
        [5, 3],
      ],
    });
  }
});

test("a giant goes to Macrocell, and the row formats send it there", () => {
  const giant = read(solidMacrocell(60));
  expect(populationOf(open(write(giant, "mc")).pattern.cells)).toBe(2n ** 120n);
  for (const format of ["rle", "cells"]) expect(refusalOf(() => write(giant, format))).toMatch(/too large.*Macrocell/);
});

const hasGolly = !spawnSync("bgolly").error;

test.skipIf(!hasGolly).each(["rle", "mc", "cells"])("Golly reads our %s", (format) => {
  const pattern = read("#C Apart\n#CXRLE Pos=-37,5\nx = 0, y = 0\nbo$2bo$3o40$70b40o!");
  const folder = scratchFolder({ [`ours.${format}`]: write(pattern, format) });
  const golly = (...args) => spawnSync("bgolly", ["-a", "HashLife", "-m", "0", ...args], { cwd: folder });
  golly("-o", "theirs.mc", `ours.${format}`);
  const theirs = open(readFileSync(join(folder, "theirs.mc"))).pattern;
  expect(populationOf(theirs.cells)).toBe(45n);
  // Golly does not look at the position in a plaintext comment.
  const expected = format === "cells" ? read("x = 0, y = 0\nbo$2bo$3o40$70b40o!") : pattern;
  expect(cellsOf(theirs)).toEqual(cellsOf(expected));
});
