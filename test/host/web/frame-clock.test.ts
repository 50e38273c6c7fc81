import { expect, test } from "vitest";
import { FrameClock } from "../../../host/web/worker/frame-clock";

/** How many frames of a game run at each of these moments. */
function framesAt(moments, frameSeconds) {
  const clock = new FrameClock();
  return moments.map((now) => {
    clock.advanceTo(now);
    let frames = 0;
    for (; clock.isDue; frames++) clock.wait(frameSeconds);
    return frames;
  });
}

const tenSecondsAt = (hertz) => Array.from({ length: 10 * hertz + 1 }, (_, tick) => (tick * 1000) / hertz);
const sum = (numbers) => numbers.reduce((total, number) => total + number);

test.each([30, 60, 144])("a game runs at its own speed on a %i Hz monitor", (hertz) => {
  expect(sum(framesAt(tenSecondsAt(hertz), 1 / 60))).toBe(601);
  expect(sum(framesAt(tenSecondsAt(hertz), 1 / 15))).toBe(151);
  expect(sum(framesAt(tenSecondsAt(hertz), 2))).toBe(6);
});

test("uneven ticks still give one frame each", () => {
  const moments = tenSecondsAt(60).map((now, tick) => now + [0, 0.8, -0.8][tick % 3]);
  expect(new Set(framesAt(moments, 1 / 60))).toEqual(new Set([1]));
});

test("a minute in a hidden tab is not made up", () => {
  expect(framesAt([0, 60_000, 60_017], 1 / 60)).toEqual([1, 6, 1]);
});
