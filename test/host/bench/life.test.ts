import { expect, test } from "vitest";
import { listRows } from "../../../host/bench/harness";
import { blocksOf, checksum, soup } from "../../../host/bench/life-soup";
import { rows as nodeRows } from "../../../host/cli/bench/life";
import { loadFirmware } from "../../../host/cli/firmware";
import { findGolly } from "../../../host/cli/golly";

const bench = { firmware: loadFirmware(), full: false };

async function answers(row) {
  const { ours, baseline, close } = await row.setUp();
  const given = [ours, baseline].map((side) => {
    side.prepare?.();
    side.run();
    return String(side.answer());
  });
  await close?.();
  return given;
}

test("the checksum notices a cell that has moved", () => {
  const square = soup(64);
  const before = checksum(blocksOf(square));
  const live = square.cells.findIndex((alive, cell) => alive && !square.cells[cell + 64]);
  [square.cells[live], square.cells[live + 64]] = [0, 1];
  expect(checksum(blocksOf(square))).not.toBe(before);
});

test("the dense engine and plain TypeScript agree", async () => {
  const [ours, theirs] = await answers(listRows(bench, ["life/step/256x256"])[0]);
  expect(ours).toBe(theirs);
});

test.skipIf(!findGolly()).each(["life/torus/1024x1024", "life/unbounded/soup-256x256"])(
  "%s agrees with bgolly",
  async (name) => {
    const [ours, theirs] = await answers(listRows(bench, [name], [nodeRows])[0]);
    expect(ours).toBe(theirs);
  },
);
