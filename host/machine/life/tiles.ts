import * as Layout from "../../../assembly/devices/life/tiles/layout";
import {
  COLUMN,
  PHASE_BYTES,
  ROW,
  ROW_BYTES,
  TILE_BYTES,
  TILE_HEIGHT,
  TILE_REACH,
  TILE_WIDTH,
  VECTORS,
} from "../../../assembly/devices/life/tiles/layout";
import type { Chip } from "../chip";
import { BlockBuilder, toBlocks } from "./cells";
import { atMost, type Engine, Outgrown, type Picture, type RuleCycle } from "./engine";
import { highestBit, lowestBit } from "./measure-cells";
import { BLOCK_SIDE, type Blocks, type Box, type Cells } from "./pattern";
import { installRules } from "./rules";

/** Tiles stepped between looks at the clock: about a quarter of a millisecond. */
const SLICE_TILES = 20_000;
const MAX_SLICE_GENERATIONS = 2 ** 20;

/** The unbounded plane as small tiles, of which only those near a change are stepped. */
export class TileEngine implements Engine {
  constructor(private readonly chip: Chip) {}

  load(cells: Cells, rules: RuleCycle): void {
    const { bytes, kernels, view, words } = this.chip;
    const { left, top, positions, rows } = toBlocks(cells, (bytes.length - Layout.BUCKETS) / Layout.BYTES_PER_TILE);
    if (BigInt.asIntN(64, left) !== left || BigInt.asIntN(64, top) !== top) throw new Outgrown();
    installRules(this.chip, rules);
    kernels.tilesClear(bytes.length);
    view.setBigInt64(Layout.ORIGIN, left, true);
    view.setBigInt64(Layout.ORIGIN + 8, top, true);
    for (let block = 0; 2 * block < positions.length; block++) {
      const [column, row] = [positions[2 * block], (positions[2 * block + 1] * BLOCK_SIDE) / TILE_HEIGHT];
      words.set(rows.subarray(block * BLOCK_SIDE, (block + 1) * BLOCK_SIDE), Layout.NEW_BLOCK / 4);
      if (!isWithinReach(column, row) || !kernels.tilesLoadBlock(column, row)) throw new Outgrown();
    }
  }

  step(generations: bigint, deadline: number): bigint {
    let done = 0n;
    while (done < generations) {
      const left = generations - done;
      // With every tile asleep, the two phases take turns for ever.
      if (left > 1n && this.awakeTiles() === 0) done += left & ~1n;
      else {
        const stepped = this.chip.kernels.tilesStep(Number(atMost(left, MAX_SLICE_GENERATIONS)), SLICE_TILES);
        if (stepped < 0) throw new Outgrown(done);
        done += BigInt(stepped);
        if (performance.now() > deadline) break;
      }
    }
    return done;
  }

  /** How many tiles are waiting to be stepped: the work of a generation. */
  awakeTiles(): number {
    const queued = (phase: number): number =>
      this.word(Layout.QUEUE_END + 4 * phase) - this.word(Layout.QUEUE_START + 4 * phase);
    return Math.max(queued(0), queued(1)) / 4;
  }

  tileCount(): number {
    return this.word(Layout.TILE_COUNT);
  }

  population(): bigint {
    return BigInt(this.chip.kernels.tilesPopulation());
  }

  bounds(): Box | undefined {
    let [west, east, north, south] = [Infinity, -Infinity, Infinity, -Infinity];
    this.forEachTile((cells, x, y) => {
      if (x >= west && x + TILE_WIDTH <= east && y >= north && y + TILE_HEIGHT <= south) return;
      for (let row = 0; row < TILE_HEIGHT; row++) {
        const bits = this.row(cells, row);
        if (bits === 0) continue;
        west = Math.min(west, x + lowestBit(bits));
        east = Math.max(east, x + highestBit(bits));
        north = Math.min(north, y + row);
        south = Math.max(south, y + row);
      }
    });
    if (west > east) return undefined;
    const [left, top] = this.origin();
    return {
      left: left + BigInt(west),
      top: top + BigInt(north),
      width: BigInt(east - west + 1),
      height: BigInt(south - north + 1),
    };
  }

  draw({ left, top, shrink, width, height, dots }: Picture): void {
    const [originX, originY] = this.origin();
    const [acrossDot, acrossCell] = placeOnDots(originX - left, shrink);
    const [downDot, downCell] = placeOnDots(originY - top, shrink);
    const dotSide = 2 ** Math.min(shrink, WIDEST_SHRINK);
    this.forEachTile((cells, tileX, tileY) => {
      const x = tileX + acrossCell;
      const y = tileY + downCell;
      const firstColumn = acrossDot + Math.floor(x / dotSide);
      const firstRow = downDot + Math.floor(y / dotSide);
      if (firstColumn >= width || firstRow >= height) return;
      const lastColumn = acrossDot + Math.floor((x + TILE_WIDTH - 1) / dotSide);
      const lastRow = downDot + Math.floor((y + TILE_HEIGHT - 1) / dotSide);
      if (lastColumn < 0 || lastRow < 0) return;
      if (firstColumn === lastColumn && firstRow === lastRow && dots[firstRow * width + firstColumn]) return;

      let bits = 0;
      let rowsLeft = (firstRow - downDot + 1) * dotSide - y;
      const firstDotCells = (firstColumn - acrossDot + 1) * dotSide - x;
      for (let row = 0, line = firstRow; row < TILE_HEIGHT && line < height; row++) {
        bits |= this.row(cells, row);
        if (--rowsLeft > 0 && row < TILE_HEIGHT - 1) continue;
        for (let column = firstColumn, under = firstDotCells; bits !== 0 && line >= 0; column++, under = dotSide) {
          const rest = under < 32 ? bits >>> under : 0;
          if (rest << under !== (bits | 0) && column >= 0 && column < width) dots[line * width + column] = 1;
          bits = rest;
        }
        bits = 0;
        rowsLeft = dotSide;
        line++;
      }
    });
  }

  setCell(x: bigint, y: bigint, alive: boolean): void {
    const [left, top] = this.origin();
    const phase = this.word(Layout.PHASE);
    const [across, down] = [Number(x - left) - phase, Number(y - top) - phase];
    const tile = this.tileToEdit(Math.floor(across / TILE_WIDTH), Math.floor(down / TILE_HEIGHT));
    const [bit, row] = [1 << (across & (TILE_WIDTH - 1)), down & (TILE_HEIGHT - 1)];
    const cells = tile + phase * PHASE_BYTES;
    this.setRow(cells, row, alive ? this.row(cells, row) | bit : this.row(cells, row) & ~bit);
    this.chip.kernels.tileEdited(tile, bit, 1 << row);
  }

  cells(): Blocks {
    const builder = new BlockBuilder();
    this.forEachTile((cells, x, y) => {
      const [column, shift] = [Math.floor(x / BLOCK_SIDE), x & 31];
      for (let row = 0; row < TILE_HEIGHT; row++) builder.addAligned(column, y + row, this.row(cells, row) << shift);
      if (shift === 0) return;
      for (let row = 0; row < TILE_HEIGHT; row++) {
        builder.addAligned(column + 1, y + row, this.row(cells, row) >>> (BLOCK_SIDE - shift));
      }
    });
    return builder.finish(...this.origin());
  }

  private tileToEdit(column: number, row: number): number {
    const tile = isWithinReach(column, row) ? this.chip.kernels.tileToEdit(column, row) >>> 0 : 0;
    if (tile === 0) throw new Outgrown();
    return tile;
  }

  /** Gives the address of each tile's current cells, and how far they lie from the origin. Spare tiles are empty. */
  private forEachTile(visit: (cells: number, x: number, y: number) => void): void {
    const { view } = this.chip;
    const phase = this.word(Layout.PHASE);
    const end = this.word(Layout.TILES_END);
    for (let tile = this.word(Layout.FIRST_TILE); tile < end; tile += TILE_BYTES) {
      const x = view.getInt32(tile + COLUMN, true) * TILE_WIDTH + phase;
      const y = view.getInt32(tile + ROW, true) * TILE_HEIGHT + phase;
      visit(tile + phase * PHASE_BYTES, x, y);
    }
  }

  private row(cells: number, row: number): number {
    return this.chip.view.getInt32(cells + rowOffset(row), true);
  }

  private setRow(cells: number, row: number, bits: number): void {
    this.chip.view.setInt32(cells + rowOffset(row), bits, true);
  }

  private origin(): [left: bigint, top: bigint] {
    const { view } = this.chip;
    return [view.getBigInt64(Layout.ORIGIN, true), view.getBigInt64(Layout.ORIGIN + 8, true)];
  }

  private word(address: number): number {
    return this.chip.words[address / 4];
  }
}

const isWithinReach = (column: number, row: number): boolean =>
  Math.max(Math.abs(column), Math.abs(row)) < TILE_REACH - 2;

const rowOffset = (row: number): number => (row % VECTORS) * 16 + ((row / VECTORS) | 0) * ROW_BYTES;

/** All tiles lie within half a dot this wide of their origin. */
const WIDEST_SHRINK = 40;

/**
 * The dot over a cell, and the cell's place under it. A wider dot than WIDEST_SHRINK is cut down to that by leaving
 * out its middle, which keeps the sums exact in ordinary numbers.
 */
function placeOnDots(cell: bigint, shrink: number): [dot: number, place: number] {
  const side = 1n << BigInt(shrink);
  const dot = Number(cell >> BigInt(shrink));
  const [before, after] = [Number(cell & (side - 1n)), Number(side - (cell & (side - 1n)))];
  if (shrink <= WIDEST_SHRINK) return [dot, before];
  const half = 2 ** (WIDEST_SHRINK - 1);
  return [dot, after < half ? 2 * half - after : Math.min(before, half)];
}
