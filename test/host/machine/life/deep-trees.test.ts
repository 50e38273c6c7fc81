import { decode } from "fast-png";
import { expect, test } from "vitest";
import { loadFirmware } from "../../../../host/cli/firmware";
import { writePng } from "../../../../host/formats/life/write-png";
import { Chip } from "../../../../host/machine/chip";
import { boundsOf, moveCells, populationOf, toTree } from "../../../../host/machine/life/cells";
import { cellsInside, cellsOutside, overlaid, turned } from "../../../../host/machine/life/collage";
import { HashEngine } from "../../../../host/machine/life/hash";
import { CONWAY, ruleCycle } from "../../../../host/machine/life/rules";
import { GLIDER, blocksOf, inReadingOrder, liveCells } from "../../../support/life-reference";

const FAR = 2n ** 2000n + 3n;
const SPARE_FRAMES = 1000;
const farGlider = toTree(moveCells(blocksOf(GLIDER), FAR, FAR));
const farBox = { left: FAR, top: FAR, width: 3n, height: 3n };

/** Leaves the work too little stack to make a call for each level of the tree, however well it is optimised. */
function onShortStack(work) {
  let framesBack = 0;
  const descend = () => {
    try {
      return descend();
    } catch (error) {
      if (framesBack++ !== SPARE_FRAMES) throw error;
      return work();
    }
  };
  return descend();
}

test("cells 2^2000 from the origin are moved home", () => {
  expect(liveCells(onShortStack(() => moveCells(farGlider, -FAR, -FAR)))).toEqual(inReadingOrder(GLIDER));
});

test("they are overlaid, cut and turned", () => {
  const pair = onShortStack(() => overlaid(farGlider, moveCells(farGlider, 10n, 0n)));
  expect(boundsOf(pair)).toEqual({ ...farBox, width: 13n });
  expect(boundsOf(onShortStack(() => cellsInside(pair, farBox)))).toEqual(farBox);
  expect(boundsOf(onShortStack(() => cellsOutside(pair, farBox)))).toEqual({ ...farBox, left: FAR + 10n });
  expect(boundsOf(onShortStack(() => turned(farGlider, farBox, "clockwise").cells))).toEqual(farBox);
});

test("they are written as a picture", () => {
  const picture = onShortStack(() => writePng({ rule: CONWAY, generation: 0n, comments: [], cells: farGlider }));
  expect(decode(picture)).toMatchObject({ width: 3, height: 3 });
});

test("HashLife changes, draws and gives them back", () => {
  const engine = new HashEngine(new Chip(loadFirmware(), 16));
  engine.load(farGlider, ruleCycle(CONWAY));
  const dots = new Uint8Array(64);
  const cells = onShortStack(() => {
    engine.setCell(FAR + 5n, FAR + 5n, true);
    engine.draw({ left: FAR, top: FAR, shrink: 0, width: 8, height: 8, dots });
    return engine.cells();
  });
  expect(dots.filter(Boolean)).toHaveLength(6);
  expect(populationOf(cells)).toBe(6n);
});
