// Fills the ghosts: first the ends of each line, then the lines above and below, which so get their corners.
import { Board } from "./board";
import {
  BOARD_LAST_BIT,
  BOARD_LAST_CELL,
  BOARD_LAST_LINE,
  BOARD_LINKS,
  BOARD_LINKS_END,
  BOARD_WRAPS_ACROSS,
  BOARD_WRAPS_DOWN,
  LINK_BYTES,
  VECTOR_BYTES,
} from "./layout";

/** Gives lines `first` up to `end` their left and right neighbours. */
export function joinSides(ahead: u32, first: u32, end: u32): void {
  const stride = Board.stride;
  const wraps = load<u32>(BOARD_WRAPS_ACROSS);
  const eastGhost = Board.columns * VECTOR_BYTES;
  const lastCell = load<u32>(BOARD_LAST_CELL);
  const zero = i8x16.splat(0);
  const stop = Board.line(ahead, end);
  let line = Board.line(ahead, first);
  do {
    const west = v128.load(line);
    const east = v128.load(line + eastGhost - VECTOR_BYTES);
    const westEdge = load<u8>(line) & wraps;
    const eastEdge = load<u8>(line + lastCell) & wraps;
    v128.store(
      line - VECTOR_BYTES,
      i8x16.shuffle(zero, east, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30),
    );
    v128.store(line + eastGhost, i8x16.shuffle(west, zero, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16));
    store<u8>(line - VECTOR_BYTES, eastEdge);
    store<u8>(line + lastCell + VECTOR_BYTES, westEdge);
    line += stride;
  } while (line < stop);
}

/** Finishes a generation's ghosts. It reads only line 0 and the last eight, unless the board has links. */
export function denseJoinEnds(ahead: u32): void {
  const stride = Board.stride;
  const lastPatch = load<u32>(BOARD_LAST_BIT);
  const first = Board.line(ahead, 0) - VECTOR_BYTES;
  const last = Board.line(ahead, Board.lines - 1) - VECTOR_BYTES;
  const lastRow = Board.line(ahead, load<u32>(BOARD_LAST_LINE)) - VECTOR_BYTES;
  const wrappedBit = i8x16.splat(load<i8>(BOARD_WRAPS_DOWN) & 1);
  const lastBit = i8x16.splat(i8(u32(1) << lastPatch));
  let at: u32 = 0;
  do {
    const north = v128.load(first + at);
    const south = v128.load(last + at);
    const southEdge = v128.and(i16x8.shr_u(v128.load(lastRow + at), lastPatch), wrappedBit);
    const northEdge = i16x8.shl(v128.and(north, wrappedBit), lastPatch);
    v128.store(first + at - stride, v128.or(i8x16.add(south, south), southEdge));
    v128.store(last + at + stride, i16x8.shr_u(north, 1));
    v128.store(lastRow + at + stride, v128.or(v128.andnot(v128.load(lastRow + at + stride), lastBit), northEdge));
    at += VECTOR_BYTES;
  } while (at < stride);
  followLinks(Board.line(ahead, 0));
}

/** A board with links does not wrap, so every cell beyond its edges has just been cleared. */
function followLinks(plane: usize): void {
  const end = load<usize>(BOARD_LINKS_END);
  for (let link = load<usize>(BOARD_LINKS); link < end; link += LINK_BYTES) {
    const alive = (u32(load<u8>(plane + load<usize>(link))) >> load<u32>(link, 4)) & 1;
    const copy = plane + load<usize>(link, 8);
    store<u8>(copy, load<u8>(copy) | (alive << load<u32>(link, 12)));
  }
}

/** Fills all the ghosts again, after cells have been written. */
export function denseJoinEdges(): void {
  joinSides(0, 0, Board.lines);
  denseJoinEnds(0);
}
