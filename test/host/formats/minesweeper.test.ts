import { expect, test } from "vitest";
import { open, plain, refusalOf, SAMPLES } from "./samples";

test.each([
  Uint8Array.of(3, 2, 0, 2, 0, 0, 2, 1),
  SAMPLES.hex,
  "My board\n0302 0002\n0000 0201",
  "0x03, 0x02, 0x00, 0x02, 0x00, 0x00, 0x02, 0x01",
  SAMPLES.raw,
  "RawVF_Version: Rev5\r\r\nWIDTH:3\r\r\nheight : 2\r\r\n\r\r\nBoard:\r\r\n*00\r\r\n\r\r\n00*\r\r\n0.000 start",
])("%j is a 3 × 2 board with mines in two corners", (content) => {
  const { layout, value } = open(content);
  expect(layout).toEqual({ width: 3, height: 2, mines: Uint32Array.of(0, 5) });
  expect(plain(value)).toEqual({ name: "sample", kind: "minesweeper", width: 3, height: 2, mines: 2 });
});

test("the count of mines has its high byte first", () => {
  const mines = Array.from({ length: 258 }, (_, mine) => [mine % 20, Math.floor(mine / 20)]);
  expect(open(Uint8Array.of(20, 20, 1, 2, ...mines.flat())).layout.mines).toHaveLength(258);
});

test("a board that starts like a gzip is still a board", () => {
  expect(open(Uint8Array.of(0x1f, 0x8b, 0, 1, 5, 5)).layout).toMatchObject({ width: 31, height: 139 });
});

test.each([
  [Uint8Array.of(3, 2, 0, 2, 0, 0, 3, 1), /Mine 2, at column 3 .* outside/],
  [Uint8Array.of(3, 2, 0, 2, 1, 1, 1, 1), /repeats/],
  [Uint8Array.of(3, 2, 0, 2, 1, 1), /cut short/],
  [Uint8Array.of(1, 1, 0, 1, 0, 0), /no safe square/],
  [Uint8Array.of(0, 2, 0, 0), /no squares/],
  ["03 02 00 02 00 00", /cut short/],
  [SAMPLES.raw.replace("Mines: 2", "Mines: 3"), /says 3, but the board has 2/],
  [SAMPLES.raw.replace("00*\n", ""), /line 6: Row 2 of the board is missing/],
  [SAMPLES.raw.replace("00*", "00*\n000"), /more rows/],
  [SAMPLES.raw.replace("00*", "0*"), /line 6: .* has 2 squares/],
  [SAMPLES.raw.replace("00*", "01*"), /line 6: .*“1”/],
  [SAMPLES.raw.replace("Width: 3", "Width: 99999"), /too large/],
  [SAMPLES.raw.replace("Board:", ""), /no “Board:” line/],
  ["3x2x1\nH10\nF10", /position \(\.mine\)/],
])("%j is refused", (content, reason) => {
  expect(refusalOf(() => open(content))).toMatch(reason);
});
