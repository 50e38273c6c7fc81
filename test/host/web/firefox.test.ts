import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { findBrowser, PATIENTLY } from "../../support/browser";
import { russet, scratchFolder } from "../../support/command";

const executablePath = findBrowser(["firefox-esr", "firefox"], "the site in Firefox");
const SUB_PATH = "/people/ada/russet/";
const MEDIA_TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** A host that knows nothing of WebAssembly, and sends no header for threads. */
const plainHost = createServer(async ({ url }, response) => {
  const path = url.split("?")[0].replace(/\/$/, "/index.html");
  const content =
    path.startsWith(SUB_PATH) && (await readFile(join("dist/web", path.slice(SUB_PATH.length))).catch(() => {}));
  response.writeHead(content ? 200 : 404, { "Content-Type": MEDIA_TYPES[extname(path)] ?? "application/octet-stream" });
  response.end(content || "");
});

describe.skipIf(!executablePath)("the built site in Firefox, from a folder of a plain host", () => {
  let [browser, page, site] = [];
  const textOf = (selector) => page.evaluate((wanted) => document.querySelector(wanted)?.textContent ?? "", selector);
  const expectIn = (selector, wanted) => expect.poll(() => textOf(selector), PATIENTLY).toMatch(wanted);

  beforeAll(async () => {
    await once(plainHost.listen(0, "127.0.0.1"), "listening");
    site = `http://127.0.0.1:${plainHost.address().port}${SUB_PATH}`;
    browser = await puppeteer.launch({
      browser: "firefox",
      executablePath,
      timeout: 100_000,
      defaultViewport: { width: 1280, height: 800 },
    });
    page = await browser.newPage();
  });
  afterAll(async () => {
    await browser?.close();
    plainHost.close();
  });

  test("plays, resumes, rewinds, shares and edits an adventure", async () => {
    await page.goto(`${site}?game=adventure-1`);
    await expectIn("#screen-text", ">");
    const atFirst = await textOf("#screen-text");
    await page.keyboard.type("xyzzy\n");
    await expectIn("#screen-text", /xyzzy\s+\S[^]*>/);
    const later = await textOf("#screen-text");
    await page.reload();
    await expectIn("#screen-text", later);
    await page.keyboard.press("F2");
    await expectIn("#screen-text", atFirst);

    await page.click("#share");
    const link = await (await page.waitForSelector(".panel input")).evaluate(({ value }) => value);
    await page.goto(link);
    await expectIn("#screen-text", atFirst.slice(0, 80));
    await page.click("#edit");
    await expectIn(".cm-content", "Title:");
  });

  test("runs a pattern that is opened from the menu, and one exported to a file", async () => {
    const folder = scratchFolder({ "r.rle": "x = 3, y = 3\nb2o$2o$bo!\n" });
    await page.goto(site);
    await expectIn("#screen-text", "Benchmark");
    await (await page.$("#open")).uploadFile(join(folder, "r.rle"));
    await expectIn("#screen-text", /Generation [1-9]/);
    russet(["export", "life", "--load", "r.rle", "--out", "life.html"], { cwd: folder });
    await page.goto(pathToFileURL(join(folder, "life.html")).href);
    await expectIn("#screen-text", /Generation [1-9]/);
    expect(await textOf("#notices")).toBe("");
  });
});
