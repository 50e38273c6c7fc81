import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished } from "vitest";
import { RUSSET } from "./command";

const executablePath = process.env.PATH.split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "chromium.exe"].map((name) => join(folder, name)))
  .find((path) => existsSync(path));

export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };
export const PATIENTLY = { timeout: 20_000, interval: 25 };

let browser;
let site;

/** Like `describe`, with Chromium and the built page ready for `openPage`. */
export function describeInBrowser(name, tests) {
  if (!executablePath) {
    if (process.env.CI) throw new Error("CI must run the browser tests, but there is no chromium on PATH.");
    console.warn(`\n*** SKIPPING the browser tests of “${name}”: there is no chromium on PATH. ***\n`);
  }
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
