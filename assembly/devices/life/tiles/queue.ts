// The tiles that are awake. Each phase has a queue of those to step from it.
import {
  RESERVE_TILES,
  COLUMN,
  CORNER,
  CURSOR,
  ASLEEP,
  AT_REACH,
  FIRST_TILE,
  TILE_BYTES,
  TILES_END,
  LINKS_BYTES,
  NOWHERE,
  PHASE,
  QUEUE_END,
  QUEUE_START,
  ROW,
  SELF,
  SIDE,
  WAKING,
  SLEEP,
  TILE_HEIGHT,
  TILE_WIDTH,
  VERTICAL,
} from "./layout";
import { spareTiles, sweep, tileAt } from "./store";

const CACHED_TILES: u32 = 8192;
/** A queue is sorted if it holds one tile in this many. */
const SORTED_SHARE: u32 = 4;

function wake(tile: usize, phase: u32): void {
  store<usize>(QUEUE_END + phase * 4, enqueue(load<usize>(QUEUE_END + phase * 4), tile, phase));
}

/** A neighbour that reads what a step from `phase` writes, made if need be. */
function neighbourOf(tile: usize, phase: u32, field: u32): usize {
  const known = load<usize>(tile + phase * LINKS_BYTES + field);
  if (known != NOWHERE) return known;
  const way = phase ? -1 : 1;
  return tileAt(
    load<i32>(tile, COLUMN) + (field == VERTICAL ? 0 : way),
    load<i32>(tile, ROW) + (field == SIDE ? 0 : way),
  );
}

/** Queues, for the other phase, the tiles that a batch stepped from `phase` has noted. */
export function wakeAfterBatch(phase: u32, tiles: u32): void {
  const end: usize = WAKING + tiles * LINKS_BYTES;
  let waking: usize = WAKING;
  while ((waking = phase ? wakeForPhase0(waking, end) : wakeForPhase1(waking, end)) < end) {
    // A tile that wakes a neighbour has changed, so its link to itself has been kept.
    const tile = load<usize>(waking);
    for (let field: u32 = SIDE; field <= <u32>CORNER; field += 4) {
      const link = waking + field - SELF;
      if (load<usize>(link) == NOWHERE) store<usize>(link, neighbourOf(tile, phase, field));
    }
  }
}

function wakeForPhase0(waking: usize, end: usize): usize {
  return inline.always(wakeUntilMissing(0, waking, end));
}

function wakeForPhase1(waking: usize, end: usize): usize {
  return inline.always(wakeUntilMissing(1, waking, end));
}

/**
 * Which tiles wake cannot be predicted, so this has no branch on it. A link that wakes nothing is 0, and since the
 * first bytes of memory are always zero, that reads as a tile already awake.
 */
function wakeUntilMissing(phase: u32, waking: usize, end: usize): usize {
  let queueEnd = load<usize>(QUEUE_END + phase * 4);
  for (; waking < end; waking += LINKS_BYTES) {
    if (v128.any_true(i32x4.eq(v128.load(waking), i32x4.splat(NOWHERE)))) break;
    queueEnd = inline.always(enqueue(queueEnd, load<usize>(waking, 0), phase));
    queueEnd = inline.always(enqueue(queueEnd, load<usize>(waking, 4), phase));
    queueEnd = inline.always(enqueue(queueEnd, load<usize>(waking, 8), phase));
    queueEnd = inline.always(enqueue(queueEnd, load<usize>(waking, 12), phase));
  }
  store<usize>(QUEUE_END + phase * 4, queueEnd);
  return waking;
}

/** Returns the queue's new end. */
function enqueue(queueEnd: usize, tile: usize, phase: u32): usize {
  const sleep = load<u32>(tile + phase * 4, SLEEP);
  store<u32>(tile + phase * 4, 0, SLEEP);
  store<usize>(queueEnd, tile);
  return queueEnd + sleep;
}

/**
 * Waking scrambles a queue. If it is too long for the cache and holds a good share of the tiles, it is cheaper to
 * make it afresh in the order of memory, which the hardware reads ahead.
 */
export function sortLongQueue(phase: u32): void {
  const start = load<usize>(QUEUE_START + phase * 4);
  const queued = <u32>(load<usize>(QUEUE_END + phase * 4) - start) / 4;
  const first = load<usize>(FIRST_TILE);
  const end = load<usize>(TILES_END);
  if (queued < CACHED_TILES || queued * SORTED_SHARE < <u32>(end - first) / TILE_BYTES) return;
  for (let tile = first, entry = start; tile < end; tile += TILE_BYTES) {
    store<usize>(entry, tile);
    entry += ASLEEP - load<u32>(tile + phase * 4, SLEEP);
  }
}

/** Takes a half-done generation back to its start. Stepping a tile a second time does no harm. */
function rewind(): void {
  const phase = load<u32>(PHASE);
  const start = load<usize>(QUEUE_START + phase * 4);
  for (let entry = start; entry < load<usize>(CURSOR); entry += 4) {
    store<u32>(load<usize>(entry) + phase * 4, 0, SLEEP);
  }
  store<usize>(CURSOR, start);
}

/** Whether there is room for a batch or an edit, if need be after giving tiles back. */
export function hasRoom(): bool {
  if (spareTiles() < <u32>RESERVE_TILES) {
    rewind();
    sweep();
    // With less than this, the time would go on sweeping.
    if (spareTiles() < <u32>(2 * RESERVE_TILES)) return false;
  }
  return !load<bool>(AT_REACH);
}

/** The tile at a place, for the host to write the current phase of and then pass to `tileEdited`. 0 if full. */
export function tileToEdit(column: i32, row: i32): usize {
  if (!hasRoom()) return 0;
  rewind();
  return tileAt(column, row);
}

/** Wakes all that depends on the edited cells, which lie in these columns and rows, given a bit each. */
export function tileEdited(tile: usize, columns: u32, rows: u32): void {
  const phase = load<u32>(PHASE);
  wake(tile, phase);
  // These cells no longer follow from the other phase, so the step back to this one cannot be skipped either.
  wake(tile, phase ^ 1);
  const atSide = (phase ? columns >> (TILE_WIDTH - 2) : columns & 3) != 0;
  const atVertical = (phase ? rows >> (TILE_HEIGHT - 2) : rows & 3) != 0;
  if (atSide) wake(neighbourOf(tile, phase ^ 1, SIDE), phase);
  if (atVertical) wake(neighbourOf(tile, phase ^ 1, VERTICAL), phase);
  if (atSide && atVertical) wake(neighbourOf(tile, phase ^ 1, CORNER), phase);
}
