import { describe, expect, test } from "vitest";
import {
  describeInBrowser,
  expectAccessible,
  expectScreen,
  expectText,
  openFiles,
  openPage,
  press,
  SIZES,
} from "../../support/browser";

const CONTROLS = "button, input, select, summary, [tabindex='0']";

/** The controls in view that Tab, pressed over and over, never comes to. */
async function missedByTab(page, within) {
  const controls = page.locator(within).locator(CONTROLS);
  await controls.evaluateAll((all) =>
    all.forEach((control) => control.addEventListener("focus", () => (control.wasReached = true))),
  );
  for (let left = (await controls.count()) + 2; left > 0; left--) await page.keyboard.press("Tab");
  return controls.evaluateAll((all) =>
    all.filter((control) => control.checkVisibility() && !control.wasReached).map(({ outerHTML }) => outerHTML),
  );
}

async function expectUsable(page, within = "body") {
  await expectAccessible(page);
  expect(await missedByTab(page, within)).toEqual([]);
}

async function pressByKeyboard(page, name) {
  await page.getByRole("button", { name, exact: true }).first().press("Enter");
}

describeInBrowser("everyone can play", () => {
  describe.each(SIZES)("at %s size", (_, size) => {
    test("the page and each panel pass axe-core, and work by keyboard alone", async () => {
      const page = await openPage("", size);
      await expectScreen(page, "Benchmark");
      await expectUsable(page);

      await page.goto(`${page.url()}?game=adventure-1`);
      await expectScreen(page, ">");
      await openFiles(page, { "notes.txt": "Some notes" });
      await expectText(page, "#notices", "This is not");
      await page.getByText("Options").press("Enter");
      await expectUsable(page);
      await page.getByText("Options").press("Escape");
      await pressByKeyboard(page, "Close");

      for (const [button, shows] of [
        ["Saves", "li"],
        ["Share", "input"],
        ["Map", "img"],
      ]) {
        await pressByKeyboard(page, button);
        await page.locator(`dialog ${shows}`).first().waitFor();
        await expectUsable(page, "dialog");
        await page.locator("dialog button").first().press("Escape");
        await page.locator("dialog").waitFor({ state: "detached" });
      }

      await page.keyboard.type("xyzzy\n");
      await expectScreen(page, /xyzzy\s+\S[^]*>/);
      await pressByKeyboard(page, "Rewind");
      await expectText(page, "#playback", "Paused");
      await page.keyboard.press("ArrowLeft");
      await expectScreen(page, /^(?![^]*xyzzy\s+\S[^]*>)/);
      await expectUsable(page);
      await page.getByRole("slider").press("Escape");
      await press(page, "Edit");
      await page.locator(".cm-content").waitFor();
      await expectAccessible(page);
    });
  });
});
