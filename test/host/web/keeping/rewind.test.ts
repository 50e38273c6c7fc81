import { describe, expect, test } from "vitest";
import {
  describeInBrowser,
  expectScreen,
  expectText,
  openPage,
  PATIENTLY,
  press,
  screenText,
  SIZES,
} from "../../../support/browser";
import { answer, CLOCK, DIARY, openDiary, playOn, storedIn } from "./games";

const frameOf = async (page) => Number((await screenText(page)).match(/Frame (\d+)/)[1]);

describeInBrowser("rewinding", () => {
  test("goes back while a key is held, waits, and plays on at the next key", async () => {
    const page = await playOn(await openPage(), CLOCK, /Frame [3-9]\d,/);
    await page.keyboard.press("Space");
    await expectScreen(page, "marks 1");
    await page.keyboard.down("F2");
    await expectScreen(page, /Frame \d, marks 0/);
    await page.keyboard.up("F2");
    await expectText(page, "#playback", "Paused");
    const frame = await frameOf(page);
    await page.waitForTimeout(100);
    expect(await frameOf(page)).toBe(frame);
    await page.keyboard.press("a");
    await expect.poll(() => frameOf(page), PATIENTLY).toBeGreaterThan(110);
    expect(await screenText(page)).toContain("marks 0");
  });

  test("goes back past a fresh start, with the other key", async () => {
    const rounds = `If not the value carried over, then\n  Display "Title"\n  Wait for a key\n  Start afresh with yes\nDisplay "Ready"\nWait 100 seconds`;
    const page = await playOn(await openPage(), rounds, "Title");
    await page.keyboard.press("a");
    await expectScreen(page, "Ready");
    await page.keyboard.down("Backquote");
    await expectScreen(page, "Title");
    await expectText(page, "#playback", "Paused");
  });

  describe.each(SIZES)("at %s size", (_, size) => {
    test("drags and watches without storing anything, then takes another path", async () => {
      const page = await openDiary(size, "one", "two", "three");
      const played = await screenText(page);
      await expect.poll(async () => (await storedIn(page, "values"))[0][1], PATIENTLY).toBe(3);
      await expect.poll(async () => JSON.stringify(await storedIn(page, "saves")), PATIENTLY).toContain("three");
      const stored = () => Promise.all([storedIn(page, "values"), storedIn(page, "saves")]);
      const before = await stored();

      await press(page, "Rewind");
      await expectText(page, "#playback", "Paused");
      const slider = page.getByRole("slider");
      await slider.click({ position: { x: 2, y: 16 } });
      await expectScreen(page, /Note 1\?\s+$/);
      await slider.fill("3");
      await expectScreen(page, played);
      await slider.fill("0");
      await expectScreen(page, /Note 1\?\s+$/);
      await press(page, "Watch");
      await expectScreen(page, /Note 2\?\s+$/);
      await press(page, "Pause");
      await slider.fill("1");
      await expectScreen(page, /Note 2\?\s+$/);
      expect(await stored()).toEqual(before);

      await press(page, "Play on");
      await answer(page, "other");
      expect(await screenText(page)).toContain(played.match(/two (rolls \d+)/)[1]);
      expect(await screenText(page)).not.toMatch(/two|three/);
    });
  });

  test("takes what was undone out of the scrollback", async () => {
    const page = await playOn(await openPage(), DIARY, "Note 1?");
    await answer(page, ...Array.from({ length: 14 }, (_, note) => `n${note}`));
    await page.keyboard.type("undo\n");
    await expectScreen(page, /Note 14\?\s+$/);
    await page.keyboard.press("PageUp");
    await expectScreen(page, /^Last time: 0\s+(Note \d+\? (n\d+)\s+\2 rolls \d+\s+)+↓/);
    expect((await screenText(page)).match(/Note \d+/g)).toEqual(
      Array.from({ length: 11 }, (_, note) => `Note ${note + 1}`),
    );
  });
});
