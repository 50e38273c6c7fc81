import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { COLOUR_PAGE, TEXT_PAGE } from "../../assembly/memory-map";
import { openData } from "../../host/formats/cartridge";
import { Minefield } from "../../host/machine/minefield";
import { russet, scratchFolder } from "../support/command";
import { corpusPath, corpusTable } from "../support/corpus";
import { Player, shipped } from "../support/play";

const game = (options) => new Player(shipped("minesweeper"), options);
const started = (settings, options) => game({ settings, ...options }).play({ keys: "\n" });
const fieldOf = (player) => Minefield.in(player.machine.chip);
const sizeOf = (player) => ["width", "height", "mines"].map((name) => fieldOf(player)[name]);
const textOf = (player) => player.screen.join("\n");
const opened = (name, bytes, options) => game({ file: openData([{ name, bytes }]), ...options }).play({ keys: "" });

/** A game on a board drawn with * for a mine and 0 for a safe square. */
function onBoard(rows, options) {
  const text = `Width: ${rows[0].length}\nHeight: ${rows.length}\nBoard:\n${rows.join("\n")}\n`;
  return opened("board.rawvf", new TextEncoder().encode(text), options);
}

function safeSquares(player) {
  const field = fieldOf(player);
  return Array.from({ length: field.width * field.height }, (_, at) => [
    at % field.width,
    Math.floor(at / field.width),
  ]).filter((square) => !field.hasMine(...square));
}

function walkTo(player, [column, row]) {
  const [x, y] = player.global("cursor").pair;
  const steps = (count, forward, back) => (count > 0 ? forward : back).repeat(Math.abs(count));
  return player.play({ keys: steps(column - x, "d", "a") + steps(row - y, "s", "w") });
}

function clearField(player, uncoverKey = " ") {
  const toAndFro = ([x, y], [otherX, otherY]) => y - otherY || (y % 2 ? otherX - x : x - otherX);
  for (const square of safeSquares(player).sort(toAndFro)) {
    if (fieldOf(player).isCovered(...square)) walkTo(player, square).play({ keys: uncoverKey });
  }
  return player;
}

/** Points at the middle of the first character on the screen that starts this text. */
function pointAt(player, text, event = "Click") {
  const row = player.screen.findIndex((line) => line.includes(text));
  return player.play({
    keys: [
      [event, player.screen[row].indexOf(text) * 7 + 3, row * 8 + 4],
      ["Release", 0, 0],
    ],
  });
}

describe("playing", () => {
  test.each([
    [{}, [9, 9, 10]],
    [{ size: "intermediate" }, [16, 16, 40]],
    [{ size: "EXPERT" }, [30, 16, 99]],
    [{ width: 20, height: 5 }, [20, 5, 15]],
    [{ width: 1, height: 1 }, [1, 1, 0]],
    [{ original: true }, [10, 10, 12]],
  ])("%o can be won", (settings, [width, height, mines]) => {
    const player = clearField(started(settings).play({ keys: " " }));
    expect(sizeOf(player)).toEqual([width, height, mines]);
    expect(player.result).toEqual({ outcome: "won", score: width * height - mines });
  });

  test("the first square is safe even when every other has a mine", () => {
    expect(started({ mines: 80 }).play({ keys: "wa " }).result).toEqual({ outcome: "won", score: 1 });
  });

  test("a loss shows the fatal mine under the cursor, the others, and the wrong flags", () => {
    const player = onBoard(["*0*0*"]).play({ keys: "dfdddfaa " });
    expect(player.result).toEqual({ outcome: "lost", score: 0 });
    expect(textOf(player)).toMatch(/☼ +× +✸ +▢ +⚑.*BOOM/s);
    expect(textOf(player.play({ keys: "d f" }))).toMatch(/☼ +× +✸ +▢ +⚑.*BOOM/s);
  });

  test("a flag guards its square, stops the fill and is counted", () => {
    const player = onBoard(["00000*"]).play({ keys: "ddf " });
    expect(textOf(player)).toMatch(/⚑ 0.*Take the flag away/s);
    expect(textOf(player.play({ keys: "aa " }))).toMatch(/· +· +⚑ +▢ +▢ +▢/);
  });

  test("a number clears its neighbours only when its flags add up, and wrong flags lose", () => {
    const atNumber = () => onBoard(["*00", "000", "000"]).play({ keys: "sd " });
    expect(textOf(atNumber().play({ keys: " " }))).toContain("do not match");
    expect(atNumber().play({ keys: "wafsd " }).result.outcome).toBe("won");
    expect(atNumber().play({ keys: "wfs " }).result.outcome).toBe("lost");
  });

  test("the timer runs from the first square, stops in a pause, and sets a best time", () => {
    const stored = {};
    const player = onBoard(["0*0"], { stored }).play({ keys: "f", frames: 600 });
    player.play({ keys: "f ", frames: 125 });
    expect(player.screen[0]).toContain("Time 2");
    expect(textOf(player.play({ keys: "p", frames: 600 }))).toMatch(/^[^▢]*Paused[^▢]*$/);
    expect(textOf(player.play({ keys: "\ndd " }))).toContain("Cleared in 2s: a new best!");
    player.play({ keys: "\n ", frames: 200 });
    expect(textOf(player.play({ keys: "dd " }))).toContain("Cleared in 3s. Your best is 2s.");
    expect(textOf(onBoard(["0*0"], { stored }).play({ keys: "q" }))).toContain("★2s");
  });

  test.each([{}, { size: "expert" }])("%o looks the same after moves as when it is drawn afresh", (settings) => {
    const player = started(settings).play({ keys: " ddddfwwfaaaaaaaasxfd" });
    const field = () => [TEXT_PAGE, COLOUR_PAGE].map((page) => player.machine.chip.bytes.slice(page, page + 0x400));
    const before = field();
    player.play({ keys: "p\n" });
    expect(field()).toEqual(before);
  });

  test("the original rules take no time, uncover with R and say what happens", () => {
    const player = started({ original: true }).play({ keys: "xdr" });
    expect(player.transcript).toMatch(
      /^Column 1, row 1: covered\nThat key does nothing.*\nColumn 2, row 1.*\n\d+ cleared/,
    );
    expect(clearField(player, "r").result.outcome).toBe("won");
    expect(player.machine.frames).toBe(0);
  });
});

describe("the pointer", () => {
  test.each(["", "z"])("flags and uncovers the square that it is on, after the keys %j", (keys) => {
    const player = onBoard(["0*0", "000"]).play({ keys });
    expect(fieldOf(pointAt(player, "▢")).isCovered(0, 0)).toBe(false);
    expect(fieldOf(pointAt(player, "▢", "Right click")).hasFlag(1, 0)).toBe(true);
    for (let left = 4; left > 0; left--) pointAt(player, "▢");
    expect(player.result.outcome).toBe("won");
    expect(fieldOf(pointAt(player, "play again")).uncovered).toBe(0);
  });

  test("scrolls the largest field by its arrows, and digs nothing", () => {
    const player = started({ width: 4096, height: 4096 });
    const after = (arrow) => pointAt(player, arrow).global("cursor").pair;
    expect(["▶", "▼", "◀", "▲"].map(after)).toEqual([
      [2066, 2048],
      [2066, 2057],
      [2048, 2057],
      [2048, 2048],
    ]);
    expect(fieldOf(player).uncovered).toBe(0);
    expect(fieldOf(player.play({ keys: " " })).mines).toBe(2_516_582);
  });
});

describe("choosing a board", () => {
  test("a size that is clicked outlasts a restart and the title page", () => {
    const player = pointAt(game().play({ keys: "" }), "Expert");
    expect(sizeOf(player.play({ keys: " rq\n " }))).toEqual([30, 16, 99]);
  });

  test("another size is asked for until it is possible", () => {
    const player = game().play({ keys: "w\n5000\nwide\n1,000\n2\n2000\n30\n " });
    expect(player.transcript.match(/Type a number from \d+ to \d+/g)).toHaveLength(3);
    expect(sizeOf(player)).toEqual([1000, 2, 30]);
  });

  test.each([
    ["width=5000", "from 1 to 4096"],
    ["mines=81", "room for 0 to 80 mines"],
    ["size=huge", "Choose from beginner, intermediate, expert"],
  ])("%s is explained", (setting, message) => {
    const { stdout, stderr } = russet(["run", "minesweeper", "--set", setting, "--keys", "\n "]);
    expect(stdout + stderr).toContain(message);
  });

  test("--load starts at once, and moves no mine from under the first square", () => {
    const cwd = scratchFolder({ "board.mbf": Uint8Array.of(3, 3, 0, 1, 0, 0) });
    const { stdout } = russet(["run", "minesweeper", "--load", "board.mbf", "--keys", " ", "--json"], { cwd });
    expect(JSON.parse(stdout).outcome).toBe("lost");
  });

  test.for(corpusTable("minesweeper", "expected.tsv"))("$file can be won", ({ file, width, height, mines }) => {
    const player = clearField(opened(file, readFileSync(corpusPath("minesweeper", file))));
    expect(sizeOf(player)).toEqual([width, height, mines].map(Number));
    expect(player.result).toEqual({ outcome: "won", score: width * height - mines });
  });
});

test.each([{}, { original: true }, { width: 60, height: 12, mines: 50 }])("%o survives random keys", (settings) => {
  const key = fc.oneof(
    { weight: 6, arbitrary: fc.constantFrom("W", "A", "S", "D", "Up", "Left", "Space", "Return", "F") },
    { weight: 1, arbitrary: fc.constantFrom(..."ZPHRO1", "Escape", "Home", "End", "Page up", "Page down") },
    {
      weight: 3,
      arbitrary: fc.tuple(fc.constantFrom("Click", "Right click", "Drag", "Wheel up"), fc.nat(279), fc.nat(175)),
    },
  );
  const player = started(settings);
  for (const next of fc.sample(key, 1500)) {
    expect(player.play({ keys: [next] }).stop).toMatchObject({ kind: "waiting", question: { kind: "key" } });
  }
  expect(player.transcript).toContain("BOOM");
});

test.each(["Beginner", "Expert"])("redrawing only what a key changed gives the whole picture, at size %s", (size) => {
  const picture = ({ machine }) => Array.from({ length: 22 }, (_, row) => machine.screen.copyRow(row));
  const player = started({ size }).play({ keys: " " });
  for (const keys of fc.sample(fc.string({ unit: fc.constantFrom(..."wasdf"), size: "medium" }), 20)) {
    const patched = picture(player.play({ keys }));
    // A pause hides the field, so all of it is drawn again.
    expect(picture(player.play({ keys: "p\n" }))).toEqual(patched);
  }
});
