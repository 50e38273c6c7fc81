import { describe, expect, test } from "vitest";
import { Arcade, edited, moved, stepsBetween } from "../support/arcade";
import { Player, shipped } from "../support/play";

const withoutThieves = () => edited("avoidance", [["  Let in new thieves\n", ""]]);

describe("in real time", () => {
  test("P plays, inside a border of %, and each tick is a point and a fifteenth of a second", () => {
    const game = new Player(shipped("avoidance")).play({ keys: "P", frames: 12 });
    expect([game.screen[0].slice(0, 9), game.screen[1], game.screen[23]]).toEqual([
      "Score 12 ",
      "%".repeat(40),
      "%".repeat(40),
    ]);
    expect(game.machine.run(10_000)).toEqual({ kind: "frame", seconds: 1 / 15 });
  });

  test("the player pushes the box, and the title page returns with the score when it goes out", () => {
    const game = new Arcade(withoutThieves()).press("Right", "D", "Right");
    expect([game.find("P"), game.find("O")]).toEqual([[[21, 11]], [[22, 11]]]);
    expect(game.playOut(() => "Right")).toEqual({ outcome: "lost", score: 19 });
    expect(game.wait(5).text).toContain("Last score 19");
  });

  test("the player stays inside the border", () => {
    expect(new Arcade(withoutThieves()).press(...Array(30).fill("Up")).find("P")).toEqual([[18, 1]]);
  });

  test("there is one more thief for each 200 points, from all four sides", () => {
    const game = new Arcade(edited("avoidance", [["If place of thief equals box", "If no"]]));
    const most = [];
    const sides = new Set();
    for (let tick = 0; tick < 800; tick++) {
      const thieves = game.press(undefined).find("X");
      most[Math.floor(tick / 200)] = Math.max(most[Math.floor(tick / 200)] ?? 0, thieves.length);
      for (const [x, y] of thieves) sides.add([x === 1, x === 38, y === 1, y === 21].indexOf(true));
    }
    expect([most, [...sides].sort()]).toEqual([
      [1, 2, 3, 4],
      [-1, 0, 1, 2, 3],
    ]);
  });

  test("a thief carries the box out, one square a tick", () => {
    const game = new Arcade("avoidance");
    const trail = [];
    expect(game.playOut(() => void trail.push(game.global("box"))).outcome).toBe("lost");
    expect(stepsBetween(trail.at(-1), trail.at(-4))).toBe(3);
  });

  test("Q goes back to the title page, and Q there quits", () => {
    const game = new Arcade("avoidance").wait(7).play({ keys: "Q" });
    expect([game.result, game.text]).toEqual([{ outcome: "quit", score: 7 }, expect.stringContaining("Last score 7")]);
    expect(game.play({ keys: "Q" }).stop.kind).toBe("ended");
  });
});

describe("with the Original rules", () => {
  test("X pushes 0 on a screen of 16 by 8, a turn at a time", () => {
    const game = new Arcade("avoidance", { original: true }).press("J", "Right", "Right");
    expect([game.field[0].length - 2, game.field.length - 2, game.global("score")]).toEqual([16, 8, 2]);
    expect(game.field[5]).toContain("X0");
    expect(game.playOut(() => "Right").outcome).toBe("lost");
  });

  test("one thief comes from the top and one from the left, again and again", () => {
    const game = new Arcade(edited("avoidance", [["If place of thief equals box", "If no"]]), { original: true });
    for (let turn = 0; turn < 60; turn++) {
      const before = game.find("θ");
      const arrivals = new Set(before.flatMap((thief) => [moved(thief, "Down"), moved(thief, "Right")].map(String)));
      const after = game.press("Space").find("θ");
      const isExpected = ([x, y]) => x === 1 || y === 1 || arrivals.has(String([x, y])) || before.length < 2;
      expect([after.length <= 2, after.every(isExpected)]).toEqual([true, true]);
    }
    expect(game.transcript).toMatch(/going down; .*going right|going right; .*going down/);
  });
});
