import { test } from "vitest";
import { describeInBrowser, expectScreen, openFiles, openPage, PHONE, screenText } from "../support/browser";

const BOARD = "Width: 3\nHeight: 2\nBoard:\n0*0\n000\n";

/** The middle of the first such character on the screen, in the page's pixels. */
async function placeOf(page, character) {
  const lines = (await screenText(page)).split("\n");
  const row = lines.findIndex((line) => line.includes(character));
  const { x, y, width, height } = await page.locator("canvas").first().boundingBox();
  return [x + ((lines[row].indexOf(character) + 0.5) * width) / 40, y + ((row + 0.5) * height) / 24];
}

async function openBoard(options) {
  const page = await openPage("?game=minesweeper", options);
  await expectScreen(page, "Intermediate");
  await openFiles(page, { "board.rawvf": BOARD });
  await expectScreen(page, "Column 1, row 1: covered");
  return page;
}

describeInBrowser("Minesweeper in the page", () => {
  test("is lost by keyboard, with the timer running", async () => {
    const page = await openBoard();
    await page.keyboard.press("Space");
    await expectScreen(page, "Time 1");
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("Enter");
    await expectScreen(page, /✸.*BOOM/s);
  });

  test("is won by mouse, with a flag and a click on a number", async () => {
    const page = await openBoard();
    await page.mouse.click(...(await placeOf(page, "▢")));
    await expectScreen(page, "1 near");
    await page.mouse.click(...(await placeOf(page, "▢")), { button: "right" });
    await expectScreen(page, "row 1: flag");
    await page.mouse.click(...(await placeOf(page, "▢")));
    await expectScreen(page, "Column 3, row 1: 1 near");
    await page.mouse.click(...(await placeOf(page, "▢")));
    await expectScreen(page, "Column 1, row 2: 1 near");
    await page.mouse.click(...(await placeOf(page, "▢")));
    await expectScreen(page, "Column 2, row 2: 1 near");
    await page.mouse.down();
    await expectScreen(page, "a new best!");
  });

  test("takes a tap as a dig and a held finger as a flag", async () => {
    const page = await openBoard(PHONE);
    await page.touchscreen.tap(...(await placeOf(page, "▢")));
    await expectScreen(page, "1 near");
    const [x, y] = await placeOf(page, "▢");
    const device = await page.context().newCDPSession(page);
    await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    await expectScreen(page, "Column 2, row 1: flag");
  });
});
