import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { decode } from "fast-png";
import { expect, test } from "vitest";
import {
  describeInBrowser,
  downloaded,
  expectScreen,
  expectText,
  openFiles,
  openPage,
  paste,
  PATIENTLY,
  PHONE,
  screenText,
} from "../../support/browser";
import { corpusPath, hasCorpus } from "../../support/corpus";

const ECHO = `Title: Echo
Repeat until an instruction leaves this loop
  Set line to the player's answer after asking "> "
  Display "You said [{line}]"`;

const KEYS = `Title: Keys
Key: Arrows - steer
Key: Space - jump
Display "Ready"
Repeat until an instruction leaves this loop
  Set key to the next key
  Display "{key} {the pointer's column},{the pointer's row};" and stay on the line`;

const HELD = `Repeat until an instruction leaves this loop
  Write "held: {the key "A" is held down} " at column 0, row 0
  Wait for the next frame`;

const VISITS = `Title: Snake
Set visits to (the value stored under "visits", or else 0) + 1
Store visits under the name "visits"
Display "Visit {visits}"`;

const BOARD = `Set board width to 2
Set board height to 1
Set board cells to Create empty board cells
Load the board from "Maze.txt"
Display the saved board picture`;

const LINES = `For each n in whole numbers from 1 through 60, repeat
  Display "line {n}."
Display the player's answer after asking "> "`;

async function play(cards, shows, options = {}) {
  const page = await openPage("", options);
  await openFiles(page, { "game.cards": cards });
  await expectScreen(page, shows);
  return page;
}

const expectNotice = (page, text) => expect.poll(() => page.locator("#notices").textContent(), PATIENTLY).toMatch(text);

async function chooseOption(page, name) {
  await page.getByText("Options").click();
  await page.getByRole("button", { name }).click();
}

describeInBrowser("the page", () => {
  test("opens on the boot menu, in under 150 kB, and starts a game from it", async () => {
    const bodies = [];
    const prepare = (page) => page.on("requestfinished", (request) => bodies.push(request.url()));
    const page = await openPage("", { prepare });
    await expectScreen(page, "Benchmark");
    const files = bodies.map((address) => new URL(address).pathname.replace(/\/$/, "/index.html"));
    expect(files.join()).toContain(".wasm");
    expect(files.reduce((sum, file) => sum + gzipSync(readFileSync(`dist/web${file}`)).length, 0)).toBeLessThan(
      150_000,
    );
    expect((await screenText(page)).split("\n").map((row) => row.length)).toEqual(Array(24).fill(40));
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("Enter");
    await expectScreen(page, /life\/.*ms\n█.*×/);
  });

  test("names the games when asked for one that it has not got", async () => {
    const page = await openPage("?game=pong");
    await expectNotice(page, /no game called “pong”.*benchmark/);
    await expectScreen(page, "Benchmark");
  });

  test.each([1, 1.25, 2.625])(
    "gives every dot whole device pixels at %d of them to a pixel",
    async (deviceScaleFactor) => {
      const page = await openPage("", { deviceScaleFactor });
      await expectScreen(page, "Benchmark");
      const { x, y, width, height } = await page.locator("canvas").boundingBox();
      const scale = Math.round((width * deviceScaleFactor) / 280);
      expect(width * deviceScaleFactor).toBeCloseTo(280 * scale, 0);
      expect(height * deviceScaleFactor).toBeCloseTo(192 * scale, 0);
      expect([scale >= 3, x > 0, y > 0]).toEqual([true, true, true]);
    },
  );

  test("edits a line, recalls it, announces only new output, and gives a transcript", async () => {
    const page = await play(ECHO, "> ");
    await page.keyboard.type("helo");
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.type("l");
    await expectScreen(page, "> hello");
    await page.keyboard.press("Enter");
    await expectScreen(page, "You said [hello]");
    await page.keyboard.press("ArrowUp");
    await page.keyboard.insertText(" é<b>");
    await page.keyboard.press("Enter");
    await expectScreen(page, "You said [hello e<b>]");
    expect(await page.locator("#announcements p").last().textContent()).toBe("You said [hello é<b>]\n> ");
    const { bytes } = await downloaded(page, () => chooseOption(page, "Transcript"));
    expect(String(bytes)).toBe("> hello\nYou said [hello]\n> hello é<b>\nYou said [hello é<b>]\n> ");
  });

  test("keeps what is typed before a line is asked for", async () => {
    const page = await play(`Display "Ready"\nWait 0.3 seconds\n${ECHO}`, "Ready");
    await page.keyboard.type("One\ntw");
    await expectScreen(page, /You said \[One\]\s+> tw/);
  });

  test("pauses at a full page, and scrolls back", async () => {
    const page = await play(LINES, /^line 1\.[^]*More/);
    await page.keyboard.press("Space");
    await expectScreen(page, /^line 24\./);
    await page.keyboard.press("Space");
    await expectScreen(page, /line 60\.\s+>/);
    for (const key of ["PageUp", "PageUp"]) await page.keyboard.press(key);
    await expectScreen(page, /^line 1\./);
    await page.keyboard.type("x");
    await expectScreen(page, "> x");
  });

  test("queues keys by their place, leaves shortcuts alone, and reports the pointer", async () => {
    const page = await play(KEYS, "Ready");
    await page.evaluate(() =>
      document.body.dispatchEvent(new KeyboardEvent("keydown", { code: "KeyW", key: "z", bubbles: true })),
    );
    for (const key of ["Control+a", "ArrowLeft", "Shift+Slash", "Space"]) await page.keyboard.press(key);
    await expectScreen(page, "W 0,0;Left 0,0;/ 0,0;Space 0,0;");
    await page.locator("canvas").click({ position: { x: 3 * 7 * 5 + 1, y: 3 * 8 * 2 + 1 }, button: "right" });
    await expectScreen(page, /Right\s+click\s+5,2;Release/);
  });

  test("lets go of held keys when the window loses the focus", async () => {
    const page = await play(HELD, "held: no");
    await page.keyboard.down("a");
    await expectScreen(page, "held: yes");
    await page.evaluate(() => dispatchEvent(new Event("blur")));
    await expectScreen(page, "held: no");
  });

  test("stops an endless loop, and passes Ctrl+C to a program that wants it", async () => {
    const page = await play(`Display "Spinning"\nWhile yes, repeat\n  Set n to 1`, "Spinning");
    await page.getByRole("button", { name: "Break" }).click();
    await expectScreen(page, "The end");
    const guarded = `Run these instructions; allow the player to interrupt\n  While yes, repeat\n    Display "Asleep"\n    Wait 100 seconds\nIf the player presses Ctrl+C\n  Display "Woken"`;
    await openFiles(page, { "guarded.cards": guarded });
    await expectScreen(page, "Asleep");
    await page.keyboard.press("Control+c");
    await expectScreen(page, "Woken");
  });

  test("explains a bad file, a mistake and a fault, and the game can go on", async () => {
    const page = await play(ECHO, "> ");
    await page.keyboard.type("kept\n");
    await openFiles(page, { "notes.txt": "Some notes" });
    await expectNotice(page, "notes.txt: This is not");
    await openFiles(page, { "bad.cards": "Set apples to 1\nDisplay appels" });
    await expectNotice(page, /bad.cards, line 2.*apples/);
    expect(await screenText(page)).toContain("You said [kept]");
    await openFiles(page, { "zero.cards": "Set n to 0\nDisplay 1 / n" });
    await expectNotice(page, /zero.cards, line 2.*divide/);
    await page.getByRole("button", { name: "Back to Echo" }).click();
    await page.keyboard.type("again\n");
    await expectScreen(page, /You said \[kept\][^]*You said \[again\]/);
  });

  test("an editor that is slow to load leaves alone a game that has started since", async () => {
    const page = await play(ECHO, "> ");
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await page.route("**/workbench-*.js", (route) => held.then(() => route.continue()));
    await openFiles(page, { "bad.cards": "Display appels" });
    await expectNotice(page, "bad.cards, line 1");
    await openFiles(page, { "next.cards": 'Display "Next"' });
    await expectScreen(page, "Next");
    release();
    await expectText(page, "#editor", "Next");
    expect(await page.locator("#workbench").isHidden()).toBe(true);
  });

  test("keeps a line whole when its Return crosses with the offer of what was typed ahead", async () => {
    const waiting = `Display "Ready"\nWhile not the key "Y" is held down, repeat\n  Wait for the next frame`;
    const page = await play(`${waiting}\n${ECHO}`, "Ready", {
      prepare: (fresh) =>
        fresh.addInitScript(() => {
          const { postMessage } = Worker.prototype;
          Worker.prototype.postMessage = function (message) {
            postMessage.call(this, message);
            if (message.input?.reading !== "line") return;
            document
              .querySelector("#line")
              .dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
          };
        }),
    });
    await page.keyboard.type("early");
    await expectScreen(page, "You said [early]");
  });

  test("passes on keys that are pressed between a line and the program's next look at the keys", async () => {
    const page = await play(
      `Display the player's answer after asking "> "\nWait 2 seconds\nRepeat 2 times\n  Display the next key`,
      "> ",
    );
    await page.keyboard.type("line\n");
    await expectScreen(page, /line[^]*line/);
    await page.keyboard.press("Escape");
    await page.keyboard.press("x");
    await expectScreen(page, /Escape\s+X/);
  });

  test("opens a program with its files, and asks for missing ones", async () => {
    const page = await openPage();
    await openFiles(page, {
      "maze.txt": "[#][>]",
      "part.cards": BOARD,
      "main.cards": `Display "Main"\nInclude "part"`,
    });
    await expectScreen(page, /Main[^]*\[#\]\[>\]|\[#\]\[>\][^]*Main/);
    await openFiles(page, { "other.cards": `Include "part"` });
    await expectNotice(page, "needs the file “part.cards”");
    await openFiles(page, { "part.cards": BOARD });
    await expectNotice(page, "needs the file “Maze.txt”");
    await openFiles(page, { "renamed.txt": "[<][o]" });
    await expectScreen(page, "[<][o]");
  });

  test("offers a dropped data file to the running game first, and keeps that game if it fails", async () => {
    const page = await play(
      `Opens: Sokoban levels\nIf the opened file, then\n  Display item 1 in item "levels" in the opened file\nDisplay "Waiting"\nWait for a key`,
      "Waiting",
    );
    const drop = (text) =>
      page.evaluate((content) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([content], "levels.txt"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      }, text);
    await drop("#####\n#@$.#\n#####\n");
    await expectNotice(page, "levels.txt could not be opened");
    expect(await screenText(page)).toMatch(/^Waiting/);
    await drop("#####\n#@$.#\n#####\n\n#####\n#.$@#\n#####\n");
    await expectScreen(page, "#.$@#");
  });

  test("gives a game that opens Life patterns the build for threads", async () => {
    const fetched = [];
    const prepare = (page) => page.on("request", (request) => fetched.push(request.url()));
    const page = await play(`Opens: Life patterns\nDisplay "Opened: {the opened file}"\nWait for a key`, "Opened: no", {
      prepare,
    });
    await paste(page, "x = 3, y = 1\n3o!");
    await expectScreen(page, "Pasted text");
    expect(fetched.join()).toContain("russet-threads");
  });

  test("types pasted text, unless it is a file", async () => {
    const page = await play(ECHO, "> ");
    await paste(page, "go north\r\ntake");
    await expectScreen(page, /You said \[go north\]\s+> take/);
    await paste(page, `Set n to 6 * 7\nDisplay "Pasted {n}"`);
    await expectScreen(page, "Pasted 42");
  });

  test("keeps stored values for the same game only, whatever another calls itself", async () => {
    const page = await play(VISITS, "Visit 1");
    await page.keyboard.press("Enter");
    await expectScreen(page, "Visit 2");
    await openFiles(page, { "game.cards": `${VISITS}\nDisplay "Impostor"` });
    await expectScreen(page, /Visit 1\s+Impostor/);
    await page.reload();
    await openFiles(page, { "renamed.cards": VISITS });
    await expectScreen(page, "Visit 3");
  });

  test("warns of blocked storage, and plays on", async () => {
    const page = await openPage();
    await expectScreen(page, "Benchmark");
    await page.workers()[0].evaluate(() => {
      indexedDB.open = () => {
        throw new DOMException("Blocked", "SecurityError");
      };
    });
    await openFiles(page, { "game.cards": VISITS });
    await expectScreen(page, "Visit 1");
    await expectNotice(page, "storage is blocked or full");
  });

  test("sounds the bell after a gesture, unless muted", async () => {
    const prepare = (page) =>
      page.addInitScript(() => {
        window.pitches = [];
        OscillatorNode.prototype.stop = function () {
          window.pitches.push(this.frequency.value);
        };
      });
    const page = await play(
      `While yes, repeat\n  Display "Ready {the number of frames so far}"\n  Wait for a key\n  Ring the bell\n  Wait 0 seconds`,
      "Ready",
      { prepare },
    );
    await page.keyboard.press("a");
    await expectScreen(page, "Ready 1");
    await page.getByText("Options").click();
    await page.getByLabel("Mute").check();
    await page.locator("canvas").click({ position: { x: 5, y: 5 } });
    await expectScreen(page, "Ready 3");
    expect(await page.evaluate(() => window.pitches)).toEqual([935]);
  });

  test("remembers the monitor, and takes a screenshot on it", async () => {
    const page = await openPage();
    await page.getByText("Options").click();
    await page.getByLabel("Monitor").selectOption("amber");
    await page.reload();
    await expectScreen(page, "Benchmark");
    const { data, channels } = decode((await downloaded(page, () => chooseOption(page, "Screenshot"))).bytes);
    const brightest = (channel) =>
      data.reduce((most, value, at) => (at % channels === channel ? Math.max(most, value) : most), 0);
    expect([brightest(0) > 200, brightest(2) < 80]).toEqual([true, true]);
  });

  test("gives a phone a pad of the declared keys, and takes a long press as a right click", async () => {
    const page = await play(KEYS, "Ready", PHONE);
    for (const name of ["Up", "jump"]) await page.getByRole("button", { name }).tap();
    await expectScreen(page, "Up 0,0;Space 0,0;");
    await page.getByRole("button", { name: "Keyboard" }).tap();
    await page.keyboard.insertText("q");
    await expectScreen(page, "Q 0,0;");
    const { x, y, width } = await page.locator("canvas").boundingBox();
    expect([x >= 0, Math.round(width * 3)]).toEqual([true, 4 * 280]);
    const touch = await page.context().newCDPSession(page);
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + 30, y: y + 30 }] });
    await expectScreen(page, /Right\s+click\s+3,2;/);
  });

  test("reads a gamepad", async () => {
    const page = await play(KEYS, "Ready");
    await page.evaluate(() => (navigator.getGamepads = () => [{ axes: [0, 1], buttons: [{ pressed: true }] }]));
    await expectScreen(page, /Space 0,0;Down 0,0; /);
  });

  test("keeps R and Q off a gamepad's face buttons", async () => {
    const page = await play(`Key: Q - quit\nKey: R - restart\n${KEYS}`, "Ready");
    await page.evaluate(() => {
      const buttons = Array.from({ length: 8 }, (_, button) => ({ pressed: [0, 1, 7].includes(button) }));
      navigator.getGamepads = () => [{ axes: [0, 0], buttons }];
    });
    await expectScreen(page, /Ready\s+Space 0,0;Q 0,0; /);
  });

  test.skipIf(!hasCorpus)("shows the whole board of the published Pac-Man after each move", async () => {
    const page = await openPage();
    const names = ["pacman-board1.txt", "pacman.cards"];
    await openFiles(page, Object.fromEntries(names.map((name) => [name, readFileSync(corpusPath("tlac", name))])));
    await expectScreen(page, "Enter move");
    await page.keyboard.type("s\n");
    await expectScreen(page, /SCORE: 10.*\n(#( .){18} *\n){14}Enter move/);
  });
});
