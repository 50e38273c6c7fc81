// Making a minefield, and its single squares. The caller keeps columns and rows on the field.
import { ARENA, HELD_BY_MINEFIELD } from "../../memory-map";
import {
  CLOSED,
  FIELD_HEIGHT,
  FIELD_WIDTH,
  FLAGGED,
  FLAGS_PLANTED,
  MINED,
  MINES_LAID,
  TILE_BYTES,
  TILE_COLUMNS,
  TILE_ROWS,
  TILE_STRIDE,
  TILES,
} from "./layout";

/** Tiles in a field of this size, with the ring around it. */
export function tileCount(width: u32, height: u32): u32 {
  return tilesToSpan(width, TILE_COLUMNS) * tilesToSpan(height, TILE_ROWS);
}

/** The arena bytes that hold the whole state of a field of this size. */
export function minefieldStateBytes(width: u32, height: u32): u32 {
  return TILES - ARENA + tileCount(width, height) * TILE_BYTES;
}

/** Takes over the arena for a field with no mines, all covered. */
export function makeMinefield(width: u32, height: u32): void {
  memory.fill(ARENA, 0, minefieldStateBytes(width, height));
  store<u32>(ARENA, HELD_BY_MINEFIELD);
  store<u32>(FIELD_WIDTH, width);
  store<u32>(FIELD_HEIGHT, height);
  store<u32>(TILE_STRIDE, tilesToSpan(width, TILE_COLUMNS) * TILE_BYTES);
  for (let top: u32 = 0; top < height; top += TILE_ROWS) {
    const rows = i16x8.gt_s(i16x8.splat(<i16>(height - top)), i16x8(0, 1, 2, 3, 4, 5, 6, 7));
    for (let left: u32 = 0; left < width; left += TILE_COLUMNS) {
      const columns = i16x8.splat(<i16>(((<u32>1) << min<u32>(width - left, TILE_COLUMNS)) - 1));
      v128.store(tileAt(left, top), v128.and(rows, columns), CLOSED);
    }
  }
}

export function hasMine(column: i32, row: i32): bool {
  return inline.always(isSet(MINED, column, row));
}

export function hasFlag(column: i32, row: i32): bool {
  return isSet(FLAGGED, column, row);
}

export function isCovered(column: i32, row: i32): bool {
  return isSet(CLOSED, column, row) || hasFlag(column, row);
}

export function minesAround(column: i32, row: i32): i32 {
  let count = -(<i32>hasMine(column, row));
  for (let y = row - 1; y <= row + 1; y++) {
    for (let x = column - 1; x <= column + 1; x++) count += <i32>hasMine(x, y);
  }
  return count;
}

export function layMine(column: i32, row: i32): void {
  if (hasMine(column, row)) return;
  flip(MINED, column, row);
  addTo(MINES_LAID, 1);
}

/** Plants or removes a flag. An uncovered square takes none. */
export function setFlag(column: i32, row: i32, planted: bool): void {
  if (!isSet(planted ? CLOSED : FLAGGED, column, row)) return;
  flip(FLAGGED, column, row);
  flip(CLOSED, column, row);
  addTo(FLAGS_PLANTED, planted ? 1 : -1);
}

/** Also good for the squares just off the field, which lie in its ring. */
export function tileAt(column: i32, row: i32): usize {
  const across = <u32>(column + TILE_COLUMNS) / TILE_COLUMNS;
  const down = <u32>(row + TILE_ROWS) / TILE_ROWS;
  return TILES + down * load<u32>(TILE_STRIDE) + across * TILE_BYTES;
}

export function isSet(fact: usize, column: i32, row: i32): bool {
  return (load<u16>(inline.always(laneAt(fact, column, row))) & inline.always(bitFor(column))) != 0;
}

export function flip(fact: usize, column: i32, row: i32): void {
  const lane = inline.always(laneAt(fact, column, row));
  store<u16>(lane, load<u16>(lane) ^ inline.always(bitFor(column)));
}

export function addTo(counter: usize, amount: i32): void {
  store<i32>(counter, load<i32>(counter) + amount);
}

function laneAt(fact: usize, column: i32, row: i32): usize {
  return inline.always(tileAt(column, row)) + fact + 2 * (<u32>row % TILE_ROWS);
}

function bitFor(column: i32): u32 {
  return 1 << (<u32>column % TILE_COLUMNS);
}

function tilesToSpan(squares: u32, tileSide: u32): u32 {
  return (squares + tileSide - 1) / tileSide + 2;
}
