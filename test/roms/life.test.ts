import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { HIRES_PAGE, MODULE_CONSTANTS } from "../../assembly/memory-map";
import { openData } from "../../host/formats/cartridge";
import { patternFormats } from "../../host/formats/life/formats";
import { readSave, saveOf, writeSave } from "../../host/formats/save";
import { KEY_NAMES } from "../../host/machine/keys";
import { corpusPath, corpusTable } from "../support/corpus";
import { Player, shipped } from "../support/play";

const GLIDER = "#C A small spaceship.\nx = 3, y = 3\nbo$2bo$3o!";
const R_PENTOMINO = "x = 3, y = 3\nb2o$2o$bo!";
const BLOCK_AND_BOAT = "x = 9, y = 3\n2o4b2o$2o4bobo$7bo!";

const game = (options) => new Player(shipped("life"), options);
const fileOf = (text, name = "pattern.rle") => openData([{ name, bytes: Buffer.from(text) }]);
const opened = (text, options) => game({ file: fileOf(text), ...options });
/** Paused at the file's own generation. */
const atStart = (text, options) => opened(text, options).play({ keys: "r" });

const textOf = (player) => player.screen.join("\n");
const counters = (player) => ["Generation", "Population"].map((label) => textOf(player).match(`${label} (\\S+)`)[1]);
const pictureOf = ({ machine }) => Buffer.from(machine.chip.bytes.subarray(HIRES_PAGE, MODULE_CONSTANTS));
const sightOf = (player) => [player.screen, pictureOf(player).toString("base64")];
const lastEffect = (player, kind) => player.effects.findLast((effect) => effect.kind === kind);
const drag = (from, to) => [
  ["Click", ...from],
  ["Drag", ...to],
  ["Release", ...to],
];

/** The runs of what C copies. */
const copied = (player) =>
  lastEffect(player.play({ keys: "c" }), "copy")
    .text.trim()
    .split("\n")
    .slice(1)
    .join("");

function saved(player, key) {
  return Buffer.from(lastEffect(player.play({ keys: `o${key}` }), "download").bytes).toString();
}

function impatient(player) {
  player.machine.power.outside.patience = 0;
  return player;
}

function reopened({ machine }, file) {
  const { log } = readSave(writeSave(saveOf(machine, [])));
  return game({ log, file }).play({ keys: "", frames: 0 });
}

describe("starting", () => {
  test("Return on the title page starts a glider gun", () => {
    const player = game().play({ keys: "" });
    expect(textOf(player)).toContain("Play Life");
    expect(counters(player.play({ keys: "\ng300\n" }))).toEqual(["300", String(36 + 5 * 10)]);
  });

  test.each([
    ["2", "Pulsar", 3, 48],
    ["3", "Spaceship", 400, 9],
    ["4", "Diehard", 130, 0],
    ["5", "R-pentomino", 1103, 116],
    ["6", "Acorn", 5206, 633],
  ])("key %s is the %s", (key, name, generation, population) => {
    const player = game().play({ keys: `\nb${key}g${generation}\n` });
    expect(textOf(player)).toContain(name);
    expect(counters(player)).toEqual([generation, population].map(String));
  });

  test("a soup depends on the seed, and R brings the same one back", () => {
    const [first, second] = [1, 2].map((seed) => game({ seed }).play({ keys: "8r" }));
    const start = copied(first);
    expect(Number(counters(first)[1]) / (138 * 78)).toBeCloseTo(0.35, 1);
    expect(copied(second)).not.toBe(start);
    expect(copied(first.play({ keys: " ", frames: 70 }))).not.toBe(start);
    expect(copied(first.play({ keys: "r" }))).toBe(start);
  });

  test("an opened pattern runs at once, and the view follows it", () => {
    const player = opened(GLIDER).play({ keys: "]]", frames: 150 });
    expect(Number(counters(player)[0])).toBeGreaterThan(140);
    expect(textOf(player)).toContain("Zoom 8:1");
    expect(pictureOf(player).some(Boolean)).toBe(true);
    expect(player.machine.screen.artefacts).toBe(false);
  });

  test("a file keeps its rule and generation, unless the rule is set", () => {
    const text = "#CXRLE Gen=123456789012345678901234567\nx = 2, y = 1, rule = B2/S\n2o!";
    expect(counters(atStart(text).play({ keys: "n" }))).toEqual(["123456789012345678901234568", "4"]);
    const player = atStart(text, { settings: { rule: "B3/S23" } }).play({ keys: "n" });
    expect(counters(player)[1]).toBe("0");
  });
});

test.each(corpusTable("life/expected.tsv").filter(({ note }) => !note?.startsWith("not Life-like")))(
  "$file has its expected populations on the screen",
  ({ file, pop0, pop100 }) => {
    const player = game({ file: fileOf(readFileSync(corpusPath(`life/${file}`)), file) }).play({ keys: "r" });
    const [start, population] = counters(player);
    expect([population, counters(player.play({ keys: `g${BigInt(start) + 100n}\n` }))[1]]).toEqual([pop0, pop100]);
  },
);

describe("time", () => {
  test("Space pauses and runs, and N takes one step", () => {
    const player = atStart(R_PENTOMINO).play({ keys: "nnn", frames: 20 });
    expect(counters(player)).toEqual(["3", "9"]);
    expect(player.play({ keys: " ", frames: 40 }).play({ keys: "\x1b" }).screen[20]).toMatch(/Generation 13 +Paused/);
  });

  test("a step can be 2^k generations, and the counters stay exact", () => {
    const player = atStart(GLIDER).play({ keys: `${"]".repeat(82)} `, frames: 3 });
    expect(counters(player)).toEqual([String(3n * 2n ** 80n), "5"]);
    expect(counters(player.play({ keys: "g2^200\n" }))).toEqual(["1.606938e60", "5"]);
  });

  test("going to an earlier generation goes by way of the start", () => {
    expect(counters(opened(R_PENTOMINO).play({ keys: "g1,103\ng3\n" }))).toEqual(["3", "9"]);
  });

  test("a long run takes many frames, and Escape stops it", () => {
    const player = impatient(game()).play({ keys: "8g100000000\n", frames: 10 });
    expect(textOf(player)).toContain("Working");
    const [generation] = counters(player.play({ keys: "\x1b" }));
    expect(counters(player.play({ frames: 10 }))[0]).toBe(generation);
    expect(Number(generation)).toBeLessThan(100000);
  });

  test("the graph shows the range of the latest populations", () => {
    expect(atStart(R_PENTOMINO).play({ keys: "nnnk" }).screen[22]).toContain("Graph: 5 to 9");
  });

  test("the highest population is stored as the best", () => {
    const player = atStart(R_PENTOMINO).play({ keys: "nnnq" });
    expect([player.result, player.stored]).toEqual([{ outcome: "quit", score: 9 }, { "best score": 9 }]);
  });
});

describe("the view", () => {
  test("zooming far out and back, or moving away and back, returns to the same picture", () => {
    const player = atStart(R_PENTOMINO);
    const before = pictureOf(player);
    expect(textOf(player.play({ keys: "-".repeat(105) }))).toContain("Zoom 1:2^100");
    expect(pictureOf(player).filter(Boolean).length).toBeGreaterThan(0);
    expect(pictureOf(player.play({ keys: "=".repeat(105) }))).toEqual(before);
    expect(pictureOf(player.play({ keys: "→↓" }))).not.toEqual(before);
    expect(pictureOf(player.play({ keys: drag([100, 50], [120, 70]) }))).toEqual(before);
    expect(pictureOf(player.play({ keys: [["Wheel up", 0, 0], "Left", "F"] }))).toEqual(before);
  });

  test("the words on the bottom row are buttons", () => {
    const player = atStart(R_PENTOMINO);
    const click = (word) => player.play({ keys: [["Click", 7 * player.screen[23].indexOf(word) + 3, 188]] });
    expect(counters(click("Next"))).toEqual(["1", "6"]);
    expect(textOf(click("+"))).toContain("Zoom 12:1");
    expect(textOf(click("Help"))).toContain("How to play Life");
  });

  test("I shows the file's comments, a page at a time", () => {
    const comments = Array.from({ length: 20 }, (_, line) => `#C Note ${line}\n`).join("");
    const player = opened(comments + R_PENTOMINO).play({ keys: "i" });
    expect(textOf(player)).toMatch(/Note 0[^]*1 of 2/);
    expect(textOf(player.play({ keys: " " }))).toContain("Note 19");
  });
});

describe("editing", () => {
  test("cells drawn by keyboard before the first step are part of the start", () => {
    const player = game().play({ keys: "0\n→\n→\n→\n\n" });
    expect(copied(player)).toBe("3o!");
    expect(copied(player.play({ keys: "n" }))).toBe("o$o$o!");
    expect(copied(player.play({ keys: "\nr" }))).toBe("3o!");
  });

  test("a drag draws an unbroken line, and rubs out if it starts on a live cell", () => {
    const player = game().play({ keys: ["0", ...drag([100, 80], [172, 80])] });
    expect(copied(player)).toBe("10o!");
    expect(copied(player.play({ keys: [...drag([108, 80], [124, 80]), ["Right click", 172, 80]] }))).toBe("o3b5o!");
  });

  test("a selection is copied, cut and pasted", () => {
    const player = atStart(BLOCK_AND_BOAT).play({ keys: ["E", "E", ...drag([150, 40], [200, 120])] });
    expect(copied(player)).toBe("2o$obo$bo!");
    expect(counters(player.play({ keys: "x" }))[1]).toBe("4");
    expect(counters(player.play({ keys: "v↓↓↓↓↓v" }))[1]).toBe("14");
  });

  test("a selection by keyboard can be erased", () => {
    const player = atStart(BLOCK_AND_BOAT).play({ keys: "ee↑↑\n↓↓↓↓→→→→→\n\x7fe" });
    expect(copied(player)).toBe("2o$2o!");
  });

  test.each([
    ["t", "o$obo$2o!"],
    ["y", "bo$o$3o!"],
    ["u", "3o$2bo$bo!"],
  ])("%s turns or flips the pattern", (key, runs) => {
    expect(copied(atStart(GLIDER).play({ keys: key }))).toBe(runs);
  });

  test.each(["r", "m", "t"])("saving with %s keeps the place, rule and generation", (key) => {
    const player = opened(GLIDER).play({ keys: "lB36/S23\ng40\n" });
    const text = Buffer.from(patternFormats.write(patternFormats.read(saved(player, key)), "rle")).toString();
    expect(text).toMatch(/Pos=10,10 Gen=40\n[^]*rule = B36\/S23\nbo\$2bo\$3o!/);
  });
});

describe("trouble is explained, and the game goes on", () => {
  test.each([
    ["lB3/S23/4\n", "Generations rule"],
    ["lB3/S23:P2,2\n", "outside its grid"],
    ["gsoon\n", "Give a whole number"],
  ])("%j", (keys, reason) => {
    const player = atStart(GLIDER).play({ keys });
    expect(textOf(player).replace(/\s+/g, " ")).toContain(reason);
    expect(counters(player.play({ keys: " nnnn" }))).toEqual(["4", "5"]);
  });

  test("pasted text that is no pattern", () => {
    const player = atStart(GLIDER);
    const { outside } = player.machine.power;
    const { answer } = outside;
    outside.answer = (question) => (question.kind === "clipboard" ? "Dear Sir," : answer(question));
    expect(textOf(player.play({ keys: "v" }))).toContain("not a Life pattern");
  });

  test("a pattern that outgrows the memory can still be saved", () => {
    const life = shipped("life");
    const program = { ...life, declarations: { ...life.declarations, arenaMebibytes: 1 } };
    const player = new Player(program).play({ keys: "8lB2/S\ng1000000\n" });
    expect(textOf(player)).toContain("outgrown");
    const [generation] = counters(player);
    expect(Number(generation)).toBeGreaterThan(100);
    expect(saved(player.play({ keys: " " }), "m")).toContain(`#G ${generation}\n`);
  });
});

describe("saves and rewinding", () => {
  test("a budgeted run replays identically on a patient machine", () => {
    const player = impatient(game()).play({ keys: `8${"]".repeat(14)}`, frames: 40 });
    expect(player.machine.log.entries.filter(([, answer]) => Array.isArray(answer)).length).toBeGreaterThan(0);
    expect(sightOf(reopened(player))).toEqual(sightOf(player));
  });

  test("a long game's save replays only its last stretch, and can still go back to the start", () => {
    const file = fileOf(R_PENTOMINO);
    const player = game({ file }).play({ keys: "ry]] ", frames: 150 });
    expect(player.machine.frames - player.machine.log.beginning.frames).toBeLessThan(61);
    const again = reopened(player, file);
    expect(sightOf(again)).toEqual(sightOf(player));
    expect(copied(again.play({ keys: "r" }))).toBe("2o$b2o$bo!");
  });

  test("rewinding across fresh starts shows what was there, and saves from there", () => {
    const player = game().play({ keys: "8", frames: 1 });
    const { timeline } = player.machine;
    const sights = ["", "r", "y", " ", "", "5", "", ""].map((keys) => {
      timeline.record(() => 0);
      player.play({ keys, frames: 31 });
      return [player.machine.moment, sightOf(player)];
    });
    for (const [moment, sight] of [sights[6], sights[0], sights[4]]) {
      timeline.seek(moment);
      timeline.pursue();
      expect(sightOf(player)).toEqual(sight);
    }
    timeline.branch();
    expect(sightOf(reopened(player))).toEqual(sights[4][1]);
  });
});

describe("the original rules", () => {
  const original = (seed) => game({ seed, settings: { original: true } }).play({ keys: "\n" });
  const boardOf = (player) =>
    player.screen.slice(2, 17).map((line) =>
      line
        .trim()
        .split(" ")
        .map((mark) => Number(mark === "●")),
    );

  test("a quarter of 15 × 15 starts alive, and beyond the edge is dead", () => {
    const player = original(1);
    const board = boardOf(player);
    expect(board.flat()).toHaveLength(225);
    expect(Math.abs(board.flat().filter(Boolean).length - 225 / 4)).toBeLessThan(20);
    const near = (x, y) =>
      [-1, 0, 1].flatMap((j) => [-1, 0, 1].map((i) => board[y + j]?.[x + i])).filter(Boolean).length;
    const next = board.map((row, y) => row.map((alive, x) => Number(near(x, y) === 3 || (alive && near(x, y) === 4))));
    expect(boardOf(player.play({ keys: "z\n", frames: 100 }))).toEqual(next);
  });

  test("auto-play stops at a key, and by itself once nothing new can happen", () => {
    const player = original(2).play({ keys: "a", frames: 40 }).play({ keys: "z", frames: 100 });
    expect(counters(player)[0]).toBe("2");
    player.play({ keys: "a", frames: 100_000 });
    expect(textOf(player)).toContain("Play again");
    expect(player.result.score).toBe(Number(counters(player)[0]));
  });
});

test("thousands of random keys and clicks cause no fault", () => {
  const pointer = fc.tuple(
    fc.constantFrom("Click", "Drag", "Drag", "Release", "Right click", "Wheel up", "Wheel down"),
    fc.nat(279),
    fc.nat(191),
  );
  const key = fc.constantFrom(...KEY_NAMES.filter((name) => !"9Q".includes(name)));
  const line = fc.constantFrom("", "50", "2^9", "B36/S23", "B3/S23:K90*,70", "B3/S23:T0,40", "?");
  const inputs = fc.array(fc.tuple(fc.oneof(key, key, pointer), line), { minLength: 1000, maxLength: 1000 });
  fc.assert(
    fc.property(fc.noShrink(inputs), fc.boolean(), (moves, original) => {
      const player = impatient(game({ settings: { original } }));
      for (const [move, typed] of moves) player.play({ keys: [move], lines: [typed] });
      expect(player.stop.kind).not.toBe("ended");
    }),
    { numRuns: 2 },
  );
});
