import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compile } from "../../host/compiler/compile";
import { shippedSources } from "../../host/compiler/sources";
import { KEY_NAMES } from "../../host/machine/keys";
import { Arcade, edited, route } from "../support/arcade";
import { Player, printed, shipped } from "../support/play";

const GAMES = ["snake", "pacman", "frogger", "bomberman", "avoidance"];
const clickOnRow = (row) => [
  ["Click", 140, row * 8],
  ["Release", 140, row * 8],
];
const rowOf = (game, words) => game.screen.findIndex((line) => line.includes(words));
const textOf = (game) => game.screen.join("\n");
const shows = (expression) => printed(`Include “library/arcade”\nDisplay ${expression}`).trim();

describe.each(GAMES)("%s", (name) => {
  test("compiles without a warning", () => {
    expect(compile(shippedSources(`${name}.cards`)).messages).toEqual([]);
  });

  test("its help fits the screen, and any key leaves it", () => {
    const game = new Player(shipped(name)).play({ keys: "H" });
    expect([game.screen[0], game.screen[22].trim()]).toEqual([expect.stringContaining("How to play"), ""]);
    expect(textOf(game.play({ keys: "X" }))).toContain("Original rules: no");
  });

  test.each([false, true])("pausing stops the clock, and leaves no mark (original: %s)", (original) => {
    const [game, unpaused] = [1, 2].map(() => new Arcade(name, { original }).press("Down", "Space"));
    const { frames } = game.machine;
    expect(game.play({ keys: ["Escape"], frames: 100 }).text).toContain("Paused");
    expect(game.machine.frames).toBe(frames);
    game.play({ keys: "HX" });
    expect(game.screen.slice(0, 19)).toEqual(unpaused.screen.slice(0, 19));
  });

  test.each([false, true])("survives thousands of random keys and clicks (original: %s)", (original) => {
    const press = fc.oneof(
      { weight: 30, arbitrary: fc.constantFrom("Up", "Down", "Left", "Right", "W", "A", "S", "D", "Space", "B") },
      { weight: 2, arbitrary: fc.constant("Return") },
      { weight: 2, arbitrary: fc.constantFrom(...KEY_NAMES.filter((key) => key !== "O")) },
      {
        weight: 1,
        arbitrary: fc.tuple(fc.constantFrom("Click", "Right click", "Drag", "Release"), fc.nat(279), fc.nat(191)),
      },
    );
    const outcomes = fc.sample(fc.array(press, { minLength: 1000, maxLength: 1000 }), 3).map((keys, seed) => {
      const game = new Arcade(name, { original, seed });
      return game.play({ keys, frames: 5000 }).result.outcome;
    });
    expect(outcomes.filter(Boolean).length).toBeGreaterThan(0);
  });
});

describe("the title page", () => {
  test("a click starts the game, unless it is on another choice", () => {
    const game = new Player(shipped("snake")).play();
    game.play({ keys: clickOnRow(rowOf(game, "Original rules")) });
    expect(textOf(game)).toContain("Original rules: yes");
    game.play({ keys: clickOnRow(rowOf(game, "Help")) });
    expect(textOf(game)).toContain("How to play");
    game.play({ keys: [...clickOnRow(9), ...clickOnRow(9)] });
    expect(game.global("field width")).toBe(15);
  });

  test("Q asks for the menu", () => {
    const game = new Player(shipped("snake")).play({ keys: "Q" });
    expect([game.result.outcome, game.effects]).toEqual(["quit", [{ kind: "start", game: "menu" }]]);
  });
});

test("the best score is kept, apart for the Original rules, and never lowered", () => {
  const stored = {};
  const playFor = (ticks, original) =>
    new Arcade("avoidance", { original, stored }).press(...Array(ticks).fill("Space"), "Q");
  playFor(5, false);
  playFor(2, false);
  playFor(3, true);
  expect(stored).toEqual({ "best score": 5, "original best score": 3 });
  expect(textOf(new Player(shipped("avoidance"), { stored }).play())).toContain("Best 5");
});

test("R, and Return after the end, start again with the same rules and an empty log", () => {
  const game = new Arcade("snake", { original: true }).press("Up", "R");
  expect([game.result.outcome, String(game.global("body")[0])]).toEqual(["quit", "7,7"]);
  expect(game.press(...Array(9).fill("Up")).text).toContain("GAME OVER");
  const { frames } = game.machine;
  expect([String(game.press("Return").global("body")[0]), game.machine.log.beginning.frames]).toEqual(["7,7", frames]);
});

test("places and words", () => {
  expect(shows("the way from (5, 5) to (3, 8)")).toBe("3 down 2 left");
  expect(shows("the way from (5, 5) to (5, 5)")).toBe("here");
  expect(shows("(2, 2) moved the reverse of the direction for “W”")).toBe("(2, 3)");
  expect(shows("“one two three four” wrapped to 7 joined with “|”")).toBe("one two|three|four");
});

describe("the starter game", () => {
  const start = () => new Arcade(edited("templates/starter", []));

  test("can be won", () => {
    const game = start();
    while (!game.result.outcome) {
      const isStar = (place) => String(place) === String(game.global("star"));
      game.play({ keys: route(game.global("player"), () => true, isStar) });
    }
    expect(game.result).toEqual({ outcome: "won", score: 5 });
  });

  test("can be lost", () => {
    expect(start().play({ frames: 2000 }).result).toEqual({ outcome: "lost", score: 0 });
  });
});
