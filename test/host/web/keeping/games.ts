import { expectScreen, openFiles, openPage } from "../../../support/browser";

/** Lists what is typed, with a random number each time, and stores the list's length. */
export const DIARY = `Title: Diary
Set notes to an empty list
Display "Last time: {the value stored under "count", or else 0}"
While yes, repeat
  Set note to the player's answer after asking "Note {number of items in notes + 1}? "
  If note equals "undo", then
    Take back the last answer
  If note equals "spin", then
    While yes, repeat
      Set note to 1
  If note equals "fault", then
    Display 1 / (number of items in notes * 0)
  Add note to the end of notes
  Store number of items in notes under the name "count"
  Display "{note} rolls {a random whole number from 1 through 1000000, inclusive}"`;

export const CLOCK = `Title: Clock
Key: Space - mark
Set marks to 0
While yes, repeat
  If the key just pressed equals "Space", then
    Increase marks
  Write "Frame {the number of frames so far}, marks {marks}.   " at column 0, row 0
  Wait for the next frame`;

export async function playOn(page, cards, shows) {
  await openFiles(page, { "game.cards": cards });
  await expectScreen(page, shows);
  return page;
}

export async function answer(page, ...lines) {
  await page.locator("#line").focus();
  for (const line of lines) {
    await page.keyboard.type(`${line}\n`);
    await expectScreen(page, new RegExp(`${line} rolls \\d+\\s+Note`));
  }
  return page;
}

export const openDiary = async (size, ...lines) =>
  answer(await playOn(await openPage("", size), DIARY, "Note 1?"), ...lines);

/** Every entry of one of the page's databases. */
export const storedIn = (page, database) =>
  page.evaluate(async (name) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const opened = await done(indexedDB.open(`russet-${name}`));
    const store = opened.transaction(name).objectStore(name);
    const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
    opened.close();
    return keys.map((key, index) => [key, values[index]]);
  }, database);
