import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, openSync, readFileSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { RUSSET, russet, scratchFolder } from "../../support/command";
import { corpusPath, hasCorpus } from "../../support/corpus";

const ECHO = "While yes, repeat\n  Display “<{the player’s answer after asking “? ”}>”";
const POLL =
  "Setting: step (default: 1)\nWhile yes, repeat\n  Display the key just pressed + the setting “step” written as text\n  Report the result “won” with score the number of frames so far\n  Wait 100 seconds";

const run = (files, args, input = "") => russet(["run", ...args], { cwd: scratchFolder(files), input });

describe.skipIf(!hasCorpus)("the published programs", () => {
  const cases = hasCorpus ? readdirSync(corpusPath("tlac/cases")).filter((file) => file.endsWith(".in")) : [];
  test.each(cases)("%s", (file) => {
    const [, game, seed] = /(.*)-(\d+)\.in/.exec(file);
    const { stdout, stderr, status } = russet([
      "run",
      corpusPath("tlac", `${game}.cards`),
      "--seed",
      seed,
      "--input",
      corpusPath("tlac/cases", file),
    ]);
    expect([status, stderr, stdout]).toEqual([
      0,
      "",
      readFileSync(corpusPath("tlac/cases", file.replace(/in$/, "out")), "utf8"),
    ]);
  });
});

test("answers come from standard input or a file, until they run out", () => {
  const expected = "? a \n<a >\n? \n<>\n? b\n<b>\n? \n";
  expect(run({ "a.cards": ECHO }, ["a.cards"], "\uFEFFa \r\n\nb").stdout).toBe(expected);
  expect(run({ "a.cards": ECHO, "in.txt": "\uFEFFa \r\n\r\nb\r\n" }, ["a.cards", "--input", "in.txt"]).stdout).toBe(
    expected,
  );
  expect(run({ "a.cards": ECHO }, ["a.cards", "--keys", "a \n\nb\n"]).stdout).toBe(expected);
});

test("keys, frames, settings and saves", () => {
  const cwd = scratchFolder({ "a.cards": POLL });
  const json = (...args) => JSON.parse(russet(["run", ...args, "--json"], { cwd }).stdout);
  expect(json("a.cards", "--keys", "ab")).toMatchObject({
    transcript: "A1\nB1\n",
    frames: 2,
    outcome: "won",
    score: 1,
  });
  expect(json("a.cards", "--keys", "a", "--frames", "3", "--set", "Step=7", "--save", "s").transcript).toBe(
    "A7\n7\n7\n",
  );
  const resumed = json("s", "--keys", "z", "--frames", "1", "--screenshot", "s.png");
  expect(resumed).toMatchObject({ transcript: "A7\n7\n7\nZ7\n", frames: 4 });
  expect([resumed.screen.length, resumed.screen[3].trim(), existsSync(join(cwd, "s.png"))]).toEqual([24, "Z7", true]);
});

test.each([
  [["a.cards", "--frames", "many"], 2, /whole number/],
  [["a.cards", "--set", "speed=2"], 1, /no setting called “speed”. It has: step/],
  [["a.cards", "--set", "step=far"], 1, /takes a number/],
  [["a.cards", "--load", "p.rle"], 1, /p\.rle: .* does not open/],
  [["p.rle"], 1, /a Life pattern, not a game/],
  [["."], 1, /This is a folder/],
  [["a.cards", "--frames", "1", "--save", "missing/s"], 1, /missing.s: no such file/],
  [["a.cards", "--frames", "1", "--save", "."], 1, /This is a folder/],
  [["a.cards", "--save", ""], 2, /Give a name/],
  [["a.cards", "--screenshot", "a.cards"], 2, /ends in \.png/],
  [["warned.cards"], 1, /Rename one of them.*has no value yet/s],
  [["missing.cards"], 1, /missing\.cards: there is no such file/],
  [["bad.cards"], 1, /bad\.cards, line 1: /],
  [["fault.cards"], 1, /fault\.cards, line 1: I cannot divide/],
])("%j exits with %i", (args, code, message) => {
  const files = {
    "a.cards": POLL,
    "p.rle": "x = 1, y = 1\no!",
    "bad.cards": "Display nothing at all",
    "warned.cards": "Set number of lives to 3\nDefine function: Show · Inputs: lives\n  Display lives",
    "fault.cards": "Display 1 ÷ 0",
  };
  const { status, stderr, stdout } = run(files, args);
  expect([status, stdout]).toEqual([code, ""]);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/\n\s+at /);
});

test("a save replaces an earlier save, but no other file", () => {
  const files = { "a.cards": ECHO, "in.txt": "a\n" };
  const cwd = scratchFolder(files);
  const saveTo = (name) => russet(["run", "a.cards", "--input", "in.txt", "--save", name], { cwd });
  for (const [name, text] of Object.entries(files)) {
    expect(saveTo(name)).toMatchObject({ status: 1, stdout: "", stderr: expect.stringMatching(/not a save/) });
    expect(readFileSync(join(cwd, name), "utf8")).toBe(text);
  }
  expect([saveTo("s").status, saveTo("s").status]).toEqual([0, 0]);
});

test("on a terminal, lines break between words; in a script they do not", () => {
  const cwd = scratchFolder({
    "a.cards": "Display “one two three four ↵ 0123456789 ↵ 0123456789abc de”",
    "terminal.cjs": "process.stdin.isTTY = true; process.stdout.columns = 10;",
  });
  const env = { ...process.env, NODE_OPTIONS: "-r ./terminal.cjs" };
  const shown = (...flags) => russet(["run", "a.cards", ...flags], { cwd, env }).stdout;
  expect(shown()).toBe("one two\nthree four\n0123456789\n0123456789abc de\n");
  expect(shown("--frames", "1")).toContain("one two three four");
});

test("Ctrl+C on a terminal still writes the save", async () => {
  const cwd = scratchFolder({ "a.cards": ECHO, "terminal.cjs": "process.stdin.isTTY = true;" });
  const child = spawn(process.execPath, ["-r", "./terminal.cjs", RUSSET, "run", "a.cards", "--save", "s"], { cwd });
  child.stdin.write("a\n");
  child.stdout.on("data", (text) => String(text).includes("<a>") && child.kill("SIGINT"));
  expect(await once(child, "exit")).toEqual([130, null]);
  expect(russet(["run", "s"], { cwd }).stdout).toBe("? a\n<a>\n? \n");
});

test.skipIf(!existsSync("/dev/full"))("output that cannot be written is a failure", () => {
  const stdio = ["pipe", openSync("/dev/full", "w"), "pipe"];
  const { status, stderr } = russet(["run", "adventure-1"], { stdio });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/could not be written/)]);
});

test("control characters never reach the terminal", () => {
  const program =
    "Set escape to the character with code 27 + the character with code 155\nDisplay escape\nDisplay escape + 1";
  const { stdout, stderr } = run({ "a.cards": program }, ["a.cards"]);
  const json = run({ "a.cards": program }, ["a.cards", "--json"]).stdout;
  expect(stdout).toBe("\uFFFD\uFFFD\n");
  expect((stderr + json).replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
});

test.each(["../secret.txt", "link.txt"])("a board cannot be read from outside the game's folder: %s", (name) => {
  const folder = scratchFolder({ "secret.txt": "[#]" });
  mkdirSync(join(folder, "game"));
  symlinkSync(join(folder, "secret.txt"), join(folder, "game", "link.txt"));
  writeFileSync(join(folder, "game", "a.cards"), `Load this board\n  [ ]\nLoad the board from “${name}”`);
  const { status, stderr } = russet(["run", join(folder, "game", "a.cards")]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/line 3: .*outside/)]);
});
