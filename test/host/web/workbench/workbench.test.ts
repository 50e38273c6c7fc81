import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import {
  describeInBrowser,
  downloaded,
  expectAccessible,
  expectScreen,
  openFiles,
  openPage,
  paste,
  PATIENTLY,
  press,
  screenText,
  SIZES,
} from "../../../support/browser";

const VISITS = `Title: Visits
Set visits to (the value stored under "visits", or else 0) + 1
Store visits under the name "visits"
Display "Visit {visits}"`;

const SUMS = `Include "library/sounds"
Define phrase: double [n]
  Return to the caller with result: n * 2
Set total to 1
Play the sound "pick up"
Repeat 3 times
  Set total to double total
  Display "Total {total}"
Set name to the player's answer after asking "Name? "
Display "Hello, {name}"
Display total / 0`;

const button = (page, name) => page.getByRole("button", { name, exact: true });
const choose = (page, name) => page.getByRole("tab", { name }).click();
const editor = (page) => page.getByRole("textbox", { name: "The game's text" });
const expectIn = (page, selector, wanted) =>
  expect.poll(async () => (await page.locator(selector).allInnerTexts()).join("\n"), PATIENTLY).toMatch(wanted);
const expectLit = (page, wanted) => expectIn(page, ".lit-card", wanted);

async function edit(game, options) {
  const page = await openPage(`?game=${game}`, options);
  await expectScreen(page, /\w/);
  await press(page, "Edit");
  await expectIn(page, "#verdict", "No mistakes");
  return page;
}

async function replaceText(page, text) {
  await editor(page).press("ControlOrMeta+a");
  await paste(page, text);
}

async function append(page, text) {
  await editor(page).press("ControlOrMeta+End");
  await paste(page, text);
}

describeInBrowser("the workbench", () => {
  describe.each(SIZES)("at %s size", (_, size) => {
    test("makes a copy of a shipped game, which keeps its data and survives an endless loop and a reload", async () => {
      const page = await edit("snake", size);
      await expectIn(page, ".cm-line", "Title: Snake");
      await page.getByLabel("File", { exact: true }).selectOption("library/sounds.cards");
      await expectIn(page, ".ink-label", "Define shared card");
      await page.getByLabel("File", { exact: true }).selectOption("snake.cards");
      await replaceText(page, VISITS);
      await press(page, "Run");
      await expectScreen(page, "Visit 1");
      await append(page, '\nDisplay "Spinning"\nWhile yes, repeat\n  Increase visits');
      await page.keyboard.press("Control+Enter");
      await expectScreen(page, /Visit 2\s+Spinning/);
      await append(page, "\n# last words");
      await page.reload();
      await expectIn(page, ".cm-line", /Spinning[^]*# last words/);
      await expectIn(page, "#draft-state", "Your copy of snake");
      await expectScreen(page, /snake/i);
      const { name, bytes } = await downloaded(page, () => press(page, "Download"));
      expect([name, String(bytes).endsWith("Increase visits\n# last words")]).toEqual(["snake.cards", true]);

      await press(page, "New cards");
      await expectIn(page, ".cm-line", "Title: My game");
      await choose(page, "Drafts");
      await expectAccessible(page, "#workbench");
      page.once("dialog", (dialog) => dialog.accept());
      await press(page, "Delete My game");
      await press(page, "Open Visits");
      await press(page, "Run");
      await expectScreen(page, "Visit 3");
      await choose(page, "Drafts");
      expect(await page.locator("#drafts b").allInnerTexts()).toEqual(["Visits"]);
    });

    test("opens a file at its first mistake, and completes its cards and names", async () => {
      const page = await openPage("", size);
      await openFiles(page, { "visits.cards": VISITS });
      await expectScreen(page, "Visit 1");
      await openFiles(page, { "bad.cards": "\uFEFFSet red apples to 4\r\nDisplay red appels" });
      await expectIn(page, "#messages", /Line 2.*red apples/);
      await expectIn(page, ".cm-lintRange-error", "appels");
      await expectIn(page, ".cm-activeLineGutter", "2");
      expect(await screenText(page)).toContain("Visit 1");
      await expectAccessible(page, "#workbench");

      await editor(page).press("End");
      for (let letter = 0; letter < 3; letter++) await page.keyboard.press("Backspace");
      await page.keyboard.type("l");
      await page.getByRole("option", { name: "red apples" }).click();
      await page.keyboard.type("\nIf red apples equals 4, then\nincr");
      await page.getByRole("option", { name: "Increase [name] by [value]" }).waitFor();
      await page.keyboard.press("Tab");
      await page.keyboard.insertText("red apples");
      await page.keyboard.press("Escape");
      await page.keyboard.press("End");
      await page.keyboard.press("Control+Backspace");
      await page.keyboard.type("3\nDisplay red apples");
      await press(page, "Run");
      await expectScreen(page, /4\s+7/);
    });

    test("steps forwards and backwards, stops at breakpoints and shows a fault at its card", async () => {
      const page = await edit("adventure-1", size);
      await replaceText(page, SUMS);
      await choose(page, "Step");
      await press(page, "From the top");
      await expectLit(page, "Include");
      await page.locator(".cm-lineNumbers").getByText("5", { exact: true }).click();
      await press(page, "Continue");
      await expectLit(page, "Play the sound");
      await press(page, "Step");
      await expectLit(page, "Repeat 3 times");
      await press(page, "Step back");
      await expectLit(page, "Play the sound");
      await page.getByLabel("File", { exact: true }).selectOption("library/sounds.cards");
      await press(page, "Step");
      await expectIn(page, "#calls", /library\/sounds.cards[^]*main program/);
      await page.getByLabel("File", { exact: true }).selectOption("adventure-1.cards");

      await page.locator(".cm-lineNumbers").getByText("3", { exact: true }).click();
      await press(page, "Continue");
      await expectLit(page, /Return.*n = 1/);
      await press(page, "Continue");
      await expectLit(page, /Return.*n = 2/);
      await expectIn(page, "#values", /n\s+2\s+total\s+2/);
      await expectIn(page, "#calls", /double.*line 3\s+the main program.*line 7/s);
      await expectScreen(page, "Total 2");
      await expectAccessible(page, "#workbench");
      await page.locator(".cm-lineNumbers .breakpoint").first().click();
      await page.getByLabel("Speed").selectOption("20 cards a second");
      await press(page, "Continue");
      await expectLit(page, "Name?");
      await page.locator("#line").pressSequentially("Ada\n");
      await press(page, "Show the card");
      await expectLit(page, /Display total \/ 0.*divide/);
      await press(page, "Step back");
      await press(page, "Step back");
      await expectLit(page, "Name?");
      await expect.poll(() => screenText(page), PATIENTLY).not.toContain("Ada");
      await press(page, "Continue");
      await expectScreen(page, "Name?");
      await page.locator("#line").pressSequentially("Bob\n");
      await expectScreen(page, "Hello, Bob");
    });

    test("starts an adventure, checks it and draws its map", async () => {
      const page = await edit("menu", size);
      await press(page, "New adventure");
      await append(page, "\nRoom: Cellar\n  Up: Gardn");
      await expectIn(page, "#messages", /Gardn.*Garden/);
      await page.keyboard.press("Backspace");
      await page.keyboard.type("e");
      await page.getByRole("option", { name: "Garden" }).click();
      await expectIn(page, "#verdict", "No mistakes");
      await press(page, "Full map");
      await page.getByRole("img", { name: /map of.*Cellar/ }).waitFor();
      await page.keyboard.press("Escape");
      await press(page, "Run");
      await expectScreen(page, "Night is falling");
    });
  });

  test("is not loaded until it is asked for, and then works by keyboard alone", async () => {
    const loaded = [];
    const prepare = (page) => page.on("request", (request) => loaded.push(request.url()));
    const page = await openPage("?game=snake", { prepare });
    await expectScreen(page, /snake/i);
    expect(loaded.filter((url) => /workbench|check/.test(url))).toEqual([]);
    const tabTo = async (id, key = "Tab") => {
      for (let presses = 0; (await page.evaluate(() => document.activeElement.id)) !== id; presses++) {
        expect(presses).toBeLessThan(30);
        await page.keyboard.press(key);
      }
    };
    await tabTo("edit");
    await page.keyboard.press("Enter");
    await expectIn(page, "#verdict", "No mistakes");
    expect(loaded.filter((url) => /workbench/.test(url))).not.toEqual([]);

    // The title page is a loop in the library, and the lit card is the game's own that called it.
    await page.keyboard.press("F8");
    await expectIn(page, "#step-state", /^(Inside|The program is waiting)/);
    await expectLit(page, "Wait for the player to start");
    await page.keyboard.press("Shift+F10");
    await expectIn(page, "#step-state", "Next");
    await page.keyboard.press("F8");
    await expectIn(page, "#step-state", "Running.");
    await tabTo("step-tab");
    await page.keyboard.press("ArrowRight");
    await expectIn(page, "#memory", /stack[^]*heap\s+[\d,]+\s+104 MiB/);
    await expectAccessible(page, "#workbench");
    await tabTo("close-workbench", "Shift+Tab");
    await page.keyboard.press("Enter");
    expect(await page.evaluate(() => document.activeElement.id)).toBe("line");
  });

  test("goes slowly when asked, and shows the memory as it fills", async () => {
    const page = await edit("menu");
    await replaceText(
      page,
      "Set items to an empty list\nWhile yes, repeat\n  Add (1, 2) to the end of items\n  Wait for the next frame",
    );
    await press(page, "Run");
    await choose(page, "Memory");
    await expectIn(page, "#memory-total", /\d\d frames/);
    const heap = async () => Number((await page.locator(".part-heap td").nth(2).innerText()).replaceAll(",", ""));
    await expect.poll(heap, PATIENTLY).toBeGreaterThan(await heap());
    await choose(page, "Step");
    await page.getByLabel("Speed").selectOption("5 cards a second");
    for (const card of ["Add", "Wait", "While", "Add"]) await expectLit(page, card);
  });

  test("runs a program with its board, and downloads its files together", async () => {
    const page = await openPage();
    const program = `Set board width to 3
Set board height to 1
Set board cells to Create empty board cells
Load the board from "maze.txt"
Display "Column {column of player}"`;
    await openFiles(page, { "maze.cards": program, "maze.txt": "[#][>][#]" });
    await expectScreen(page, "Column 1");
    await press(page, "Edit");
    await page.getByLabel("File", { exact: true }).selectOption("maze.txt");
    await replaceText(page, "[#][ ][>]");
    await press(page, "Run");
    await expectScreen(page, "Column 2");
    const files = Object.entries(unzipSync((await downloaded(page, () => press(page, "Download"))).bytes));
    expect(files.map(([name, bytes]) => [name, strFromU8(bytes)])).toEqual([
      ["maze.cards", program],
      ["maze.txt", "[#][ ][>]"],
    ]);
  });

  test("keeps what two tabs each do to one draft", async () => {
    const first = await edit("menu");
    await replaceText(first, VISITS);
    const second = await first.context().newPage();
    await second.goto(first.url());
    await press(second, "Edit");
    await press(second, "Open Visits");
    await append(second, "\n# second");
    await first.waitForFunction(() => JSON.stringify(localStorage).includes("# second"));
    await append(first, "\n# first");
    await expectIn(first, "#draft-warning", "Another tab");
    await choose(first, "Drafts");
    await button(first, "Open Visits").last().click();
    await expectIn(first, ".cm-line", /"\n# second$/);
  });

  test("warns when storage is blocked, and editing goes on", async () => {
    const prepare = (page) =>
      page.addInitScript(() => {
        const get = () => {
          throw new DOMException("Blocked", "SecurityError");
        };
        for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
      });
    const page = await edit("menu", { prepare });
    await replaceText(page, VISITS);
    await expectIn(page, "#draft-warning", "blocked or full");
    await press(page, "Run");
    await expectScreen(page, "Visit 1");
  });

  test("opens a draft of version 1", async () => {
    const record = readFileSync(new URL("samples/version-1.draft", import.meta.url), "utf8");
    const prepare = (page) => page.addInitScript((kept) => localStorage.setItem("russet/draft/1x2y3z", kept), record);
    const page = await openPage("", { prepare });
    await press(page, "Edit");
    await press(page, "Open Visits");
    await press(page, "Run");
    await expectScreen(page, "Visit 1");
  });
});
