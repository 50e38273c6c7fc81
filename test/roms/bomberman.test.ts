import { describe, expect, test } from "vitest";
import { Arcade, edited, moved, route, STEPS, stepsBetween, tuned } from "../support/arcade";

const SEEDS = [1, 2, 3, 4, 5, 6];
const NO_CRATES = [/^Set crate chance to .*/m, "Set crate chance to 0"];
const STILL_MONSTERS = ["(clock ÷ monster pace) equals 0", "(clock ÷ monster pace) equals −1"];
const bombsOf = (game) => game.global("bombs");

/** Bombs the nearest crate or monster, and hides until the blast is over. */
function demolish(game) {
  const { field } = game;
  const [here] = game.find("☺", field);
  if (!here) return "Space";
  const tile = ([x, y]) => field[y][x];
  const [bombs, reach, monsters] = [bombsOf(game), game.global("reach"), game.find("☻", field)];
  const inLine = (a, b) => (a[0] === b[0] || a[1] === b[1]) && stepsBetween(a, b) <= reach;
  const isClear = (place) => " ☺★♦".includes(tile(place));
  const isOpen = (place) => isClear(place) && monsters.every((monster) => stepsBetween(monster, place) > 1);
  const hideFrom = (dangers) =>
    route(here, isOpen, (place) => isOpen(place) && !dangers.some((at) => inLine(at, place)));
  const rest = game.original ? "Space" : undefined;
  if (bombs.length > 0) return hideFrom(bombs)?.[0] ?? rest;
  const isTarget = (place) =>
    Object.keys(STEPS).some((key) => tile(moved(place, key)) === "☒") ||
    monsters.some((monster) => stepsBetween(monster, place) <= 3);
  if (isTarget(here) && isOpen(here) && hideFrom([here])?.length <= 3) return "B";
  return route(here, isOpen, (place, keys) => keys.length > 0 && isTarget(place))?.[0] ?? rest;
}

describe("in real time", () => {
  test("standing on bombs loses three lives", () => {
    const game = new Arcade("bomberman");
    expect(game.playOut((_, frame) => (frame % 100 ? undefined : "Space")).outcome).toBe("lost");
    expect(game.global("lives")).toBe(0);
  });

  test("a level has one more monster than the one before, and the last level wins", () => {
    const game = new Arcade(tuned("bomberman", { "last level": 2, "starting lives": 99 }));
    const monstersAtFirst = new Map();
    const choose = (_, frame) => {
      if (!monstersAtFirst.has(game.global("level"))) monstersAtFirst.set(game.global("level"), game.find("☻").length);
      return frame % 10 ? undefined : demolish(game);
    };
    expect([game.playOut(choose, 100_000).outcome, ...monstersAtFirst.values()]).toEqual(["won", 3, 4]);
  });

  test("one blast sets off the next bomb", () => {
    const game = new Arcade(edited("bomberman", [NO_CRATES, STILL_MONSTERS]));
    game.press("B", "Right", undefined, "Right").wait(60).press("B", "Down", undefined, "Down", "Right").wait(72);
    expect([bombsOf(game), game.field[1].slice(0, 7), game.global("lives")]).toEqual([[], "▦✸✸✸✸✸ ", 3]);
  });

  test("among any number of crates, the player can hide from the first bomb", () => {
    const game = new Arcade(tuned("bomberman", { "crate chance": 1 }));
    expect(game.press("B", "Right", undefined, "Right", "Down").wait(200).global("lives")).toBe(3);
  });

  test("no monster starts inside a crate", () => {
    const game = new Arcade(
      edited("bomberman", [
        [NO_CRATES[0], "Set crate chance to 1"],
        [
          "  For each monster in monsters, repeat\n    If place of monster equals place,",
          "  For each monster in monsters, repeat\n    If no,",
        ],
      ]),
    );
    expect(game.global("monster starts").map(([x, y]) => game.field[y][x])).toEqual(Array(7).fill(" "));
  });
});

describe("with the Original rules", () => {
  const start = (game = "bomberman", seed = 1) => new Arcade(game, { original: true, seed });

  test("is 11 by 11, with three monsters and crates on about two fifths of the floor", () => {
    const games = SEEDS.map((seed) => start("bomberman", seed));
    expect([games[0].field[0].length, games[0].field.length]).toEqual([11, 11]);
    expect(games[0].find("☻").map(String)).toEqual(["9,1", "1,9", "9,9"]);
    expect(games.flatMap((game) => game.find("☒")).length / (SEEDS.length * 59)).toBeCloseTo(0.4, 1);
  });

  test("a bomb counts down from 3 and reaches one square", () => {
    const game = start(edited("bomberman", [NO_CRATES, STILL_MONSTERS])).press("B", "Right");
    expect(game.field[1].slice(0, 4)).toBe("▦2☺ ");
    expect(game.press("Right", "Space").field[1].slice(0, 5)).toBe("▦✸✸☺ ");
    expect(game.result.outcome).toBeNull();
  });

  test("a mistyped key, a blocked move and a second bomb on one square cost no turn", () => {
    const game = start().press("B", "B", "X", "Up", "Left");
    expect([game.global("clock"), bombsOf(game).length]).toEqual([1, 1]);
  });

  test("bombs set each other off", () => {
    const game = start(edited("bomberman", [NO_CRATES])).press("B", "Right", "B", "Right");
    expect([game.result.outcome, bombsOf(game)]).toEqual(["lost", []]);
  });

  test("dying with the last monster is a loss that says so", () => {
    const game = start(edited("bomberman", [STILL_MONSTERS, ["[(9, 9), (1, 9), (9, 1)]", "[(2, 1)]"]]));
    game.press("B", "Space", "Space", "Space");
    expect([game.screen[0].trim(), game.result.outcome]).toEqual(["Monsters 0", "lost"]);
    expect(game.text).toContain("You blew yourself up.");
  });

  test("can be won, for no points", () => {
    const games = SEEDS.map((seed) => start("bomberman", seed));
    expect(games.find((game) => game.playOut(demolish, 400).outcome === "won").result.score).toBe(0);
  });
});
