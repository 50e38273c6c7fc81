import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { SHIPPED_GAMES } from "../../../../host/compiler/shipped";
import {
  describeInBrowser,
  downloaded,
  expectScreen,
  expectText,
  openFiles,
  openPage,
  press,
  screenText,
  SIZES,
} from "../../../support/browser";
import { russet, scratchFolder } from "../../../support/command";
import { answer, DIARY } from "./games";

const TITLE = `</title></script><script>alert(1)</script><!-- $& é`;
const MAZE = `Title: ${TITLE}
Set board width to 2
Set board height to 1
Set board cells to Create empty board cells
Set level to 1
Wait for a key
Load the board from "maze{level}.txt"
Display the saved board picture
Display "</script><b>bold"`;
const MAZE_FILES = { "maze.cards": MAZE, "maze1.txt": "[#][>]", "private.txt": "[#][#]" };
const SIZE_LIMIT = 150_000;

function exported(folder, game, ...flags) {
  const path = join(folder, `${game}.html`);
  expect(russet(["export", game, "--out", path, ...flags], { cwd: folder })).toMatchObject({ status: 0, stderr: "" });
  return path;
}

const openFile = (path, size) => openPage(pathToFileURL(path).href, { offline: true, ...size });

async function expectMaze(page) {
  await expectText(page, "title", `${TITLE} · Russet`);
  await page.keyboard.press("a");
  await expectScreen(page, /\[#\]\[>\][^]*<\/script><b>bold/);
}

describeInBrowser("sharing", () => {
  describe.each(SIZES)("at %s size", (_, size) => {
    test("a link and a page carry a game with its boards, and its text stays text", async () => {
      const page = await openPage("", size);
      await openFiles(page, MAZE_FILES);
      await press(page, "Share");
      const link = await page.getByLabel("Link", { exact: true }).inputValue();
      const { name, bytes } = await downloaded(page, () => press(page, "Download the page"));
      await expectMaze(await openPage(link, size));
      await expectMaze(await openFile(join(scratchFolder({ [name]: bytes }), name), size));

      await page.goto(link.slice(0, -10));
      await expectText(page, "#notices", "link is cut short or damaged");
    });
  });

  test("a draft is shared as it is typed", async () => {
    const page = await openPage("?game=snake");
    await press(page, "Edit");
    await page.locator(".cm-content").fill('Display "Not run yet"');
    await press(page, "Share this text");
    await expectScreen(await openPage(await page.getByLabel("Link", { exact: true }).inputValue()), "Not run yet");
  });

  test("russet export takes a program's boards with it", async () => {
    await expectMaze(await openFile(exported(scratchFolder(MAZE_FILES), "maze.cards")));
  });

  test("every shipped game exports in under 150 kB of plain ASCII", () => {
    const folder = scratchFolder();
    for (const { name } of SHIPPED_GAMES) {
      const path = exported(folder, name);
      expect(statSync(path).size, name).toBeLessThan(SIZE_LIMIT);
      expect(Math.max(...new Set(readFileSync(path)))).toBeLessThan(128);
    }
  });

  test.each([
    ["life", "x = 3, y = 3\nb2o$2o$bo!", /Generation [1-9]/],
    ["sokoban", "#####\n#@$.#\n#####\n", /Moves 0/],
    ["browse", "$hall\nA hall.\n$attic\nAn attic.\n", /Passages: 2/],
  ])("an export of %s starts on its file", async (game, data, shows) => {
    const page = await openFile(exported(scratchFolder({ "data.txt": data }), game, "--load", "data.txt"));
    await expectScreen(page, shows);
  });

  test("an exported adventure has its map, and resumes", async () => {
    const page = await openFile(exported(scratchFolder(), "adventure-1"));
    await expectScreen(page, />/);
    await page.keyboard.type("xyzzy\n");
    await expectScreen(page, /xyzzy\s+\S[^]*>/);
    const before = await screenText(page);
    await page.reload();
    await expectScreen(page, before);
    await press(page, "Map");
    await page.getByRole("img", { name: /A map of/ }).waitFor();
  });

  test("exported games keep their own values and slots, whatever titles they claim", async () => {
    const folder = scratchFolder({ "real.cards": DIARY, "claims.cards": `${DIARY}\n# Another game` });
    const [real, claims] = ["real.cards", "claims.cards"].map((game) => exported(folder, game));
    const page = await openFile(real);
    await expectScreen(page, "Note 1?");
    await answer(page, "one", "two");
    await page.goto(pathToFileURL(claims).href);
    await expectScreen(page, "Last time: 0");
    await press(page, "Saves");
    await page.getByRole("listitem").first().waitFor();
    expect(await page.getByRole("listitem").count()).toBe(1);
    await page.goto(pathToFileURL(real).href);
    await expectScreen(page, "Last time: 2");
  });
});
