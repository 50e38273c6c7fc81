import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { openDataFile } from "../../host/formats/open";
import { corpusPath, corpusTable, hasCorpus } from "../support/corpus";
import { Player, shipped } from "../support/play";

const KEYS = { l: "a", u: "w", r: "d", d: "s" };
const keysFor = (moves) => [...moves.toLowerCase()].map((letter) => KEYS[letter]).join("");
const fileOf = (text) => openDataFile("mine.xsb", new TextEncoder().encode(text));
const start = (text, options = {}) => new Player(shipped("sokoban"), { file: fileOf(text), ...options }).play();
const shows = (player) => player.screen.join("\n");
const movesOf = (player) => player.global("moves").join("");
const fieldOf = (level, name) => level.record.find(([key]) => key === name)[1];

const HALL = "#######\n#@ $ .#\n#     #\n#######";
const NOOK = "#####\n#@$.#\n#####";

test("there are at least ten levels of our own, and each is solved by its solution", () => {
  const player = new Player(shipped("sokoban")).play({ keys: "\n" });
  const levels = player.global("own levels");
  expect(levels.length).toBeGreaterThanOrEqual(10);
  for (const solution of levels.map((level) => fieldOf(level, "solution"))) {
    player.play({ keys: keysFor(solution) });
    expect([player.result, movesOf(player)]).toEqual([{ outcome: "won", score: solution.length }, solution]);
    player.play({ keys: "\n" });
  }
});

test("the Original rules have one 8 × 8 level, and say what is around the keeper", () => {
  const player = new Player(shipped("sokoban"), { settings: { original: true } }).play({ keys: "\n" });
  expect([player.global("width"), player.global("height"), player.global("boxes left")]).toEqual([8, 8, 3]);
  expect(player.transcript).toContain("Up wall, down floor");
  expect(player.play({ keys: keysFor(fieldOf(player.global("level"), "solution")) }).result.outcome).toBe("won");
});

test.skipIf(!hasCorpus)("the corpus's solutions solve their levels", () => {
  const rows = corpusTable("sokoban/solutions.tsv");
  const files = new Map(rows.map(({ file }) => [file, openDataFile(file, readFileSync(corpusPath("sokoban", file)))]));
  for (const { file, level, moves, move_count, push_count } of rows) {
    const player = new Player(shipped("sokoban"), { file: files.get(file), settings: { level: Number(level) } }).play({
      keys: keysFor(moves),
    });
    expect([player.result, player.global("pushes")]).toEqual([
      { outcome: "won", score: Number(move_count) },
      Number(push_count),
    ]);
  }
});

describe("playing", () => {
  test("a wall or a second box stops a push, at no cost", () => {
    expect(movesOf(start("#######\n#@$$..#\n#######").play({ keys: "dwas" }))).toBe("");
  });

  test("undo and redo are unlimited, and a new move drops the redo", () => {
    const player = start(HALL).play({ keys: "ddszzzz" });
    expect(shows(player)).toContain("Moves 0  Pushes 0");
    expect(movesOf(player.play({ keys: "yyyy" }))).toBe("rRd");
    expect(movesOf(player.play({ keys: "rsy" }))).toBe("d");
  });

  test("a box in a corner is noticed, and quitting is reported", () => {
    const player = start("######\n#@ $ #\n#   .#\n######").play({ keys: "dd" });
    expect(shows(player)).toContain("stuck in a corner");
    expect(shows(player.play({ keys: "z" }))).not.toContain("stuck");
    expect(player.play({ keys: "q" }).result).toEqual({ outcome: "quit", score: 1 });
  });

  test("a click walks round boxes, and pushes one next door", () => {
    const click = (column, row) => ["Click", (6 + column) * 14 + 3, (3 + row) * 16 + 3];
    expect(movesOf(start(HALL).play({ keys: [click(4, 1), click(3, 1), click(0, 0)] }))).toBe("rdrruL");
  });

  test("a level of 80 × 80 scrolls with the keeper, and can be seen whole", () => {
    const rows = ["#".repeat(80), "#@$.".padEnd(79) + "#", ...Array(77).fill("#".padEnd(79) + "#"), "#".repeat(80)];
    const player = start(rows.join("\n")).play({ keys: "s".repeat(70) + "d".repeat(70) });
    expect(shows(player)).toContain("☺");
    expect([
      player.play({ keys: "v" }).machine.screen.mode,
      player.global("square width"),
      player.global("square height"),
    ]).toEqual(["hi-res", 2, 2]);
  });
});

describe("solutions", () => {
  test("go out as LURD, and come in with counts and line breaks", () => {
    const player = start(HALL).play({ keys: "i", lines: ["2(d u) ", "0", "3r", ""] });
    expect(player.result).toEqual({ outcome: "won", score: 7 });
    expect(player.play({ keys: "c" }).effects.at(-1)).toEqual({ kind: "copy", text: "dudurRR" });
  });

  test.each([
    ["hello", "only L, U, R, D"],
    ["999999999(999999r)", "only L, U, R, D"],
    ["ru", "Move 2 cannot be made"],
  ])("%s is explained", (line, notice) =>
    expect(shows(start(HALL).play({ keys: "i", lines: [line, ""] }))).toContain(notice),
  );

  test("the best is remembered by the board, whatever its collection", () => {
    const stored = {};
    start(HALL, { stored }).play({ keys: "swddd" }).play({ keys: "rddd" }).play({ keys: "rswswddd" });
    const again = start(`${NOOK}\n\nTitle: Another name\n${HALL}`, { stored, settings: { level: 2 } });
    expect(shows(again)).toContain("Best 3");
    expect(again.play({ keys: "eyyy" }).result).toEqual({ outcome: "won", score: 3 });
  });
});

describe("collections", () => {
  const BROKEN_SECOND = `${NOOK}\n\n#####\n#@$ #\n#####\n\n${HALL}`;

  test("are kept once opened, and play goes on where it left off", () => {
    const stored = {};
    start(BROKEN_SECOND, { stored }).play({ keys: "n" });
    const later = new Player(shipped("sokoban"), { stored }).play({ keys: "\n" });
    expect(shows(later)).toContain("Level 3/3");
    expect(shows(later.play({ keys: "lcs\n" }))).toMatch(/Level 2\/\d\d/);
  });

  test("a broken level is named, and cannot be asked for", () => {
    expect(shows(start(BROKEN_SECOND))).toMatch(/Skipped: Level 2/);
    expect(() => start(BROKEN_SECOND, { settings: { level: 2 } })).toThrow(/no level 2 to play/);
  });
});

test("survives thousands of random keys and clicks", () => {
  const key = fc.constantFrom(..."WASDWASDWASDZYRLNBVECHP", "Return", "Escape", "End", "Page down", "Wheel up");
  const click = fc.tuple(fc.constant("Click"), fc.nat(279), fc.nat(191));
  for (const file of [
    undefined,
    fileOf(`${HALL}\n\n*  ${"#".repeat(50)}\n   #@$.${" ".repeat(45)}#\n   ${"#".repeat(50)}`),
  ]) {
    const player = new Player(shipped("sokoban"), { file });
    const keys = fc.sample(fc.oneof({ arbitrary: key, weight: 5 }, click), { numRuns: 3000, seed: 1 });
    expect(player.play({ keys }).stop.kind).toBe("waiting");
  }
});
