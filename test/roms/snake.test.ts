import { describe, expect, test } from "vitest";
import { Arcade, edited, moved, route } from "../support/arcade";

const HEADS = "⍓⍃⍌⍄";
const headOf = (game) => game.global("body")[0];

function withGarden(rows) {
  const plan = rows.map((row) => `  “${row}”\n`).join("");
  return edited("snake", [[/(?<=^Set garden to this list\n)( {2}.*\n)+/m, plan]]);
}

function towardsApple(game) {
  const { field } = game;
  const [head] = game.find(HEADS, field);
  return route(
    head,
    ([x, y]) => " ❦".includes(field[y][x]),
    ([x, y]) => field[y][x] === "❦",
  )?.[0];
}

/** A tour of an even number of rows: right and left in turn, then back up the first column. */
function tour([x, y], width, height) {
  if (x === 1) return y === 1 ? "Right" : "Up";
  if (y % 2 === 1) return x === width ? "Down" : "Right";
  return x === 2 && y < height ? "Down" : "Left";
}

describe("in real time", () => {
  test("fills the screen, and is lost against the wall", () => {
    const game = new Arcade("snake");
    expect(game.screen[23]).toBe("▦".repeat(40));
    expect(game.wait(400).result.outcome).toBe("lost");
    expect(game.text).toContain("You hit the wall.");
  });

  test("two quick turns both count, and a reversal does not", () => {
    const game = new Arcade("snake").press("Left", "W", "Left").wait(25);
    expect(game.global("body").slice(0, 3).map(String)).toEqual(["19,10", "20,10", "20,11"]);
  });

  test("speeds up as it eats", () => {
    const game = new Arcade("snake");
    const stepTimes = new Set();
    while (game.global("meals") < 11) {
      stepTimes.add(game.global("frames to wait"));
      game.press(towardsApple(game));
      game.wait(game.global("frames to wait"));
    }
    expect([...stepTimes]).toEqual([20, 8, 7, 6]);
  });

  test("a full garden wins", () => {
    const game = new Arcade(withGarden(["#".repeat(10), ...Array(4).fill("#        #"), "#".repeat(10)]));
    expect(game.playOut(() => tour(headOf(game), 8, 4))).toEqual({ outcome: "won", score: 280 });
  });

  test("a wall drawn inside the garden is a wall", () => {
    const game = new Arcade(withGarden(["############", "#       #  #", "############"])).wait(100);
    expect([game.result.outcome, headOf(game)[0]]).toEqual(["lost", 7]);
  });
});

describe("with the Original rules", () => {
  const start = () => new Arcade("snake", { original: true });

  test("is 15 by 15, starts four long and scores 10 a meal", () => {
    const game = start();
    expect(game.find("▦")).toHaveLength(4 * 14);
    expect([game.field.length, game.field[7].replace("❦", " ")]).toEqual([15, "▦   ◉◉◉⍄      ▦"]);
    while (!game.global("meals")) game.press(towardsApple(game));
    expect([game.screen[0].slice(0, 9), game.find("◉").length]).toEqual(["Score 10 ", 4]);
    expect(game.transcript).toMatch(/Apple: \d+ (up|down|left|right)/);
  });

  test("a mistyped key or a reversal moves nothing, and Space goes straight on", () => {
    const game = start().press("X", "7", "Left");
    expect(String(headOf(game))).toBe("7,7");
    expect(String(headOf(game.press("Space")))).toBe("8,7");
  });

  test("the snake can follow its tail, but not bite itself", () => {
    const game = start().press("Up", "Left", "Down", "Right");
    expect(game.result.outcome).toBeNull();
    while (!game.global("meals")) game.press(towardsApple(game));
    const [head, neck] = game.global("body");
    const ring = ["Up", "Left", "Down", "Right"];
    const heading = ring.findIndex((key) => String(moved(neck, key)) === String(head));
    game.press(...[1, 2, 3].map((turns) => ring[(heading + turns) % 4]));
    expect([game.result.outcome, game.text]).toEqual(["lost", expect.stringContaining("bit your own tail")]);
  });

  test("a full garden wins", () => {
    const game = start();
    // No tour covers 169 squares. This one zigzags along the last two rows, and takes one of two ways round a corner.
    const choose = () => {
      const [x, y] = headOf(game);
      if (y < 12 || x === 1) return y === 13 || String([x, y]) === "1,12" ? "Up" : tour([x, y], 13, 13);
      if (x === 2 && y === 13) return String(game.global("apple")) === "1,13" ? "Left" : "Up";
      if (x === 2) return "Left";
      return x % 2 === 1 ? (y === 12 ? "Down" : "Left") : y === 13 ? "Up" : "Left";
    };
    expect(game.playOut(choose)).toEqual({ outcome: "won", score: 1650 });
  });
});
