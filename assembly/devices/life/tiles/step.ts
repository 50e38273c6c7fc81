// Stepping the tiles that are awake. Throughout, `phase` is the one being read.
import { Rule } from "../rule";
import {
  ASLEEP,
  BATCH_TILES,
  CHANGE_BYTES,
  CHANGES,
  CORNER,
  CURSOR,
  LINKS_BYTES,
  NOBODY,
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
  ROW_BYTES,
} from "./layout";
import { hasRoom, neighbourOf } from "./queue";
import { addWork, MISSING, sweep } from "./store";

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

/** Steps the tiles of some queue entries. For each it notes the changes in all its rows, then those in its last two. */
function stepBatch(conway: bool, phase: u32, entry: usize, end: usize): void {
  const masks = Rule.masks(phase);
  for (let changes: usize = CHANGES; entry < end; entry += 4, changes += CHANGE_BYTES) {
    const tile = load<usize>(entry);
    const links = tile + phase * LINKS_BYTES;
    const side = load<usize>(links, SIDE);
    const vertical = load<usize>(links, VERTICAL);
    const corner = load<usize>(links, CORNER);
    store<u32>(links, ASLEEP, SLEEP);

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

    const inLastRows = v128.or(changed2, changed3);
    v128.store(changes, v128.or(v128.or(changed0, changed1), inLastRows));
    v128.store(changes, inLastRows, 16);
  }
}

/** Queues the stepped tiles that changed, and the neighbours that will read a change. Only making a tile branches. */
function wakeBatch(phase: u32, entry: usize, end: usize): void {
  const sleep = (phase ^ 1) * LINKS_BYTES + SLEEP;
  const edgeColumns: u32 = phase ? 3 : 3 << (TILE_WIDTH - 2);
  let queueEnd = load<usize>(QUEUE_END + (phase ^ 1) * 4);
  for (let changes: usize = CHANGES; entry < end; entry += 4, changes += CHANGE_BYTES) {
    const tile = load<usize>(entry);
    const links = tile + phase * LINKS_BYTES;
    const halves = load<u64>(changes) | load<u64>(changes, 8);
    const anywhere = (<u32>halves) | (<u32>(halves >> 32));
    const inEdgeRows: u32 = load<u32>(changes + (phase ? 16 : 32 - ROW_BYTES));

    const self = select<usize>(tile, NOBODY, anywhere);
    const side = select<usize>(load<usize>(links, SIDE), NOBODY, anywhere & edgeColumns);
    const vertical = select<usize>(load<usize>(links, VERTICAL), NOBODY, inEdgeRows);
    const corner = select<usize>(load<usize>(links, CORNER), NOBODY, inEdgeRows & edgeColumns);
    const selfSleep = load<u32>(self + sleep);
    const sideSleep = load<u32>(side + sleep);
    const verticalSleep = load<u32>(vertical + sleep);
    const cornerSleep = load<u32>(corner + sleep);
    if ((sideSleep | verticalSleep | cornerSleep) & MISSING) {
      // Make them, and take this entry again.
      if (sideSleep == MISSING) neighbourOf(tile, phase, SIDE);
      if (verticalSleep == MISSING) neighbourOf(tile, phase, VERTICAL);
      if (cornerSleep == MISSING) neighbourOf(tile, phase, CORNER);
      entry -= 4;
      changes -= CHANGE_BYTES;
      continue;
    }
    queueEnd = inline.always(enqueue(queueEnd, self, sleep, selfSleep));
    queueEnd = inline.always(enqueue(queueEnd, side, sleep, sideSleep));
    queueEnd = inline.always(enqueue(queueEnd, vertical, sleep, verticalSleep));
    queueEnd = inline.always(enqueue(queueEnd, corner, sleep, cornerSleep));
  }
  store<usize>(QUEUE_END + (phase ^ 1) * 4, queueEnd);
}

function enqueue(queueEnd: usize, tile: usize, sleepField: u32, sleep: u32): usize {
  store<usize>(queueEnd, tile);
  store<u32>(tile + sleepField, 0);
  return queueEnd + sleep;
}

function forward(entry: usize, end: usize): void {
  if (Rule.isConway()) inline.always(stepBatch(true, 0, entry, end));
  else inline.always(stepBatch(false, 0, entry, end));
  inline.always(wakeBatch(0, entry, end));
}

function back(entry: usize, end: usize): void {
  if (Rule.isConway()) inline.always(stepBatch(true, 1, entry, end));
  else inline.always(stepBatch(false, 1, entry, end));
  inline.always(wakeBatch(1, entry, end));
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
    if (phase) back(entry, end);
    else forward(entry, end);
    store<usize>(CURSOR, end);
    const work = <u32>(end - entry) / 4 + 1;
    budget -= work;
    addWork(work);
    if (end < queueEnd) continue;

    store<usize>(QUEUE_END + phase * 4, load<usize>(QUEUE_START + phase * 4));
    store<usize>(CURSOR, load<usize>(QUEUE_START + (phase ^ 1) * 4));
    store<u32>(PHASE, phase ^ 1);
    done++;
    if (load<u64>(UNSWEPT_WORK) > <u64>load<u32>(TILE_COUNT) * WORK_PER_SWEPT_TILE) sweep();
  }
  return done;
}
