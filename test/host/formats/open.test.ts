import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { unzipped } from "../../../host/formats/gzip";
import { identify, isKnownText } from "../../../host/formats/open";
import { bytesOf, open, refusalOf, ROOM, SAMPLES } from "./samples";

const SAVED_FORMS = {
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  CR: (text) => text.replaceAll("\n", "\r"),
  "no last newline": (text) => text.trimEnd(),
  "blank lines around": (text) => `\n\n${text}\n\n`,
  "trailing spaces": (text) => text.replaceAll("\n", "  \n"),
  "a byte order mark": (text) => `\uFEFF${text}`,
  "UTF-16": (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  gzip: (text) => gzipSync(text),
  "two gzips joined": (text) => Buffer.concat([gzipSync(text.slice(0, 9)), gzipSync(text.slice(9))]),
};

test.each(Object.entries(SAVED_FORMS))("every format reads the same with %s", (_, save) => {
  for (const text of Object.values(SAMPLES)) expect(open(save(text))).toEqual(open(text));
});

test("a Latin-1 comment is no obstacle", () => {
  expect(open(Buffer.from("#C Café\nx = 1, y = 1\no!", "latin1")).pattern.comments).toEqual(["Caf\uFFFD"]);
});

test.each([
  ["0001 Prepare random choices\n0002 Set score to 0", "", "cards"],
  ["0001Prepare random choices\n0002Redraw the board", "", "cards"],
  ['# A game\nTitle: Hello\n\nSET a TO 1\ndisplay "hello"', "", "cards"],
  ["Display “Hello”", "", "cards"],
  [`Set level to “\n${ROOM}\n”\nDisplay “go”`, "", "cards"],
  ["Dispaly hello", "typo.cards", "cards"],
  ["", "empty.cards", "cards"],
  ["Title: Cave\n\nroom: Hall\n  North: Pit", "", "adventure"],
  ["Title: Cave\nSet score to 0", "cave.adventure", "adventure"],
  ["[#][#][#]\n[#][ ][#]", "", "board"],
  ["RUSSET SAVE\u0001\u0000", "", "save"],
  ["$hall\nRoom: to spare\nSet a to b\nSet c to d", "", "passages"],
  ["A title\n$hall\nWide.", "notes.txt", "passages"],
  [">next", "first.txt", "passages"],
  [`Set: Mine\nIf you like these, then\nwrite to me.\n\n${ROOM}`, "", "sokoban"],
  [`0001 First\n${ROOM}\n0002 Second\n${ROOM}`, "", "sokoban"],
  [`Room: 101\n${ROOM}`, "rooms.sok", "sokoban"],
  [SAMPLES.rle, "wrong.cards", "life"],
  [SAMPLES.rle, "wrong.sok", "life"],
  [SAMPLES.sokoban, "wrong.rle", "sokoban"],
  [SAMPLES.raw, "wrong.cells", "minesweeper"],
])("%j named %j is %s", (text, name, kind) => {
  expect(identify(name, bytesOf(text)).kind).toBe(kind);
});

test.each([
  ...["look", "boo!", "bob", "o", "3", "3 4", "12 34 56 78", "deadbeef", "...", "***", "#", "$5", "!help", " ", ""],
  ...["uRlddRUrDRlu", "3r2(lu)\nDDr", "set dial to 3", "take lamp\nsay xyzzy\nadd oil to lamp\nn\n", "> look\n> north"],
])("pasting %j is typing", (text) => {
  expect(isKnownText(text)).toBe(false);
});

test.each([
  ["", /empty/],
  ["PK\u0003\u0004", /zip archive/],
  ["<!DOCTYPE html><p>", /web page/],
  [Buffer.from(SAMPLES.rle, "utf16le"), /save it as UTF-8/],
  ["Display “Hello”", /a card program/],
])("%j is not opened as data", (content, reason) => {
  expect(refusalOf(() => open(content))).toMatch(reason);
});

describe("gzip", () => {
  const zipped = gzipSync(SAMPLES.sokoban.repeat(3));

  test("cut anywhere is refused", () => {
    for (let length = 2; length < zipped.length; length++) {
      expect(refusalOf(() => open(zipped.subarray(0, length)))).toMatch(/cut short/);
    }
  });

  test("with a changed byte never reads as something else", () => {
    const stored = gzipSync(SAMPLES.sokoban, { level: 0 });
    for (let at = 15; at < stored.length - 4; at++) {
      expect(refusalOf(() => open(stored.with(at, stored[at] ^ 1)))).toMatch(/damaged/);
    }
  });

  test("past the limit is refused, whatever size it claims", () => {
    const bomb = gzipSync(new Uint8Array(2 ** 20 + 1));
    expect(refusalOf(() => unzipped(bomb, "file", 1))).toMatch(/larger than the limit of 1 MiB/);
    expect(refusalOf(() => unzipped(bomb.fill(0, bomb.length - 4), "file", 1))).toMatch(
      /larger than the limit of 1 MiB/,
    );
  });
});
