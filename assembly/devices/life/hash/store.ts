// The pool of nodes and leaves, and the table that makes equal ones the same one.
//
// The table is searched a bucket of four slots at a time. A slot holds an index in its low bits, as few as the table's
// size needs, and a tag in the rest. The tag is part of the hash, and rules out nearly every wrong entry unfetched.
import {
  BUCKET_BYTES,
  LEAF_BYTES,
  NEW_LEAF,
  NODE_BYTES,
  REQUEST_BYTES,
  REQUESTS,
  RESULT,
  STORE_STATE,
  UNKNOWN,
} from "./layout";

@unmanaged
export class Store {
  table!: u32;
  buckets!: u32;
  maxBuckets!: u32;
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
const ODD_A: u64 = 0x9e3779b97f4a7c15;
const ODD_B: u64 = 0xc2b2ae3d27d4eb4f;

/**
 * A node or leaf to be looked up. A lookup spends most of its time waiting for its bucket to come from main memory,
 * and several buckets come as fast as one. So lookups are requested in batches, and their buckets fetched together.
 */
@unmanaged
export class Request {
  north!: u64;
  south!: u64;
  bucket!: u32;
  tag!: u32;
  /** Where the answer goes. */
  destination!: u32;
  /** Never read: a load whose value went nowhere would be optimised away. */
  fetched!: u32;

  @inline static at(address: u32): Request {
    return changetype<Request>(address);
  }

  /** Adds a request at `at`, which starts at REQUESTS, and returns where the next one goes. */
  @inline static add(at: u32, quarters: v128, destination: u32): u32 {
    v128.store(at, quarters);
    Request.at(at).destination = destination;
    // A third of all requests are for empty space. They are answered here, without a branch to mispredict.
    store<u32>(destination, 0);
    return at + u32(v128.any_true(quarters)) * REQUEST_BYTES;
  }

  @inline hash(low: u64, high: u64, kind: u32): void {
    const pool = Store.state;
    const place = ((low * ODD_A + high * ODD_B) >> 32) * pool.buckets;
    this.bucket = pool.table + u32(place >> 32) * BUCKET_BYTES;
    this.tag = (u32(place) & pool.tagMask & ~NODE_TAG) | kind;
  }

  /** A bit for each slot of the bucket that has the right tag. */
  @inline matches(): u32 {
    const tags = v128.and(v128.load(this.bucket), v128.load32_splat(STORE_STATE + offsetof<Store>("tagMask")));
    return i32x4.bitmask(i32x4.eq(tags, v128.load32_splat(changetype<u32>(this), offsetof<Request>("tag"))));
  }

  /** The index in the first slot of `matches`. */
  @inline index(matches: u32): u32 {
    return load<u32>(this.bucket + (ctz(matches) << 2)) ^ this.tag;
  }

  @inline isFor(node: u32): bool {
    return ((load<u64>(node) ^ this.north) | (load<u64>(node, 8) ^ this.south)) == 0;
  }

  /** Puts an index in the bucket if there is a free slot. If not, goes on to the next bucket. */
  @inline tryToEnter(index: u32): bool {
    const pool = Store.state;
    const free = i32x4.bitmask(i32x4.eq(v128.load(this.bucket), i32x4.splat(0)));
    if (free != 0) {
      store<u32>(this.bucket + (ctz(free) << 2), this.tag | index);
      return true;
    }
    const next = this.bucket + BUCKET_BYTES;
    this.bucket = next == pool.table + pool.buckets * BUCKET_BYTES ? pool.table : next;
    return false;
  }
}

/** WebAssembly has no prefetch. The fewer instructions lie between these loads, the more of them are in flight. */
function fetchBuckets(end: u32): void {
  let fetched: u32 = 0;
  for (let at: u32 = REQUESTS; at < end; at += 4 * REQUEST_BYTES) {
    fetched |= load<u32>(Request.at(at).bucket) | load<u32>(Request.at(at + REQUEST_BYTES).bucket);
    fetched |=
      load<u32>(Request.at(at + 2 * REQUEST_BYTES).bucket) | load<u32>(Request.at(at + 3 * REQUEST_BYTES).bucket);
  }
  Request.at(REQUESTS).fetched = fetched;
}

/** Finds or makes the node for each request up to `end`. The caller has made sure of room for them. */
export function answerRequests(end: u32): void {
  for (let at: u32 = REQUESTS; at < end; at += REQUEST_BYTES) {
    const request = Request.at(at);
    request.hash(request.north, request.south, NODE_TAG);
  }
  inline.always(fetchBuckets(end));
  for (let at: u32 = REQUESTS; at < end; at += REQUEST_BYTES) {
    const request = Request.at(at);
    const matches = request.matches();
    let node = Store.node(request.index(matches | 8));
    if (matches == 0 || !request.isFor(node)) node = inline.always(findOrMakeNode(request));
    store<u32>(request.destination, node);
  }
}

function findOrMakeNode(request: Request): u32 {
  const pool = Store.state;
  do {
    for (let matches = request.matches(); matches != 0; matches &= matches - 1) {
      const found = Store.node(request.index(matches));
      if (request.isFor(found)) return found;
    }
  } while (!request.tryToEnter(pool.nodes));
  const node = Store.node(pool.nodes++);
  pool.free -= NODE_BYTES;
  store<u64>(node, request.north);
  store<u64>(node, request.south, 8);
  store<u32>(node, UNKNOWN, RESULT);
  return node;
}

/** The one node with these quarters. The caller has made sure of room for it. */
export function join(nw: u32, ne: u32, sw: u32, se: u32): u32 {
  if ((nw | ne | sw | se) == 0) return 0;
  const request = Request.at(REQUESTS);
  request.north = (u64(ne) << 32) | nw;
  request.south = (u64(se) << 32) | sw;
  request.hash(request.north, request.south, NODE_TAG);
  return findOrMakeNode(request);
}

function hashLeaf(request: Request, leaf: u32): void {
  let even: u64 = 0;
  let odd: u64 = 0;
  for (let at = leaf; at < leaf + LEAF_BYTES; at += 16) {
    even = rotl<u64>((even + load<u64>(at)) * ODD_A, 29);
    odd = rotl<u64>((odd + load<u64>(at, 8)) * ODD_B, 29);
  }
  request.hash(even, odd, LEAF_TAG);
}

/** The one leaf with the rows at NEW_LEAF. The caller has made sure of room for it. */
export function joinRows(): u32 {
  if (inline.always(isNewLeaf(0))) return 0;
  const pool = Store.state;
  const request = Request.at(REQUESTS);
  hashLeaf(request, NEW_LEAF);
  do {
    for (let matches = request.matches(); matches != 0; matches &= matches - 1) {
      const found = Store.leaf(request.index(matches));
      if (inline.always(isNewLeaf(found))) return found;
    }
  } while (!request.tryToEnter(pool.leaves));
  const leaf = Store.leaf(pool.leaves++);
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
export function resizeTable(buckets: u32): void {
  Store.state.buckets = buckets;
  Store.state.tagMask = u32.MAX_VALUE << (32 - clz(4 * buckets - 1));
}

/** Puts a batch of entries back in the table. They are numbered in one series, leaves first. */
export function enterAgain(first: u32, end: u32): void {
  const leaves = Store.state.leaves;
  for (let number = first, at: u32 = REQUESTS; number < end; number++, at += REQUEST_BYTES) {
    const request = Request.at(at);
    const node = Store.node(number - leaves);
    if (number < leaves) hashLeaf(request, Store.leaf(number));
    else request.hash(load<u64>(node), load<u64>(node, 8), NODE_TAG);
  }
  fetchBuckets(REQUESTS + (end - first) * REQUEST_BYTES);
  for (let number = first, at: u32 = REQUESTS; number < end; number++, at += REQUEST_BYTES) {
    while (!Request.at(at).tryToEnter(number < leaves ? number : number - leaves));
  }
}
