import fc from "fast-check";
import { expect, test } from "vitest";
import { ARENA, MEBIBYTE } from "../../../assembly/memory-map";
import { loadFirmware } from "../../../host/cli/firmware";
import { Chip } from "../../../host/machine/chip";

const { kernels, bytes } = new Chip(loadFirmware(), 16);
const KEY = ARENA + 1;
const TABLE = ARENA + MEBIBYTE + 8;
const UNTOUCHED = 0xa5;
let litter = 0;

/** Writes a key with different bytes after it each time. */
function place(key) {
  const length = Buffer.from(bytes.buffer).write(key, KEY, "latin1");
  bytes.fill(++litter, KEY + length, KEY + length + 32);
  return [KEY, length];
}

function emptyTable(keys, keyBytes) {
  const size = kernels.symbolTableBytes(keys, keyBytes);
  bytes.fill(UNTOUCHED, TABLE, TABLE + size + 64);
  kernels.clearSymbolTable(TABLE, keys, keyBytes);
  return size;
}

const put = (key, value) => Boolean(kernels.putSymbol(TABLE, ...place(key), value));
const find = (key, table = TABLE) => kernels.findSymbol(table, ...place(key));

const alikeKey = fc
  .tuple(fc.constantFrom(0, 7, 14, 15, 16, 31, 40), fc.string({ unit: fc.constantFrom("a", "\0", "ÿ"), maxLength: 3 }))
  .map(([shared, end]) => "a".repeat(shared) + end);

test("agrees with a Map, and refuses only what is past its room", () => {
  const puts = fc.array(fc.tuple(alikeKey, fc.nat()), { maxLength: 120, size: "max" });
  fc.assert(
    fc.property(fc.nat(80), fc.nat(1500), puts, (keys, keyBytes, entries) => {
      const size = emptyTable(keys, keyBytes);
      const map = new Map();
      for (const [key, value] of entries) {
        const fits = map.has(key) || (map.size < keys && [...map.keys(), key].join("").length <= keyBytes);
        expect(put(key, value)).toBe(fits);
        if (fits) map.set(key, value);
      }
      expect(entries.map(([key]) => find(key))).toEqual(entries.map(([key]) => map.get(key) ?? -1));
      expect(new Set(bytes.subarray(TABLE + size, TABLE + size + 64))).toEqual(new Set([UNTOUCHED]));
    }),
  );
});

test("a full table is unchanged by a new key, still replaces, and works after a move", () => {
  const keys = Array.from({ length: 50_000 }, (_, index) => `room ${index}`);
  const size = emptyTable(keys.length, keys.join("").length);
  expect(keys.every(put)).toBe(true);
  const before = Buffer.from(bytes.slice(TABLE, TABLE + size));
  expect(put("", 1)).toBe(false);
  expect(before.equals(bytes.subarray(TABLE, TABLE + size))).toBe(true);
  expect(put("room 0", 7)).toBe(true);

  const moved = TABLE + size + 8;
  bytes.copyWithin(moved, TABLE, TABLE + size).fill(0, TABLE, TABLE + size);
  expect(keys.every((key, index) => find(key, moved) === (index || 7))).toBe(true);
  expect(keys.every((key) => find(`${key}!`, moved) === -1)).toBe(true);
});

test("keys with the same tag and the same last group spill round to the first", () => {
  const ROOM = 31;
  const LAST_GROUPS_FIRST_TAG = TABLE + 16 + 3 * 80;
  const colliding = [];
  for (let candidate = 0; colliding.length <= ROOM; candidate++) {
    emptyTable(ROOM, 1000);
    put(`key${candidate}`, 0);
    if (bytes[LAST_GROUPS_FIRST_TAG] === 0x80) colliding.push(`key${candidate}`);
  }
  emptyTable(ROOM, 1000);
  expect(colliding.map(put)).toEqual(colliding.map((_, index) => index < ROOM));
  expect(colliding.map((key) => find(key))).toEqual(colliding.map((_, index) => (index < ROOM ? index : -1)));
});
