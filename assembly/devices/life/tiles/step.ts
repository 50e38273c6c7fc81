// Stepping the tiles that are awake. Throughout, `phase` is the one being read.
import { Rule } from "../rule";
import {
  ASLEEP,
  BATCH_TILES,
  WAKING,
  SELF,
  CORNER,
  CURSOR,
  LINKS_BYTES,
  PHASE,
  PHASE_BYTES,
  QUEUE_END,
  QUEUE_START,
  SIDE,
  SLEEP,
  TILE_COUNT,
  TILE_WIDTH,
  UNSWEPT_WORK,
  VERTICAL,
} from "./layout";
import { hasRoom, sortLongQueue, wakeAfterBatch } from "./queue";
import { addWork, sweep } from "./store";

/** Empty tiles are looked for after this much work for each tile in use, which keeps the cost of looking small. */
const WORK_PER_SWEPT_TILE = 256;

/** Vectors of rows, brought into line with the phase being written. */
class Rows {
  /** Each cell's neighbour `distance` columns towards the `side` tile. */
  @inline static across(phase: u32, own: v128, side: v128, distance: i32): v128 {
    return phase
      ? v128.or(i32x4.shl(own, distance), i32x4.shr_u(side, TILE_WIDTH - distance))
      : v128.or(i32x4.shr_u(own, distance), i32x4.shl(side, TILE_WIDTH - distance));
  }

  /** Vectors are counted in the direction of the step: downwards from phase 0, upwards from phase 1. */
  @inline static offset(phase: u32, vector: u32): usize {
    return phase ? PHASE_BYTES - 16 - vector * 16 : vector * 16;
  }

  @inline static read(phase: u32, tile: usize, vector: u32): v128 {
    return v128.load(tile + phase * PHASE_BYTES + Rows.offset(phase, vector));
  }

  /** The vector VECTORS further on: the same one moved by a lane, with a row of the tile `beyond`. */
  @inline static readOn(phase: u32, tile: usize, beyond: usize, vector: u32): v128 {
    const own = Rows.read(phase, tile, vector);
    const next = Rows.read(phase, beyond, vector);
    return phase ? v128.shuffle<u32>(next, own, 3, 4, 5, 6) : v128.shuffle<u32>(own, next, 1, 2, 3, 4);
  }

  /** Writes a vector of the other phase, and returns which of its cells that changes. */
  @inline static write(phase: u32, tile: usize, vector: u32, cells: v128): v128 {
    const address = tile + (phase ^ 1) * PHASE_BYTES + Rows.offset(phase, vector);
    const changed = v128.xor(cells, v128.load(address));
    v128.store(address, cells);
    return changed;
  }
}

/** Steps the tiles of some queue entries. For each it notes the tiles to wake. */
function stepBatch(conway: bool, phase: u32, entry: usize, end: usize): void {
  const masks = Rule.masks(phase);
  for (let waking: usize = WAKING; entry < end; entry += 4, waking += LINKS_BYTES) {
    const tile = load<usize>(entry);
    const links = tile + phase * LINKS_BYTES;
    const side = load<usize>(links, SIDE);
    const vertical = load<usize>(links, VERTICAL);
    const corner = load<usize>(links, CORNER);
    store<u32>(tile + phase * 4, ASLEEP, SLEEP);

    let near = Rows.read(phase, tile, 0);
    let beside = Rows.read(phase, side, 0);
    const centre0 = Rows.across(phase, near, beside, 1);
    let far = Rows.across(phase, near, beside, 2);
    const ones0 = Rule.ones(near, centre0, far);
    const twos0 = Rule.twos(near, centre0, far);

    near = Rows.read(phase, tile, 1);
    beside = Rows.read(phase, side, 1);
    const centre1 = Rows.across(phase, near, beside, 1);
    far = Rows.across(phase, near, beside, 2);
    const ones1 = Rule.ones(near, centre1, far);
    const twos1 = Rule.twos(near, centre1, far);

    near = Rows.read(phase, tile, 2);
    beside = Rows.read(phase, side, 2);
    const centre2 = Rows.across(phase, near, beside, 1);
    far = Rows.across(phase, near, beside, 2);
    const ones2 = Rule.ones(near, centre2, far);
    const twos2 = Rule.twos(near, centre2, far);

    const changed0 = Rows.write(
      phase,
      tile,
      0,
      Rule.next(conway, masks, centre1, ones1, twos1, ones2, twos2, ones0, twos0),
    );

    near = Rows.read(phase, tile, 3);
    beside = Rows.read(phase, side, 3);
    const centre3 = Rows.across(phase, near, beside, 1);
    far = Rows.across(phase, near, beside, 2);
    const ones3 = Rule.ones(near, centre3, far);
    const twos3 = Rule.twos(near, centre3, far);

    const changed1 = Rows.write(
      phase,
      tile,
      1,
      Rule.next(conway, masks, centre2, ones1, twos1, ones2, twos2, ones3, twos3),
    );

    near = Rows.readOn(phase, tile, vertical, 0);
    beside = Rows.readOn(phase, side, corner, 0);
    const centre4 = Rows.across(phase, near, beside, 1);
    far = Rows.across(phase, near, beside, 2);
    const ones4 = Rule.ones(near, centre4, far);
    const twos4 = Rule.twos(near, centre4, far);

    const changed2 = Rows.write(
      phase,
      tile,
      2,
      Rule.next(conway, masks, centre3, ones3, twos3, ones4, twos4, ones2, twos2),
    );

    near = Rows.readOn(phase, tile, vertical, 1);
    beside = Rows.readOn(phase, side, corner, 1);
    const centre5 = Rows.across(phase, near, beside, 1);
    far = Rows.across(phase, near, beside, 2);
    const ones5 = Rule.ones(near, centre5, far);
    const twos5 = Rule.twos(near, centre5, far);

    const changed3 = Rows.write(
      phase,
      tile,
      3,
      Rule.next(conway, masks, centre4, ones3, twos3, ones4, twos4, ones5, twos5),
    );

    const inFirstRows = v128.or(changed0, changed1);
    const inLastRows = v128.or(changed2, changed3);
    v128.store(waking, inline.always(toWake(phase, v128.load(links, SELF), inFirstRows, inLastRows)));
  }
}

/** Of a tile's four links, keeps those to the tiles that will read a change. The others become 0. */
function toWake(phase: u32, links: v128, inFirstRows: v128, inLastRows: v128): v128 {
  const edgeColumns = phase ? 3 : 3 << (TILE_WIDTH - 2);
  const lanes = v128.or(inFirstRows, inLastRows);
  const halves = v128.or(lanes, v128.shuffle<u32>(lanes, lanes, 2, 3, 0, 1));
  const anywhere = v128.or(halves, v128.shuffle<u32>(halves, halves, 1, 0, 3, 2));
  // The two rows along the edge are one lane of the last two vectors.
  const changes = phase
    ? v128.shuffle<u32>(anywhere, inLastRows, 0, 1, 4, 4)
    : v128.shuffle<u32>(anywhere, inLastRows, 0, 1, 7, 7);
  const seen = v128.and(changes, i32x4(-1, edgeColumns, -1, edgeColumns));
  return v128.andnot(links, i32x4.eq(seen, i32x4.splat(0)));
}

// A copy for each rule and phase. Kept apart, they are small, and the JIT optimises only those in use.

function stepConwayForward(entry: usize, end: usize): void {
  inline.always(stepBatch(true, 0, entry, end));
}

function stepConwayBack(entry: usize, end: usize): void {
  inline.always(stepBatch(true, 1, entry, end));
}

function stepAnyForward(entry: usize, end: usize): void {
  inline.always(stepBatch(false, 0, entry, end));
}

function stepAnyBack(entry: usize, end: usize): void {
  inline.always(stepBatch(false, 1, entry, end));
}

/** Steps up to `generations`, or about `budget` tiles, and returns the generations finished; -1 if there is no room. */
export function tilesStep(generations: i32, budget: i32): i32 {
  let done = 0;
  while (done < generations && budget > 0) {
    if (!hasRoom()) return done ? done : -1;
    const phase = load<u32>(PHASE);
    const entry = load<usize>(CURSOR);
    const queueEnd = load<usize>(QUEUE_END + phase * 4);
    const end = min(queueEnd, entry + BATCH_TILES * 4);
    if (phase) {
      if (Rule.isConway()) stepConwayBack(entry, end);
      else stepAnyBack(entry, end);
    } else {
      if (Rule.isConway()) stepConwayForward(entry, end);
      else stepAnyForward(entry, end);
    }
    const tiles = <u32>(end - entry) / 4;
    wakeAfterBatch(phase, tiles);
    store<usize>(CURSOR, end);
    const work = tiles + 1;
    budget -= work;
    addWork(work);
    if (end < queueEnd) continue;

    store<usize>(QUEUE_END + phase * 4, load<usize>(QUEUE_START + phase * 4));
    store<usize>(CURSOR, load<usize>(QUEUE_START + (phase ^ 1) * 4));
    store<u32>(PHASE, phase ^ 1);
    done++;
    sortLongQueue(phase ^ 1);
    if (load<u64>(UNSWEPT_WORK) > <u64>load<u32>(TILE_COUNT) * WORK_PER_SWEPT_TILE) sweep();
  }
  return done;
}
