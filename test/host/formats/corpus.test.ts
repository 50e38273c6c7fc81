import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { populationOf } from "../../../host/machine/life/cells";
import { ruleText } from "../../../host/machine/life/rule-text";
import { corpusPath, corpusTable, hasCorpus } from "../../support/corpus";
import { open, plain, refusalOf } from "./samples";

// No name is passed on, so content alone decides.
const openFrom = (...path) => open(readFileSync(corpusPath(...path)));

describe.skipIf(!hasCorpus)("the corpus", () => {
  const patterns = corpusTable("life", "expected.tsv");

  test.each(patterns.filter(({ rule }) => rule.startsWith("B")))("$file has $pop0 cells", ({ file, rule, pop0 }) => {
    const { pattern } = openFrom("life", file);
    expect([ruleText(pattern), populationOf(pattern.cells)]).toEqual([rule, BigInt(pop0)]);
  });

  test.each(patterns.filter(({ rule }) => !rule.startsWith("B")))("$file is refused by its rule", ({ file, rule }) => {
    expect(refusalOf(() => openFrom("life", file))).toContain(rule);
  });

  test.each(corpusTable("sokoban", "expected.tsv"))("$file has $levels levels", (expected) => {
    const { levels, skipped } = plain(openFrom("sokoban", expected.file).value);
    const largest = levels.reduce((best, level) =>
      level.width * level.height > best.width * best.height ? level : best,
    );
    expect(skipped).toEqual([]);
    expect({
      file: expected.file,
      levels: String(levels.length),
      total_boxes: String(levels.flatMap((level) => level.rows.join("").match(/[$*]/g)).length),
      largest: `${largest.width}x${largest.height}`,
      max_width: String(Math.max(...levels.map((level) => level.width))),
      max_height: String(Math.max(...levels.map((level) => level.height))),
    }).toEqual(expected);
  });

  test("a run-length solution is expanded", () => {
    const [{ file, moves }] = corpusTable("sokoban", "solutions.tsv");
    expect(plain(openFrom("sokoban", file).value).levels[0].solution).toBe(moves);
  });

  test.each(corpusTable("minesweeper", "expected.tsv"))("$file has $mines mines", ({ file, width, height, mines }) => {
    expect(plain(openFrom("minesweeper", file).value)).toMatchObject({ width: +width, height: +height, mines: +mines });
  });

  test.each(["arbiter_beg", "arbiter_exp", "Cus_8x30_30mines"])("%s is the same board as RAW and as MBF", (name) => {
    const minesOf = (file) => openFrom("minesweeper", file).layout.mines.toSorted();
    expect(minesOf(`derived-${name}.mbf`)).toEqual(minesOf(`${name}.rawvf`));
  });

  test.each([
    ["adventure2.text", 33, 2, "FLAMES", 3],
    ["adventure3.text", 68, 9, "trfollow", 4],
  ])("%s has %i passages", (file, count, firstLines, last, lastLines) => {
    const { names, passages } = plain(openFrom("makedesc", file).value);
    const linesOf = (name) => passages[name].split("\n").length;
    expect([names.length, linesOf(names[0]), names.at(-1), linesOf(last)]).toEqual([
      count,
      firstLines,
      last,
      lastLines,
    ]);
  });
});
