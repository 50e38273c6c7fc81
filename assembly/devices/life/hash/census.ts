// Counts live cells. Nodes have no room for their counts, so a cache keeps them: from one frame to the next, only the
// parts of a pattern that are new are counted.
import { Collector, follow } from "./collector";
import { CENSUS_STATE, LEAF_BYTES, LEAF_LEVEL, RESULT, STACK_END } from "./layout";

@unmanaged
export class Census {
  /** The entries in use. There are few until counting shows that more are needed. */
  entries!: u32;
  maxEntries!: u32;
  /** In the count under way. */
  misses!: u32;
  /** The collector's `moves` when the cache was last emptied. */
  moves!: u32;

  @inline static get state(): Census {
    return changetype<Census>(CENSUS_STATE);
  }
}

/** An entry is an address and its count. */
export const CENSUS_ENTRY_BYTES: u32 = 12;
const CACHE = STACK_END;

export function emptyCensus(entries: u32): void {
  const census = Census.state;
  census.entries = min(entries, census.maxEntries);
  census.moves = Collector.state.moves;
  memory.fill(CACHE, 0, census.entries * CENSUS_ENTRY_BYTES);
}

/** Exact below 2^53. */
export function hashPopulation(node: u32, level: u32): f64 {
  const census = Census.state;
  if (census.moves != Collector.state.moves) emptyCensus(census.entries);
  census.misses = 0;
  return count(node, level);
}

function entryFor(node: u32): u32 {
  return CACHE + u32((u64(node * 0x9e3779b1) * Census.state.entries) >> 32) * CENSUS_ENTRY_BYTES;
}

function count(node: u32, level: u32): f64 {
  if (node == 0) return 0;
  if (load<u32>(entryFor(node)) == node) return load<f64>(entryFor(node), 4);
  const census = Census.state;
  if (++census.misses > census.entries && census.entries < census.maxEntries) emptyCensus(4 * census.entries);
  let total: f64 = 0;
  if (level == LEAF_LEVEL) total = countLeaf(node);
  else for (let at = node; at < node + RESULT; at += 4) total += count(follow(at), level - 1);
  store<u32>(entryFor(node), node);
  store<f64>(entryFor(node), total, 4);
  return total;
}

function countLeaf(leaf: u32): u32 {
  let total: u64 = 0;
  for (let at = leaf; at < leaf + LEAF_BYTES; at += 8) total += popcnt(load<u64>(at));
  return u32(total);
}
