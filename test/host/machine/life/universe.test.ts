import fc from "fast-check";
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { ARENA, HELD_BY_MINEFIELD } from "../../../../assembly/memory-map";
import { loadFirmware } from "../../../../host/cli/firmware";
import { openDataFile } from "../../../../host/formats/open";
import { Chip } from "../../../../host/machine/chip";
import { moveCells, toTree } from "../../../../host/machine/life/cells";
import { stepAtEdges } from "../../../../host/machine/life/edges";
import { ENGINE_NAMES, Outgrown } from "../../../../host/machine/life/engine";
import { parseRule, ruleText } from "../../../../host/machine/life/rule-text";
import { ruleCycle } from "../../../../host/machine/life/rules";
import { TileEngine } from "../../../../host/machine/life/tiles";
import { TreeBuilder } from "../../../../host/machine/life/tree-builder";
import { arenaMebibytesFor, Universe } from "../../../../host/machine/life/universe";
import { corpusPath, corpusTable } from "../../../support/corpus";
import { ACORN, blocksOf, GLIDER, liveCells, referenceStep, rules, soup, soups } from "../../../support/life-reference";

const firmware = loadFirmware();

function patternOf(cells, rule = "B3/S23", generation = 0n) {
  const ruleAndGrid = typeof rule === "string" ? parseRule(rule) : { rule };
  return { ...ruleAndGrid, generation, comments: [], cells: Array.isArray(cells) ? blocksOf(cells) : cells };
}

function loaded(pattern, { engine, mebibytes = 64 } = {}) {
  const universe = new Universe(new Chip(firmware, mebibytes));
  universe.load(pattern, engine);
  return universe;
}

const cellsOf = (universe) => liveCells(universe.pattern().cells);

function after(generations, pattern, options) {
  const universe = loaded(pattern, options);
  expect(universe.step(BigInt(generations))).toBe(BigInt(generations));
  return universe;
}

/** Steps with no time to spare, and returns the engines that took part. */
function stepInSlices(universe, generations) {
  const engines = new Set([universe.engine]);
  for (let left = generations; left > 0n; engines.add(universe.engine)) left -= universe.step(left, 0);
  return [...engines];
}

/** A square of side 2^level with a blinker in every 8 × 8 cells. */
function blinkerField(level) {
  const builder = new TreeBuilder();
  let node = builder.leaf(0x1c000000, 0);
  for (let above = 4; above <= level; above++) node = builder.join(above, node, node, node, node);
  return builder.finish(node);
}

describe("every engine and the default", () => {
  test("agree with the reference on any soup, rule and starting generation", () => {
    fc.assert(
      fc.property(soups(24), rules, fc.bigInt(0n, 3n), fc.nat(20), (cells, rule, generation, count) => {
        const expected = referenceStep(cells, ruleCycle(rule, generation), count);
        for (const engine of [undefined, ...ENGINE_NAMES]) {
          const universe = after(count, patternOf(cells, rule, generation), { engine });
          expect(cellsOf(universe), engine).toEqual(expected);
          expect(universe.generation).toBe(generation + BigInt(count));
        }
      }),
      { numRuns: 25 },
    );
  });

  test("agree over longer runs, whatever the deadlines, the memory and the form of the cells", () => {
    fc.assert(
      fc.property(soups(), rules, fc.bigInt(100n, 330n), fc.boolean(), (cells, rule, count, asTree) => {
        const pattern = patternOf(asTree ? toTree(blocksOf(cells)) : cells, rule);
        const summary = (universe) => [universe.population(), universe.bounds(), universe.generation];
        const expected = summary(after(count, pattern, { engine: "dense" }));
        for (const options of [{ mebibytes: 0.5 }, { mebibytes: 1, engine: "hash" }, { engine: "tiles" }]) {
          const universe = loaded(pattern, options);
          stepInSlices(universe, count);
          expect(summary(universe)).toEqual(expected);
        }
      }),
      { numRuns: 20 },
    );
  });

  const lifeLike = corpusTable("life", "expected.tsv").filter(({ rule }) => rule.startsWith("B"));
  test.each(lifeLike)("give the populations of $file", ({ file, rule, pop0, pop100 }) => {
    const { pattern } = openDataFile(file, readFileSync(corpusPath("life", file)));
    for (const engine of pattern.grid ? [undefined] : [undefined, ...ENGINE_NAMES]) {
      const universe = loaded(pattern, { engine });
      expect([ruleText(universe), universe.population()]).toEqual([rule, BigInt(pop0)]);
      universe.step(100n);
      expect(universe.population(), engine).toBe(BigInt(pop100));
    }
  });
});

describe("the choice of engine", () => {
  test("takes a methuselah from tiles to HashLife", () => {
    const universe = loaded(patternOf(ACORN));
    expect(stepInSlices(universe, 2n ** 32n)).toEqual(["tiles", "hash"]);
    expect(universe.population()).toBe(633n);
  });

  test("takes a soup from the dense engine to tiles, and to HashLife only for a long run", () => {
    const pattern = patternOf(soup({ width: 1100, height: 1100 }));
    const universe = loaded(pattern);
    expect(stepInSlices(universe, 5001n)).toEqual(["dense", "tiles"]);
    expect(stepInSlices(universe, 999_999n)).toEqual(["tiles", "hash"]);
    const tiles = after(5001, pattern, { engine: "tiles" });
    expect(universe.population()).toBe(after(999_999, tiles.pattern(), { engine: "hash" }).population());
  });

  test("takes chaos out of HashLife, keeping the phase of a rule with B0", () => {
    const pattern = patternOf(toTree(blocksOf(soup({ width: 300, height: 300 }))), "B017/S1", 1n);
    const universe = loaded(pattern);
    expect(stepInSlices(universe, 501n).slice(0, 2)).toEqual(["hash", "tiles"]);
    expect(universe.population()).toBe(after(501, pattern, { engine: "dense" }).population());
  });

  test("starts a built pattern in HashLife if it is told of a long run", () => {
    const fleet = patternOf([0, 1, 2, 3, 4, 5, 6, 7].flatMap((ship) => GLIDER.map(([x, y]) => [x + 50 * ship, y])));
    const universe = loaded(fleet);
    expect(universe.engine).toBe("tiles");
    universe.load(fleet, undefined, 1_000_000n);
    expect(universe.engine).toBe("hash");
  });

  test("never expands a giant tree", () => {
    const pattern = patternOf(blinkerField(60));
    const universe = loaded(pattern, { mebibytes: arenaMebibytesFor(pattern) });
    for (let step = 0; step < 200; step++) universe.step(1n);
    expect([universe.engine, universe.population()]).toEqual(["hash", 3n << 114n]);
  });

  test("goes on as a tree when tiles outgrow memory", () => {
    const pattern = patternOf([[0, 0]], "B1/S012345678");
    expect(() => after(3000, pattern, { engine: "tiles", mebibytes: 1 })).toThrow(Outgrown);
    const universe = loaded(pattern, { mebibytes: 1 });
    for (let step = 0; step < 1000; step++) universe.step(3n);
    expect(universe.population()).toBe(after(3000, pattern, { engine: "hash" }).population());
  });

  test("moves to HashLife for a cell beyond the reach of tiles", () => {
    const universe = loaded(patternOf(GLIDER));
    universe.setCell(2n ** 70n, 0n, true);
    expect([universe.engine, universe.bounds().width]).toEqual(["hash", 2n ** 70n + 1n]);
  });
});

describe("bounded grids", () => {
  const filled = ({ width, height }, seed) => soup({ left: -(width >> 1), top: -(height >> 1), width, height, seed });

  test.each(["P9,7", "T9,7", "T1,2", "T9+2,7", "T9,7-3", "K8*,6", "K8*+1,6", "K8,6*+1", "C9,7", "S8", "T70,34"])(
    "run on tiles as on a board: %s",
    (suffix) => {
      const { grid } = parseRule(`B3/S23:${suffix}`);
      fc.assert(
        fc.property(rules, fc.nat(), (rule, seed) => {
          const pattern = { ...patternOf(filled(grid, seed), rule), grid };
          const tiles = new TileEngine(new Chip(firmware, 1));
          tiles.load(pattern.cells, ruleCycle(rule));
          for (let step = 0; step < 5; step++) stepAtEdges(tiles, grid);
          expect(liveCells(tiles.cells())).toEqual(cellsOf(after(5, pattern, { engine: "dense" })));
        }),
        { numRuns: 4 },
      );
    },
  );

  test("of any size take a glider across the edge and home", () => {
    const universe = after(4_000_000, patternOf(GLIDER, "B3/S23:T1000000,1000000"));
    expect(cellsOf(universe)).toEqual(GLIDER);
  });

  test.each(["T600,500", "K600*,500", "P600,500", "T600,0"])("change engine as a pattern fills %s", (suffix) => {
    const pattern = patternOf(ACORN, `B3/S23:${suffix}`);
    expect(loaded(pattern).engine).toBe("tiles");
    expect(cellsOf(after(6000, pattern))).toEqual(cellsOf(after(6000, pattern, { engine: "dense" })));
  });

  test("skip whole periods, and forget them after an edit", () => {
    const universe = after(2n ** 40n, patternOf(GLIDER, "B3/S23:T30,21"));
    const expected = after(2n ** 40n % 840n, patternOf(GLIDER, "B3/S23:T30,21"));
    expect(cellsOf(universe)).toEqual(cellsOf(expected));
    universe.setCell(0n, 0n, true);
    universe.step(2n ** 40n * 840n);
    expect(universe.population()).toBe(5n);
  });

  test("never take a spaceship in a tube for a period", () => {
    const { pattern } = openDataFile(
      "ship.rle",
      Buffer.from("x = 5, y = 4, rule = B3/S23:T0,2000000000\no2bo$4bo$o3bo$b4o!"),
    );
    expect(after(2n ** 40n, pattern).bounds().left).toBe(loaded(pattern).bounds().left + 2n ** 39n);
  });

  test("have no cells outside", () => {
    const universe = loaded(patternOf(GLIDER, "B3/S23:T1000000,1000000"));
    universe.setCell(500_000n, 0n, true);
    expect(universe.population()).toBe(5n);
    expect(() => universe.setRule(universe.rule, parseRule("B3/S23:T2,2").grid)).toThrow("outside its grid");
    expect([ruleText(universe), cellsOf(universe)]).toEqual(["B3/S23:T1000000,1000000", GLIDER]);
  });

  test.each(["tiles", "hash"])("are refused by a forced %s engine", (engine) => {
    expect(() => loaded(patternOf(GLIDER, "B3/S23:T30,20"), { engine })).toThrow("cannot run a bounded grid");
  });
});

describe("the handle", () => {
  test("gives back the pattern, with an exact generation", () => {
    const pattern = patternOf(GLIDER, "B36/S23:K30*+1,20", 10n ** 50n);
    expect({ ...after(4, pattern).pattern(), cells: pattern.cells }).toEqual({
      ...pattern,
      generation: 10n ** 50n + 4n,
    });
  });

  test("changes the rule and keeps the cells", () => {
    const universe = after(3, patternOf(ACORN));
    const { rule } = parseRule("B013/S2");
    universe.setRule(rule);
    universe.step(4n);
    const before = referenceStep(ACORN, ruleCycle(parseRule("Life").rule), 3);
    expect(cellsOf(universe)).toEqual(referenceStep(before, ruleCycle(rule, 3n), 4));
  });

  test("carries on the same from a copy of memory", () => {
    const [chip, copy] = [new Chip(firmware, 8), new Chip(firmware, 8)];
    const universe = new Universe(chip);
    universe.load(patternOf(ACORN));
    const expected = cellsOf(after(9000, patternOf(ACORN), { engine: "tiles" }));
    for (const left of [8000n, 2000n]) {
      universe.step(9000n - left - universe.generation);
      copy.bytes.set(chip.bytes.subarray(ARENA), ARENA);
      const twin = new Universe(copy);
      twin.step(left);
      expect(cellsOf(twin)).toEqual(expected);
    }
  });

  test("knows whether it holds the arena", () => {
    const chip = new Chip(firmware, 1);
    const universe = new Universe(chip);
    expect(universe.isLoaded).toBe(false);
    universe.load(patternOf([]));
    expect(universe.isLoaded).toBe(true);
    chip.words[ARENA / 4] = HELD_BY_MINEFIELD;
    expect(universe.isLoaded).toBe(false);
    expect(() => loaded(patternOf([]), { mebibytes: 0 })).toThrow(Outgrown);
  });

  test.each(ENGINE_NAMES)("keeps the old pattern when a new one does not fit %s", (engine) => {
    const universe = loaded(patternOf(GLIDER), { mebibytes: 0.25 });
    const scattered = soup({ width: 60, height: 60 }).map(([x, y]) => [x * 999 + (y % 31), y * 999]);
    const cells = moveCells(blocksOf(scattered), 1n, 0n);
    expect(() => universe.load(patternOf(cells), engine)).toThrow(Outgrown);
    expect(cellsOf(universe)).toEqual(GLIDER);
  });

  test("keeps the last whole generation when no engine has room", () => {
    const pattern = patternOf(soup({ width: 20, height: 20 }), "B2/S");
    const universe = loaded(pattern, { mebibytes: 0.5 });
    expect(() => universe.step(100_000n)).toThrow(Outgrown);
    expect(universe.generation).toBeGreaterThan(300n);
    expect(universe.population()).toBe(after(universe.generation, pattern, { engine: "tiles" }).population());
  });
});
