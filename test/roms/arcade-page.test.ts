import { expect, test } from "vitest";
import { describeInBrowser, expectScreen, openPage, PHONE, screenText } from "../support/browser";

/** For each game, a direction and what the screen shows once it has been taken. */
const FIRST_MOVES = [
  ["snake", "Down", "⍌"],
  ["pacman", "Right", /^│.*ᗧ/m],
  ["frogger", "Up", "Score 10 "],
  ["bomberman", "Down", "☺ ▢"],
  ["avoidance", "Right", "PO"],
];

async function openTitle(name, options) {
  const page = await openPage(`?game=${name}`, options);
  await expectScreen(page, "Original rules: no");
  return page;
}

describeInBrowser("the arcade games in the page", () => {
  test.each(FIRST_MOVES)("%s is played, paused and left by touch", async (name, direction, shown) => {
    const page = await openTitle(name, PHONE);
    await page.locator("canvas").first().tap();
    await expectScreen(page, "Score");
    await page.getByRole("button", { name: direction, exact: true }).tap();
    await expectScreen(page, shown);
    await page.getByRole("button", { name: "pause" }).tap();
    await expectScreen(page, "Paused");
    await page.getByRole("button", { name: "quit" }).tap();
    await expectScreen(page, "Last score");
  });

  test("a held key keeps the player moving, and the best score outlives the game", async () => {
    const page = await openTitle("avoidance");
    await page.keyboard.press("p");
    await page.keyboard.down("ArrowRight");
    await expectScreen(page, "Last score");
    await page.keyboard.up("ArrowRight");
    const [, score] = /Last score (\d+)/.exec(await screenText(page));
    await page.reload();
    await expectScreen(page, `Best ${score}`);
    await page.keyboard.press("q");
    await expectScreen(page, "Pac-Man");
  });

  test("with the Original rules, a screen reader is told what is near", async () => {
    const page = await openTitle("snake");
    for (const key of ["o", "Enter", "w"]) await page.keyboard.press(key);
    await expectScreen(page, "Heading up");
    expect(await page.locator("#announcements p").last().textContent()).toMatch(/Heading up, 5 clear ahead/);
  });
});
