import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { MAX_LINK_CHARACTERS, MAX_LINKED_MEBIBYTES, readLink, writeLink } from "../../../host/formats/link";
import { writeGame } from "../../../host/formats/shared-game";

const VERSION_1 = readFileSync(new URL("samples/version-1.link", import.meta.url), "utf8").trim();
const GAME = {
  sources: { main: "é.cards", files: { "é.cards": "Display “Hello”" } },
  settings: { level: 3 },
  data: [{ name: "a.rle", bytes: new TextEncoder().encode("3o!") }],
  boards: [["maze.txt", "[#][>]"]],
};
const withData = (bytes) => ({ ...GAME, data: [{ name: "big", bytes }] });

test("a version 1 link opens, even at the end of a sentence", () => {
  for (const link of [VERSION_1, `${VERSION_1}).`, writeLink(GAME)]) expect(readLink(link)).toEqual(GAME);
});

test("a link that is cut anywhere, or newer, is refused with the reason", () => {
  for (let length = 0; length < VERSION_1.length; length++)
    expect(() => readLink(VERSION_1.slice(0, length))).toThrow(/link is cut short or damaged/);
  const newer = Buffer.from(VERSION_1, "base64url").with(12, "2".charCodeAt(0));
  expect(() => readLink(Buffer.from(newer).toString("base64url"))).toThrow(/newer Russet/);
});

test("a game too big for a link is neither read nor written", () => {
  const swollen = withData(new Uint8Array(MAX_LINKED_MEBIBYTES * 2 ** 20));
  expect(() => readLink(Buffer.from(writeGame(swollen)).toString("base64url"))).toThrow(/larger than the limit/);
  expect(() => writeLink(withData(randomBytes(MAX_LINK_CHARACTERS)))).toThrow(/too big for a link/);
});
