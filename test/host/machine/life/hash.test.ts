import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadFirmware } from "../../../../host/cli/firmware";
import { Chip, MAX_ARENA_MEBIBYTES } from "../../../../host/machine/chip";
import { boundsOf, moveCells, populationOf, toTree } from "../../../../host/machine/life/cells";
import { Outgrown } from "../../../../host/machine/life/engine";
import { HashEngine } from "../../../../host/machine/life/hash";
import { CONWAY, ruleCycle } from "../../../../host/machine/life/rules";
import { TreeBuilder } from "../../../../host/machine/life/tree-builder";
import {
  ACORN,
  GLIDER,
  blocksOf,
  inReadingOrder,
  liveCells,
  referenceStep,
  rules,
  soup,
  soups,
} from "../../../support/life-reference";

const firmware = loadFirmware();
const MEBIBYTE = 2 ** 20;
const LIFE = ruleCycle(CONWAY);

function engineWith(cells, { cycle = LIFE, mebibytes = 16 } = {}) {
  const engine = new HashEngine(new Chip(firmware, mebibytes));
  engine.load(Array.isArray(cells) ? blocksOf(cells) : cells, cycle);
  return engine;
}

/** Steps with no time to spare, so that the work pauses as often as it can. */
function stepInSlices(engine, generations, whenPaused = () => {}) {
  for (let left = generations; (left -= engine.step(left, 0)) > 0n;) whenPaused();
}

function drawn(engine, view) {
  const dots = new Uint8Array(view.width * view.height);
  engine.draw({ ...view, dots });
  return dots;
}

describe("against the reference", () => {
  test("any soup, rule and run of steps", () => {
    const steps = fc.array(fc.oneof(fc.nat(40), fc.constantFrom(1, 16, 32)), { minLength: 1, maxLength: 3 });
    fc.assert(
      fc.property(soups(), rules, steps, fc.boolean(), (cells, rule, counts, asTree) => {
        const cycle = ruleCycle(rule);
        const engine = engineWith(asTree ? toTree(blocksOf(cells)) : cells, { cycle });
        for (const count of counts) expect(engine.step(BigInt(count), Infinity)).toBe(BigInt(count));
        const expected = referenceStep(
          cells,
          cycle,
          counts.reduce((sum, count) => sum + count),
        );
        expect(liveCells(engine.cells())).toEqual(expected);
        expect(engine.population()).toBe(BigInt(expected.length));
        expect(engine.bounds()).toEqual(boundsOf(blocksOf(expected)));
      }),
      { numRuns: 40 },
    );
  });

  test("long steps of small soups", () => {
    fc.assert(
      fc.property(soups(14), fc.noBias(fc.nat(1200)), (cells, count) => {
        const engine = engineWith(cells);
        stepInSlices(engine, BigInt(count));
        expect(liveCells(engine.cells())).toEqual(referenceStep(cells, LIFE, count));
      }),
      { numRuns: 20 },
    );
  });

  test("drawing at any scale and place", () => {
    const corner = fc.integer({ min: -40, max: 3 });
    const far = fc.constantFrom(0n, 2n ** 100n);
    fc.assert(
      fc.property(soups(90), fc.nat(9), corner, corner, far, (cells, shrink, column, row, offset) => {
        const [left, top] = [offset + (BigInt(column) << BigInt(shrink)), BigInt(row) << BigInt(shrink)];
        const expected = new Uint8Array(45 * 41);
        for (const [x, y] of cells) {
          const [across, down] = [(x >> shrink) - column, (y >> shrink) - row];
          if (across >= 0 && across < 45 && down >= 0 && down < 41) expected[down * 45 + across] = 1;
        }
        const engine = engineWith(moveCells(blocksOf(cells), offset, 0n));
        expect(drawn(engine, { left, top, shrink, width: 45, height: 41 }).join("")).toBe(expected.join(""));
      }),
      { numRuns: 60 },
    );
  });

  test("setting and clearing cells between steps", () => {
    const place = fc.integer({ min: -80, max: 80 });
    fc.assert(
      fc.property(soups(20), fc.array(fc.tuple(place, place)), (cells, added) => {
        const engine = engineWith(cells);
        engine.step(5n, Infinity);
        const stepped = referenceStep(cells, LIFE, 5);
        for (const [x, y] of stepped.slice(0, 9)) engine.setCell(BigInt(x), BigInt(y), false);
        for (const [x, y] of added) engine.setCell(BigInt(x), BigInt(y), true);
        const edited = liveCells(blocksOf([...stepped.slice(9), ...added]));
        expect(liveCells(engine.cells())).toEqual(edited);
        engine.step(5n, Infinity);
        expect(liveCells(engine.cells())).toEqual(referenceStep(edited, LIFE, 5));
      }),
      { numRuns: 30 },
    );
  });
});

describe("at any size", () => {
  test.each([
    ["2^200", 2n ** 200n],
    ["4 × 3^150", 4n * 3n ** 150n],
    ["2^2000", 2n ** 2000n],
  ])("a glider flies for %s generations", (_, generations) => {
    const engine = engineWith(GLIDER);
    expect(engine.step(generations, Infinity)).toBe(generations);
    expect(engine.bounds()).toEqual({ left: generations / 4n, top: generations / 4n, width: 3n, height: 3n });
    expect(liveCells(moveCells(engine.cells(), -generations / 4n, -generations / 4n))).toEqual(inReadingOrder(GLIDER));
  });

  test("long steps of different lengths are not confused", () => {
    const engine = engineWith(GLIDER);
    const counts = [3n ** 30n, 3n ** 30n + 1n, 3n ** 30n, 3n ** 30n + 2n ** 26n].map((count) => 4n * count);
    for (const count of counts) {
      engine.step(count, Infinity);
      expect(engine.bounds()?.left).toBe(count / 4n);
      for (const [x, y] of GLIDER) engine.setCell(BigInt(x) + count / 4n, BigInt(y) + count / 4n, false);
      for (const [x, y] of GLIDER) engine.setCell(BigInt(x), BigInt(y), true);
    }
  });

  test("a field of 4^1097 blocks is counted exactly", () => {
    const builder = new TreeBuilder();
    let node = builder.leaf(0x0606, 0);
    for (let level = 4; level <= 1100; level++) node = builder.join(level, node, node, node, node);
    const engine = engineWith(builder.finish(node));
    engine.step(1000n, Infinity);
    engine.setCell(-1n, -1n, true);
    expect(engine.population()).toBe(4n ** 1098n + 1n);
  });

  test("addresses past 2 GiB", () => {
    const engine = engineWith(ACORN, { mebibytes: MAX_ARENA_MEBIBYTES });
    engine.step(5206n, Infinity);
    engine.setCell(9000n, 9000n, true);
    expect(engine.population()).toBe(634n);
    expect(populationOf(engine.cells())).toBe(634n);
    expect(engine.bounds()).toEqual(boundsOf(engine.cells()));
  });

  test("a step past the limit is refused", () => {
    expect(() => engineWith(GLIDER).step(2n ** 2000n + 1n, Infinity)).toThrow("at most 2^2000 generations");
  });
});

describe("short of memory", () => {
  test("collecting often gives the same answer", () => {
    const count = fc.noBias(fc.bigInt(1500n, 4000n));
    fc.assert(
      fc.property(fc.nat(), count, fc.constantFrom(1n, 7n), (seed, generations, pieces) => {
        const cells = soup({ left: -100, top: -70, width: 300, height: 300, seed });
        const [cramped, roomy] = [1, 64].map((mebibytes) => engineWith(cells, { mebibytes }));
        for (let piece = 0n; piece < pieces; piece++) stepInSlices(cramped, generations / pieces);
        roomy.step((generations / pieces) * pieces, Infinity);
        expect(cramped.work()).toBeGreaterThan(MEBIBYTE);
        expect(liveCells(cramped.cells())).toEqual(liveCells(roomy.cells()));
      }),
      { numRuns: 5 },
    );
  });

  test("the last whole generation can be read at every pause, even in mid-collection", () => {
    const engine = engineWith(soup({ width: 800, height: 800 }), { mebibytes: 6 });
    engine.step(1500n, Infinity);
    const view = { left: -256n, top: -256n, shrink: 4, width: 90, height: 90 };
    const look = () => [engine.population(), engine.bounds(), drawn(engine, view).join("")];
    const before = look();
    stepInSlices(engine, 2048n, () => expect(look()).toEqual(before));
    expect(engine.work()).toBeGreaterThan(6 * MEBIBYTE);
  });

  test("a paused step gives way to an edit, or to a step of another length", () => {
    const cells = soup({ width: 300, height: 300 });
    fc.assert(
      fc.property(fc.noBias(fc.nat(60)), fc.boolean(), (pauses, isEdited) => {
        const [paused, fresh] = [1, 16].map((mebibytes) => engineWith(cells, { mebibytes }));
        for (let pause = 0; pause < pauses; pause++) expect(paused.step(50_000n, 0)).toBe(0n);
        for (const engine of [paused, fresh]) {
          if (isEdited) engine.setCell(150n, -1n, true);
          engine.step(isEdited ? 50_000n : 100n, Infinity);
        }
        expect(paused.cells().nodes.join()).toBe(fresh.cells().nodes.join());
      }),
      { numRuns: 8 },
    );
  });

  test("a pattern that outgrows the arena stops at a whole generation", () => {
    const cycle = ruleCycle({ birth: 1 << 2, survival: 0 });
    const cells = soup({ width: 1000, height: 1000, density: 0.2 });
    const [cramped, roomy] = [1, 256].map((mebibytes) => engineWith(cells, { cycle, mebibytes }));
    let failure;
    try {
      cramped.step(2n ** 64n, Infinity);
    } catch (error) {
      failure = error;
    }
    expect(failure).toBeInstanceOf(Outgrown);
    expect(failure.done).toBeGreaterThan(0n);
    roomy.step(failure.done, Infinity);
    const [stopped, expected] = [cramped, roomy].map((engine) => engine.cells().nodes.join());
    expect(stopped).toBe(expected);
  });

  test("cells that do not fit are refused", () => {
    const scattered = Array.from({ length: 9000 }, (_, index) => [
      [32 * index + (index & 31), (index >> 5) & 31],
      [32 * index, index >> 10],
    ]);
    expect(() => engineWith(scattered.flat(), { mebibytes: 1 })).toThrow(Outgrown);
  });
});
