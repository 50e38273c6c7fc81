import { expect, test, vi } from "vitest";
import { listRows, timeRow } from "../../../host/bench/harness";

const side = (answer, times) => ({ run() {}, answer: () => answer, seconds: () => times.shift() ?? 100 });

test("picks rows by prefix, family by family, without setting any up", () => {
  const setUp = vi.fn();
  const suite = (names) => () => names.map((name) => ({ name, baseline: "", setUp }));
  const suites = [suite(["lookup/a", "fill/b", "fill/a"]), suite(["life/a"])];
  const picked = (...prefixes) => listRows({}, prefixes, suites).map((row) => row.name);
  expect(picked()).toEqual(["life/a", "fill/b", "fill/a", "lookup/a"]);
  expect(picked("l", "life/", "fill/a")).toEqual(["life/a", "fill/a", "lookup/a"]);
  expect(setUp).not.toHaveBeenCalled();
});

test("reports the best time of each side", async () => {
  const setUp = () => ({ ours: side(7n, [3, 2, 4]), baseline: side("7", [9, 9, 8]) });
  expect(await timeRow({ name: "fill/a", baseline: "a peer", setUp })).toEqual({
    name: "fill/a",
    seconds: 2,
    baseline: "a peer",
    baselineSeconds: 8,
    ratio: 4,
  });
});

test("refuses to time sides that disagree, and still closes them", async () => {
  const close = vi.fn();
  const setUp = () => ({ ours: side(1, []), baseline: side(2, []), close });
  await expect(timeRow({ name: "fill/a", baseline: "a peer", setUp })).rejects.toThrow(
    "fill/a was not timed: Russet gave 1, but a peer gave 2.",
  );
  expect(close).toHaveBeenCalledOnce();
});
