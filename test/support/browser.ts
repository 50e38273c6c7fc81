import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished } from "vitest";
import { RUSSET } from "./command";

/** The first of these programs that is on PATH. Without one, a browser's tests are skipped loudly, or fail in CI. */
export function findBrowser(names, skipping) {
  const found = process.env.PATH.split(delimiter)
    .flatMap((folder) => names.flatMap((name) => [join(folder, name), join(folder, `${name}.exe`)]))
    .find((path) => existsSync(path));
  if (!found && process.env.CI) throw new Error(`CI must run the browser tests, but there is no ${names[0]} on PATH.`);
  if (!found) console.warn(`\n*** SKIPPING the browser tests of “${skipping}”: there is no ${names[0]} on PATH. ***\n`);
  return found;
}

export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };
export const SIZES = Object.entries({ desktop: {}, phone: PHONE });
export const PATIENTLY = { timeout: 20_000, interval: 25 };

let browser;
let site;

/** Like `describe`, with Chromium and the built page ready for `openPage`. */
export function describeInBrowser(name, tests) {
  const executablePath = findBrowser(["chromium", "chromium-browser"], name);
  describe.skipIf(!executablePath)(`${name} in Chromium`, () => {
    beforeAll(async () => {
      [browser, site] = await Promise.all([chromium.launch({ executablePath }), startPlay()]);
    });
    afterAll(async () => {
      site?.stop();
      await browser?.close();
    });
    tests();
  });
}

/** Starts `russet play` on a free port. */
export async function startPlay(...args) {
  const server = spawn(process.execPath, [RUSSET, "play", ...args, "--port", "0", "--no-open"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  for await (const line of createInterface(server.stdout)) {
    return { address: line.match(/http:\S+/)[0], stop: () => server.kill() };
  }
  throw new Error("russet play ended without printing its address.");
}

/**
 * A page with fresh storage, closed when the test ends. An uncaught error in it fails the test.
 * `address` may be relative, such as "?game=snake". `prepare` is given the page before it loads.
 */
export async function openPage(address = "", { prepare, ...options } = {}) {
  const context = await browser.newContext(options);
  const page = await context.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  onTestFinished(async () => {
    await context.close();
    expect(errors).toEqual([]);
  });
  await prepare?.(page);
  await page.goto(new URL(address, site.address).href);
  return page;
}

/** Another tab of the same browser, which shares its storage. */
export async function openTab(page, address = "") {
  const tab = await page.context().newPage();
  await tab.goto(new URL(address, site.address).href);
  return tab;
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();

export const expectText = (page, selector, wanted) =>
  expect.poll(() => page.locator(selector).first().textContent(), PATIENTLY).toMatch(wanted);

/** Checks the page, or a part of it, with axe-core, and that nothing runs off its side. */
export async function expectAccessible(page, part = "html") {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate((selector) => globalThis.axe.run(selector), part);
  expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
}

export const screenText = (page) => page.locator("#screen-text").textContent();

/** Waits until the screen shows a text, or matches a pattern. */
export const expectScreen = (page, wanted) => expect.poll(() => screenText(page), PATIENTLY).toMatch(wanted);

/** Opens files, given as name and content, with the Open button. */
export function openFiles(page, files) {
  const chosen = Object.entries(files).map(([name, content]) => ({ name, mimeType: "", buffer: Buffer.from(content) }));
  return page.setInputFiles("#open", chosen);
}

export function paste(page, text) {
  return page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

/** Does something that starts a download, and gives the file's name and bytes. */
export async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return {
    name: download.suggestedFilename(),
    bytes: Buffer.concat(await (await download.createReadStream()).toArray()),
  };
}
