import { describe, expect, test } from "vitest";
import { Arcade, edited, moved, route, STEPS, stepsBetween, tuned } from "../support/arcade";

const PACMAN = "ᗢᗤᗜᗧ●";
const FLOOR = ` ·♦ᗝ${PACMAN}`;

/** Heads for the nearest of some tiles, keeping clear of dangerous ghosts. */
function hunt(game, wanted) {
  const { field } = game;
  const [here] = game.find(PACMAN, field);
  if (!here) return undefined;
  const ghosts = game.find("ᗣ", field);
  const room = (place) => Math.min(99, ...ghosts.map((ghost) => stepsBetween(ghost, place)));
  const isFloor = ([x, y]) => FLOOR.includes(field[y]?.[x]);
  const isWanted = ([x, y]) => wanted.includes(field[y][x]);
  const exits = Object.keys(STEPS).filter((key) => isFloor(moved(here, key)));
  return (
    route(here, (place) => isFloor(place) && room(place) > 2, isWanted)?.[0] ??
    exits.sort((a, b) => room(moved(here, b)) - room(moved(here, a)))[0] ??
    "Up"
  );
}

const everyStep = (wanted) => (game) => (game.global("clock") % 7 === 6 ? hunt(game, wanted) : undefined);

describe("in real time", () => {
  test("the ghosts take three lives from a player who does nothing", () => {
    const game = new Arcade("pacman").wait(10_000);
    expect([game.result.outcome, game.global("lives")]).toEqual(["lost", 0]);
  });

  test("clearing a level brings faster ghosts, and clearing the last wins", () => {
    const game = new Arcade(tuned("pacman", { "last level": 2, "starting lives": 9 }));
    const { outcome, score } = game.playOut(everyStep("·♦ᗝ"));
    expect([outcome, game.global("level"), game.global("ghost pace")]).toEqual(["won", 2, 9]);
    const forGhosts = score - 2 * (290 * 10 + 4 * 50);
    expect([forGhosts > 0, forGhosts % 200]).toEqual([true, 0]);
  });

  test("a turn pressed early is taken at the next opening", () => {
    const game = new Arcade("pacman").press("Down").wait(7 * 10);
    expect(game.find(PACMAN)).toEqual([[11, 19]]);
  });

  test("the tunnel wraps round", () => {
    const game = new Arcade(tuned("pacman", { "player start": "(1, 11)" })).wait(7 * 3);
    expect(game.find(PACMAN)).toEqual([[37, 11]]);
  });

  test("each habit takes a ghost a different way", () => {
    const trails = ["chase", "ambush", "roam", "shy"].map((habit) => {
      const alone = `Set ghosts to this list\n  a thing with colour: “red”, habit: “${habit}”, start: (19, 9), corner: (0, 22), delay: 0\n`;
      const game = new Arcade(
        edited("pacman", [
          [/^Set ghosts to this list\n( {2}.*\n)+/m, alone],
          [/^Set wandering time to .*/m, "Set wandering time to 0"],
        ]),
      );
      return Array.from({ length: 40 }, () => game.wait(10).find("ᗣ")).join(" ");
    });
    expect(new Set(trails).size).toBe(4);
  });
});

describe("with the Original rules", () => {
  const start = (seed = 1) => new Arcade("pacman", { original: true, seed });
  const pace = (game, turn) => (turn % 2 ? "Left" : "Right");

  test("has the size, counts and scores", () => {
    const game = start();
    expect([game.field[0].length, game.field.length, game.global("lives")]).toEqual([19, 14, 3]);
    expect([game.find("ᗣ").length, game.find("♦").length, game.global("dots left")]).toEqual([2, 2, 113]);
    expect(game.press("Right").global("score")).toBe(10);
    expect(game.press(...Array(15).fill("Right")).global("score")).toBe(15 * 10 + 50);
  });

  test("a diamond lasts ten moves", () => {
    const game = start().press(...Array(16).fill("Right"));
    for (let move = 0; move < 10; move++) {
      expect(game.find("ᗣ")).toEqual([]);
      game.press(move % 2 ? "Up" : "Down");
    }
    expect(game.find("ᗝ")).toEqual([]);
  });

  test("a wall or a mistyped key costs no turn", () => {
    expect(start().press("Up", "X", "Space").global("clock")).toBe(0);
  });

  test.each([1, 2, 3])("a ghost hunts down a player who dawdles, and all go back to the start (seed %i)", (seed) => {
    const game = start(seed);
    for (let turn = 0; turn < 14; turn++) if (game.global("lives") === 3) game.press(pace(game, turn));
    expect([game.global("lives"), game.find("ᗣ").map(String), game.find(PACMAN)]).toEqual([
      2,
      ["1,10", "1,12"],
      [[1, 1]],
    ]);
    expect(game.playOut(pace, 100).outcome).toBe("lost");
  });

  test("a ghost can be caught, for 200", () => {
    const game = start().press(...Array(15).fill("Right"));
    const isNear = (ghost) => stepsBetween(ghost, [16, 1]) <= 5;
    for (let turn = 0; turn < 50 && !game.find("ᗣ").some(isNear); turn++) game.press("Left", "Right");
    game.press("Right");
    for (let turn = 0; turn < 10 && !game.transcript.includes("You ate a ghost!"); turn++) game.press(hunt(game, "ᗝ"));
    const eaten = 113 - game.global("dots left");
    expect(game.global("score")).toBe(10 * (eaten - 1) + 50 + 200);
  });

  test("clearing the maze is a win that says so", () => {
    const games = [1, 2, 3, 4].map(start);
    const winner = games.find((game) => game.playOut(() => hunt(game, "·♦"), 500).outcome === "won");
    expect([winner.text, winner.result.score % 200]).toEqual([expect.stringContaining("YOU WIN!"), 1210 % 200]);
  });
});
