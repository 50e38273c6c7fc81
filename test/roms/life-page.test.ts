import { expect, test } from "vitest";
import {
  describeInBrowser,
  downloaded,
  expectScreen,
  openFiles,
  openPage,
  PATIENTLY,
  PHONE,
  screenText,
} from "../support/browser";

const R_PENTOMINO = "x = 3, y = 3, rule = B3/S23\nb2o$2o$bo!\n";

const generationOf = async (page) => Number((await screenText(page)).match(/Generation (\d+)/)?.[1] ?? 0);

/** A dot of the screen, in the page's pixels. */
async function placeOf(page, column, row) {
  const { x, y, width, height } = await page.locator("canvas").first().boundingBox();
  return [x + ((column + 0.5) * width) / 280, y + ((row + 0.5) * height) / 192];
}

async function openEmptyUniverse(options) {
  const page = await openPage("?game=life", options);
  await expectScreen(page, "Play Life");
  await page.keyboard.press("0");
  await expectScreen(page, "Empty universe");
  return page;
}

describeInBrowser("Life in the page", () => {
  test("a pattern opened from the menu advances, goes to a generation and is saved", async () => {
    const page = await openPage();
    await expectScreen(page, "Life");
    await openFiles(page, { "r.rle": R_PENTOMINO });
    await expect.poll(() => generationOf(page), PATIENTLY).toBeGreaterThan(5);
    await page.keyboard.press("g");
    await expectScreen(page, "Go to generation");
    await page.keyboard.type("1103\n");
    await expectScreen(page, /Generation 1103 [^]*Population 116 /);
    await page.keyboard.press("o");
    const { name, bytes } = await downloaded(page, () => page.keyboard.press("r"));
    expect([name, bytes.toString()]).toEqual(["generation-1103.rle", expect.stringContaining("Gen=1103")]);
  });

  test("Escape stops a run that would take hours", async () => {
    const page = await openEmptyUniverse();
    await page.keyboard.type("9g");
    await expectScreen(page, "Go to generation");
    await page.keyboard.type("2^40\n");
    await expectScreen(page, "Working");
    await page.keyboard.press("Escape");
    await expectScreen(page, "Paused");
  });

  test("the mouse draws a line, which is copied and pasted through the clipboard", async () => {
    const page = await openEmptyUniverse({ permissions: ["clipboard-read", "clipboard-write"] });
    await page.mouse.move(...(await placeOf(page, 100, 40)));
    await page.mouse.down();
    await page.mouse.move(...(await placeOf(page, 172, 40)));
    await page.mouse.up();
    await expectScreen(page, "Population 10 ");
    await page.keyboard.press("c");
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText()), PATIENTLY).toContain("10o!");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("v");
    await expectScreen(page, "Population 20 ");
  });

  test("a finger draws a cell, and a button takes a step", async () => {
    const page = await openEmptyUniverse(PHONE);
    await page.touchscreen.tap(...(await placeOf(page, 100, 40)));
    await expectScreen(page, "Population 1 ");
    await page.getByRole("button", { name: "next step" }).tap();
    await expectScreen(page, /Generation 1 [^]*Population 0 /);
  });
});
