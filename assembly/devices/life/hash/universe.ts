// The whole pattern: starting afresh, and stepping, widening and replacing the root.
import { centre, hashDropStep, Step, startStep, stepSlice } from "./advance";
import { Census, CENSUS_ENTRY_BYTES, emptyCensus } from "./census";
import { Collector, growTable, makeRoom } from "./collector";
import {
  BUCKET_BYTES,
  FINISHED,
  LEAF_BYTES,
  LEAF_LEVEL,
  MAX_BATCH,
  NODE_BYTES,
  ROOT,
  ROOT_LEVEL,
  STACK,
  STACK_END,
  STACK_TOP,
  UNFINISHED,
} from "./layout";
import { join, Store } from "./store";

/** A slice of a step ends when it has made this many bytes of nodes: a millisecond or so. */
const SLICE_BYTES: u32 = 0x10000;
/** The most that one task makes between two looks at the free space. */
const TASK_NEEDS: u32 = 9 * LEAF_BYTES + 8 * NODE_BYTES;
/** What it takes to widen the root by a level, change a cell under it, and narrow it again. */
const LEVEL_NEEDS: u32 = 7 * NODE_BYTES;
const FIRST_CENSUS_ENTRIES: u32 = 0x1000;

/** Shares out the memory up to `end`, and empties the universe. */
export function hashReset(end: u32): void {
  memory.fill(ROOT, 0, STACK - ROOT);
  const size = end - STACK_END;
  Census.state.maxEntries = size / 32 / CENSUS_ENTRY_BYTES;
  emptyCensus(FIRST_CENSUS_ENTRIES);
  const pool = Store.state;
  pool.table = (STACK_END + Census.state.maxEntries * CENSUS_ENTRY_BYTES + BUCKET_BYTES) & -BUCKET_BYTES;
  // Five bytes of table to a node: it is four fifths full when the pool holds nothing else.
  pool.maxBuckets = (end - pool.table) / 5 / BUCKET_BYTES;
  pool.start = pool.table + pool.maxBuckets * BUCKET_BYTES;
  pool.end = end;
  pool.free = end - pool.start;
  // A batch holds on to all that its tasks have made, so a small arena gets small ones.
  Step.state.batch = min<u32>(1 + (size >> 17), MAX_BATCH);
  hashSetRoot(0, LEAF_LEVEL + 1);
  growTable();
}

/**
 * Does a slice of the work of making room. Once that is FINISHED, a path of nodes down from `level` can be made.
 * Until then addresses may change, and whatever the root does not use may be lost.
 */
export function hashMakeRoom(level: u32): u32 {
  return makeRoom(SLICE_BYTES, reserveFor(level));
}

/** Makes room for one more node or leaf, if that can be done without collecting: the root is not yet known. */
export function hashMakeRoomToLoad(level: u32): bool {
  if (Store.state.free < reserveFor(level)) return false;
  while (hashMakeRoom(level) != FINISHED);
  return true;
}

function reserveFor(level: u32): u32 {
  return level * LEVEL_NEEDS + Step.state.batch * TASK_NEEDS;
}

export function hashBytesMade(): f64 {
  return Step.state.bytesMade;
}

/** Does a slice of the planned step, within a square of `level` that is centred on the origin. */
export function hashStep(level: u32): u32 {
  const room = hashMakeRoom(level);
  if (room != FINISHED) return room;
  const free = Store.state.free;
  if (load<u32>(STACK_TOP) == STACK) startStep(hashWiden(level), level);
  const result = stepSlice(free - min(SLICE_BYTES, free - Collector.state.reserve));
  Step.state.bytesMade += f64(free - Store.state.free);
  if (result & 1) return UNFINISHED;
  hashSetRoot(result, level - 1);
  return FINISHED;
}

/** The root, with empty space around it to make a node of `level`. */
export function hashWiden(level: u32): u32 {
  let node = load<u32>(ROOT);
  for (let reached = load<u32>(ROOT_LEVEL); reached < level; reached++) {
    const nw = join(0, 0, 0, Store.nw(node));
    const ne = join(0, 0, Store.ne(node), 0);
    const sw = join(0, Store.sw(node), 0, 0);
    node = join(nw, ne, sw, join(Store.se(node), 0, 0, 0));
  }
  return node;
}

/** Makes this node the root, less any empty space around it, and drops any step under way. */
export function hashSetRoot(node: u32, level: u32): void {
  for (; level > u32(LEAF_LEVEL + 1) && hasEmptyRim(node); level--) {
    node = centre(Store.nw(node), Store.ne(node), Store.sw(node), Store.se(node), level - 1);
  }
  hashDropStep();
  store<u32>(ROOT, node);
  store<u32>(ROOT_LEVEL, level);
}

function hasEmptyRim(node: u32): bool {
  for (let outer: u32 = 0; outer < 4; outer++) {
    const quarter = load<u32>(node + 4 * outer);
    for (let inner: u32 = 0; inner < 4; inner++) {
      if (inner != 3 - outer && load<u32>(quarter + 4 * inner) != 0) return false;
    }
  }
  return true;
}
