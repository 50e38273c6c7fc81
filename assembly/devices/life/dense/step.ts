import { Rule } from "../rule";
import { Board } from "./board";
import { denseJoinEnds, joinSides } from "./edges";
import { BOARD_PHASE, STEP_VECTORS, VECTOR_BYTES } from "./layout";

/** Lines are stepped about this many bytes at a time, so that they are still in the cache when they are next needed. */
const PIECE_BYTES: u32 = 0x6000;
const TURN_BYTES: u32 = STEP_VECTORS * VECTOR_BYTES;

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
  const masks = Rule.masks(Board.phase(ahead));
  inline.always(stepRun(masks, source, target, bytes - (bytes % TURN_BYTES)));
  // The last turn overlaps the one before rather than stray into lines that another thread may own.
  const last = bytes - TURN_BYTES;
  if (bytes % TURN_BYTES != 0) inline.always(stepRun(masks, source + last, target + last, TURN_BYTES));
  joinSides(ahead + 1, first, end);
}

function stepRun(masks: usize, source: usize, target: usize, bytes: u32): void {
  if (Rule.isConway()) stepConwayRun(source, target, bytes);
  else stepAnyRun(masks, source, target, bytes);
}

/** A function of its own is optimised sooner: the general loop takes three times as long to compile. */
function stepConwayRun(source: usize, target: usize, bytes: u32): void {
  inline.always(stepVectors(true, 0, source, target, bytes));
}

function stepAnyRun(masks: usize, source: usize, target: usize, bytes: u32): void {
  inline.always(stepVectors(false, masks, source, target, bytes));
}

/** Where all the time goes. It is written out in full so that four columns can take turns in A to D, uncopied. */
function stepVectors(conway: bool, masks: usize, source: usize, target: usize, bytes: u32): void {
  const stop = target + bytes;
  let here = source - VECTOR_BYTES;
  let above = here - Board.stride;
  let below = here + Board.stride;
  let up = v128.load(above, 0);
  let cellA = v128.load(here, 0);
  let down = v128.load(below, 0);
  let onesA = Rule.ones(up, cellA, down);
  let twosA = Rule.twos(up, cellA, down);
  up = v128.load(above, 16);
  let cellB = v128.load(here, 16);
  down = v128.load(below, 16);
  let onesB = Rule.ones(up, cellB, down);
  let twosB = Rule.twos(up, cellB, down);
  do {
    up = v128.load(above, 32);
    let cellC = v128.load(here, 32);
    down = v128.load(below, 32);
    let onesC = Rule.ones(up, cellC, down);
    let twosC = Rule.twos(up, cellC, down);
    v128.store(target, Rule.next(conway, masks, cellB, onesB, twosB, onesC, twosC, onesA, twosA), 0);

    up = v128.load(above, 48);
    let cellD = v128.load(here, 48);
    down = v128.load(below, 48);
    let onesD = Rule.ones(up, cellD, down);
    let twosD = Rule.twos(up, cellD, down);
    v128.store(target, Rule.next(conway, masks, cellC, onesB, twosB, onesC, twosC, onesD, twosD), 16);

    up = v128.load(above, 64);
    cellA = v128.load(here, 64);
    down = v128.load(below, 64);
    onesA = Rule.ones(up, cellA, down);
    twosA = Rule.twos(up, cellA, down);
    v128.store(target, Rule.next(conway, masks, cellD, onesD, twosD, onesA, twosA, onesC, twosC), 32);

    up = v128.load(above, 80);
    cellB = v128.load(here, 80);
    down = v128.load(below, 80);
    onesB = Rule.ones(up, cellB, down);
    twosB = Rule.twos(up, cellB, down);
    v128.store(target, Rule.next(conway, masks, cellA, onesD, twosD, onesA, twosA, onesB, twosB), 48);

    up = v128.load(above, 96);
    cellC = v128.load(here, 96);
    down = v128.load(below, 96);
    onesC = Rule.ones(up, cellC, down);
    twosC = Rule.twos(up, cellC, down);
    v128.store(target, Rule.next(conway, masks, cellB, onesB, twosB, onesC, twosC, onesA, twosA), 64);

    up = v128.load(above, 112);
    cellD = v128.load(here, 112);
    down = v128.load(below, 112);
    onesD = Rule.ones(up, cellD, down);
    twosD = Rule.twos(up, cellD, down);
    v128.store(target, Rule.next(conway, masks, cellC, onesB, twosB, onesC, twosC, onesD, twosD), 80);

    up = v128.load(above, 128);
    cellA = v128.load(here, 128);
    down = v128.load(below, 128);
    onesA = Rule.ones(up, cellA, down);
    twosA = Rule.twos(up, cellA, down);
    v128.store(target, Rule.next(conway, masks, cellD, onesD, twosD, onesA, twosA, onesC, twosC), 96);

    up = v128.load(above, 144);
    cellB = v128.load(here, 144);
    down = v128.load(below, 144);
    onesB = Rule.ones(up, cellB, down);
    twosB = Rule.twos(up, cellB, down);
    v128.store(target, Rule.next(conway, masks, cellA, onesD, twosD, onesA, twosA, onesB, twosB), 112);

    above += TURN_BYTES;
    here += TURN_BYTES;
    below += TURN_BYTES;
    target += TURN_BYTES;
  } while (target < stop);
}
