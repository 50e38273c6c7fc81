// The formats that go through a pattern row by row: RLE and plaintext.
import { boundsOf, countBlocks, populationOf, toBlocks } from "../../machine/life/cells";
import { BLOCK_SIDE, type Blocks, type Box, type Pattern } from "../../machine/life/pattern";
import { ruleText } from "../../machine/life/rule-text";
import { Refusal } from "../../machine/refusal";
import { grouped } from "../../machine/text";
import { Ascii } from "../ascii";
import { commentLines, filePosition, MAX_FILE_BLOCKS } from "./draft";
import { Output } from "./output";
import { PLAINTEXT_NOTE } from "./read-pictures";

const MAX_RLE_CELLS = 120_000_000;
/** Golly cannot count further in an RLE file. */
const MAX_RLE_SIDE = 2_000_000_000;
const MAX_PLAINTEXT_AREA = 250_000_000;

/** With the longest run added, a line stays within RLE's customary 70 characters. */
const WRAP_AFTER = 59;
const ADVICE = "Save it as Macrocell (.mc), which holds a pattern of any size.";
const NO_BOX: Box = { left: 0n, top: 0n, width: 0n, height: 0n };

export function writeRle(pattern: Pattern): Uint8Array {
  const { cells, generation } = pattern;
  const box = boundsOf(cells) ?? NO_BOX;
  const isTooWide = box.width > MAX_RLE_SIDE || box.height > MAX_RLE_SIDE;
  if (isTooWide || populationOf(cells) > MAX_RLE_CELLS || countBlocks(cells) > MAX_FILE_BLOCKS) {
    throw tooLarge(pattern, box, "RLE");
  }
  const output = new Output(ADVICE);
  output.line(`#CXRLE Pos=${filePosition(pattern, box)}${generation > 0n ? ` Gen=${generation}` : ""}`);
  for (const comment of commentLines(pattern, "#C ")) output.line(comment);
  output.line(`x = ${box.width}, y = ${box.height}, rule = ${ruleText(pattern)}`);

  let lineStart = output.length;
  const write = (count: number, mark: number): void => {
    if (count === 0) return;
    if (output.length - lineStart > WRAP_AFTER) {
      output.byte(Ascii.Newline);
      lineStart = output.length;
    }
    if (count > 1) output.number(count);
    output.byte(mark);
  };
  forEachRun(toBlocks(cells), box, (down, gap, length) => {
    write(down, Ascii.Dollar);
    write(gap, Ascii.LowerB);
    write(length, Ascii.LowerO);
  });
  write(1, Ascii.Bang);
  output.byte(Ascii.Newline);
  return output.finish();
}

export function writePlaintext(pattern: Pattern): Uint8Array {
  const box = boundsOf(pattern.cells) ?? NO_BOX;
  if (box.width * box.height > MAX_PLAINTEXT_AREA) throw tooLarge(pattern, box, "plaintext");
  const output = new Output(ADVICE);
  // A comment that reads like one of the three notes below would be taken for one.
  for (const comment of commentLines(pattern, "!")) if (!PLAINTEXT_NOTE.test(comment)) output.line(comment);
  output.line(`!Rule: ${ruleText(pattern)}`);
  output.line(`!Generation: ${pattern.generation}`);
  output.line(`!Position: ${filePosition(pattern, box)}`);
  forEachRun(toBlocks(pattern.cells), box, (down, gap, length) => {
    for (let row = 0; row < down; row++) {
      // Some readers skip an empty line, so a dead row gets one dot.
      if (row > 0) output.byte(Ascii.Dot);
      output.byte(Ascii.Newline);
    }
    for (let cell = 0; cell < gap + length; cell++) output.byte(cell < gap ? Ascii.Dot : Ascii.UpperO);
  });
  output.line(box === NO_BOX ? "." : "");
  return output.finish();
}

function tooLarge({ cells }: Pattern, { width, height }: Box, format: string): Refusal {
  const size = `${grouped(populationOf(cells))} live cells in ${grouped(width)} × ${grouped(height)}`;
  return new Refusal(`This pattern, ${size}, is too large for ${format}. ${ADVICE}`);
}

/** Gives each run of live cells in reading order: the rows to go down, the dead cells to pass, and its length. */
function forEachRun(blocks: Blocks, box: Box, visit: (down: number, gap: number, length: number) => void): void {
  const { positions, rows } = blocks;
  const [left, top] = [Number(blocks.left - box.left), Number(blocks.top - box.top)];
  let [runY, runStart, runEnd, penX, penY] = [0, 0, 0, 0, 0];
  const flush = (): void => {
    if (runEnd === runStart) return;
    visit(runY - penY, runStart - (runY === penY ? penX : 0), runEnd - runStart);
    penX = runEnd;
    penY = runY;
  };
  for (const band of bandsOf(blocks)) {
    for (let row = 0; row < BLOCK_SIDE; row++) {
      const y = top + positions[2 * band[0] + 1] * BLOCK_SIDE + row;
      for (let at = 0; at < band.length; at++) {
        const x = left + positions[2 * band[at]] * BLOCK_SIDE;
        for (let bits = rows[band[at] * BLOCK_SIDE + row] | 0; bits !== 0;) {
          // Adding a run's lowest bit carries to just past its end, or out of the word.
          const lowest = bits & -bits;
          const carried = (bits + lowest) | 0;
          const start = x + 31 - Math.clz32(lowest);
          if (y !== runY || start !== runEnd) {
            flush();
            runY = y;
            runStart = start;
          }
          runEnd = x + (carried === 0 ? BLOCK_SIDE : 31 - Math.clz32(carried & -carried));
          bits &= carried;
        }
      }
    }
  }
  flush();
}

/** The blocks of each row of blocks, top row first and left to right. */
function* bandsOf({ positions }: Blocks): Generator<Uint32Array> {
  const order = Uint32Array.from({ length: positions.length / 2 }, (_, block) => block);
  order.sort((a, b) => positions[2 * a + 1] - positions[2 * b + 1] || positions[2 * a] - positions[2 * b]);
  for (let start = 0, end = 0; start < order.length; start = end) {
    while (end < order.length && positions[2 * order[end] + 1] === positions[2 * order[start] + 1]) end++;
    yield order.subarray(start, end);
  }
}
