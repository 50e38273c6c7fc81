import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ARENA } from "../../../assembly/memory-map";
import { loadFirmware } from "../../../host/cli/firmware";
import { Chip } from "../../../host/machine/chip";
import { Minefield, minefieldBytesInUse } from "../../../host/machine/minefield";
import { ReferenceField } from "../../support/minefield-reference";

const firmware = loadFirmware();
const chip = new Chip(firmware, 10);

const squareOf = (field, place) => [place % field.width, Math.floor(place / field.width)];
const everyPlace = (field) => Array.from({ length: field.width * field.height }, (_, place) => place);
const placesWhere = (field, holds) => everyPlace(field).filter((place) => holds(...squareOf(field, place)));
const minesOf = (field) => placesWhere(field, (column, row) => field.hasMine(column, row));
const sorted = (set) => [...set].sort((a, b) => a - b);

const side = fc.oneof(fc.integer({ min: 1, max: 70 }), fc.constantFrom(1, 7, 8, 9, 15, 16, 17, 32, 33));
const seed = fc.bigInt(0n, 2n ** 53n);

describe("the flood fill", () => {
  test("agrees with the reference through any run of flags and reveals", () => {
    const moves = fc.array(fc.tuple(fc.constantFrom("flag", "flag", "unflag", "uncover"), fc.nat()), {
      size: "medium",
    });
    const share = fc.constantFrom(0, 0.01, 0.05, 0.1, 0.2, 1);
    fc.assert(
      fc.property(side, side, share, seed, moves, (width, height, share, seed, moves) => {
        const field = Minefield.make(chip, width, height);
        field.scatter(Math.round(width * height * share), seed);
        const reference = new ReferenceField(width, height, minesOf(field));
        for (const [move, pick] of moves) {
          const place = move === "unflag" ? ([...reference.flags][0] ?? 0) : pick % (width * height);
          if (move === "uncover") {
            field.uncover(...squareOf(field, place));
            reference.uncover(place);
          } else {
            field.setFlag(...squareOf(field, place), move === "flag");
            reference.setFlag(place, move === "flag");
          }
          expect(field.uncovered).toBe(reference.open.size);
        }
        expect(placesWhere(field, (x, y) => !field.isCovered(x, y))).toEqual(sorted(reference.open));
        expect(placesWhere(field, (x, y) => field.hasFlag(x, y))).toEqual(sorted(reference.flags));
        expect(everyPlace(field).map((place) => field.minesAround(...squareOf(field, place)))).toEqual(
          everyPlace(field).map((place) => reference.minesAround(place)),
        );
        expect([field.flags, field.minesUncovered, field.safeSquaresLeft]).toEqual([
          reference.flags.size,
          sorted(reference.open).filter((place) => reference.mines.has(place)).length,
          everyPlace(field).filter((place) => !reference.mines.has(place) && !reference.open.has(place)).length,
        ]);
      }),
      { numRuns: 200 },
    );
  });

  test("follows a corridor of flags that winds through every tile many times", () => {
    const field = Minefield.make(chip, 301, 301);
    for (let row = 1; row < 301; row += 2) {
      for (let column = 0; column < 300; column++) field.setFlag(column + (row % 4 === 1 ? 0 : 1), row, true);
    }
    field.uncover(0, 0);
    expect(field.uncovered).toBe(301 * 301 - field.flags);
  });

  test("opens the largest field, and stays inside the memory that it asked for", () => {
    const end = ARENA + chip.kernels.minefieldBytes(4096, 4096);
    chip.bytes.fill(0xff, ARENA);
    const field = Minefield.make(chip, 4096, 4096);
    field.layMine(4095, 4095);
    field.uncover(1000, 3000);
    expect([field.safeSquaresLeft, field.isCovered(4095, 4095)]).toEqual([0, true]);
    expect(chip.bytes.subarray(end).every((byte) => byte === 0xff)).toBe(true);
  });
});

describe("scattering", () => {
  test("lays exactly that many, clear of the spared square and, where there is room, of its neighbours", () => {
    fc.assert(
      fc.property(side, side, fc.nat(), fc.nat(), fc.nat(12), seed, (width, height, pick, some, gaps, seed) => {
        const squares = width * height;
        const count = some % 2 ? some % squares : Math.max(squares - 1 - gaps, 0);
        const field = Minefield.make(chip, width, height);
        field.scatter(count, seed, squareOf(field, pick % squares));
        const reference = new ReferenceField(width, height, minesOf(field));
        expect([reference.mines.size, field.mines]).toEqual([count, count]);
        expect(reference.mines.has(pick % squares)).toBe(false);
        const hasRoom = count < squares - reference.neighbours(pick % squares).length;
        expect(reference.minesAround(pick % squares) === 0).toBe(hasRoom);
      }),
    );
  });

  test("favours no square", () => {
    const tally = Array(25).fill(0);
    for (let seed = 0n; seed < 4000n; seed++) {
      const field = Minefield.make(chip, 5, 5);
      field.scatter(4, seed, [2, 2]);
      for (const place of minesOf(field)) tally[place]++;
    }
    const counts = tally.filter((count) => count > 0);
    expect(counts).toHaveLength(16);
    expect(counts.filter((count) => Math.abs(count - 1000) > 110)).toEqual([]);
  });
});

test("the bytes in use carry a game to another chip", () => {
  const other = new Chip(firmware, 1);
  expect(minefieldBytesInUse(other)).toBe(0);
  const field = Minefield.make(chip, 100, 50);
  field.scatter(200, 5n, [9, 9]);
  field.setFlag(10, 10, true);
  other.bytes.fill(0xff, ARENA).set(chip.bytes.subarray(ARENA, ARENA + minefieldBytesInUse(chip)), ARENA);
  const [first, second] = [field, Minefield.in(other)].map((each) => {
    each.uncover(9, 9);
    return placesWhere(each, (x, y) => !each.isCovered(x, y));
  });
  expect(first.length).toBeGreaterThan(8);
  expect(second).toEqual(first);
});

test.each([
  [() => Minefield.make(chip, 0, 5), "from 1 to 4096 squares, not 0 by 5"],
  [() => Minefield.make(chip, 5, 4097), "not 5 by 4097"],
  [() => Minefield.make(new Chip(firmware), 5, 5), "Put “Memory: 1 megabytes” at the top"],
  [() => Minefield.in(new Chip(firmware)), "no minefield yet"],
  [() => Minefield.make(chip, 3, 3).scatter(9, 1n, [0, 0]), "0 to 8 mines, not 9"],
  [() => Minefield.make(chip, 3, 3).scatter(-1, 1n), "0 to 9 mines, not -1"],
  [() => Minefield.make(chip, 3, 3).scatter(1, 1n, [3, 0]), "Column 3, row 0 is off the minefield"],
  [() => Minefield.make(chip, 3, 3).uncover(0, 2 ** 32), "off the minefield"],
  [() => Minefield.load(chip, { width: 3, height: 3, mines: [4] }).scatter(1, 1n), "only on a new minefield"],
])("refuses what the kernels cannot take: %#", (attempt, message) => {
  expect(attempt).toThrow(message);
});
