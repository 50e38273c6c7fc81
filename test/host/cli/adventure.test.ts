import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commands } from "../../support/adventure";
import { russet, scratchFolder } from "../../support/command";

test("a new adventure has its name as its title, and can be won", () => {
  const cwd = scratchFolder();
  expect(russet(["new", "adventure", "My $& game"], { cwd }).status).toBe(0);
  const check = russet(["check", "My $& game.adventure", "--json"], { cwd });
  expect(JSON.parse(check.stdout)).toEqual({ kind: "adventure", title: "My $& game", warnings: [] });
  const input = commands("e, take key, wn, unlock door with key, n, take matches, u, light beacon").join("\n");
  const run = russet(["run", "My $& game.adventure", "--json"], { cwd, input });
  expect(JSON.parse(run.stdout)).toMatchObject({ outcome: "won", score: 50 });
});

test("new cards compile, and new never overwrites", () => {
  const cwd = scratchFolder({ "mine.cards": "precious" });
  russet(["new", "cards", "fresh.cards"], { cwd });
  expect(JSON.parse(russet(["check", "fresh.cards", "--json"], { cwd }).stdout).title).toBe("fresh");
  expect(russet(["new", "cards", "mine"], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/exists/),
  });
  expect(readFileSync(join(cwd, "mine.cards"), "utf8")).toBe("precious");
  expect(russet(["new", "poem", "mine"], { cwd }).status).toBe(2);
});

test("map writes an SVG, and refuses what has no map", () => {
  const cwd = scratchFolder({ "a.adventure": "Room: Front Hall\n  Up: attic\nRoom: Attic\n" });
  expect(russet(["map", "a.adventure", "--out", "a.svg"], { cwd }).status).toBe(0);
  expect(readFileSync(join(cwd, "a.svg"), "utf8")).toMatch(/>Front Hall<[^]*>Attic</);
  expect(russet(["map", "a.adventure", "--out", "a.adventure"], { cwd }).status).toBe(2);
  expect(russet(["map", "browse"]).stderr).toContain("Only an adventure has a map.");
});
