import fc from "fast-check";
import { expect, test } from "vitest";
import { BlockBuilder, boundsOf, moveCells, populationOf, toBlocks, toTree } from "../../../../host/machine/life/cells";
import { Outgrown } from "../../../../host/machine/life/engine";
import { TreeBuilder } from "../../../../host/machine/life/tree-builder";

const coordinate = fc.integer({ min: -150, max: 150 });
const runs = fc.array(fc.tuple(coordinate, coordinate, fc.integer({ min: 0, max: 100 })), { maxLength: 12 });
const offset = fc.oneof(fc.bigInt(-70n, 70n), fc.bigInt(-(2n ** 90n), 2n ** 90n));

function build(list) {
  const builder = new BlockBuilder();
  for (const [x, y, length] of list) builder.addRun(x, y, length);
  return builder.finish();
}

function expected(list, right = 0n, down = 0n) {
  const names = list.flatMap(([x, y, length]) =>
    Array.from({ length }, (_, i) => `${BigInt(x + i) + right},${BigInt(y) + down}`),
  );
  return [...new Set(names)].toSorted();
}

function listed(cells) {
  const { left, top, positions, rows } = toBlocks(cells);
  const names = [];
  rows.forEach((row, at) => {
    const [x, y] = [positions[2 * (at >> 5)] * 32, positions[2 * (at >> 5) + 1] * 32 + (at & 31)];
    for (let bit = 0; bit < 32; bit++)
      if ((row >>> bit) & 1) names.push(`${left + BigInt(x + bit)},${top + BigInt(y)}`);
  });
  return names.toSorted();
}

function boxAround(names) {
  if (names.length === 0) return undefined;
  const [xs, ys] = [0, 1].map((axis) =>
    names.map((name) => BigInt(name.split(",")[axis])).toSorted((a, b) => Number(a - b)),
  );
  return { left: xs[0], top: ys[0], width: xs.at(-1) - xs[0] + 1n, height: ys.at(-1) - ys[0] + 1n };
}

function solidSquare(level) {
  const builder = new TreeBuilder();
  let node = builder.leaf(-1, -1);
  for (let next = 4; next <= level; next++) node = builder.join(next, node, node, node, node);
  return builder.finish(node);
}

test("cells keep their places through every form and move", () => {
  fc.assert(
    fc.property(runs, offset, offset, (list, right, down) => {
      const blocks = build(list);
      const names = expected(list, right, down);
      const moved = moveCells(blocks, right, down);
      for (const cells of [moved, toTree(moved), moveCells(toTree(blocks), right, down)]) {
        expect(listed(cells)).toEqual(names);
        expect(populationOf(cells)).toBe(BigInt(names.length));
        expect(boundsOf(cells)).toEqual(boxAround(names));
      }
    }),
  );
});

test("single cells and words of bits land where runs do", () => {
  const builder = new BlockBuilder();
  builder.addCell(-(2 ** 35) - 1, 7);
  builder.addBits(-3, -1, 0xc0000007);
  const list = [
    [-(2 ** 35) - 1, 7, 1],
    [-3, -1, 3],
    [27, -1, 2],
  ];
  expect(listed(builder.finish())).toEqual(expected(list));
});

test.each([3, 4, 5, 6])("a tree of level %i is centred on the origin", (level) => {
  const side = 2n ** BigInt(level);
  const box = { left: 1n - side / 2n, top: -side / 2n, width: side, height: side };
  expect(boundsOf(toBlocks(moveCells(solidSquare(level), 1n, 0n)))).toEqual(box);
  expect(boundsOf(moveCells(toBlocks(solidSquare(level)), 1n, 0n))).toEqual(box);
});

test("a vast tree is counted and moved exactly, but not expanded", () => {
  const moved = moveCells(solidSquare(600), 3n, -5n);
  expect(populationOf(moved)).toBe(4n ** 600n);
  expect(boundsOf(moved)?.left).toBe(3n - 2n ** 599n);
  expect(() => toBlocks(moved)).toThrow(Outgrown);
  expect(() => toBlocks(solidSquare(7), 15)).toThrow(Outgrown);
});
