import { boundsOf, moveCells } from "../../machine/life/cells";
import { type Box, type Cells, fileRowOffset, type Grid, type Pattern } from "../../machine/life/pattern";
import { parseRule, ruleText, type RuleAndGrid } from "../../machine/life/rule-text";
import { CONWAY } from "../../machine/life/rules";
import { Refusal } from "../../machine/refusal";
import { splitLines } from "../../machine/text";
import { quoted } from "../text";

/** The blocks of 32 × 32 cells that a file of rows may touch: 256 MiB of them. Macrocell has no such limit. */
export const MAX_FILE_BLOCKS = 2 ** 21;
/** Comments past these are left out. The cells are all read. */
export const MAX_COMMENT_LINES = 10_000;
const MAX_COMMENT_LENGTH = 10_000;
/** Of a generation or a position. */
const MAX_DIGITS = 1000;

export function wholeNumber(text: string): bigint {
  if (!/^[+-]?\d+$/.test(text)) throw new Refusal(`${quoted(text)} should be a whole number.`);
  if (text.length > MAX_DIGITS) throw new Refusal(`A number here can have at most ${MAX_DIGITS} digits.`);
  return BigInt(text);
}

/** What a file has said so far about its pattern, apart from the cells. */
export class Draft {
  space: RuleAndGrid = { rule: CONWAY };
  /** LifeHistory marks cells with extra states, of which the odd ones are alive. */
  hasHistory = false;
  generation = 0n;
  private readonly comments: string[] = [];

  setRule(text: string): void {
    this.space = parseRule(text);
    this.hasHistory = /^\s*lifehistory/i.test(text);
  }

  setGeneration(text: string): void {
    this.generation = wholeNumber(text.replaceAll(",", ""));
    if (this.generation < 0n) throw new Refusal("A generation cannot be negative.");
  }

  /** Keeps a comment, without its mark: `!`, `#`, or `#` and a letter. */
  addComment(line: string): void {
    if (this.comments.length >= MAX_COMMENT_LINES) return;
    const comment = line.slice(0, MAX_COMMENT_LENGTH).replace(/^(?:!|#[CDNOc](?:\s|$)|#\s?)/, "");
    if (comment !== "" || this.comments.length > 0) this.comments.push(comment.trimEnd());
  }

  /** For cells that the file puts in a definite place. */
  placed(cells: Cells): Pattern {
    const bounds = this.boundsIfOutside(cells);
    if (bounds) {
      throw new Refusal(
        `The pattern, ${bounds.width} × ${bounds.height} cells from ${bounds.left},${bounds.top}, does not fit the ` +
          `grid of ${ruleText(this.space)}. Make the grid larger or move the pattern.`,
      );
    }
    while (this.comments.at(-1) === "") this.comments.pop();
    return { ...this.space, generation: this.generation, comments: this.comments, cells };
  }

  /** For cells with no stated position: they are centred if they would stick out of the grid. */
  fitted(cells: Cells): Pattern {
    const bounds = this.boundsIfOutside(cells);
    if (!bounds) return this.placed(cells);
    return this.placed(moveCells(cells, -bounds.left - bounds.width / 2n, -bounds.top - bounds.height / 2n));
  }

  private boundsIfOutside(cells: Cells): Box | undefined {
    const { grid } = this.space;
    const bounds = grid && boundsOf(cells);
    if (!bounds) return undefined;
    const fits = (start: bigint, length: bigint, side: bigint): boolean =>
      side === 0n || (start >= -side / 2n && start + length <= side - side / 2n);
    const inside =
      fits(bounds.left, bounds.width, BigInt(grid.width)) && fits(bounds.top, bounds.height, BigInt(grid.height));
    return inside ? undefined : bounds;
  }
}

/** A cell as a file counts it. */
export interface Position {
  x: bigint;
  y: bigint;
}

/** Splits a file's position into the corner of a block, and the small step from there at which to start building. */
export function startAt(position: Position, grid?: Grid): { left: bigint; top: bigint; x: number; y: number } {
  const [x, y] = [position.x, position.y - fileRowOffset(grid)];
  return { left: x & -32n, top: y & -32n, x: Number(x & 31n), y: Number(y & 31n) };
}

/** The top-left cell of a box, as a file gives it: `-5,12`. */
export function filePosition({ grid }: Pattern, { left, top }: Box): string {
  return `${left},${top + fileRowOffset(grid)}`;
}

/** Every line is marked, so that no comment can be read back as cells. Golly cannot read a very long line. */
export function commentLines({ comments }: Pattern, mark: string): string[] {
  const lines = comments.flatMap((comment) => splitLines(comment));
  return lines.flatMap((line) => line.match(/.{1,1000}/gsu) ?? [""]).map((line) => `${mark}${line}`.trimEnd());
}
