import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readSave, saveOf, writeSave } from "../../../../host/formats/save";
import {
  describeInBrowser,
  downloaded,
  expectScreen,
  expectText,
  openFiles,
  openPage,
  openTab,
  PATIENTLY,
  press,
  screenText,
  SIZES,
} from "../../../support/browser";
import { russet, scratchFolder } from "../../../support/command";
import { Player, shipped } from "../../../support/play";
import { answer, CLOCK, DIARY, openDiary, playOn, storedIn } from "./games";

async function keepAs(page, name) {
  await press(page, "Saves");
  await page.getByLabel("Name of the slot").fill(name);
  await press(page, "Save");
  await expectText(page, ".panel [role=status]", `Saved as “${name}”`);
}

const slotButton = (page, slot, name) => page.getByRole("group", { name: slot }).getByRole("button", { name });

describeInBrowser("saves", () => {
  describe.each(SIZES)("at %s size", (_, size) => {
    test("resume after a reload, keep in slots, and travel as a file", async () => {
      const page = await openDiary(size, "one", "two");
      const atTwo = await screenText(page);
      await keepAs(page, "<b>Two");
      const { name, bytes } = await downloaded(page, () => press(page, "Download a save"));
      await press(page, "Close");
      const atThree = await screenText(await answer(page, "three"));
      await page.reload();
      await expectScreen(page, atThree);

      await press(page, "Saves");
      await slotButton(page, "<b>Two", "Watch").click();
      await expectScreen(page, /Note 1\?\s+$/);
      await expectScreen(page, atTwo);
      await press(page, "Play on");
      await press(page, "Saves");
      await slotButton(page, "<b>Two", "Delete").click();
      await press(page, "Delete for good");
      await expectText(page, ".panel", /^(?!.*Two).*Deleted/);

      const elsewhere = await openPage("", size);
      await openFiles(elsewhere, { [name]: bytes });
      await expectScreen(elsewhere, atTwo);
      expect(await screenText(await answer(elsewhere, "three"))).toBe(atThree);
      const { stdout } = russet(["run", join(scratchFolder({ [name]: bytes }), "diary.save"), "--json"], {
        input: "three\n",
      });
      expect(JSON.parse(stdout).screen.join("\n")).toBe(atThree);
    });
  });

  test("a moving game comes back paused, and never traps its player", async () => {
    const page = await playOn(await openPage("?game=adventure-1"), CLOCK, "marks 0");
    await page.keyboard.press("Space");
    await expect.poll(async () => JSON.stringify(await storedIn(page, "saves")), PATIENTLY).toMatch(/\d,\\"Space/);
    await page.reload();
    await expectText(page, "#playback", "Paused");
    await expectScreen(page, "marks 1");
    await press(page, "Menu");
    await expectScreen(page, "Benchmark");
    await page.reload();
    await expectText(page, "title", /^(?!Clock).* · Russet/);
    await page.goto(page.url().replace("adventure-1", "snake"));
    await expectText(page, "title", "Snake");
  });

  test.each(["spin", "fault"])("a game comes back from just before a %s", async (trouble) => {
    const page = await openDiary({}, "one");
    const before = await screenText(page);
    await page.keyboard.type(`${trouble}\n`);
    await expectScreen(page, `? ${trouble}`);
    await page.reload();
    await expectScreen(page, before);
    await answer(page, "two");
  });

  test("a bad save is refused with the reason, and the game goes on", async () => {
    const page = await openDiary({}, "one");
    const save = saveOf(new Player(DIARY).play({ lines: ["a", "b"] }).machine, []);
    const good = writeSave(save);
    const playing = (text) => writeSave({ ...save, sources: { main: "a.cards", files: { "a.cards": text } } });
    for (const [bytes, reason] of [
      [good.subarray(0, -9), "cut short or damaged"],
      [good.with(12, "7".charCodeAt(0)), "newer Russet"],
      [playing('Display "Short"'), "stops before the point that was saved"],
      [playing("While yes, repeat\n  Set n to 1"), "Playing the save back"],
    ]) {
      await openFiles(page, { "bad.save": bytes });
      await expectText(page, "#notices", reason);
    }
    await answer(page, "two");
    await press(page, "Menu");
    await expectScreen(page, "Benchmark");
  });

  test("two tabs keep their own resume points, each other's slots, and the better score", async () => {
    const scorer = `Title: Scorer\nInclude "library/rounds"\nWhile yes, repeat
  Set typed to the player's answer after asking "Best {best score}? "
  Count the game as "won" with score number of items in typed`;
    const first = await playOn(await openPage(), scorer, "Best 0?");
    const second = await playOn(await openTab(first), scorer, "Best 0?");
    await first.keyboard.type("12345\n");
    await expect.poll(async () => (await storedIn(first, "values"))[0]?.[1], PATIENTLY).toBe(5);
    await keepAs(first, "Same");
    await second.keyboard.type("12\n");
    await expectScreen(second, /\? 12\s+Best 5\?/);
    await keepAs(second, "Same");
    expect(await second.getByRole("group", { name: "Same" }).count()).toBe(2);
    await Promise.all([first.reload(), second.reload()]);
    await expectScreen(first, /\? 12345\s+Best 5\?/);
    await expectScreen(second, /\? 12\s+Best 5\?/);
  });

  test("a save reaches a shipped game's values only if its text is the shipped text", async () => {
    const save = readSave(writeSave(saveOf(new Player(shipped("sokoban")).machine, [])));
    const { sources } = save;
    const changed = {
      ...sources,
      files: { ...sources.files, "library/sounds.cards": `${sources.files["library/sounds.cards"]}\n# Changed` },
    };
    const data = [{ name: "mine.xsb", bytes: Buffer.from("#####\n#@$.#\n#####\n") }];
    const page = await openPage();
    const owners = async () => [...new Set((await storedIn(page, "values")).map(([[, owner]]) => owner[0]))];
    await expectScreen(page, "Benchmark");
    for (const [version, expected] of [
      [changed, ["own"]],
      [sources, ["own", "shipped"]],
    ]) {
      await openFiles(page, { "a.save": writeSave({ ...save, sources: version, data }) });
      await expectText(page, "title", "Sokoban");
      await expectScreen(page, /Moves 0/);
      await page.keyboard.press("ArrowRight");
      await expectScreen(page, "Solved");
      await expect.poll(owners, PATIENTLY).toEqual(expected);
    }
  });

  test("what version 1 stored in a browser still opens", async () => {
    const sample = JSON.parse(readFileSync(new URL("samples/storage-1.json", import.meta.url), "utf8"));
    const page = await openDiary({}, "a");
    await expect.poll(() => storedIn(page, "values"), PATIENTLY).toHaveLength(1);
    await page.evaluate(async ({ databases, session, local }) => {
      for (const [name, entries] of Object.entries(databases)) {
        const request = indexedDB.open(`russet-${name}`);
        await new Promise((resolve) => (request.onsuccess = resolve));
        const transaction = request.result.transaction(name, "readwrite");
        for (const [key, value] of entries) transaction.objectStore(name).put(value, key);
        await new Promise((resolve) => (transaction.oncomplete = resolve));
      }
      Object.assign(localStorage, local);
      addEventListener("pagehide", () => Object.assign(sessionStorage, session));
    }, sample);
    await page.reload();
    await expectScreen(page, /three rolls \d+\s+Note 4\?/);
    expect(await page.getByLabel("Monitor").inputValue()).toBe("green");
    await press(page, "Saves");
    await slotButton(page, "After two", "Play").click();
    await expectScreen(page, /two rolls \d+\s+Note 3\?\s+$/);
    await page.getByText("Options").click();
    await press(page, "Restart");
    await expectScreen(page, "Last time: 3");
  });
});
