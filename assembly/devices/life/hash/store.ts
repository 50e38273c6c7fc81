// The pool of nodes and leaves, and the table that makes equal ones the same one.
//
// A slot of the table holds an index in its low bits, as few as the table's size needs, and a tag in the rest. The
// tag is part of the hash, and rules out nearly every wrong entry without fetching it.
import { LEAF_BYTES, NEW_LEAF, NODE_BYTES, RESULT, STORE_STATE, UNKNOWN } from "./layout";

@unmanaged
export class Store {
  table!: u32;
  slots!: u32;
  maxSlots!: u32;
  tagMask!: u32;
  /** Nodes go up from here, in the order in which they were made, so quarters lie below their parents. */
  start!: u32;
  nodes!: u32;
  /** Leaves go down from here. */
  end!: u32;
  leaves!: u32;
  /** The bytes between the last node and the last leaf. */
  free!: u32;

  @inline static get state(): Store {
    return changetype<Store>(STORE_STATE);
  }

  @inline static node(index: u32): u32 {
    return Store.state.start + index * NODE_BYTES;
  }

  @inline static leaf(index: u32): u32 {
    return Store.state.end - (index + 1) * LEAF_BYTES;
  }

  @inline static isLeaf(address: u32): bool {
    return address >= Store.node(Store.state.nodes);
  }

  @inline static nw(node: u32): u32 {
    return load<u32>(node);
  }

  @inline static ne(node: u32): u32 {
    return load<u32>(node, 4);
  }

  @inline static sw(node: u32): u32 {
    return load<u32>(node, 8);
  }

  @inline static se(node: u32): u32 {
    return load<u32>(node, 12);
  }

  @inline static result(node: u32): u32 {
    return load<u32>(node, RESULT);
  }
}

/** The top bits of a tag. No slot in use is zero, and a leaf is never taken for a node. */
const NODE_TAG: u32 = 1 << 31;
const LEAF_TAG: u32 = 1 << 30;

function stir(low: u64, high: u64): u64 {
  const sum = low * 0x9e3779b97f4a7c15 + high * 0xc2b2ae3d27d4eb4f;
  return (sum ^ (sum >> 32)) * 0xd6e8feb86659fd93;
}

function nodeHash(nw: u32, ne: u32, sw: u32, se: u32): u64 {
  return inline.always(stir((u64(ne) << 32) | nw, (u64(se) << 32) | sw));
}

function leafHash(leaf: u32): u64 {
  let even: u64 = 0;
  let odd: u64 = 0;
  for (let at = leaf; at < leaf + LEAF_BYTES; at += 16) {
    even = rotl<u64>((even + load<u64>(at)) * 0x9e3779b97f4a7c15, 29);
    odd = rotl<u64>((odd + load<u64>(at, 8)) * 0xc2b2ae3d27d4eb4f, 29);
  }
  return inline.always(stir(even, odd));
}

function firstSlot(hash: u64): u32 {
  return Store.state.table + (u32(((hash >> 32) * Store.state.slots) >> 32) << 2);
}

function nextSlot(slot: u32): u32 {
  const next = slot + 4;
  return next == Store.state.table + (Store.state.slots << 2) ? Store.state.table : next;
}

function nodeTag(hash: u64): u32 {
  return (u32(hash) & Store.state.tagMask) | NODE_TAG;
}

function leafTag(hash: u64): u32 {
  return (u32(hash) & Store.state.tagMask & ~NODE_TAG) | LEAF_TAG;
}

/** The one node with these quarters. The caller has made sure of room for it. */
export function join(nw: u32, ne: u32, sw: u32, se: u32): u32 {
  if ((nw | ne | sw | se) == 0) return 0;
  const pool = Store.state;
  const hash = inline.always(nodeHash(nw, ne, sw, se));
  const tag = inline.always(nodeTag(hash));
  const north = (u64(ne) << 32) | nw;
  const south = (u64(se) << 32) | sw;
  let slot = inline.always(firstSlot(hash));
  for (let entry = load<u32>(slot); entry != 0; entry = load<u32>(slot)) {
    if (((entry ^ tag) & pool.tagMask) == 0) {
      const found = Store.node(entry ^ tag);
      if (((load<u64>(found) ^ north) | (load<u64>(found, 8) ^ south)) == 0) return found;
    }
    slot = inline.always(nextSlot(slot));
  }
  const index = pool.nodes;
  const node = Store.node(index);
  pool.nodes = index + 1;
  pool.free -= NODE_BYTES;
  store<u32>(slot, tag | index);
  store<u64>(node, north);
  store<u64>(node, south, 8);
  store<u32>(node, UNKNOWN, RESULT);
  return node;
}

/** The one leaf with the rows at NEW_LEAF. The caller has made sure of room for it. */
export function joinRows(): u32 {
  if (inline.always(isNewLeaf(0))) return 0;
  const pool = Store.state;
  const hash = leafHash(NEW_LEAF);
  const tag = leafTag(hash);
  let slot = firstSlot(hash);
  for (let entry = load<u32>(slot); entry != 0; entry = load<u32>(slot)) {
    if (((entry ^ tag) & pool.tagMask) == 0 && inline.always(isNewLeaf(Store.leaf(entry ^ tag)))) {
      return Store.leaf(entry ^ tag);
    }
    slot = nextSlot(slot);
  }
  const leaf = Store.leaf(pool.leaves);
  store<u32>(slot, tag | pool.leaves);
  pool.leaves++;
  pool.free -= LEAF_BYTES;
  copyLeaf(leaf, NEW_LEAF);
  return leaf;
}

function isNewLeaf(leaf: u32): bool {
  let difference = i32x4.splat(0);
  for (let at: u32 = 0; at < u32(LEAF_BYTES); at += 32) {
    difference = v128.or(difference, v128.xor(v128.load(leaf + at), v128.load(at, NEW_LEAF)));
    difference = v128.or(difference, v128.xor(v128.load(leaf + at, 16), v128.load(at, NEW_LEAF + 16)));
  }
  return !v128.any_true(difference);
}

export function copyLeaf(to: u32, from: u32): void {
  for (let at: u32 = 0; at < u32(LEAF_BYTES); at += 16) v128.store(to + at, v128.load(from + at));
}

/** Gives the table a new size. It must then be cleared and filled again. */
export function resizeTable(slots: u32): void {
  Store.state.slots = slots;
  Store.state.tagMask = u32.MAX_VALUE << (32 - clz(slots - 1));
}

export function enterNode(index: u32): void {
  const node = Store.node(index);
  const hash = inline.always(stir(load<u64>(node), load<u64>(node, 8)));
  inline.always(enter(hash, inline.always(nodeTag(hash)) | index));
}

export function enterLeaf(index: u32): void {
  const hash = leafHash(Store.leaf(index));
  enter(hash, leafTag(hash) | index);
}

function enter(hash: u64, entry: u32): void {
  let slot = inline.always(firstSlot(hash));
  while (load<u32>(slot) != 0) slot = inline.always(nextSlot(slot));
  store<u32>(slot, entry);
}
