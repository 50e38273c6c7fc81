import { writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { describeInBrowser, expectScreen, openPage, startPlay } from "../../support/browser";
import { russet, scratchFolder } from "../../support/command";

const GAME = {
  "game.cards": `Include "part"\nSet board width to 2\nSet board height to 1\nSet board cells to Create empty board cells\nLoad the board from "my maze.txt"\nDisplay the saved board picture`,
  "part.cards": `Display "First"`,
  "my maze.txt": "[#][>]",
  "private.txt": "Not part of the game",
};

async function serve(...args) {
  const { address, stop } = await startPlay(...args);
  onTestFinished(() => void stop());
  return address;
}

function statusOf(address, path, headers = {}) {
  const { hostname, port } = new URL(address);
  return new Promise((resolve) =>
    get({ hostname, port, path, headers }, (reply) => resolve(reply.resume().statusCode)),
  );
}

test("serves the page and the game's own files, and nothing else", async () => {
  const address = await serve(join(scratchFolder(GAME), "game.cards"));
  expect(address).toMatch(/^http:\/\/127\.0\.0\.1:/);
  const paths = [
    "/",
    "/index.html",
    "/game/part.cards",
    "/game/my%20maze.txt",
    "/game/private.txt",
    "/../../package.json",
  ];
  expect(await Promise.all(paths.map((path) => statusOf(address, path)))).toEqual([302, 200, 200, 200, 404, 404]);
  expect(await statusOf(address, "/game/part.cards", { host: "elsewhere.example" })).toBe(403);
});

test("says what is wrong with a game, a file or a port", async () => {
  const folder = scratchFolder(GAME);
  const { port } = new URL(await serve());
  const failure = (...args) => {
    const { status, stderr } = russet(["play", "--no-open", ...args], { timeout: 30_000 });
    return `${status} ${stderr}`;
  };
  expect(failure("benchmarc")).toMatch(/^1 .*Did you mean `benchmark`/);
  expect(failure(join(folder, "private.txt"))).toMatch(/^1 .*private.txt: This is not/);
  expect(failure("--port", port)).toMatch(/^1 Port \d+ is in use/);
  expect(failure("--port", "x")).toMatch(/^2 /);
});

describeInBrowser("russet play FILE", () => {
  test("starts the game, and again when one of its files changes", async () => {
    const folder = scratchFolder(GAME);
    const page = await openPage(await serve(join(folder, "game.cards")));
    await expectScreen(page, /First\s+\[#\]\[>\]/);
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
    writeFileSync(join(folder, "part.cards"), `Display "Second"`);
    await expectScreen(page, /Second\s+\[#\]\[>\]/);
  });
});
