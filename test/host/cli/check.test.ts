import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { ROOM, SAMPLES } from "../formats/samples";
import { russet, scratchFolder } from "../../support/command";

const check = (files, ...flags) => russet(["check", ...Object.keys(files), ...flags], { cwd: scratchFolder(files) });

test("one file gives one object", () => {
  const { status, stdout } = check({ "a.gz": gzipSync(SAMPLES.rle) }, "--json");
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toEqual({ kind: "life", rule: "B3/S23:T20,20", population: "5", generation: "4" });
});

test("several files give a list, and a bad one does not stop the rest", () => {
  const files = { a: "x = 1, y = 1\n?", b: SAMPLES.slc, c: SAMPLES.raw, d: SAMPLES.passages };
  const { status, stdout, stderr } = check(files, "--json");
  expect(status).toBe(1);
  expect(stderr).toMatch(/^a, line 2: “\?”/);
  expect(JSON.parse(stdout)).toMatchObject([
    { file: "a", error: stderr.trim() },
    { kind: "sokoban", levels: [{ title: "A & B", width: 5, height: 3, boxes: 1 }] },
    { kind: "minesweeper", width: 3, height: 2, mines: 2 },
    { kind: "passages", passages: ["cave", "pit", "hall", "deep pit"] },
  ]);
});

test("a skipped level is a warning, and no control character reaches the terminal", () => {
  const { status, stdout, stderr } = check({ a: `Set: \u001b[2J\n\n; 1\n${ROOM}\n\n; 2\n${ROOM.replace("@", " ")}` });
  expect(status).toBe(0);
  expect(stdout).toBe("a: a Sokoban collection of 1 level, “\uFFFD[2J”\n");
  expect(stderr).toMatch(/^a: Level 2.*no player/);
});

test("a cut gzip is refused", () => {
  expect(check({ a: gzipSync(SAMPLES.rle).subarray(0, -3) })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("cut short"),
  });
});

test("a chain of passages stays in its own folder", () => {
  const folder = scratchFolder({ "outside.text": "$secret\n" });
  const game = join(folder, "game");
  mkdirSync(game);
  symlinkSync(join(folder, "outside.text"), join(game, "link.text"));
  const chains = {
    near: "next.text",
    up: "../outside.text",
    linked: "link.text",
    absolute: join(folder, "outside.text"),
  };
  writeFileSync(join(game, "next.text"), "$b\n");
  for (const [name, target] of Object.entries(chains)) writeFileSync(join(game, name), `$a\n>${target}\n`);

  const { stdout } = russet(["check", "--json", ...Object.keys(chains).map((name) => join(game, name))]);
  const outside = { error: expect.stringMatching(/line 2: .* is outside/) };
  expect(JSON.parse(stdout)).toMatchObject([{ passages: ["a", "b"] }, outside, outside, outside]);
});

test("a program is compiled with what it includes, and its warnings are listed", () => {
  const cwd = scratchFolder({
    "game.txt": 'Title: Hello\nInclude "words"\nSet score to 1.\nDisplay "hello"\n',
    "words.cards": 'Display "first"\n',
  });
  const { status, stdout } = russet(["check", "game.txt", "--json"], { cwd });
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toEqual({ kind: "cards", title: "Hello", warnings: [expect.stringContaining("line 3")] });
});

test("every mistake in a program is reported", () => {
  const { status, stderr } = check({ "a.cards": 'Set score to 1\nDisplay scroe\nDispaly "hello"\n' });
  expect(status).toBe(1);
  expect(stderr).toMatch(/a\.cards, line 2: .*score[^]*a\.cards, line 3/);
});

test("a save is known by its game, and a cut one is refused", () => {
  const cwd = scratchFolder({ "a.cards": 'Title: Hello\nDisplay "hello"\n' });
  russet(["run", "a.cards", "--save", "whole"], { cwd });
  writeFileSync(join(cwd, "cut"), readFileSync(join(cwd, "whole")).subarray(0, -5));
  expect(JSON.parse(russet(["check", "whole", "cut", "--json"], { cwd }).stdout)).toMatchObject([
    { kind: "save", title: "Hello", warnings: [] },
    { error: expect.stringContaining("cut short") },
  ]);
});

test("--version gives the package's", () => {
  expect(russet(["--version"])).toMatchObject({ status: 0, stdout: expect.stringMatching(/^\d+\.\d+\.\d+\n$/) });
});
