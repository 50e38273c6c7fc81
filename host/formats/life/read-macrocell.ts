import { moveCells, noCells } from "../../machine/life/cells";
import { fileRowOffset, type Cells, type Pattern } from "../../machine/life/pattern";
import { LEAF_LEVEL, refusePastMaxLevel } from "../../machine/life/tree-builder";
import { Refusal } from "../../machine/refusal";
import { Ascii } from "../ascii";
import { type Lines, quoted, refusePastMaxLines } from "../text";
import { Draft } from "./draft";

const MAX_MACROCELL_LINES = 2 ** 24;

/** @param firstLine The number of the `[M2]` line. Whatever is above it is comment. */
export function readMacrocell(lines: Lines, firstLine = 0): Pattern {
  const draft = new Draft();
  const nodes = new NodeList();
  const { text } = lines;
  refusePastMaxLines(text, MAX_MACROCELL_LINES);
  while (lines.advance()) {
    let at = lines.start;
    while (text.charCodeAt(at) === Ascii.Space || text.charCodeAt(at) === Ascii.Tab) at++;
    const code = text.charCodeAt(at);
    if (lines.number === firstLine) continue;
    if (lines.number < firstLine) draft.addComment(lines.line);
    else if (code >= Ascii.Zero && code <= Ascii.Nine) nodes.readBranch(text, at, lines.end, draft.hasHistory);
    else if (code === Ascii.Dot || code === Ascii.Star || code === Ascii.Dollar) nodes.readLeaf(text, at, lines.end);
    else readOtherLine(lines.line.trim(), draft);
  }
  const cells = nodes.finish();
  lines.number = 0;
  return draft.placed(moveCells(cells, 0n, 1n - fileRowOffset(draft.space.grid)));
}

function readOtherLine(line: string, draft: Draft): void {
  if (/^#R\s/i.test(line)) draft.setRule(line.slice(2));
  else if (/^#G\s/i.test(line)) draft.setGeneration(line.slice(2).trim());
  else if (line.startsWith("#FRAME"))
    throw new Refusal("This is a Golly timeline. Delete the timeline and save again.");
  else if (line.startsWith("#")) draft.addComment(line);
  else if (line !== "") throw notANode(line);
}

function notANode(line: string): Refusal {
  return new Refusal(`${quoted(line)} is not a Macrocell node: up to 8 × 8 cells of . * and $, or five numbers.`);
}

/**
 * The file's nodes, under the file's own numbers. A multi-state file also has nodes of 2 × 2 and 4 × 4 cells:
 * each is kept as a leaf with its cells in the top-left corner.
 */
class NodeList {
  private levels = new Uint16Array(1024);
  private nodes = new Uint32Array(4 * this.levels.length);
  private count = 1;
  private readonly fields = new Float64Array(5);

  readLeaf(text: string, start: number, end: number): void {
    let x = 0;
    let y = 0;
    let upper = 0;
    let lower = 0;
    let row = 0;
    for (let at = start; at <= end; at++) {
      const code = at < end ? text.charCodeAt(at) : Ascii.Dollar;
      // A dot and a star differ only in bit 2, so telling them apart takes no branch.
      if ((code | 4) === Ascii.Dot && x < 8) row |= ((~code >> 2) & 1) << x++;
      else if (code === Ascii.Dollar && (y < 8 || row === 0)) {
        if (y < 4) upper |= row << (8 * y);
        else lower |= row << (8 * (y - 4));
        row = x = 0;
        y++;
      } else if (code !== Ascii.Space && code !== Ascii.Tab) throw notANode(text.slice(start, end));
    }
    this.add(LEAF_LEVEL, upper, lower, 0, 0);
  }

  readBranch(text: string, start: number, end: number, hasHistory: boolean): void {
    const { fields } = this;
    let found = 0;
    let value = -1;
    for (let at = start; at <= end; at++) {
      const code = at < end ? text.charCodeAt(at) : Ascii.Space;
      if (code >= Ascii.Zero && code <= Ascii.Nine) value = (value < 0 ? 0 : value * 10) + code - Ascii.Zero;
      else if (code !== Ascii.Space && code !== Ascii.Tab) throw notANode(text.slice(start, end));
      else if (value >= 0) {
        fields[found++] = value;
        value = -1;
      }
    }
    const level = fields[0];
    if (found !== fields.length || level === 0) throw notANode(text.slice(start, end));
    refusePastMaxLevel(level);
    if (level === 1) return this.addStates(hasHistory);
    for (let field = 1; field < fields.length; field++) this.checkChild(fields[field], level);
    if (level > LEAF_LEVEL) this.add(level, fields[1], fields[2], fields[3], fields[4]);
    else this.joinSmall(level);
  }

  finish(): Cells {
    if (this.count === 1) return noCells();
    const levels = this.levels.subarray(0, this.count);
    const rootLevel = levels[this.count - 1];
    if (levels.findIndex((level) => level >= rootLevel) !== this.count - 1) {
      throw new Refusal("The last node does not hold all the others, so the file was cut short. Get it again.");
    }
    for (let node = 1; node < this.count; node++) levels[node] = Math.max(levels[node], LEAF_LEVEL);
    const offCentre = rootLevel < LEAF_LEVEL ? BigInt(4 - 2 ** (rootLevel - 1)) : 0n;
    return moveCells({ kind: "tree", levels, nodes: this.nodes.subarray(0, 4 * this.count) }, offCentre, offCentre);
  }

  private checkChild(child: number, level: number): void {
    if (child >= this.count) throw new Refusal(`Node ${this.count} uses node ${child}, which does not come before it.`);
    if (child !== 0 && this.levels[child] !== level - 1) {
      throw new Refusal(`Node ${this.count} uses node ${child}, which is not half its size. The file is damaged.`);
    }
  }

  private addStates(hasHistory: boolean): void {
    const [, nw, ne, sw, se] = this.fields;
    const highest = Math.max(nw, ne, sw, se);
    if (highest > (hasHistory ? 6 : 1)) throw new Refusal(`This file's rule has no state ${highest}.`);
    this.add(1, (nw & 1) | ((ne & 1) << 1) | ((sw & 1) << 8) | ((se & 1) << 9), 0, 0, 0);
  }

  private joinSmall(level: number): void {
    const [nw, ne, sw, se] = [1, 2, 3, 4].map((field) => this.nodes[4 * this.fields[field]]);
    if (level === 2) this.add(level, nw | (ne << 2) | (sw << 16) | (se << 18), 0, 0, 0);
    else this.add(level, nw | (ne << 4), sw | (se << 4), 0, 0);
  }

  private add(level: number, nw: number, ne: number, sw: number, se: number): void {
    if (this.count === this.levels.length) this.grow();
    const at = 4 * this.count;
    this.levels[this.count++] = level;
    this.nodes[at] = nw;
    this.nodes[at + 1] = ne;
    this.nodes[at + 2] = sw;
    this.nodes[at + 3] = se;
  }

  private grow(): void {
    const { levels, nodes } = this;
    (this.levels = new Uint16Array(2 * levels.length)).set(levels);
    (this.nodes = new Uint32Array(2 * nodes.length)).set(nodes);
  }
}
