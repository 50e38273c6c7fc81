import fc from "fast-check";
import { expect, test } from "vitest";
import { loadFirmware } from "../../../../host/cli/firmware";
import { Chip } from "../../../../host/machine/chip";
import { boundsOf, moveCells } from "../../../../host/machine/life/cells";
import { Outgrown } from "../../../../host/machine/life/engine";
import { HashEngine } from "../../../../host/machine/life/hash";
import { parseRule } from "../../../../host/machine/life/rule-text";
import { CONWAY, ruleCycle } from "../../../../host/machine/life/rules";
import { TileEngine } from "../../../../host/machine/life/tiles";
import {
  blocksOf,
  GLIDER,
  liveCells,
  referenceStep,
  rules,
  soup,
  soups,
  withCell,
} from "../../../support/life-reference";

const firmware = loadFirmware();
const chip = new Chip(firmware, 16);
const hashChip = new Chip(firmware, 16);
const LIFE = ruleCycle(CONWAY);
const BLINKER = [
  [0, 0],
  [1, 0],
  [2, 0],
];

function loaded(cells, cycle = LIFE, on = chip) {
  const engine = new TileEngine(on);
  engine.load(Array.isArray(cells) ? blocksOf(cells) : cells, cycle);
  return engine;
}

function hashed(cells, cycle, generations) {
  const engine = new HashEngine(hashChip);
  engine.load(cells, cycle);
  engine.step(generations, Infinity);
  return engine;
}

test("agrees with the reference on any soup, rule, steps and edits", () => {
  const place = fc.oneof(fc.integer({ min: -40, max: 40 }), fc.constantFrom(-1, 0, 1, 15, 16, 31, 32, 33));
  const turns = fc.array(fc.tuple(fc.nat(9), place, place, fc.boolean()), { minLength: 1, maxLength: 5 });
  fc.assert(
    fc.property(soups(36), rules, turns, (cells, rule, steps) => {
      const engine = loaded(cells, ruleCycle(rule));
      let generation = 0n;
      for (const [count, x, y, alive] of steps) {
        cells = withCell(cells, [x, y], alive);
        engine.setCell(BigInt(x), BigInt(y), alive);
        cells = referenceStep(cells, ruleCycle(rule, generation), count);
        generation += engine.step(BigInt(count), Infinity);
      }
      expect(liveCells(engine.cells())).toEqual(cells);
      expect(engine.population()).toBe(BigInt(cells.length));
      expect(engine.bounds()).toEqual(boundsOf(blocksOf(cells)));
    }),
  );
});

test.each([0, 1])("wakes sleeping tiles for an edit at any of their corners in phase %d", (phase) => {
  for (const x of [30, 31, 32, 33]) {
    for (const y of [14, 15, 16, 17]) {
      const block = [
        [x, y],
        [x + 1, y],
        [x, y + 1],
        [x + 1, y + 1],
      ];
      const engine = loaded(block);
      engine.step(BigInt(10 + phase), Infinity);
      engine.setCell(BigInt(x - 1), BigInt(y - 1), true);
      engine.step(6n, Infinity);
      expect(liveCells(engine.cells())).toEqual(referenceStep([...block, [x - 1, y - 1]], LIFE, 6));
    }
  }
});

test("holds a whole generation while the next is part done, and takes an edit then", () => {
  const columns = Array.from({ length: 30_000 }, (_, column) => column);
  const cells = blocksOf(columns.flatMap((column) => BLINKER.map(([x]) => [32 * column + x + 8, 8])));
  const engine = loaded(cells);
  expect(engine.step(1n, 0)).toBe(0n);
  expect(engine.bounds().height).toBe(1n);
  engine.setCell(9n, 8n, false);
  engine.step(3n, Infinity);
  expect([engine.population(), engine.bounds().left, engine.bounds().height]).toEqual([89_997n, 41n, 3n]);
});

test("keeps track of a queue long enough to be sorted", () => {
  const starts = soup({ width: 100, height: 200, density: 0.6 });
  const cells = blocksOf(starts.flatMap(([column, row]) => GLIDER.map(([x, y]) => [x + 33 * column, y + 17 * row])));
  const engine = loaded(cells);
  const before = engine.bounds();
  engine.step(40n, Infinity);
  expect(engine.population()).toBe(BigInt(5 * starts.length));
  expect(engine.bounds()).toEqual({ ...before, left: before.left + 10n, top: before.top + 10n });
});

test("draws what HashLife draws, at any scale and distance", () => {
  const far = fc.constantFrom(0n, -(2n ** 45n) - 32n, 2n ** 59n);
  const shrinks = fc.oneof(fc.nat(6), fc.constantFrom(40, 41, 45, 59, 80));
  fc.assert(
    fc.property(soups(), far, shrinks, fc.nat(3), fc.nat(30), (cells, offset, shrink, count, before) => {
      const moved = moveCells(blocksOf(cells), offset, -offset);
      const engine = loaded(moved);
      engine.step(BigInt(count), Infinity);
      const corner = (cell) => ((cell >> BigInt(shrink)) - BigInt(before + 1)) << BigInt(shrink);
      const [ours, theirs] = [engine, hashed(moved, LIFE, BigInt(count))].map((each) => {
        const dots = new Uint8Array(45 * 37);
        each.draw({ left: corner(offset), top: corner(-offset), shrink, width: 45, height: 37, dots });
        return dots.join("");
      });
      expect(ours).toBe(theirs);
    }),
  );
});

test("steps only what is changing, and gives back the tiles that a glider leaves", () => {
  const blinkers = soup({ left: 1, width: 10, height: 1, density: 1 }).flatMap(([column]) =>
    BLINKER.map(([x]) => [x - 64 * column + 8, 8]),
  );
  const engine = loaded([...GLIDER, ...blinkers]);
  engine.step(400_000n, Infinity);
  expect(engine.bounds()).toMatchObject({ top: 8n, height: 99_995n });
  expect(engine.awakeTiles()).toBeLessThanOrEqual(4);
  expect(engine.tileCount()).toBeLessThan(100);
});

test("takes no time over a pattern that is all asleep", () => {
  const engine = loaded(BLINKER);
  expect(engine.step(2n ** 80n + 1n, Infinity)).toBe(2n ** 80n + 1n);
  expect(liveCells(engine.cells())).toEqual(referenceStep(BLINKER, LIFE, 1));
});

test("keeps the last whole generation when memory runs out", () => {
  const cycle = ruleCycle(parseRule("B1/S012345678").rule);
  const engine = loaded([[0, 0]], cycle, new Chip(firmware, 0.25));
  let done;
  try {
    engine.step(10_000n, Infinity);
  } catch (error) {
    done = error instanceof Outgrown ? error.done : error;
  }
  expect(done).toBeGreaterThan(200n);
  const expected = hashed(blocksOf([[0, 0]]), cycle, done);
  expect([engine.population(), engine.bounds()]).toEqual([expected.population(), expected.bounds()]);
  expect(() => engine.step(1n, Infinity)).toThrow(Outgrown);
});

test("stops at the end of its reach, and never wraps", () => {
  const engine = loaded([]);
  const top = 2n ** 34n - 100n;
  for (const [x, y] of GLIDER) engine.setCell(BigInt(x), top + BigInt(y), true);
  expect(() => engine.step(1000n, Infinity)).toThrow(Outgrown);
  expect(engine.population()).toBe(5n);
  expect(engine.bounds().top).toBeGreaterThan(top);
  expect(() => loaded([]).setCell(2n ** 36n, 0n, true)).toThrow(Outgrown);
});
