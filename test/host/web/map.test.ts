import { expect, test } from "vitest";
import { describeInBrowser, downloaded, expectScreen, openFiles, openPage } from "../../support/browser";

async function enter(page, line, wanted) {
  await page.keyboard.type(`${line}\n`);
  await expectScreen(page, wanted);
}

const roomsOnMap = async (page) => {
  await page.click("#map");
  return page.locator("#map-view img").getAttribute("alt");
};

describeInBrowser("the player's map", () => {
  test("has only the rooms that have been seen, follows undo, and gives the keyboard back", async () => {
    const page = await openPage("?game=adventure-3");
    await expectScreen(page, "Exits: north, south, west.");
    await enter(page, "s", "Pilgrims' trail");
    await enter(page, "s", "Bees blunder");
    expect(await roomsOnMap(page)).toBe("A map of: Viewpoint, Pilgrims' trail, Flowery knoll");
    await page.keyboard.press("Escape");
    await page.locator("#map-view").waitFor({ state: "detached" });

    await enter(page, "undo", /^Pilgrims' trail/m);
    await expectScreen(page, "Turn 1");
    expect(await roomsOnMap(page)).toBe("A map of: Viewpoint, Pilgrims' trail");
  });

  test("is offered only for adventures, and shows markup in a name as text", async () => {
    const page = await openPage();
    await expectScreen(page, /The Ogre's Cave/i);
    expect(await page.locator("#map").isVisible()).toBe(false);

    await openFiles(page, {
      "odd.adventure": "Passages: odd.text\nRoom: <b>&Hall\n",
      "odd.text": "$<b>&Hall\nDusty.\n",
    });
    await expectScreen(page, "Dusty.");
    expect(await roomsOnMap(page)).toBe("A map of: <b>&Hall");
    const { bytes } = await downloaded(page, () => page.locator("#map-view").getByText("Download").click());
    expect(String(bytes)).toContain("&lt;b&gt;&amp;Hall");
  });
});
