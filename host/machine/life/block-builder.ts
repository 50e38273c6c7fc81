import { Refusal } from "../refusal";
import { grouped } from "../text";
import { BLOCK_SIDE, type Blocks } from "./pattern";
import { TupleTable } from "./tuple-table";

/** A gibibyte of rows. */
export const MAX_BLOCKS = 2 ** 23;

/** Gathers live cells, given in any order, into Blocks. Coordinates are whole numbers within ±2^36. */
export class BlockBuilder {
  private readonly positions = new TupleTable();
  private rows = new Uint32Array(BLOCK_SIDE);
  private column = NaN;
  private row = NaN;
  private block = 0;

  constructor(private readonly maxBlocks = MAX_BLOCKS) {}

  addCell(x: number, y: number): void {
    this.addAligned(Math.floor(x / BLOCK_SIDE), y, 1 << (x & 31));
  }

  /** `length` cells, from (x, y) rightwards. */
  addRun(x: number, y: number, length: number): void {
    let column = Math.floor(x / BLOCK_SIDE);
    let bits = -1 << (x & 31);
    let end = (x & 31) + length;
    if (length > this.maxBlocks * BLOCK_SIDE) throw tooManyBlocks(this.maxBlocks);
    for (; end >= BLOCK_SIDE; end -= BLOCK_SIDE, bits = -1) this.addAligned(column++, y, bits);
    this.addAligned(column, y, bits & ~(-1 << end));
  }

  /** Up to 32 cells, with bit 0 at (x, y). */
  addBits(x: number, y: number, bits: number): void {
    const column = Math.floor(x / BLOCK_SIDE);
    const shift = x & 31;
    this.addAligned(column, y, bits << shift);
    if (shift !== 0) this.addAligned(column + 1, y, bits >>> (BLOCK_SIDE - shift));
  }

  /** One row of a block, with bit 0 at (32 × column, y). The fastest way in. */
  addAligned(column: number, y: number, bits: number): void {
    if (bits === 0) return;
    const row = Math.floor(y / BLOCK_SIDE);
    if (column !== this.column || row !== this.row) this.moveTo(column, row);
    this.rows[this.block * BLOCK_SIDE + (y & 31)] |= bits;
  }

  /** The cells so far, with the builder's (0, 0) at (`left`, `top`): multiples of 32. See `moveCells` for others. */
  finish(left = 0n, top = 0n): Blocks {
    const { count, words } = this.positions;
    const positions = new Int32Array(2 * count);
    for (let block = 0; block < count; block++) {
      positions[2 * block] = words[4 * block];
      positions[2 * block + 1] = words[4 * block + 1];
    }
    return { kind: "blocks", left, top, positions, rows: this.rows.subarray(0, count * BLOCK_SIDE) };
  }

  private moveTo(column: number, row: number): void {
    if ((column | 0) !== column || (row | 0) !== row) {
      throw new Refusal("The pattern's cells lie more than 2^36 from its corner. Only a Macrocell file can hold that.");
    }
    // A reader's next row of cells mostly crosses the same blocks in the order in which they were made.
    const { count, words } = this.positions;
    const next = this.block + 1;
    const isNext = next < count && words[4 * next] === column && words[4 * next + 1] === row;
    this.block = isNext ? next : this.positions.numberOf(column | 0, row | 0);
    this.column = column;
    this.row = row;
    if (this.block * BLOCK_SIDE < this.rows.length) return;
    if (this.block >= this.maxBlocks) throw tooManyBlocks(this.maxBlocks);
    const rows = new Uint32Array(2 * this.rows.length);
    rows.set(this.rows);
    this.rows = rows;
  }
}

function tooManyBlocks(maxBlocks: number): Refusal {
  const limit = grouped(maxBlocks);
  return new Refusal(`The pattern covers over ${limit} blocks of 32 × 32 cells. Only a Macrocell file can hold that.`);
}
