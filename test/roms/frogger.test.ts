import { describe, expect, test } from "vitest";
import { Arcade, edited, tuned } from "../support/arcade";

const VEHICLES = "⊲⊳◗◖▬";

/** Where the frog is on the screen. Those that are home do not count. */
function frogOn(screen) {
  const row = screen.findLastIndex((line, at) => at > 1 && line.includes("Ѫ"));
  return [screen[row]?.indexOf("Ѫ"), row];
}

/** Hops forward when the next lane has room, or something to stand on. */
function crossCarefully({ screen }) {
  const [x, y] = frogOn(screen);
  if (y < 0) return undefined;
  const near = (row, reach) => screen[row].slice(Math.max(x - reach, 0), x + reach + 1);
  const isClear = (row, reach) => ![...near(row, reach)].some((tile) => VEHICLES.includes(tile));
  const isAfloat = (row, at) => /[⊂▭⊃◍]/.test(screen[row].slice(at - 1, at + 1));
  if (y > 11) return y === 13 || isClear(y - 2, 4) ? "Up" : y < 21 && !isClear(y, 3) ? "Down" : undefined;
  if (y === 3 && /^ +$/.test(screen[1].slice(x - 2, x + 3))) return "Up";
  if (y > 3 && isAfloat(y - 2, x) && (y > 5 || x <= screen[1].search(/ {5}/) + 2)) return "Up";
  if (y === 11) return x > 20 ? "Left" : undefined;
  return (x > 35 || x < 3) && (y === 9 || isAfloat(y + 2, x)) ? "Down" : undefined;
}

describe("in real time", () => {
  test("time runs out for a frog that never hops", () => {
    const game = new Arcade("frogger").wait(3 * 2402);
    expect([game.result, game.text]).toEqual([{ outcome: "lost", score: 0 }, expect.stringContaining("Out of time!")]);
  });

  test("hopping blindly loses", () => {
    expect(new Arcade("frogger").playOut(() => "Up").outcome).toBe("lost");
  });

  test("a hop pressed as a frog dies is dropped, but a pause is not", () => {
    const [hopping, pausing] = ["Up", "Escape"].map((key) => {
      const game = new Arcade("frogger");
      while (game.global("lives") === 3) game.press("Up");
      return game.press(key).wait(1);
    });
    expect([frogOn(hopping.screen), pausing.text]).toEqual([[18, 21], expect.stringContaining("Paused")]);
  });

  test("four frogs home clear a level, and the last level wins", () => {
    const game = new Arcade(tuned("frogger", { "last level": 2, "starting lives": 99 }));
    const choose = (_, frame) => (frame % 4 === 0 ? crossCarefully(game) : undefined);
    expect([game.playOut(choose, 20_000).outcome, game.global("level")]).toEqual(["won", 2]);
    expect(game.result.score).toBeGreaterThan(8 * (10 * 10 + 100));
  });

  test("each level is faster", () => {
    const moves = (level) => {
      const game = new Arcade(edited("frogger", [["progress so far", `(${level}, 0, 3)`]]));
      const first = game.screen[19].indexOf("⊳");
      return game.wait(120).screen[19].indexOf("⊳", 6) - first;
    };
    expect([moves(1), moves(5)]).toEqual([6, 10]);
  });
});

describe("with the Original rules", () => {
  const start = () => new Arcade("frogger", { original: true });
  const keysOf = (letters) => [...letters].map((letter) => (letter === " " ? "Space" : letter));

  /** The rules once more, as plainly as they can be put. */
  const TRAFFIC = { 2: [-1, 2, 8], 3: [2, 0, 7], 4: [-1, 5, 12], 6: [1, 1, 6, 11], 7: [-1, 4, 10], 8: [1, 2, 9] };
  function isVehicleAt(x, y, turn) {
    const [speed, ...starts] = TRAFFIC[y] ?? [];
    return starts.some((first) => (first + speed * turn - x) % 15 === 0);
  }

  test("is 15 by 11, with three frogs and thirteen vehicles that keep their speeds", () => {
    const game = start();
    expect([game.field[0].length, game.field.length, game.global("lives")]).toEqual([15, 11, 3]);
    expect(game.find("Ѫ")).toEqual([[7, 10]]);
    for (let turn = 0; turn < 20; turn++) {
      expect(game.find(VEHICLES).filter(([x, y]) => isVehicleAt(x, y, turn))).toHaveLength(13);
      game.press("Space");
    }
  });

  test("a mistyped key costs no turn", () => {
    expect(start().press("X", "5").field).toEqual(start().field);
  });

  test("can be won, and lost", () => {
    expect(start().press(...keysOf("WWDWWWWAWDWWW")).result).toEqual({ outcome: "won", score: 0 });
    expect(start().playOut((game) => (game.find("Ѫ")[0][1] > 8 ? "Up" : "Space")).outcome).toBe("lost");
  });

  test("the square behind a fast truck is safe, but the truck cannot jump a frog", () => {
    expect(
      start()
        .press(...keysOf("WWDWWWWAW"))
        .global("lives"),
    ).toBe(3);
    expect(
      start()
        .press(...keysOf("WWDWWWWDW"))
        .global("lives"),
    ).toBe(2);
  });
});
