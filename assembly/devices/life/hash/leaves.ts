// Steps the 64 × 64 cells of four leaves by brute force.
//
// The square is folded along its middle: vector n holds rows n and 63 - n. Every rule is the same upside down, so both
// halves are stepped at once, and the rows that go stale, one more at each edge in each generation, are whole vectors.
import { Rule } from "../rule";
import { LEAF_BYTES, NEW_LEAF, WORKBENCH } from "./layout";
import { joinRows } from "./store";

const VECTOR: u32 = 16;
/** Rows are stepped in place. Two vectors before them and two after are read, or written and ignored. */
const FIRST_ROW: u32 = WORKBENCH + 2 * VECTOR;
const FOLD: u32 = FIRST_ROW + 32 * VECTOR;
/** Looking for dead rows more often costs more in mispredicted branches than it saves. */
const GENERATIONS_A_TRIM: u32 = 4;

/** The leaf in the middle of these four, after up to 16 generations. */
export function stepLeaves(nw: u32, ne: u32, sw: u32, se: u32, generations: u32, phase: u32): u32 {
  fold(nw, ne, sw, se);
  if (Rule.isConway()) inline.always(stepFolded(true, generations, 0));
  else inline.always(stepFolded(false, generations, phase));
  return middleLeaf();
}

function fold(nw: u32, ne: u32, sw: u32, se: u32): void {
  for (let at: u32 = 0; at < u32(LEAF_BYTES); at += VECTOR) {
    const northWest = v128.load(nw + at);
    const northEast = v128.load(ne + at);
    const southWest = v128.load(sw + LEAF_BYTES - VECTOR - at);
    const southEast = v128.load(se + LEAF_BYTES - VECTOR - at);
    const north01 = v128.shuffle<u32>(northWest, northEast, 0, 4, 1, 5);
    const north23 = v128.shuffle<u32>(northWest, northEast, 2, 6, 3, 7);
    const south32 = v128.shuffle<u32>(southWest, southEast, 0, 4, 1, 5);
    const south10 = v128.shuffle<u32>(southWest, southEast, 2, 6, 3, 7);
    const south01 = swapHalves(south10);
    const south23 = swapHalves(south32);
    const row = FIRST_ROW + 4 * at;
    v128.store(row, v128.shuffle<u64>(north01, south01, 0, 2));
    v128.store(row, v128.shuffle<u64>(north01, south01, 1, 3), VECTOR);
    v128.store(row, v128.shuffle<u64>(north23, south23, 0, 2), 2 * VECTOR);
    v128.store(row, v128.shuffle<u64>(north23, south23, 1, 3), 3 * VECTOR);
  }
}

function swapHalves(rows: v128): v128 {
  return v128.shuffle<u32>(rows, rows, 2, 3, 0, 1);
}

function stepFolded(conway: bool, generations: u32, phase: u32): void {
  // Only rows from `first` up to `end` can be alive. Most squares hold little more than a glider.
  let first: u32 = FIRST_ROW;
  let end: u32 = FOLD;
  for (let done: u32 = 0; done < generations; done++) {
    if (done % GENERATIONS_A_TRIM == 0) {
      while (first < end && !v128.any_true(v128.load(first))) first += VECTOR;
      if (first >= end) return;
      while (!v128.any_true(v128.load(end - VECTOR))) end -= VECTOR;
    }
    const firstNeeded = FIRST_ROW + (17 - generations + done) * VECTOR;
    first = max(first - VECTOR, firstNeeded);
    end = min(end + VECTOR, FOLD);
    v128.store(FOLD, swapHalves(v128.load(FOLD - VECTOR)));
    inline.always(stepRows(conway, Rule.masks((phase + done) & 1), first, end));
  }
}

function stepRows(conway: bool, masks: usize, first: u32, end: u32): void {
  const above = v128.load(first - VECTOR);
  let onesAbove = inline.always(ones(above));
  let twosAbove = inline.always(twos(above));
  let upper = v128.load(first);
  let onesUpper = inline.always(ones(upper));
  let twosUpper = inline.always(twos(upper));
  for (let row = first; row < end; row += 2 * VECTOR) {
    const lower = v128.load(row, VECTOR);
    const onesLower = inline.always(ones(lower));
    const twosLower = inline.always(twos(lower));
    v128.store(row, Rule.next(conway, masks, upper, onesUpper, twosUpper, onesLower, twosLower, onesAbove, twosAbove));
    const below = v128.load(row, 2 * VECTOR);
    const onesBelow = inline.always(ones(below));
    const twosBelow = inline.always(twos(below));
    const next = Rule.next(conway, masks, lower, onesUpper, twosUpper, onesLower, twosLower, onesBelow, twosBelow);
    v128.store(row, next, VECTOR);
    onesAbove = onesLower;
    twosAbove = twosLower;
    upper = below;
    onesUpper = onesBelow;
    twosUpper = twosBelow;
  }
}

function ones(rows: v128): v128 {
  return Rule.ones(i64x2.add(rows, rows), rows, i64x2.shr_u(rows, 1));
}

function twos(rows: v128): v128 {
  return Rule.twos(i64x2.add(rows, rows), rows, i64x2.shr_u(rows, 1));
}

function middleLeaf(): u32 {
  for (let at: u32 = 0; at < u32(LEAF_BYTES / 2); at += VECTOR) {
    const row = FIRST_ROW + 16 * VECTOR + 4 * at;
    const rows01 = middleColumns(v128.load(row), v128.load(row, VECTOR));
    const rows23 = middleColumns(v128.load(row, 2 * VECTOR), v128.load(row, 3 * VECTOR));
    v128.store(NEW_LEAF + at, v128.shuffle<u32>(rows01, rows23, 0, 2, 4, 6));
    v128.store(NEW_LEAF + LEAF_BYTES - VECTOR - at, v128.shuffle<u32>(rows23, rows01, 3, 1, 7, 5));
  }
  return joinRows();
}

function middleColumns(a: v128, b: v128): v128 {
  return v128.shuffle<u32>(i64x2.shr_u(a, 16), i64x2.shr_u(b, 16), 0, 2, 4, 6);
}

/** The leaf in the middle of these four, as they are. */
export function centreOfLeaves(nw: u32, ne: u32, sw: u32, se: u32): u32 {
  if ((nw | ne | sw | se) == 0) return 0;
  const half: u32 = LEAF_BYTES / 2;
  for (let at: u32 = 0; at < half; at += VECTOR) {
    v128.store(NEW_LEAF + at, innerHalves(nw + half + at, ne + half + at));
    v128.store(NEW_LEAF + half + at, innerHalves(sw + at, se + at));
  }
  return joinRows();
}

function innerHalves(west: u32, east: u32): v128 {
  return v128.or(i32x4.shr_u(v128.load(west), 16), i32x4.shl(v128.load(east), 16));
}
