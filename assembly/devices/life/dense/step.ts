import { Rule } from "../rule";
import { Board } from "./board";
import { denseJoinEnds, joinSides } from "./edges";
import { BOARD_PHASE, STEP_VECTORS, VECTOR_BYTES } from "./layout";

/** Lines are stepped about this many bytes at a time, so that they are still in the cache when they are next needed. */
const PIECE_BYTES: u32 = 0x3000;

/** Steps the whole board. Boards that are big enough to need threads or slicing use the functions below instead. */
export function denseAdvance(generations: u32): void {
  for (; generations > 0; generations--) {
    denseStepBand(0, 0, Board.lines, 1);
    denseJoinEnds(1);
    store<u32>(BOARD_PHASE, Board.phase(1));
  }
}

/**
 * Steps lines `first` up to `end` through `depth` generations, starting `ahead` generations on. Each generation after
 * the first covers one line fewer at both ends, and follows close behind the one before, while that is in the cache.
 * Bands that do not overlap can be stepped at the same time.
 */
export function denseStepBand(ahead: u32, first: i32, end: i32, depth: i32): void {
  const piece = i32(max(PIECE_BYTES / Board.stride, 1));
  for (let front = first; front < end; front += piece) {
    for (let lag = 0; lag < depth; lag++) {
      const from = max(front - lag, first + lag);
      const to = min(front + piece, end) - lag;
      if (from < to) stepLines(ahead + lag, from, to);
    }
  }
}

/** The lines are stepped as one run of vectors. That spoils the ghosts between them, which are due to be filled. */
function stepLines(ahead: u32, first: u32, end: u32): void {
  const source = Board.line(ahead, first) - VECTOR_BYTES;
  const target = Board.line(ahead + 1, first) - VECTOR_BYTES;
  const bytes = (end - first) * Board.stride;
  const turn: u32 = STEP_VECTORS * VECTOR_BYTES;
  const masks = Rule.masks(Board.phase(ahead));
  stepRun(masks, source, target, bytes - (bytes % turn));
  // The last turn overlaps the one before rather than stray into lines that another thread may own.
  if (bytes % turn != 0) stepRun(masks, source + bytes - turn, target + bytes - turn, turn);
  joinSides(ahead + 1, first, end);
}

function stepRun(masks: usize, source: usize, target: usize, bytes: u32): void {
  if (Rule.isConway()) inline.always(stepVectors(true, masks, source, target, bytes));
  else inline.always(stepVectors(false, masks, source, target, bytes));
}

/** Three cells, one above the other, `index` vectors along three lines. */
class Column {
  @inline static ones(above: usize, here: usize, below: usize, index: u32): v128 {
    return Rule.ones(Column.cell(above, index), Column.cell(here, index), Column.cell(below, index));
  }

  @inline static twos(above: usize, here: usize, below: usize, index: u32): v128 {
    return Rule.twos(Column.cell(above, index), Column.cell(here, index), Column.cell(below, index));
  }

  @inline static cell(line: usize, index: u32): v128 {
    return v128.load(line + index * VECTOR_BYTES);
  }
}

/** Where all the time goes. Four columns' sums take turns in A to D, so that none is ever copied. */
function stepVectors(conway: bool, masks: usize, source: usize, target: usize, bytes: u32): void {
  const stop = target + bytes;
  let here = source - VECTOR_BYTES;
  let above = here - Board.stride;
  let below = here + Board.stride;
  let onesA = Column.ones(above, here, below, 0);
  let twosA = Column.twos(above, here, below, 0);
  let onesB = Column.ones(above, here, below, 1);
  let twosB = Column.twos(above, here, below, 1);
  do {
    let onesC = Column.ones(above, here, below, 2);
    let twosC = Column.twos(above, here, below, 2);
    v128.store(target, Rule.next(conway, masks, Column.cell(here, 1), onesB, twosB, onesC, twosC, onesA, twosA), 0);
    let onesD = Column.ones(above, here, below, 3);
    let twosD = Column.twos(above, here, below, 3);
    v128.store(target, Rule.next(conway, masks, Column.cell(here, 2), onesB, twosB, onesC, twosC, onesD, twosD), 16);
    onesA = Column.ones(above, here, below, 4);
    twosA = Column.twos(above, here, below, 4);
    v128.store(target, Rule.next(conway, masks, Column.cell(here, 3), onesD, twosD, onesA, twosA, onesC, twosC), 32);
    onesB = Column.ones(above, here, below, 5);
    twosB = Column.twos(above, here, below, 5);
    v128.store(target, Rule.next(conway, masks, Column.cell(here, 4), onesD, twosD, onesA, twosA, onesB, twosB), 48);
    onesC = Column.ones(above, here, below, 6);
    twosC = Column.twos(above, here, below, 6);
    v128.store(target, Rule.next(conway, masks, Column.cell(here, 5), onesB, twosB, onesC, twosC, onesA, twosA), 64);
    onesD = Column.ones(above, here, below, 7);
    twosD = Column.twos(above, here, below, 7);
    v128.store(target, Rule.next(conway, masks, Column.cell(here, 6), onesB, twosB, onesC, twosC, onesD, twosD), 80);
    onesA = Column.ones(above, here, below, 8);
    twosA = Column.twos(above, here, below, 8);
    v128.store(target, Rule.next(conway, masks, Column.cell(here, 7), onesD, twosD, onesA, twosA, onesC, twosC), 96);
    onesB = Column.ones(above, here, below, 9);
    twosB = Column.twos(above, here, below, 9);
    v128.store(target, Rule.next(conway, masks, Column.cell(here, 8), onesD, twosD, onesA, twosA, onesB, twosB), 112);
    above += STEP_VECTORS * VECTOR_BYTES;
    here += STEP_VECTORS * VECTOR_BYTES;
    below += STEP_VECTORS * VECTOR_BYTES;
    target += STEP_VECTORS * VECTOR_BYTES;
  } while (target < stop);
}
