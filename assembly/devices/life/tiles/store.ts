// Making, finding, linking and giving back tiles. A missing tile means the same as one that is empty and asleep.
import {
  ASLEEP,
  BUCKET_MASK,
  BUCKETS,
  BYTES_PER_TILE,
  CAPACITY,
  CHAIN,
  COLUMN,
  CORNER,
  CURSOR,
  FIRST_SPARE,
  FIRST_TILE,
  IN_USE,
  LINKS_BYTES,
  NOWHERE,
  PHASE,
  PHASE_BYTES,
  QUEUE_END,
  QUEUE_START,
  ROW,
  SELF,
  SIDE,
  SLACK_BYTES,
  SLEEP,
  TILE_BYTES,
  TILE_COUNT,
  TILE_REACH,
  TILES_END,
  UNSWEPT_WORK,
  VERTICAL,
  AT_REACH,
  MAX_TILES,
} from "./layout";

const FIRST_BUCKETS = 64;
/** Making a tile counts as this many steps of one, so that a spaceship's trail is cleared before it grows long. */
const WORK_PER_NEW_TILE = 256;

/** Starts an empty universe in the memory up to `end`. */
export function tilesClear(end: usize): void {
  const capacity = min<u32>(<u32>(end - BUCKETS - SLACK_BYTES) / BYTES_PER_TILE, MAX_TILES);
  const queueBytes = (capacity + 1) * 4;
  memory.fill(PHASE, 0, BUCKETS - PHASE + FIRST_BUCKETS * 4);
  store<u32>(CAPACITY, capacity);
  store<u32>(BUCKET_MASK, FIRST_BUCKETS - 1);
  for (let phase: u32 = 0; phase < 2; phase++) {
    const queue = BUCKETS + (phase + 1) * queueBytes;
    store<u32>(QUEUE_START + phase * 4, queue);
    store<u32>(QUEUE_END + phase * 4, queue);
  }
  store<u32>(CURSOR, load<u32>(QUEUE_START));
  const firstTile = (BUCKETS + 3 * queueBytes + 63) & ~63;
  store<u32>(FIRST_TILE, firstTile);
  store<u32>(TILES_END, firstTile);
}

export function spareTiles(): u32 {
  return load<u32>(CAPACITY) - load<u32>(TILE_COUNT);
}

function bucketOf(column: i32, row: i32): usize {
  const mixed = <u32>column * 0x9e3779b1 + <u32>row * 0x85ebca77;
  const hash = (mixed ^ (mixed >> 15)) * 0xc2b2ae3d;
  return BUCKETS + ((hash ^ (hash >> 16)) & load<u32>(BUCKET_MASK)) * 4;
}

function find(column: i32, row: i32): usize {
  for (let tile = load<usize>(inline.always(bucketOf(column, row))); tile; tile = load<usize>(tile, CHAIN)) {
    if (load<i32>(tile, COLUMN) == column && load<i32>(tile, ROW) == row) return tile;
  }
  return NOWHERE;
}

function addToBucket(tile: usize): void {
  const bucket = bucketOf(load<i32>(tile, COLUMN), load<i32>(tile, ROW));
  store<usize>(tile, load<usize>(bucket), CHAIN);
  store<usize>(bucket, tile);
}

/** The table grows with the pattern, so a small one touches few pages of a large memory. */
function growBuckets(): void {
  const buckets = (load<u32>(BUCKET_MASK) + 1) * 4;
  if (buckets > load<u32>(CAPACITY)) return;
  store<u32>(BUCKET_MASK, buckets - 1);
  memory.fill(BUCKETS, 0, buckets * 4);
  for (let tile = load<usize>(FIRST_TILE); tile < load<usize>(TILES_END); tile += TILE_BYTES) {
    if (load<bool>(tile, IN_USE)) addToBucket(tile);
  }
}

/** The tile at a place, made if need be. The caller has seen that there is a spare one. */
export function tileAt(column: i32, row: i32): usize {
  let tile = find(column, row);
  if (tile != NOWHERE) return tile;
  if (load<u32>(TILE_COUNT) > load<u32>(BUCKET_MASK) / 2) growBuckets();
  tile = load<usize>(FIRST_SPARE);
  if (tile) {
    store<usize>(FIRST_SPARE, load<usize>(tile, CHAIN));
  } else {
    tile = load<usize>(TILES_END);
    store<usize>(TILES_END, tile + TILE_BYTES);
    for (let at = tile; at < tile + 2 * PHASE_BYTES; at += 16) v128.store(at, i32x4.splat(0));
  }
  store<i32>(tile, column, COLUMN);
  store<i32>(tile, row, ROW);
  store<bool>(tile, true, IN_USE);
  addToBucket(tile);
  for (let phase: u32 = 0; phase < 2; phase++) {
    const way = phase ? -1 : 1;
    link(tile, phase, SIDE, find(column + way, row));
    link(tile, phase, VERTICAL, find(column, row + way));
    link(tile, phase, CORNER, find(column + way, row + way));
    store<usize>(tile + phase * LINKS_BYTES, tile, SELF);
    store<u32>(tile + phase * 4, ASLEEP, SLEEP);
  }
  store<u32>(TILE_COUNT, load<u32>(TILE_COUNT) + 1);
  addWork(WORK_PER_NEW_TILE);
  if (max(abs(column), abs(row)) >= TILE_REACH) store<bool>(AT_REACH, true);
  return tile;
}

/** NOWHERE's own links are written too, but never read. */
function link(tile: usize, phase: u32, field: u32, neighbour: usize): void {
  store<usize>(tile + phase * LINKS_BYTES + field, neighbour);
  store<usize>(neighbour + (phase ^ 1) * LINKS_BYTES + field, tile);
}

export function addWork(work: u32): void {
  store<u64>(UNSWEPT_WORK, load<u64>(UNSWEPT_WORK) + work);
}

/** Gives back every tile that is empty and asleep. The current generation must not be half done. */
export function sweep(): void {
  store<u64>(UNSWEPT_WORK, 0);
  const first = load<usize>(FIRST_TILE);
  // Going backwards leaves the lowest spare tile first in line, which keeps the tiles in use close together.
  for (let tile = load<usize>(TILES_END) - TILE_BYTES; tile >= first; tile -= TILE_BYTES) {
    let cells = v128.load(tile);
    for (let at = 16; at < 2 * PHASE_BYTES; at += 16) cells = v128.or(cells, v128.load(tile + at));
    const asleep = load<u32>(tile, SLEEP) & load<u32>(tile, SLEEP + 4);
    if (!v128.any_true(cells) && asleep && load<bool>(tile, IN_USE)) giveBack(tile);
  }
}

function giveBack(tile: usize): void {
  for (let phase: u32 = 0; phase < 2; phase++) {
    for (let field: u32 = SIDE; field <= <u32>CORNER; field += 4) {
      link(NOWHERE, phase, field, load<usize>(tile + phase * LINKS_BYTES + field));
    }
  }
  let pointer = bucketOf(load<i32>(tile, COLUMN), load<i32>(tile, ROW));
  while (load<usize>(pointer) != tile) pointer = load<usize>(pointer) + CHAIN;
  store<usize>(pointer, load<usize>(tile, CHAIN));
  store<bool>(tile, false, IN_USE);
  store<usize>(tile, load<usize>(FIRST_SPARE), CHAIN);
  store<usize>(FIRST_SPARE, tile);
  store<u32>(TILE_COUNT, load<u32>(TILE_COUNT) - 1);
}

export function tilesPopulation(): f64 {
  const cells = load<u32>(PHASE) * PHASE_BYTES;
  const end = load<usize>(TILES_END);
  let population: u64 = 0;
  for (let tile = load<usize>(FIRST_TILE); tile < end; tile += TILE_BYTES) {
    for (let at = 0; at < PHASE_BYTES; at += 8) population += popcnt(load<u64>(tile + cells + at));
  }
  return <f64>population;
}
