import type { BlockBuilder } from "../../machine/life/cells";
import { BLOCK_SIDE } from "../../machine/life/pattern";
import { Refusal } from "../../machine/refusal";
import { grouped } from "../../machine/text";
import { type Lines, quoted } from "../text";
import type { Draft } from "./draft";

/** As in Golly, a count must fit in 31 bits. */
const RUN_LIMIT = 2_000_000_000;

/** What a character means: bit 0 is set for a cell and bit 1 for a live one. A digit's value is from bit 4 up. */
const enum Mark {
  Other = 0,
  Dead = 1,
  Live = 3,
  Digit = 4,
}

function markTable(dead: string, live: string): Uint8Array {
  const table = new Uint8Array(128);
  for (const character of dead) table[character.charCodeAt(0)] = Mark.Dead;
  for (const character of live) table[character.charCodeAt(0)] = Mark.Live;
  for (const digit of "0123456789") table[digit.charCodeAt(0)] = Mark.Digit | (Number(digit) << 4);
  return table;
}

// Collections of syntheses mark cells of interest with x, y and z.
const TWO_STATES = markTable("bB.", "oOAxyz");
const HISTORY_STATES = markTable("b.BDF", "oACE");

/** Reads from the current line to the `!`, with the first cell at `start`, which lies in the builder's first block. */
export function readRuns(lines: Lines, draft: Draft, builder: BlockBuilder, start: { x: number; y: number }): void {
  const { text } = lines;
  const pen = new Pen(builder, draft.hasHistory ? HISTORY_STATES : TWO_STATES, start.x, start.y);
  do {
    const { end } = lines;
    for (let at = pen.draw(text, lines.start, end); at < end; at = pen.draw(text, at + 1, end)) {
      const mark = text[at];
      if (mark === "$") pen.nextRow();
      else if (mark === "#") {
        draft.addComment(text.slice(at, end));
        break;
      } else if (mark === "!") {
        const remark = text.slice(at + 1, end).trim();
        if (remark !== "") draft.addComment(remark);
        return pen.nextRow();
      } else if (mark.trim() !== "") throw unknownMark(text.slice(at, end));
    }
  } while (lines.advance());
  if (pen.count > 0)
    throw new Refusal("The pattern stops in the middle of a run, so the file was cut short. Get it again.");
  pen.nextRow();
}

/** Gathers runs into one row of one block at a time. */
class Pen {
  /** The digits read since the last run. A count may be split over two lines. */
  count = 0;
  private column = 0;
  /** The next cell's place in `cells`. A run fills `cells` to its end, and the next one overwrites the excess. */
  private bit: number;
  private cells = 0;

  constructor(
    private readonly builder: BlockBuilder,
    private readonly marks: Uint8Array,
    private readonly firstBit: number,
    private y: number,
  ) {
    this.bit = firstBit;
  }

  /**
   * Draws up to the first character that is no digit or cell, and says where that is.
   * In a soup the next character cannot be guessed, so digits and cells go through the same sums, with no branch.
   */
  draw(text: string, start: number, end: number): number {
    const { marks } = this;
    let { count, bit, cells } = this;
    let at = start;
    for (; at < end; at++) {
      const code = text.charCodeAt(at);
      const mark = code < 128 ? marks[code] : Mark.Other;
      if (mark === Mark.Other) break;
      if (count >= RUN_LIMIT / 10 && mark & Mark.Digit) throw runTooLong();
      const fill = (mark << 30) >> 31;
      const isCell = -(mark & 1);
      cells = (cells & ~(-1 << bit)) | (fill << bit);
      bit = (bit + ((count | ((count - 1) >>> 31)) & isCell)) | 0;
      count = (Math.imul(count, 10) + (mark >> 4)) & ~isCell;
      if (bit < BLOCK_SIDE) continue;

      this.builder.addAligned(this.column, this.y, cells);
      const blocks = (bit / BLOCK_SIDE) | 0;
      if (fill !== 0 && blocks > 1)
        this.builder.addRun((this.column + 1) * BLOCK_SIDE, this.y, (blocks - 1) * BLOCK_SIDE);
      this.column += blocks;
      bit &= BLOCK_SIDE - 1;
      cells = fill;
    }
    this.count = count;
    this.bit = bit;
    this.cells = cells;
    return at;
  }

  nextRow(): void {
    this.builder.addAligned(this.column, this.y, this.cells & ~(-1 << this.bit));
    this.y += this.count || 1;
    this.bit = this.firstBit;
    this.column = this.cells = this.count = 0;
  }
}

function runTooLong(): Refusal {
  return new Refusal(`A run must be under ${grouped(RUN_LIMIT)} cells long. Only a Macrocell file can hold more.`);
}

function unknownMark(rest: string): Refusal {
  const advice = /^[C-X][\dA-X.$!]/.test(rest)
    ? "It marks a state that this rule does not have. If the file is LifeHistory, say so in its header."
    : "Cells are b (dead) and o (live), $ ends a row, and ! ends the pattern.";
  return new Refusal(`${quoted(rest[0])} at ${quoted(rest.slice(0, 20))} is not part of an RLE pattern. ${advice}`);
}
