import fc from "fast-check";
import { expect, test } from "vitest";
import { BlockBuilder, moveCells, toBlocks, toTree } from "../../../../host/machine/life/cells";
import { cellsInside, cellsOutside, overlaid, turned } from "../../../../host/machine/life/collage";

const near = fc.integer({ min: -70, max: 70 });
const points = fc.array(fc.tuple(near, near), { maxLength: 200, size: "max" });
const boxes = fc.record({
  left: near,
  top: near,
  width: fc.integer({ min: 1, max: 99 }),
  height: fc.integer({ min: 1, max: 99 }),
});
const offsets = fc.constantFrom(0n, 2n ** 90n + 5n);

function cellsAt(list, offset) {
  const builder = new BlockBuilder();
  for (const [x, y] of list) builder.addCell(x, y);
  return toTree(moveCells(builder.finish(), offset, offset));
}

function pointsOf(cells, offset) {
  const { left, top, positions, rows } = toBlocks(cells);
  const found = [];
  rows.forEach((bits, at) => {
    const [x, y] = [
      Number(left - offset) + 32 * positions[2 * (at >> 5)],
      Number(top - offset) + 32 * positions[2 * (at >> 5) + 1],
    ];
    for (let bit = 0; bit < 32; bit++) if ((bits >>> bit) & 1) found.push([x + bit, y + (at & 31)]);
  });
  return asSet(found);
}

const asSet = (list) => new Set(list.map(String));
const boxAt = ({ left, top, width, height }, offset) => ({
  left: BigInt(left) + offset,
  top: BigInt(top) + offset,
  width: BigInt(width),
  height: BigInt(height),
});

test("a box splits the cells in two, and overlaying joins any two", () => {
  fc.assert(
    fc.property(points, points, boxes, offsets, (list, others, box, offset) => {
      const isInside = ([x, y]) =>
        x >= box.left && x < box.left + box.width && y >= box.top && y < box.top + box.height;
      const cells = cellsAt(list, offset);
      expect(pointsOf(cellsInside(cells, boxAt(box, offset)), offset)).toEqual(asSet(list.filter(isInside)));
      expect(pointsOf(cellsOutside(cells, boxAt(box, offset)), offset)).toEqual(
        asSet(list.filter((point) => !isInside(point))),
      );
      expect(pointsOf(overlaid(cells, cellsAt(others, offset)), offset)).toEqual(asSet([...list, ...others]));
    }),
    { numRuns: 40 },
  );
});

test("cells turn and flip about the middle of their box", () => {
  fc.assert(
    fc.property(points, boxes, offsets, (list, box, offset) => {
      const { left, top, width, height } = box;
      const slide = Math.trunc((width - height) / 2);
      const places = {
        clockwise: ([x, y]) => [left + slide + top + height - 1 - y, top - slide + x - left],
        "left to right": ([x, y]) => [2 * left + width - 1 - x, y],
        "top to bottom": ([x, y]) => [x, 2 * top + height - 1 - y],
      };
      for (const [turn, place] of Object.entries(places)) {
        const { cells } = turned(cellsAt(list, offset), boxAt(box, offset), turn);
        expect(pointsOf(cells, offset)).toEqual(asSet(list.map(place)));
      }
    }),
    { numRuns: 30 },
  );
});
