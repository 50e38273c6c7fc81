import * as layout from "../../../../assembly/devices/life/dense/layout";
import type { Chip } from "../../chip";
import { Outgrown } from "../engine";
import { BLOCK_SIDE, type Grid } from "../pattern";
import { border, isTwisted, joinedCell } from "./joins";

const { LINK_BYTES, PATCHES_ACROSS, PATCHES_DOWN, STEP_VECTORS, VECTOR_BYTES } = layout;

// What only the host needs follows the kernels' record.
/** Where the plain rows are. */
const STRIP = layout.BOARD_END;
/** How many lines of the next generation are done, on a board too big to step in one go. */
const LINES_DONE = STRIP + 4;
/** Whether the ghosts match the cells. */
const JOINED = LINES_DONE + 4;
/** The engine's own numbers go from here, up to BUFFERS. */
export const ENGINE_RECORD = layout.BOARD + 0x80;
const BUFFERS = layout.BOARD + 0x100;

/** A load that matches an earlier store in its low twelve bits has to wait, so the planes lie half of that apart. */
const ALIASING_BYTES = 0x1000;

/** The board in the arena, as layout.ts describes it. Cells are counted from its top-left one. */
export class Board {
  constructor(readonly chip: Chip) {}

  get width(): number {
    return this.read(layout.BOARD_WIDTH);
  }

  get height(): number {
    return this.read(layout.BOARD_HEIGHT);
  }

  get lines(): number {
    return this.read(layout.BOARD_LINES);
  }

  /** The work in one generation. */
  get vectors(): number {
    return (this.lines * this.read(layout.BOARD_STRIDE)) / VECTOR_BYTES;
  }

  get hasLinks(): boolean {
    return this.read(layout.BOARD_LINKS_END) > this.read(layout.BOARD_LINKS);
  }

  get phase(): number {
    return this.read(layout.BOARD_PHASE);
  }

  set phase(generations: number) {
    this.write(layout.BOARD_PHASE, generations % 2);
  }

  get linesDone(): number {
    return this.read(LINES_DONE);
  }

  set linesDone(lines: number) {
    this.write(LINES_DONE, lines);
  }

  /** A block's height of plain rows, through which cells come and go. */
  get strip(): Uint32Array {
    const start = this.read(STRIP) / 4;
    return this.chip.words.subarray(start, start + BLOCK_SIDE * rowWords(this.width));
  }

  /** Lays out an empty board. If that does not fit, throws Outgrown and leaves the old one as it was. */
  clear(width: number, height: number, grid: Grid, phase: number): void {
    const columns = Math.ceil(width / PATCHES_ACROSS);
    const lines = Math.ceil(height / PATCHES_DOWN);
    const stride = Math.max(columns + 2, STEP_VECTORS) * VECTOR_BYTES;
    const twisted = isTwisted(grid);
    const wraps = grid.shape === "torus" && !twisted;
    // Each border cell has a link, and so has each of its ghosts where two patches meet.
    const mostLinks = twisted ? 2 * (width + height + 2 * (PATCHES_ACROSS + PATCHES_DOWN)) : 0;

    const spareLine = BUFFERS;
    const strip = spareLine + (columns + 8) * VECTOR_BYTES;
    const links = strip + BLOCK_SIDE * rowWords(width) * 4;
    const planeBytes = (lines + 2) * stride + 2 * VECTOR_BYTES;
    const planeGap = roundUp(planeBytes, ALIASING_BYTES) + ALIASING_BYTES / 2;
    const planes = roundUp(links + mostLinks * LINK_BYTES, ALIASING_BYTES);
    if (planes + planeGap + planeBytes > this.chip.bytes.length) throw new Outgrown();

    const origin = planes + stride + 2 * VECTOR_BYTES;
    this.write(layout.BOARD_WIDTH, width);
    this.write(layout.BOARD_HEIGHT, height);
    this.write(layout.BOARD_COLUMNS, columns);
    this.write(layout.BOARD_LINES, lines);
    this.write(layout.BOARD_STRIDE, stride);
    this.write(layout.BOARD_LAST_CELL, this.placeOf(width - 1, 0).offset);
    this.write(layout.BOARD_LAST_LINE, (height - 1) % lines);
    this.write(layout.BOARD_LAST_BIT, this.placeOf(0, height - 1).bit);
    this.write(layout.BOARD_WRAPS_ACROSS, wraps && grid.width > 0 ? -1 : 0);
    this.write(layout.BOARD_WRAPS_DOWN, wraps && grid.height > 0 ? -1 : 0);
    this.write(layout.BOARD_SPARE_LINE, spareLine);
    this.write(layout.BOARD_PLANES, origin);
    this.write(layout.BOARD_PLANES + 4, origin + planeGap);
    this.write(layout.BOARD_LINKS, links);
    this.write(layout.BOARD_LINKS_END, twisted ? this.writeLinks(grid, links) : links);
    this.write(STRIP, strip);
    this.phase = phase;
    this.chip.bytes.fill(0, planes + phase * planeGap, planes + phase * planeGap + planeBytes);
    this.noteEdit();
  }

  setCell(x: number, y: number, alive: boolean): void {
    const { offset, bit } = this.placeOf(x, y);
    const address = this.read(layout.BOARD_PLANES + 4 * this.phase) + offset;
    this.chip.bytes[address] = (this.chip.bytes[address] & ~(1 << bit)) | (Number(alive) << bit);
    this.noteEdit();
  }

  /** Brings the ghosts up to date, ready for a step. */
  join(): void {
    if (!this.read(JOINED)) this.chip.kernels.denseJoinEdges();
    this.write(JOINED, 1);
  }

  private noteEdit(): void {
    this.write(JOINED, 0);
    this.linesDone = 0;
  }

  /** Where a cell is kept in a plane. Given a patch that it lies just outside, where that patch's ghost of it is. */
  private placeOf(
    x: number,
    y: number,
    across = Math.floor(x / this.read(layout.BOARD_COLUMNS)),
    down = Math.floor(y / this.lines),
  ): { offset: number; bit: number } {
    const column = x - across * this.read(layout.BOARD_COLUMNS);
    const line = y - down * this.lines;
    return { offset: line * this.read(layout.BOARD_STRIDE) + column * VECTOR_BYTES + across, bit: down };
  }

  /** Returns where the table ends. */
  private writeLinks(grid: Grid, table: number): number {
    let link = table;
    for (const [x, y] of border(grid)) {
      const cell = this.placeOf(...joinedCell(grid, [x, y]));
      for (const across of patchesBeside(x, this.read(layout.BOARD_COLUMNS), grid.width)) {
        for (const down of patchesBeside(y, this.lines, grid.height)) {
          const copy = this.placeOf(x, y, across, down);
          this.write(link, cell.offset);
          this.write(link + 4, cell.bit);
          this.write(link + 8, copy.offset);
          this.write(link + 12, copy.bit);
          link += LINK_BYTES;
        }
      }
    }
    return link;
  }

  private read(field: number): number {
    return this.chip.words[field / 4];
  }

  private write(field: number, value: number): void {
    this.chip.words[field / 4] = value;
  }
}

/** Along one side of the board, the patches that hold the cell at `position` or one next to it. */
function patchesBeside(position: number, patchSize: number, boardSize: number): number[] {
  const first = Math.floor(Math.max(position - 1, 0) / patchSize);
  const last = Math.floor(Math.min(position + 1, boardSize - 1) / patchSize);
  const patches = [];
  for (let patch = first; patch <= last; patch++) patches.push(patch);
  return patches;
}

/** A plain row may start anywhere in its first word, and the kernels reach a little past its end. */
function rowWords(width: number): number {
  return Math.ceil(width / BLOCK_SIDE) + 3;
}

function roundUp(value: number, unit: number): number {
  return Math.ceil(value / unit) * unit;
}
