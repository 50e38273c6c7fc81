import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { populationOf } from "../../../../host/machine/life/cells";
import { ruleText } from "../../../../host/machine/life/rule-text";
import { open, refusalOf, SAMPLES } from "../samples";
import { cellsOf, gliderAt, solidMacrocell } from "./cell-lists";

const read = (text, name) => open(text, name).pattern;

describe("a glider", () => {
  test.each([
    ["x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!", 0, 0],
    ["x=1,y=1\nbob$bbo$ooo", 0, 0],
    [" #N Glider\n x = 3, y = 3, fps = 5\n b o$2\nbo$ 3o! 99 problems\nand prose", 0, 0],
    ["Look at this:\n\nX = 3, Y = 3, RULE = “b3/s23”\nBO$2BO$3O!", 0, 0],
    ["x = 3, y = 3\n.A$2.x$\n#C halfway\n3y!", 0, 0],
    ["bo$2bo$3o!", 0, 0],
    ["$bo$2bo$\n3o!", 0, 1],
    ["x = 0, y = 0\n1\n2$3\n1bo$32bo$30b3o!", 30, 12],
    ["x = 3, y = 3, rule = LifeHistory\nBAD$2FC$EAo!", 0, 0],
    ["#CXRLE Pos = -5, -6\nx = 3, y = 3\nbo$2bo$3o!", -5, -6],
    ["#CXRLE Pos=99999999999999999999,1\nx = 3, y = 3\nbo$2bo$3o!", 99999999999999999999n, 1],
    ["x = 9, y = 4, rule = B3/S23:T20,20\nbo$2bo$3o!", -4, -2],
    ["x = 0, y = 0, rule = B3/S23:T20,11\nbo$2bo$3o!", -10, -5],
    ["x = 1, y = 1, rule = B3/S23:P3,3\nbo$2bo$3o!", -1, -1],
    [SAMPLES.plaintext, 0, 0],
    ["My glider\n.*\n..*\n***\n", 0, 0],
    ["\n\n  #\n   #\n ###\n", 1, 0],
    [`${"...\n".repeat(60)}.o.\n..o\nooo`, 0, 60],
    [SAMPLES.life105, -1, -1],
    ["#P 4 5\n.*\n..*\n***", 4, 5],
    [SAMPLES.life106, -1, -1],
    ["# Life 1.06\n#D Glider\n1\t0\n 2, 1\n+0 2\n1 2\n2  2\n2 2", 0, 0],
    ["[M2]\n.*$..*$***$\n4 0 0 0 1", 0, 1],
    ["[M2]\n#R B3/S23:T40,40\n.*$..*$***$\n4 0 0 0 1", 0, 1],
    ["[M2]\n#R LifeHistory\n1 2 1 0 4\n1 0 0 3 2\n1 1 5 0 0\n1 1 0 0 0\n2 1 2 3 4", -2, -1],
  ])("is read from %j", (text, x, y) => {
    expect(cellsOf(read(text))).toEqual(gliderAt(x, y));
  });
});

test("runs of any length land where a cell-by-cell reading puts them", () => {
  const run = fc.tuple(
    fc.oneof(fc.integer({ min: 1, max: 3 }), fc.integer({ min: 1, max: 100 })),
    fc.constantFrom(..."bboo$"),
  );
  fc.assert(
    fc.property(
      fc.array(run, { maxLength: 40 }),
      fc.integer({ min: -70, max: 70 }),
      fc.integer({ min: 1, max: 70 }),
      (runs, left, wrap) => {
        const expected = [];
        let [x, y] = [left, 0];
        for (const mark of runs.map(([count, mark]) => mark.repeat(count)).join("")) {
          if (mark === "o") expected.push(`${x},${y}`);
          [x, y] = mark === "$" ? [left, y + 1] : [x + 1, y];
        }
        const data = `${runs.map(([count, mark]) => `${count > 1 ? count : ""}${mark}`).join("")}!`;
        const wrapped = data.replace(new RegExp(`.{${wrap}}`, "g"), "$&\n");
        expect(cellsOf(read(`#CXRLE Pos=${left},0\nx = 0, y = 0\n${wrapped}`))).toEqual(expected.sort());
      },
    ),
  );
});

test("an empty line of plaintext is a dead row", () => {
  expect(cellsOf(read("!Two\nO\n\nO\n"))).toEqual(["0,0", "0,2"]);
});

test.each([
  ["x = 1, y = 1, rule = B36/S23:T30,20, fps = 3\no!", "B36/S23:T30,20"],
  ["#r 23/36\nx = 1, y = 1\no!", "B36/S23"],
  ["x = 1, y = 1,\nrule = B2/S\no!", "B2/S"],
  [SAMPLES.life105, "B36/S23"],
  ["!Rule: B2/S\nOO\n", "B2/S"],
])("the rule of %j is %s", (text, rule) => {
  expect(ruleText(read(text))).toBe(rule);
});

test("comments and the generation are kept", () => {
  const pattern = read("#N Dot\n#CXRLE Gen=99999999999999999999\n#C  set in\nx = 1, y = 1\no! after\nlast\n\n");
  expect(pattern).toMatchObject({ comments: ["Dot", " set in", "after", "last"], generation: 99999999999999999999n });
});

test("a Macrocell is counted without being expanded", () => {
  expect(populationOf(read(solidMacrocell(100)).cells)).toBe(2n ** 200n);
});

test("the extension settles a pattern too short to tell", () => {
  expect(cellsOf(read("oo!", "two.RLE"))).toEqual(["0,0", "1,0"]);
  expect(cellsOf(read("3 4", "one.lif"))).toEqual(["3,4"]);
});

test.each([
  ["#C\nx = 1, y = 1, rule = WireWorld\nA!", /line 2: The rule “WireWorld” is not supported/],
  ["x = 3, y = 3\nbo$\n2b?o!", /line 3: “\?”/],
  ["x = 3, y = 3\n2A.C2D!", /state that this rule does not have/],
  ["x = 3, y = 3\nbo$12", /cut short/],
  ["x = 3, y = 3, rule = B3/S23 bo$2bo$3o!", /must start on a new line/],
  ["x = 3, y = 3\n99999999999999999999bo!", /A run must be under/],
  ["x = 3, y = 3\n99999999o!", /2,097,152 blocks/],
  ["x = 5, y = 1, rule = B3/S23:T4,4\n5o!", /does not fit the grid/],
  ["#CXRLE Pos=2,0\nx = 1, y = 1, rule = B3/S23:T4,4\no!", /does not fit the grid/],
  ["#CXRLE Pos=left\nx = 1, y = 1\no!", /line 1: The position/],
  ["#Life 1.05\n#P 0 0\n*?*", /line 3: “\?” in column 2/],
  ["#Life 1.06\n1 2\n3", /line 3: “3” should be two whole numbers/],
  ["#Life 1.06\n1 99999999999999999999", /line 2: .*2\^36/],
  ["[M2]\n*$\n4 1 2 0 0", /line 3: Node 2 uses node 2, which does not come before/],
  ["[M2]\n*$\n5 1 0 0 0", /not half its size/],
  ["[M2]\n*********$", /line 2: .* is not a Macrocell node/],
  ["[M2]\n*$\n4 1 0 0 0\n**$", /cut short/],
  ["[M2]\n1 0 2 0 0", /no state 2/],
  ["[M2]\n9999 0 0 0 0", /at most 2\^2048/],
  ["#MCell 4.20\n#L 3A", /MCell files are not supported/],
])("%j is refused", (text, message) => {
  expect(refusalOf(() => read(text))).toMatch(message);
});
