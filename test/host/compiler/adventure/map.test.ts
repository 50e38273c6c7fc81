import { parseXml } from "@rgrove/parse-xml";
import { expect, test } from "vitest";
import { compile } from "../../../../host/compiler/compile";
import { chartOf } from "../../../../host/compiler/map/chart";
import { drawMap } from "../../../../host/compiler/map/draw";
import { arrange } from "../../../../host/compiler/map/layout";
import { shippedSources } from "../../../../host/compiler/sources";
import { compileAdventure } from "../../../support/adventure";
import { adventureOf } from "../../../../host/bench/samples";

const { world: house } = compileAdventure(`
Room: Hall
  Called: Great hall
  North: Study, through gate
  Down: Pit, one way
  West: Hall
  Up: "Too high."
Room: Study
Room: Pit
Door: gate
Container: box
  In: Study
Object: coin
  In: box
Problem: greed
  Leave it.
  In: Study, coin
`);

const waysOf = ({ paths }) =>
  paths.map(({ ends, isConditional }) => [...ends.map(({ spot, labels }) => `${spot.name} ${labels}`), isConditional]);

test("the author's map has every way, object and problem", () => {
  const chart = chartOf(house);
  expect(waysOf(chart)).toEqual([
    ["Hall n [A]", "Study s [A]", true],
    ["Hall d", "Pit ", false],
  ]);
  expect(chart.spots[0].remarks).toEqual(["loops: w", "refused: u"]);
  expect(chart.spots[1]).toMatchObject({ objects: ["box", "coin (in box) – ?1"], problems: [1] });
  expect(chart.footnotes).toEqual(["?1 greed: Leave it.", "[A] through the gate"]);
  expect(drawMap(house, "House").match(/marker-(?:start|end)/g)).toHaveLength(3);
});

test("the player's map gives nothing away", () => {
  const svg = drawMap(house, "House", { seen: ["Hall", "Study"], here: "Study" });
  expect(svg).toContain("Great hall");
  expect(svg).not.toMatch(/Pit|coin|greed|gate/);
});

test("names stay text", () => {
  const name = "</text><script>&amp;\u0007]]>";
  const svg = drawMap(compileAdventure(`Room: ${name}`).world, name);
  expect(parseXml(svg).text).toContain("</text><script>&amp; ]]>");
  expect(svg).not.toContain("<script>");
});

test("the mountains are laid out with no path through a room and few crossings", () => {
  const chart = chartOf(compile(shippedSources("adventure-3.adventure")).world);
  const cells = arrange(chart);
  const lines = chart.paths.map(({ ends }) => ends.map(({ spot }) => cells.get(spot)));
  const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
  const side = ([a, b], c) => Math.sign((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
  const splits = (line, [a, b]) => side(line, a) * side(line, b) < 0;
  const covers = ([a, b], cell) => cell !== a && cell !== b && gap(a, cell) + gap(cell, b) < gap(a, b) + 0.01;
  expect(lines.filter((line) => [...cells.values()].some((cell) => covers(line, cell)))).toEqual([]);
  expect(lines.filter((one) => lines.some((two) => splits(one, two) && splits(two, one))).length).toBeLessThan(7);
});

test("a large map follows the compass", () => {
  const cells = [...arrange(chartOf(compileAdventure(adventureOf(900, 30)).world)).values()];
  expect(cells).toEqual(cells.map((_, index) => ({ x: index % 30, y: Math.floor(index / 30) })));
});
