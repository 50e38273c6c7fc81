import { expect, test, vi } from "vitest";
import { ARENA, MEBIBYTE } from "../../../assembly/memory-map";
import { openData } from "../../../host/formats/cartridge";
import { LEAST_ARENA_MEBIBYTES } from "../../../host/machine/life/room";
import { takeSnapshot } from "../../../host/machine/snapshot";
import { Player, printed } from "../../support/play";

const program = (...cards) => ["Memory: 8 megabytes", "Opens: Life patterns", ...cards].join("\n");
const file = openData([
  { name: "far.rle", bytes: Buffer.from("#CXRLE Pos=-3,100000000000000000000\nx = 1, y = 1\no!") },
]);

test("a universe needs declared memory", () => {
  expect(() => printed("Empty the universe")).toThrow("Memory: 64 megabytes");
});

test("cells are numbered as in a file, on a plane or a bounded grid", () => {
  const text = program(
    "Make the universe from the opened file",
    "Display the cell at column −3, row “100000000000000000000” is alive",
    "Empty the universe",
    "Bring the cell at column 1, row −1 to life",
    "Change the universe’s rule to “B3/S23:T3,3”",
    "Display the cell at column 1, row −1 is alive",
  );
  expect(printed(text, { file })).toBe("yes\nyes\n");
});

test("trouble is told once, and changes nothing", () => {
  const text = program(
    "Make the universe from the pattern “3o!”",
    "Make the universe from the pattern “x = 1, y = 1 ↵ o?!”",
    "Display the latest trouble with the universe starts with “Line 2”",
    "Display “[{the latest trouble with the universe}] {the universe’s population}”",
  );
  expect(printed(text)).toBe("yes\n[] 3\n");
});

test("a fresh start empties the universe, unless it is kept", () => {
  const text = program(
    "Display the universe’s population",
    "If not the value carried over, then",
    "  Make the universe from the pattern “3o!”",
    "  Keep the universe at the next fresh start",
    "  Start afresh with 1",
    "If the value carried over equals 1, then",
    "  Start afresh with 2",
  );
  expect(printed(text)).toBe("0\n3\n0\n");
});

test("a snapshot holds the pattern and no more, or gives up", () => {
  const { machine } = new Player(
    program("Make a soup 1024 cells wide and 1024 cells high, with 0.5 of them alive"),
  ).play();
  const cellBytes = 1024 ** 2 / 8;
  expect(takeSnapshot(machine).arena.bytes).toBeLessThan(3 * cellBytes);
  expect(takeSnapshot(machine, cellBytes)).toBeUndefined();
});

test("an opened pattern gets room to grow, or as much as the computer will reserve", () => {
  const arenaWithFile = () => new Player(program(), { file }).machine.chip.arenaMebibytes;
  expect(arenaWithFile()).toBeGreaterThanOrEqual(LEAST_ARENA_MEBIBYTES);
  const { Memory } = WebAssembly;
  const onPhone = vi.spyOn(WebAssembly, "Memory").mockImplementation(function (size) {
    if (size.initial * 0x10000 > ARENA + 200 * MEBIBYTE) throw new RangeError("Out of memory");
    return new Memory(size);
  });
  expect(arenaWithFile()).toSatisfy((mebibytes) => mebibytes > 100 && mebibytes <= 200);
  onPhone.mockRestore();
});
