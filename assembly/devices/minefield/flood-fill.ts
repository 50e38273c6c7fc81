// Uncovering a square, and all the open ground that it leads to.
//
// A blank square is one with no mine on or beside it; uncovering one uncovers its neighbours. The fill works on whole
// tiles: it spreads through one until nothing changes, marks what it reached in the eight around it, and queues those.
import { ARENA } from "../../memory-map";
import { addTo, flip, hasMine, isSet, minefieldStateBytes, tileAt, tileCount } from "./field";
import {
  CLOSED,
  FIELD_HEIGHT,
  FIELD_WIDTH,
  MINED,
  MINES_UNCOVERED,
  REACHED,
  SQUARES_UNCOVERED,
  TILE_BYTES,
  TILE_COLUMNS,
  TILE_STRIDE,
} from "./layout";

/** The arena bytes that a field of this size needs: its state, then the queue. */
export function minefieldBytes(width: u32, height: u32): u32 {
  return minefieldStateBytes(width, height) + queueBytes(width, height);
}

/** Does nothing to a flagged or uncovered square, and the fill stops at those too. */
export function uncoverSquare(column: i32, row: i32): void {
  if (!isSet(CLOSED, column, row)) return;
  addTo(MINES_UNCOVERED, <i32>hasMine(column, row));
  flip(REACHED, column, row);
  addTo(SQUARES_UNCOVERED, floodFrom(tileAt(column, row)));
}

/** A ring whose size is a power of two. A tile is in it at most once at a time. */
function queueBytes(width: u32, height: u32): u32 {
  return 4 << (32 - clz(tileCount(width, height)));
}

/** Returns how many squares it uncovered. */
function floodFrom(start: usize): u32 {
  const stride = load<u32>(TILE_STRIDE);
  const queue = ARENA + minefieldStateBytes(load<u32>(FIELD_WIDTH), load<u32>(FIELD_HEIGHT));
  const wrap = queueBytes(load<u32>(FIELD_WIDTH), load<u32>(FIELD_HEIGHT)) - 1;
  const none = i16x8.splat(0);
  let uncovered: u32 = 0;
  store<usize>(queue, start);
  for (let head: u32 = 0, tail: u32 = 4; head != tail; head += 4) {
    const tile = load<usize>(queue + (head & wrap));
    const closed = v128.load(tile, CLOSED);
    const blank = v128.andnot(closed, inline.always(nearMines(tile, stride)));
    const reached = v128.load(tile, REACHED);
    const flooded = inline.always(spreadWithin(blank, v128.and(reached, blank)));
    const tall = inline.always(heighten(none, flooded, none));
    const opened = v128.and(closed, v128.or(reached, inline.always(widen(tall))));
    v128.store(tile, v128.xor(closed, opened), CLOSED);
    v128.store(tile, none, REACHED);
    uncovered += <u32>(popcnt(i64x2.extract_lane(opened, 0)) + popcnt(i64x2.extract_lane(opened, 1)));
    if (!v128.any_true(flooded)) continue;

    tail = inline.always(reachSides(tile, tall, queue, wrap, tail));
    tail = inline.always(reachThree(tile - stride, inline.always(rowsBelow(none, flooded)), queue, wrap, tail));
    tail = inline.always(reachThree(tile + stride, inline.always(rowsAbove(flooded, none)), queue, wrap, tail));
  }
  return uncovered;
}

/** The squares of a tile that have a mine on or beside them. */
function nearMines(tile: usize, stride: u32): v128 {
  const above = inline.always(minesInRow(tile - stride));
  const below = inline.always(minesInRow(tile + stride));
  return inline.always(heighten(above, inline.always(minesInRow(tile)), below));
}

/** The squares of a tile that have a mine on them, or to their left or right. */
function minesInRow(tile: usize): v128 {
  const fromLeft = i16x8.shr_u(v128.load(tile - TILE_BYTES, MINED), TILE_COLUMNS - 1);
  const fromRight = i16x8.shl(v128.load(tile + TILE_BYTES, MINED), TILE_COLUMNS - 1);
  return v128.or(inline.always(widen(v128.load(tile, MINED))), v128.or(fromLeft, fromRight));
}

/** Grows the flooded squares through the blank ones until they can grow no more. */
function spreadWithin(blank: v128, flooded: v128): v128 {
  while (true) {
    const grown = inline.always(spreadOnce(blank, flooded));
    flooded = inline.always(spreadOnce(blank, grown));
    if (!v128.any_true(v128.xor(flooded, grown))) return flooded;
  }
}

function spreadOnce(blank: v128, flooded: v128): v128 {
  const none = i16x8.splat(0);
  const grown = v128.and(blank, inline.always(widen(inline.always(heighten(none, flooded, none)))));
  // The carries of a sum run through a whole row of blanks at once.
  return v128.or(grown, v128.andnot(blank, i16x8.add(blank, grown)));
}

/** Reaches a tile and the two beside it from the blank squares in line with its edge row. */
function reachThree(tile: usize, edge: v128, queue: usize, wrap: u32, tail: u32): u32 {
  tail = inline.always(reach(tile, inline.always(widen(edge)), queue, wrap, tail));
  return inline.always(reachSides(tile, edge, queue, wrap, tail));
}

/** Passes the first and last columns of these squares on to the tiles on the left and right. */
function reachSides(tile: usize, squares: v128, queue: usize, wrap: u32, tail: u32): u32 {
  tail = inline.always(reach(tile - TILE_BYTES, i16x8.shl(squares, TILE_COLUMNS - 1), queue, wrap, tail));
  return inline.always(reach(tile + TILE_BYTES, i16x8.shr_u(squares, TILE_COLUMNS - 1), queue, wrap, tail));
}

/** Marks squares as reached, queues their tile unless it is waiting already, and returns the queue's new tail. */
function reach(tile: usize, squares: v128, queue: usize, wrap: u32, tail: u32): u32 {
  const fresh = v128.and(squares, v128.load(tile, CLOSED));
  const earlier = v128.load(tile, REACHED);
  v128.store(tile, v128.or(earlier, fresh), REACHED);
  // Whether the tile joins is too random to branch on, so it is always written, and kept by moving the tail.
  store<usize>(queue + (tail & wrap), tile);
  return tail + 4 * <u32>(<u32>v128.any_true(fresh) > <u32>v128.any_true(earlier));
}

function widen(squares: v128): v128 {
  return v128.or(squares, v128.or(i16x8.shl(squares, 1), i16x8.shr_u(squares, 1)));
}

function heighten(above: v128, squares: v128, below: v128): v128 {
  return v128.or(squares, v128.or(inline.always(rowsAbove(above, squares)), inline.always(rowsBelow(squares, below))));
}

/** For each row of the lower tile, the row above it. */
function rowsAbove(upper: v128, lower: v128): v128 {
  return v128.shuffle<u16>(upper, lower, 7, 8, 9, 10, 11, 12, 13, 14);
}

/** For each row of the upper tile, the row below it. */
function rowsBelow(upper: v128, lower: v128): v128 {
  return v128.shuffle<u16>(upper, lower, 1, 2, 3, 4, 5, 6, 7, 8);
}
