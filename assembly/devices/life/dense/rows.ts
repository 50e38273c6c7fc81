// Between the board and plain rows, in which bit n of the bytes is cell n.
import { Board } from "./board";
import { BOARD_SPARE_LINE, PATCHES_ACROSS, PATCHES_DOWN, VECTOR_BYTES } from "./layout";

/** Adds the live cells of a plain row, from its bit `skip` on, to row `y`. It reads up to four bytes past the row. */
export function denseWriteRow(y: u32, row: usize, skip: u32): void {
  const columns = Board.columns;
  const gathered = load<usize>(BOARD_SPARE_LINE);
  const line = Board.line(0, y % Board.lines);
  const rowBit = i8x16.splat(i8(u32(1) << (y / Board.lines)));
  for (let column: u32 = 0; column < columns; column += 8) {
    for (let patch: u32 = 0, x = skip + column; patch < u32(PATCHES_ACROSS); patch++, x += columns) {
      store<u8>(gathered + patch, u32(load<u16>(row + (x >> 3))) >> (x & 7));
    }
    let eights = v128.load(gathered);
    const stop = line + min(column + 8, columns) * VECTOR_BYTES;
    let cell = line + column * VECTOR_BYTES;
    do {
      const alive = i8x16.lt_s(i16x8.shl(eights, 7), i8x16.splat(0));
      v128.store(cell, v128.or(v128.load(cell), v128.and(alive, rowBit)));
      eights = i16x8.shr_u(eights, 1);
      cell += VECTOR_BYTES;
    } while (cell < stop);
  }
}

/**
 * Sets a bit of a cleared plain row, from its bit `skip` on, for each cell that is alive in any of the rows `top` up to
 * `end`. Returns whether there were any. It touches up to four bytes past the row.
 */
export function denseReadRows(top: u32, end: u32, row: usize, skip: u32): bool {
  const columns = Board.columns;
  const merged = load<usize>(BOARD_SPARE_LINE);
  mergeRows(top, end, merged);
  let found = false;
  for (let column: u32 = 0; column < columns; column += 8) {
    const cells = merged + column * VECTOR_BYTES;
    let eights = i8x16.splat(0);
    for (let cell = cells + 7 * VECTOR_BYTES; cell >= cells; cell -= VECTOR_BYTES) {
      eights = i8x16.sub(i8x16.add(eights, eights), i8x16.ne(v128.load(cell), i8x16.splat(0)));
    }
    if (!v128.any_true(eights)) continue;
    found = true;
    v128.store(cells, eights);
    for (let patch: u32 = 0, x = skip + column; patch < u32(PATCHES_ACROSS); patch++, x += columns) {
      store<u16>(row + (x >> 3), u32(load<u16>(row + (x >> 3))) | (u32(load<u8>(cells + patch)) << (x & 7)));
    }
  }
  return found;
}

/** Leaves a byte of `merged` non-zero wherever the board has a live cell in one of the rows. */
function mergeRows(top: u32, end: u32, merged: usize): void {
  const lines = Board.lines;
  const columns = Board.columns;
  memory.fill(merged, 0, (columns + 7) * VECTOR_BYTES);
  for (let y = top; y < min(end, top + lines); y++) {
    const line = Board.line(0, y % lines);
    const rowBits = i8x16.splat(i8(bitsBefore(end, y % lines) & (u32.MAX_VALUE << (y / lines))));
    // With the test at the top of this loop, V8 moves the divisions above into it.
    let at: u32 = 0;
    do {
      v128.store(merged + at, v128.or(v128.load(merged + at), v128.and(v128.load(line + at), rowBits)));
      at += VECTOR_BYTES;
    } while (at < columns * VECTOR_BYTES);
  }
  for (let x = Board.width; x < columns * PATCHES_ACROSS; x++) {
    store<u8>(merged + (x % columns) * VECTOR_BYTES + x / columns, 0);
  }
}

/** The bits of a line's bytes that hold rows above `end`. */
function bitsBefore(end: u32, line: u32): u32 {
  return (1 << min((end + Board.lines - 1 - line) / Board.lines, PATCHES_DOWN)) - 1;
}

export function densePopulation(): f64 {
  // Columns before this one reach one patch further across than the rest.
  const shortColumn = Board.width % Board.columns;
  const wholePatches = i8x16.splat(i8(Board.width / Board.columns));
  const patches = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  let population: u64 = 0;
  for (let index: u32 = 0; index < Board.lines; index++) {
    const line = Board.line(0, index);
    const rowBits = i8x16.splat(i8(bitsBefore(Board.height, index)));
    const split = line + shortColumn * VECTOR_BYTES;
    population += countBits(line, split, v128.and(rowBits, i8x16.le_s(patches, wholePatches)));
    population += countBits(
      split,
      line + Board.columns * VECTOR_BYTES,
      v128.and(rowBits, i8x16.lt_s(patches, wholePatches)),
    );
  }
  return f64(population);
}

function countBits(from: usize, stop: usize, mask: v128): u64 {
  const low = i64x2.extract_lane(mask, 0);
  const high = i64x2.extract_lane(mask, 1);
  let count: u64 = 0;
  for (; from < stop; from += VECTOR_BYTES) count += popcnt(load<u64>(from) & low) + popcnt(load<u64>(from, 8) & high);
  return count;
}
