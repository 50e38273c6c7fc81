import fc from "fast-check";
import { decode } from "fast-png";
import { describe, expect, test } from "vitest";
import { DISPLAY_END, HIRES_PAGE, MODULE_CONSTANTS, SWITCHES, TEXT_PAGE } from "../../../../assembly/memory-map";
import { screenshotPng } from "../../../../host/formats/screenshot";
import { SCREEN_CARDS } from "../../../../host/machine/cards/screen";
import { Colour, PALETTE } from "../../../../host/machine/screen/colours";
import { dotsAt, STYLES, TILE_NAMES } from "../../../../host/machine/screen/glyphs";
import { Graphics } from "../../../../host/machine/screen/graphics";
import { PICTURE_WIDTH, render } from "../../../../host/machine/screen/render";
import { Screen } from "../../../../host/machine/screen/screen";

const ASCII = Array.from({ length: 94 }, (_, index) => String.fromCharCode(33 + index));
const upTo = (count) => Array.from({ length: count }, (_, index) => index);

function blank(mode = "text", mixed = false, onScroll = undefined) {
  const screen = new Screen(new Uint8Array(DISPLAY_END), onScroll);
  screen.reset();
  screen.setMode(mode, mixed);
  return screen;
}

const rowsOf = (screen) => screen.text().map((row) => row.trimEnd());

function printed(text) {
  const screen = blank();
  screen.print(text);
  return rowsOf(screen).join("\n").trimEnd();
}

/** The colours of some dots along one line. */
function colours(screen, xs, y, look = {}) {
  const rgba = render(screen.bytes, { monitor: "colour", flash: false, ...look });
  return xs.map((x) => Buffer.from(rgba.buffer).readUIntBE((y * PICTURE_WIDTH + 2 * x) * 4, 3));
}

function carryOut(screen, phrase, ...inputs) {
  return SCREEN_CARDS.find((card) => card.phrase.replace(/\[.*?\]/g, "_") === phrase).run({ screen }, ...inputs);
}

describe("memory", () => {
  test("text has the Apple II's addresses and codes", () => {
    const screen = blank();
    screen.write("A", 0, 1);
    screen.write("A", 0, 8, { style: "inverse" });
    screen.write("A", 0, 23, { style: "flashing" });
    expect([0x400, 0x480, 0x428, 0x7d0].map((address) => screen.bytes[address])).toEqual([0xa0, 0xc1, 0x01, 0x41]);
  });

  test("graphics have the Apple II's addresses", () => {
    const [lores, hires] = [blank("lo-res"), blank("hi-res")];
    new Graphics(lores).plot(2, 3, Colour.orange);
    new Graphics(hires).plot(8, 73, Colour.white);
    expect([lores.bytes[0x482], hires.bytes[0x2000 + 0x400 + 0x80 + 0x28 + 1]]).toEqual([0x90, 0b10]);
  });

  test("every character has its own picture, and reads back in every style", () => {
    const characters = [...ASCII, ...TILE_NAMES];
    const pictures = characters.map((_, index) => 33 + index + (index < ASCII.length ? 0 : 1));
    expect(
      new Set(
        pictures.map((glyph) =>
          upTo(8)
            .map((line) => dotsAt(glyph, line))
            .join(),
        ),
      ).size,
    ).toBe(characters.length);
    for (const style of STYLES) {
      const screen = blank("wide text");
      screen.setPen({ style });
      screen.print(characters.join(""));
      expect(screen.text().join("").trim()).toBe(characters.join(""));
    }
  });
});

describe("printing", () => {
  const word = fc.stringMatching(/^[a-z]{1,14}$/);

  test("wraps and scrolls like a plain word wrapper, however the text is split", () => {
    const modes = fc.constantFrom("text", "wide text");
    const words = fc.array(word, { minLength: 1, maxLength: 500, size: "max" });
    fc.assert(
      fc.property(words, fc.integer({ min: 1, max: 50 }), modes, fc.nat(3), (words, piece, mode, top) => {
        let scrolls = 0;
        const screen = blank(mode, false, () => scrolls++);
        screen.setWindow(top, 24);
        const text = words.join(" ");
        for (let at = 0; at < text.length; at += piece) screen.print(text.slice(at, at + piece));
        const lines = text.match(new RegExp(`\\S.{0,${screen.columns - 1}}(?= |$)`, "g"));
        expect(rowsOf(screen).slice(top).filter(Boolean)).toEqual(lines.slice(scrolls));
        expect(scrolls).toBe(Math.max(0, lines.length - 24 + top));
      }),
    );
  });

  test("a full row and its newline take one row; a longer word is broken", () => {
    expect(printed(`${"a".repeat(40)}\n${"b".repeat(41)}`)).toBe(`${"a".repeat(40)}\n${"b".repeat(40)}\nb`);
  });

  test("respells what it has no picture for", () => {
    expect(printed("“Café” – Straße\r\n\u001b\u0007🍎\t漢")).toBe('"Cafe" - Strasse\n❦   ▯');
  });

  test("any text stays inside the display's own memory", () => {
    fc.assert(
      fc.property(fc.string({ unit: "binary", maxLength: 300, size: "max" }), (text) => {
        const screen = blank();
        screen.print(text);
        expect(screen.text().map((row) => row.length)).toEqual(Array(24).fill(40));
        expect(screen.bytes.subarray(0, TEXT_PAGE).some(Boolean)).toBe(false);
        expect(screen.bytes.subarray(HIRES_PAGE, SWITCHES).some(Boolean)).toBe(false);
      }),
    );
  });

  test("a board is drawn as wide as fits", () => {
    expect(printed("[#][ ][o]\n")).toBe("[#][ ][o]");
    expect(printed(`${"[O][ ][ ]".repeat(5)}\n`)).toBe("O · · ".repeat(5).trim());
    expect(printed(`${"[O][ ][ ]".repeat(10)}\n`)).toBe("O··".repeat(10));
  });

  test("a board too big for the screen follows the player", () => {
    const row = (y) => Array.from({ length: 100 }, (_, x) => (x === 70 && y === 50 ? "[>]" : "[#]")).join("");
    const rows = printed(Array.from({ length: 100 }, (_, y) => row(y)).join("\n")).split("\n");
    expect([rows.length, rows[10].indexOf(">")]).toEqual([20, 20]);
  });
});

describe("cards", () => {
  test("clip whatever is off the screen", () => {
    const screen = blank();
    carryOut(screen, "Write _ at column _, row _", "hello\nworld", -2, -1);
    carryOut(screen, "Fill _ by _ cells at column _, row _ with _ in _", 1e12, 1e12, 38, 23, "▦", "Red");
    carryOut(screen, "Write _ centred on row _", "ab", 1);
    expect([0, 1, 23].map((row) => rowsOf(screen)[row])).toEqual(["rld", "ab".padStart(21), "▦▦".padStart(40)]);
    expect(carryOut(screen, "the character at column _, row _", 40, 0)).toBe("");
  });

  test("a line between far-off points draws only its visible part", () => {
    const screen = blank("hi-res", true);
    carryOut(screen, "Draw a line from column _, row _ to column _, row _", -1e12, 5, 1e12, 5);
    expect(screen.bytes.subarray(HIRES_PAGE, MODULE_CONSTANTS).filter(Boolean)).toEqual(new Uint8Array(40).fill(0x7f));
  });

  test("the status line does not scroll", () => {
    const screen = blank();
    carryOut(screen, "Show _ on the status line, with _ on the right", "Cellar", "Score 5");
    screen.print("text\n".repeat(50));
    expect(screen.text()[0]).toBe(` ${"Cellar".padEnd(31)}Score 5 `);
  });

  test("say what is wrong", () => {
    expect(() => carryOut(blank(), "Use _ ink", "mauve")).toThrow(/no colour “mauve”.*purple/);
    expect(() => carryOut(blank(), "Plot a dot at column _, row _", 1, 1)).toThrow(/Switch to lo-res/);
  });

  test("a picture's digits are colours and its stops are clear", () => {
    const screen = blank("lo-res");
    carryOut(screen, "Draw the picture _ at column _, row _ in _", ["C.#"], 0, 0, "red");
    expect(colours(screen, [0, 7, 14], 0)).toEqual([PALETTE.green, 0, PALETTE.red]);
  });
});

describe("rendering", () => {
  test("lone hi-res dots take artefact colours, unless those are off", () => {
    const screen = blank("hi-res");
    screen.bytes.set([0b1100001, 0b10010000], HIRES_PAGE);
    expect(colours(screen, [0, 5, 6, 11], 0)).toEqual([PALETTE.purple, PALETTE.white, PALETTE.white, PALETTE.orange]);
    screen.artefacts = false;
    expect(colours(screen, [0, 1, 11], 0)).toEqual([PALETTE.white, 0, PALETTE.white]);
  });

  test("flashing swaps ink and paper", () => {
    const screen = blank();
    screen.write(" ", 0, 0, { ink: Colour.red, paper: Colour.blue, style: "flashing" });
    expect([false, true].flatMap((flash) => colours(screen, [0], 0, { flash }))).toEqual([PALETTE.blue, PALETTE.red]);
  });

  test("a green monitor shows red as green", () => {
    const screen = blank();
    screen.write("█", 0, 0, { ink: Colour.red });
    const [shade] = colours(screen, [0], 0, { monitor: "green" });
    expect((shade >> 8) & 255).toBeGreaterThan(2 * (shade >> 16));
  });

  test("a screenshot has square dots", () => {
    const screen = blank();
    screen.write("█", 39, 23);
    const { width, height, data } = decode(screenshotPng(screen.bytes));
    expect([width, height, data[0], data.at(-2)]).toEqual([560, 384, 0, 255]);
  });
});

describe("large letters", () => {
  test.each([2, 3, 4])("size %i is the same picture with bigger dots, and reads back once", (size) => {
    const [small, large] = [blank(), blank()];
    small.write("gѪ", 0, 0);
    carryOut(large, "Write _ in size _ at column _, row _", "gѪ", size, 0, 0);
    const xs = upTo(14 * size);
    for (const y of upTo(8 * size)) {
      const scaled = xs.map((x) => Math.floor(x / size));
      expect(colours(large, xs, y)).toEqual(colours(small, scaled, Math.floor(y / size)));
    }
    expect(rowsOf(large).slice(0, 2)).toEqual([`${"g".padEnd(size)}Ѫ`, ""]);
  });

  test("lines are centred one under another", () => {
    const screen = blank();
    carryOut(screen, "Write _ in size _ centred on row _", "AB\nC", 2, 0);
    expect(rowsOf(screen).slice(0, 3)).toEqual(["A B".padStart(21), "", "C".padStart(20)]);
  });

  test.each([0, 5])("size %i is refused", (size) => {
    expect(() => carryOut(blank(), "Write _ in size _ centred on row _", "A", size, 0)).toThrow("sizes 1 to 4");
  });
});
