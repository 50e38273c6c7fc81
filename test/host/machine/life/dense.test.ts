import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadFirmware } from "../../../../host/cli/firmware";
import { findGolly } from "../../../../host/cli/golly";
import { nodeThreads } from "../../../../host/cli/threads";
import { Chip } from "../../../../host/machine/chip";
import { boundsOf, moveCells, noCells, toTree } from "../../../../host/machine/life/cells";
import { DenseEngine } from "../../../../host/machine/life/dense";
import { Outgrown } from "../../../../host/machine/life/engine";
import { parseRule, ruleText } from "../../../../host/machine/life/rule-text";
import { CONWAY, ruleCycle } from "../../../../host/machine/life/rules";
import { scratchFolder } from "../../../support/command";
import {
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
const chip = new Chip(firmware, 16);
const LIFE = ruleCycle(CONWAY);

const gridOf = (suffix) => parseRule(`B3/S23:${suffix}`).grid;
const cornerOf = ({ width, height }) => ({ left: -(width >> 1) || 0, top: -(height >> 1) || 0 });
const filled = (grid, seed = 1) => soup({ ...cornerOf(grid), width: grid.width, height: grid.height, seed });

function loaded(cells, cycle, grid, engine = new DenseEngine(chip)) {
  engine.load(blocksOf(cells), cycle, grid);
  return engine;
}

function stepped(engine, generations) {
  expect(engine.step(BigInt(generations), Infinity)).toBe(BigInt(generations));
  return liveCells(engine.cells());
}

/** One generation at a time on the open plane, with a copy beyond each joined edge, keeping what is on the grid. */
function referenceOnGrid(cells, cycle, grid, generations) {
  const { left, top } = cornerOf(grid);
  const offsets = (side) => (grid.shape === "torus" && side > 0 ? [-side, 0, side] : [0]);
  const within =
    (reach) =>
    ([x, y]) =>
      (!grid.width || (x >= left - reach && x < left + grid.width + reach)) &&
      (!grid.height || (y >= top - reach && y < top + grid.height + reach));
  for (let generation = 0; generation < generations; generation++) {
    const copies = offsets(grid.width).flatMap((dx) =>
      offsets(grid.height).flatMap((dy) => cells.map(([x, y]) => [x + dx, y + dy])),
    );
    cells = referenceStep(copies.filter(within(1)), [cycle[generation % 2]], 1).filter(within(0));
  }
  return cells;
}

const sides = fc.oneof(fc.integer({ min: 1, max: 20 }), fc.noBias(fc.integer({ min: 1, max: 150 })));
const plainGrids = fc
  .tuple(fc.constantFrom("P", "T"), sides, sides)
  .map(([shape, width, height]) => gridOf(`${shape}${width},${height}`));

describe("the rule logic", () => {
  // Each neighbourhood is a 3 × 3 picture of its number, with its centre at (4n + 1, 1).
  const neighbourhoods = Array.from({ length: 512 }, (_, number) => number);
  const cellsOf = (number) => [0, 1, 2, 3, 4, 5, 6, 7, 8].filter((bit) => (number >> bit) & 1);

  /** The kernel treats odd and even columns differently, so every neighbourhood is tried in both. */
  const mistakes = (rule) =>
    [0, 1].flatMap((shift) => {
      const cells = neighbourhoods.flatMap((n) =>
        cellsOf(n).map((bit) => [shift + 4 * n + (bit % 3), Math.floor(bit / 3)]),
      );
      const next = new Set(stepped(loaded(cells, [rule, rule], gridOf("P4160,8")), 1).map(String));
      const expected = (n) => ((n & 16 ? rule.survival : rule.birth) >> cellsOf(n & ~16).length) & 1;
      return neighbourhoods.filter((n) => Number(next.has(`${shift + 4 * n + 1},1`)) !== expected(n));
    });

  test("gives B3/S23 for all 512 neighbourhoods", () => {
    expect(mistakes(CONWAY)).toEqual([]);
  });

  test("gives any other rule for all 512 neighbourhoods", () => {
    for (const rule of fc.sample(rules, 40)) expect(mistakes(ruleCycle(rule)[0])).toEqual([]);
  });
});

describe("stepping", () => {
  test("agrees with the reference on planes and tori of any size", () => {
    fc.assert(
      fc.property(plainGrids, rules, fc.nat(), fc.nat(3), fc.nat(3), (grid, rule, seed, first, second) => {
        const [cells, cycle] = [filled(grid, seed), ruleCycle(rule)];
        const engine = loaded(cells, cycle, grid);
        stepped(engine, first);
        const expected = referenceOnGrid(cells, cycle, grid, first + second);
        expect(stepped(engine, second).join(" ")).toBe(expected.join(" "));
        expect(engine.population()).toBe(BigInt(expected.length));
        expect(engine.bounds()).toEqual(boundsOf(blocksOf(expected)));
      }),
      { numRuns: 80 },
    );
  });

  test.each(["T0,9", "T9,0", "P0,9", "P9,0"])("follows a pattern at full speed along %s", (suffix) => {
    // B1 spreads a cell every generation, and B0 makes the two phases differ when the window moves.
    for (const rule of ["B1/S1", "B02/S3", "B0234567/S012"]) {
      const [cells, cycle, grid] = [
        soup({ left: -3, top: -3, width: 6, height: 6 }),
        ruleCycle(parseRule(rule).rule),
        gridOf(suffix),
      ];
      expect(stepped(loaded(cells, cycle, grid), 201)).toEqual(referenceOnGrid(cells, cycle, grid, 201));
    }
  });

  test("follows a glider across the unbounded plane", () => {
    expect(stepped(loaded(GLIDER, LIFE), 8000)).toEqual(GLIDER.map(([x, y]) => [x + 2000, y + 2000]));
  });

  test.each([
    ["in slices", { small: 0, cached: Infinity, longest: 700 }],
    ["several generations deep", { small: 0, cached: 0, longest: Infinity }],
  ])("gives the same %s", (_, passSizes) => {
    const other = new DenseEngine(chip, passSizes);
    for (const suffix of ["T70,1001", "P33,600", "K50*,610", "T3300,521"]) {
      const [grid, cycle] = [gridOf(suffix), ruleCycle(parseRule("B0135/S24").rule)];
      const cells = soup({ ...cornerOf(grid), width: Math.min(grid.width, 70), height: grid.height });
      const [ours, plain] = [other, new DenseEngine(chip, { small: 2 ** 20 })].map((engine) => {
        loaded(cells, cycle, grid, engine).step(23n, Infinity);
        return engine.cells();
      });
      expect(Buffer.from(ours.rows.buffer).equals(Buffer.from(plain.rows.buffer))).toBe(true);
    }
  });

  test("holds a whole generation while the next is part done, and starts it again after an edit", () => {
    const grid = gridOf("T40,90");
    const cells = filled(grid).filter(([x, y]) => x !== 0 || y !== -45);
    const engine = loaded(cells, LIFE, grid, new DenseEngine(chip, { small: 0, cached: Infinity, longest: 16 }));
    expect(engine.step(5n, 0)).toBe(0n);
    expect(liveCells(engine.cells())).toEqual(cells);
    engine.setCell(0n, -45n, true);
    expect(stepped(engine, 2)).toEqual(referenceOnGrid([...cells, [0, -45]], LIFE, grid, 2));
  });

  test("keeps all of its state in memory", () => {
    const engine = loaded(GLIDER, LIFE, gridOf("T0,12"));
    stepped(engine, 77);
    const copy = new Chip(firmware, 16);
    copy.bytes.set(chip.bytes.subarray(-16 << 20), chip.bytes.length - (16 << 20));
    expect(stepped(new DenseEngine(copy), 900)).toEqual(stepped(engine, 900));
  });
});

describe("threads", () => {
  const grid = gridOf("T2100,6200");
  const cells = blocksOf(soup({ ...cornerOf(grid), width: 40, height: grid.height }));
  const cycle = ruleCycle(parseRule("B1357/S02468").rule);

  function run(engine) {
    engine.load(cells, cycle, grid);
    engine.step(301n, Infinity);
    return Buffer.from(engine.cells().rows.buffer);
  }

  test.each([Infinity, 0])("give what one thread gives, with deep passes past %d vectors", (cached) => {
    const threads = { ...nodeThreads(), count: 3 };
    const engine = new DenseEngine(new Chip({ ...loadFirmware(true), threads }, 16), {
      small: 0,
      cached,
      longest: 9e6,
    });
    expect(run(engine).equals(run(new DenseEngine(chip)))).toBe(true);
  });

  test("that never start are not waited for", () => {
    const seats = [];
    const threads = { count: 3, start: ({ seat }) => seats.push(seat) };
    const engine = new DenseEngine(new Chip({ ...loadFirmware(true), threads }, 16));
    expect(run(engine).equals(run(new DenseEngine(chip)))).toBe(true);
    expect(seats).toEqual([1, 2]);
  });
});

describe("cells", () => {
  test("come back as they went in, from blocks or a tree, however far away", () => {
    fc.assert(
      fc.property(soups(), fc.bigInt(-(2n ** 50n), 2n ** 50n), fc.boolean(), (cells, far, asTree) => {
        const moved = moveCells(blocksOf(cells), far, -far);
        const engine = new DenseEngine(chip);
        engine.load(asTree ? toTree(moved) : moved, LIFE);
        expect(liveCells(moveCells(engine.cells(), -far, far)).join(" ")).toBe(cells.join(" "));
        expect(engine.bounds()).toEqual(boundsOf(moved));
      }),
      { numRuns: 40 },
    );
  });

  test("are drawn at any scale", () => {
    const offsets = fc.integer({ min: -30, max: 5 });
    fc.assert(
      fc.property(plainGrids, fc.nat(7), offsets, offsets, (grid, shrink, left, top) => {
        const engine = loaded(filled(grid), LIFE, grid);
        const [width, height] = [45, 37];
        const expected = new Uint8Array(width * height);
        for (const cell of stepped(engine, 40)) {
          const [x, y] = [(cell[0] >> shrink) - left, (cell[1] >> shrink) - top];
          if (x >= 0 && x < width && y >= 0 && y < height) expected[y * width + x] = 1;
        }
        const dots = new Uint8Array(width * height);
        engine.draw({ left: BigInt(left << shrink), top: BigInt(top << shrink), shrink, width, height, dots });
        expect(dots.join("")).toBe(expected.join(""));
      }),
    );
  });

  test("can be set anywhere along an unbounded side, and nowhere beyond a bounded one", () => {
    const engine = new DenseEngine(chip);
    engine.load(noCells(), LIFE, gridOf("P0,10"));
    const blinkers = [-900, 95, 700].flatMap((x) => [-1, 0, 1].map((y) => [x, y]));
    for (const [x, y] of [...blinkers, [3, 3], [0, 5]]) engine.setCell(BigInt(x), BigInt(y), true);
    engine.setCell(3n, 3n, false);
    expect(liveCells(engine.cells())).toEqual(inReadingOrder(blinkers));
    expect(stepped(engine, 3)).toEqual(referenceStep(blinkers, LIFE, 3));
  });

  test("outside the grid are refused", () => {
    expect(() => loaded([[5, 0]], LIFE, gridOf("T10,10"))).toThrow("outside its grid");
  });
});

describe("memory", () => {
  test("takes two bits a cell and little more", () => {
    expect(loaded(GLIDER, LIFE, gridOf("T8000,8000")).population()).toBe(5n);
    expect(() => loaded(GLIDER, LIFE, gridOf("T8200,8200"))).toThrow(Outgrown);
    expect(() => loaded(GLIDER, LIFE, gridOf("K2000000000*,2000000000"))).toThrow(Outgrown);
  });

  test("that runs out leaves the last whole generation", () => {
    const cells = [...GLIDER.map(([x, y]) => [-x - 700, -y - 700]), ...GLIDER.map(([x, y]) => [x + 700, y + 700])];
    const engine = loaded(cells, LIFE, undefined, new DenseEngine(new Chip(firmware, 1)));
    let done;
    try {
      engine.step(10_000n, Infinity);
    } catch (error) {
      done = error.done;
    }
    expect(done).toBeGreaterThan(0n);
    expect(liveCells(engine.cells())).toEqual(referenceStep(cells, LIFE, Number(done)));
  });
});

describe.skipIf(!findGolly())("beside bgolly", () => {
  const side = fc.integer({ min: 2, max: 40 });
  const shift = fc.constantFrom("+1", "-1", "+5", "-7", "+43");
  const suffixes = fc
    .tuple(side, side, shift)
    .map(([width, height, by]) => [
      `P${width},${height}`,
      `T${width},${height}`,
      `T${width}${by},${height}`,
      `T${width},${height}${by}`,
      `K${width}*,${height}`,
      `K${width},${height}*`,
      `K${width}*${by},${height}`,
      `K${width},${height}*${by}`,
      `C${width},${height}`,
      `S${width}`,
      `T0,${height}`,
      `P${width},0`,
    ]);

  function rle(cells, box, rule) {
    const live = new Set(cells.map(String));
    const row = (y) =>
      Array.from({ length: box.width }, (_, x) => (live.has(`${box.left + x},${box.top + y}`) ? "o" : "b")).join("");
    const rows = Array.from({ length: box.height }, (_, y) => row(y));
    return `#CXRLE Pos=${box.left},${box.top}\nx = ${box.width}, y = ${box.height}, rule = ${rule}\n${rows.join("$\n")}!\n`;
  }

  test("every grid gives the same population in every generation", () => {
    const GENERATIONS = 25;
    const file = join(scratchFolder(), "soup.rle");
    fc.assert(
      fc.property(suffixes, rules, fc.nat(), (grids, rule, seed) => {
        for (const suffix of grids) {
          const grid = gridOf(suffix);
          const size = { width: grid.width || 20, height: grid.height || 20 };
          const cells = filled(size, seed);
          writeFileSync(file, rle(cells, { ...cornerOf(size), ...size }, `${ruleText({ rule })}:${suffix}`));
          const { stdout } = spawnSync("bgolly", ["-m", `${GENERATIONS}`, "-i", "1", file], { encoding: "utf8" });
          const theirs = [...stdout.matchAll(/^\d+: ([\d,]+)$/gm)].map((match) => BigInt(match[1].replace(",", "")));
          const engine = loaded(cells, ruleCycle(rule), grid);
          const ours = [engine.population()];
          while (ours.length <= GENERATIONS && engine.step(1n, Infinity)) ours.push(engine.population());
          expect({ [suffix]: ours }).toEqual({ [suffix]: theirs });
        }
      }),
      { numRuns: 10, endOnFailure: true },
    );
  });
});
