import { expect, test } from "vitest";
import { parseRule, ruleText } from "../../../../host/machine/life/rule-text";

test("a rule is two masks and perhaps a grid", () => {
  expect(parseRule("B36/S2:K30*+1,20")).toEqual({
    rule: { birth: 0b1001000, survival: 0b100 },
    grid: { shape: "klein", width: 30, height: 20, twist: "width", widthShift: 1, heightShift: 0 },
  });
});

test.each([
  ...["b3/s23", "S23/B3", "23/3", "B3S23", " B3 / S32 ", "Life", "LifeHistory", "B3/S23:T0,0"].map((text) => [
    text,
    "B3/S23",
  ]),
  ["B2/S", "B2/S"],
  ["/2", "B2/S"],
  ["B0123478/S01234678", "B0123478/S01234678"],
  ["Life:p30,0", "B3/S23:P30,0"],
  ["Life:T30", "B3/S23:T30,30"],
  ["Life:T10+13,8", "B3/S23:T10+3,8"],
  ["Life:T30,20-2", "B3/S23:T30,20-2"],
  ["Life:K10,10", "B3/S23:K10,10*"],
  ["Life:K10*+3,8", "B3/S23:K10*+1,8"],
  ["Life:K9*+1,8", "B3/S23:K9*,8"],
  ["Life:C4,3", "B3/S23:C4,3"],
  ["Life:S30", "B3/S23:S30"],
])("%j is written %s", (text, written) => {
  expect(ruleText(parseRule(text))).toBe(written);
});

test.each([
  ["/2/3", "“/2/3” is a Generations rule"],
  ["B2c/S", "non-totalistic"],
  ["B2/S34H", "hexagonal"],
  ["B2/S013V", "von Neumann"],
  ["R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"],
  ["B9/S23", "“B9/S23” is not supported"],
  ["constructor", "“constructor” is not supported"],
  ["Life:X3,3", "Give P, T, K, C or S"],
  ["Life:T10*,8", "Only a Klein bottle"],
  ["Life:K10*,8*", "one twist"],
  ["Life:K10+1,8*", "twisted edges"],
  ["Life:T10+1,8+1", "one pair"],
  ["Life:P10+1,8", "can be shifted"],
  ["Life:T10+1,0", "cannot be shifted"],
  ["Life:C0,8", "unbounded side"],
  ["Life:S3,4", "must be equal"],
  ["Life:T3000000000,1", "at most 2,000,000,000"],
])("%j is refused", (text, reason) => {
  expect(() => parseRule(text)).toThrow(reason);
});
