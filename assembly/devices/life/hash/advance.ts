// HashLife's recursion. A node's sixteen grandchildren overlap as nine squares of half its size, whose results overlap
// as four more, whose results are the quarters of its own.
//
// The recursion keeps no stack between calls. To pause, every level returns UNKNOWN; to carry on, it starts again from
// the top, and the results already known lead it straight back to where it was.
import { hold } from "./collector";
import { DISTANCE_SHIFT, LEAF_LEVEL, LEAP, PLAN, RESULT, SECOND_RULE_ONCE, STEP_STATE, UNKNOWN } from "./layout";
import { centreOfLeaves, stepLeaves } from "./leaves";
import { join, Store } from "./store";

/** The recursion pauses once fewer bytes than this are free. */
export const PAUSE_AT = STEP_STATE;

function resultOf(node: u32, level: u32): u32 {
  const known = Store.result(node);
  return known != UNKNOWN ? known : workOut(node, level);
}

function workOut(node: u32, level: u32): u32 {
  if (Store.state.free < load<u32>(PAUSE_AT)) return UNKNOWN;
  const result =
    level == LEAF_LEVEL + 1
      ? stepLeaves(Store.nw(node), Store.ne(node), Store.sw(node), Store.se(node), 16, 0)
      : inline.always(leap(true, node, level - 1));
  store<u32>(node, result, RESULT);
  return result;
}

/** Where the planned result is kept. A node has room for its own alone, so another node pairs it with a shorter plan. */
function noteFor(node: u32, level: u32): u32 {
  const plan = load<u32>(level << 2, PLAN);
  return plan == 0 || node == 0 ? node : join(node, plan, 0, 0);
}

/** The middle of a node, as many generations on as the plan says for its level. UNKNOWN if the work has paused. */
export function advance(node: u32, level: u32): u32 {
  const plan = load<u32>(level << 2, PLAN);
  if (plan == 0) return resultOf(node, level);
  const note = noteFor(node, level);
  let result = Store.result(note);
  if (result != UNKNOWN || Store.state.free < load<u32>(PAUSE_AT)) return result;
  if (level > u32(LEAF_LEVEL + 1)) {
    result = plan & LEAP ? inline.always(leap(false, node, level - 1)) : stay(node, level - 1);
  } else {
    const distance = plan >> DISTANCE_SHIFT;
    const phase = u32(distance == SECOND_RULE_ONCE);
    result = stepLeaves(Store.nw(node), Store.ne(node), Store.sw(node), Store.se(node), phase ? 1 : distance, phase);
  }
  store<u32>(note, result, RESULT);
  return result;
}

/**
 * Takes the first half of the way in full.
 * @param whole A constant: whether the second half is taken in full too.
 * @param level That of the node's quarters.
 */
function leap(whole: bool, node: u32, level: u32): u32 {
  const nw = Store.nw(node);
  const ne = Store.ne(node);
  const sw = Store.sw(node);
  const se = Store.se(node);
  const north = inline.always(join(Store.ne(nw), Store.nw(ne), Store.se(nw), Store.sw(ne)));
  const west = inline.always(join(Store.sw(nw), Store.se(nw), Store.nw(sw), Store.ne(sw)));
  const middle = inline.always(join(Store.se(nw), Store.sw(ne), Store.ne(sw), Store.nw(se)));
  const east = inline.always(join(Store.sw(ne), Store.se(ne), Store.nw(se), Store.ne(se)));
  const south = inline.always(join(Store.ne(sw), Store.nw(se), Store.se(sw), Store.sw(se)));
  const a = inline.always(resultOf(nw, level));
  const b = inline.always(resultOf(north, level));
  const c = inline.always(resultOf(ne, level));
  const d = inline.always(resultOf(west, level));
  const e = inline.always(resultOf(middle, level));
  const f = inline.always(resultOf(east, level));
  const g = inline.always(resultOf(sw, level));
  const h = inline.always(resultOf(south, level));
  const i = inline.always(resultOf(se, level));
  if (((a | b | c | d | e | f | g | h | i) & UNKNOWN) == 0) {
    const result = inline.always(secondHalf(whole, a, b, c, d, e, f, g, h, i, level));
    if (result != UNKNOWN) return result;
  }
  holdWithResults(nw, ne, sw, se);
  holdWithResults(north, west, east, south);
  return holdWithResults(middle, 0, 0, 0);
}

/** Goes nowhere in the first half of the way. */
function stay(node: u32, level: u32): u32 {
  const nw = Store.nw(node);
  const ne = Store.ne(node);
  const sw = Store.sw(node);
  const se = Store.se(node);
  const a = centre(Store.nw(nw), Store.ne(nw), Store.sw(nw), Store.se(nw), level - 1);
  const b = centre(Store.ne(nw), Store.nw(ne), Store.se(nw), Store.sw(ne), level - 1);
  const c = centre(Store.nw(ne), Store.ne(ne), Store.sw(ne), Store.se(ne), level - 1);
  const d = centre(Store.sw(nw), Store.se(nw), Store.nw(sw), Store.ne(sw), level - 1);
  const e = centre(Store.se(nw), Store.sw(ne), Store.ne(sw), Store.nw(se), level - 1);
  const f = centre(Store.sw(ne), Store.se(ne), Store.nw(se), Store.ne(se), level - 1);
  const g = centre(Store.nw(sw), Store.ne(sw), Store.sw(sw), Store.se(sw), level - 1);
  const h = centre(Store.ne(sw), Store.nw(se), Store.se(sw), Store.sw(se), level - 1);
  const i = centre(Store.nw(se), Store.ne(se), Store.sw(se), Store.se(se), level - 1);
  return inline.always(secondHalf(false, a, b, c, d, e, f, g, h, i, level));
}

/** The square, of their own size, in the middle of four of `level`. */
export function centre(nw: u32, ne: u32, sw: u32, se: u32, level: u32): u32 {
  if (level == LEAF_LEVEL) return centreOfLeaves(nw, ne, sw, se);
  return join(Store.se(nw), Store.sw(ne), Store.ne(sw), Store.nw(se));
}

/** `a` to `i` are three rows of three squares. */
function secondHalf(
  whole: bool,
  a: u32,
  b: u32,
  c: u32,
  d: u32,
  e: u32,
  f: u32,
  g: u32,
  h: u32,
  i: u32,
  level: u32,
): u32 {
  const nw = inline.always(join(a, b, d, e));
  const ne = inline.always(join(b, c, e, f));
  const sw = inline.always(join(d, e, g, h));
  const se = inline.always(join(e, f, h, i));
  const nwLater = whole ? inline.always(resultOf(nw, level)) : advance(nw, level);
  const neLater = whole ? inline.always(resultOf(ne, level)) : advance(ne, level);
  const swLater = whole ? inline.always(resultOf(sw, level)) : advance(sw, level);
  const seLater = whole ? inline.always(resultOf(se, level)) : advance(se, level);
  if (((nwLater | neLater | swLater | seLater) & UNKNOWN) == 0) {
    return inline.always(join(nwLater, neLater, swLater, seLater));
  }
  if (whole) return holdWithResults(nw, ne, sw, se);
  return holdWithResults(noteFor(nw, level), noteFor(ne, level), noteFor(sw, level), noteFor(se, level));
}

function holdWithResults(a: u32, b: u32, c: u32, d: u32): u32 {
  hold(a, b, c, d);
  hold(Store.result(a), Store.result(b), Store.result(c), Store.result(d));
  return UNKNOWN;
}
