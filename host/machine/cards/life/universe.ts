// Making a universe, asking about it, and keeping it.
import type { DeviceCard } from "../../card";
import { BlockBuilder, noCells } from "../../life/cells";
import { moved } from "../../life/collage";
import { Keeping } from "../../life/device/notes";
import { type Cells, fileRowOffset, type Pattern } from "../../life/pattern";
import { parseRule, type RuleAndGrid, ruleText } from "../../life/rule-text";
import { Refusal } from "../../refusal";
import { type Life, lifeAttempt, lifeOperand, lifeStatement } from "./life-card";

const MAX_SOUP_SIDE = 4096;

const FORMATS = ["rle", "mc", "cells", "png"] as const;

/** Replaces the universe. Nothing is then selected, and it has no generations to go. */
function replace({ device, notes }: Life, pattern: Pattern): void {
  device.load(pattern);
  notes.goal = notes.width = 0n;
}

function startWith(life: Life, cells: Cells): void {
  const { rule, grid } = life.universe;
  replace(life, { rule, grid, generation: 0n, comments: [], cells });
}

/** Every cell keeps the row that a file would give it. */
function underRule(pattern: Pattern, { rule, grid }: RuleAndGrid): Pattern {
  return { ...pattern, rule, grid, cells: moved(pattern.cells, 0n, fileRowOffset(pattern.grid) - fileRowOffset(grid)) };
}

export function goBackToStart(life: Life, start = life.device.startingPattern()): void {
  replace(life, underRule(start, life.universe));
}

/** It is centred on the origin, and no bigger than the grid. */
function makeSoup(life: Life, wantedWidth: number, wantedHeight: number, share: number): void {
  const { grid } = life.universe;
  const width = Math.min(wantedWidth, grid?.width || Infinity);
  const height = Math.min(wantedHeight, grid?.height || Infinity);
  if (Math.min(width, height) < 1 || Math.max(width, height) > MAX_SOUP_SIDE) {
    throw new Refusal(`A soup is from 1 to ${MAX_SOUP_SIDE} cells wide and high.`);
  }
  const builder = new BlockBuilder();
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++)
      if (life.machine.random() < share) builder.addCell(x - (width >> 1), y - (height >> 1));
  }
  startWith(life, builder.finish());
}

function offerDownload({ machine, universe }: Life, name: string): void {
  const format = FORMATS.find((ending) => name.toLowerCase().endsWith(`.${ending}`));
  if (!format) throw new Refusal("The name must end in .rle, .mc, .cells or .png.");
  machine.emit({ kind: "download", name, bytes: machine.power.patternFormats.write(universe.pattern(), format) });
}

function takeTrouble({ notes }: Life): string {
  const { trouble } = notes;
  notes.trouble = "";
  return trouble;
}

export const UNIVERSE_CARDS: DeviceCard[] = [
  lifeAttempt("Empty the universe", [], (life) => startWith(life, noCells())),
  lifeAttempt("Make the universe from the opened file", [], (life) => {
    const pattern = life.machine.power.file?.pattern;
    if (!pattern) throw new Refusal("No Life pattern has been opened. Open one with this program.");
    replace(life, pattern);
  }),
  lifeAttempt("Make the universe from the pattern [text]", ["text"], (life, text) =>
    replace(life, life.machine.power.patternFormats.read(text)),
  ),
  lifeAttempt(
    "Make a soup [width] cells wide and [height] cells high, with [share] of them alive",
    ["whole", "whole", "number"],
    makeSoup,
  ),
  lifeAttempt("Change the universe’s rule to [rule]", ["text"], ({ device, universe }, text) => {
    const rule = parseRule(text);
    device.load(underRule(universe.pattern(), rule));
  }),
  lifeAttempt("Go back to the starting pattern", [], (life) => goBackToStart(life)),
  lifeAttempt("Offer the universe as a download named [name]", ["text"], offerDownload),

  lifeOperand("the universe’s rule", [], ({ universe }) => ruleText(universe)),
  lifeOperand("the universe’s generation", [], ({ universe }) => String(universe.generation)),
  lifeOperand("the universe’s population", [], ({ universe }) => String(universe.population())),
  lifeOperand("the latest trouble with the universe", [], takeTrouble),

  lifeOperand("a fresh start is due for the universe", [], ({ device }) => device.isFreshStartDue()),
  lifeStatement("Keep the universe at the next fresh start", [], ({ notes }) => {
    notes.keeping ||= Keeping.universe;
  }),
  lifeStatement("Keep the universe at the next fresh start, as the starting pattern", [], ({ notes }) => {
    notes.keeping = Keeping.universeAsStart;
  }),
];
