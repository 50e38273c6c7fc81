// Makes room: grows the table, and when the pool is full, keeps what is still needed and slides it together.
//
// Either can take seconds in a large arena, so both go a slice at a time, in stages. The table is filled afresh at the
// end, and until then its memory holds the marks. Leaves and nodes are numbered in one series here, leaves first.
import { hashDropStep } from "./advance";
import {
  BUCKET_BYTES,
  COLLECTOR_STATE,
  FINISHED,
  LEAF_BYTES,
  MAX_BATCH,
  NODE_BYTES,
  OUTGROWN,
  RESULT,
  ROOT,
  STACK,
  STACK_TOP,
  UNFINISHED,
  UNKNOWN,
} from "./layout";
import { copyLeaf, enterAgain, resizeTable, Store } from "./store";

const enum Stage {
  Idle,
  Mark,
  Slide,
  ClearTable,
  FillTable,
}

@unmanaged
export class Collector {
  stage!: Stage;
  /** How far the stage has got; while marking, the height of the stack. */
  cursor!: u32;
  /** The pool is full when fewer bytes than this are free. */
  reserve!: u32;
  /** Whether results are dropped, unless they are needed for another reason. */
  forgetting!: bool;
  /** Whether the last collection left too little room to go on, and the STACK_TOP of the step that it had to keep. */
  outgrown!: bool;
  keptStack!: u32;
  markedLeaves!: u32;
  markedNodes!: u32;
  /** Goes up whenever addresses change. */
  moves!: u32;

  @inline static get state(): Collector {
    return changetype<Collector>(COLLECTOR_STATE);
  }
}

/** Entries handled in a slice: a few milliseconds' worth. */
const SLICE: u32 = 0x4000;
const CLEARED_BUCKETS_PER_SLICE: u32 = 0x20000;
const MIN_BUCKETS: u32 = 0x1000;

/** Does a slice of whatever stands in the way of making `bytes` of nodes, with `reserve` more to spare. */
export function makeRoom(bytes: u32, reserve: u32): u32 {
  const collector = Collector.state;
  const pool = Store.state;
  collector.reserve = reserve;
  switch (collector.stage) {
    case Stage.Mark:
      markSlice();
      return UNFINISHED;
    case Stage.Slide:
      slideSlice();
      return UNFINISHED;
    case Stage.ClearTable:
      clearSlice();
      return UNFINISHED;
    case Stage.FillTable:
      fillSlice();
      return UNFINISHED;
  }
  if (collector.outgrown) {
    collector.outgrown = false;
    // A step that has been dropped since says nothing of the work that is wanted now.
    if (collector.keptStack == load<u32>(STACK_TOP)) {
      hashDropStep();
      return OUTGROWN;
    }
  }
  if (pool.free < reserve) startMarking(false);
  else if (pool.buckets < bucketsFor(pool.nodes + pool.leaves + (bytes + reserve) / NODE_BYTES)) growTable();
  else return FINISHED;
  return UNFINISHED;
}

/** Three entries to a bucket of four slots, at most. */
function bucketsFor(entries: u32): u32 {
  return min(entries / 3, Store.state.maxBuckets);
}

export function growTable(): void {
  resizeTable(min(max(2 * Store.state.buckets, MIN_BUCKETS), Store.state.maxBuckets));
  begin(Stage.ClearTable);
}

function begin(stage: Stage): void {
  Collector.state.stage = stage;
  Collector.state.cursor = 0;
}

function entries(): u32 {
  return Store.state.leaves + Store.state.nodes;
}

function isAddress(word: u32): bool {
  return word != 0 && (word & 1) == 0;
}

function numberOf(address: u32): u32 {
  const pool = Store.state;
  return Store.isLeaf(address)
    ? (pool.end - address) / LEAF_BYTES - 1
    : pool.leaves + (address - pool.start) / NODE_BYTES;
}

/** Each 32 entries have a word of marks, and then a word that counts the marks before it. */
function marksOf(number: u32): u32 {
  return Store.state.table + ((number >> 5) << 3);
}

function isMarked(number: u32): bool {
  return ((load<u32>(marksOf(number)) >> number) & 1) != 0;
}

function markStack(): u32 {
  return marksOf(entries()) + 8;
}

function startMarking(forgetting: bool): void {
  const collector = Collector.state;
  memory.fill(Store.state.table, 0, markStack() - Store.state.table);
  collector.forgetting = forgetting;
  collector.keptStack = load<u32>(STACK_TOP);
  collector.markedLeaves = 0;
  collector.markedNodes = 0;
  begin(Stage.Mark);
  mark(load<u32>(ROOT));
  for (let at: u32 = STACK; at < load<u32>(STACK_TOP); at += 4) {
    const node = load<u32>(at);
    mark(node);
    mark(Store.result(node));
  }
}

function mark(word: u32): void {
  if (!isAddress(word)) return;
  const collector = Collector.state;
  const number = inline.always(numberOf(word));
  if (isMarked(number)) return;
  store<u32>(marksOf(number), load<u32>(marksOf(number)) | (1 << number));
  if (number < Store.state.leaves) {
    collector.markedLeaves++;
    return;
  }
  collector.markedNodes++;
  store<u32>(markStack() + (collector.cursor << 2), word);
  collector.cursor++;
}

function markSlice(): void {
  const collector = Collector.state;
  const size = Store.state.end - Store.state.start;
  const tracedBytes: u32 = collector.forgetting ? RESULT : NODE_BYTES;
  for (let done: u32 = 0; done < SLICE && collector.cursor != 0; done++) {
    collector.cursor--;
    const node = load<u32>(markStack() + (collector.cursor << 2));
    for (let at = node; at < node + tracedBytes; at += 4) inline.always(mark(load<u32>(at)));
  }
  const needed = collector.markedLeaves * LEAF_BYTES + collector.markedNodes * NODE_BYTES + collector.reserve;
  if (!collector.forgetting && needed > (size / 4) * 3) {
    startMarking(true);
  } else if (collector.cursor == 0) {
    collector.outgrown = needed > (size / 8) * 7;
    countMarks();
    begin(Stage.Slide);
  }
}

function countMarks(): void {
  let count: u32 = 0;
  for (let at = Store.state.table, end = markStack(); at < end; at += 8) {
    store<u32>(at, count, 4);
    count += popcnt(load<u32>(at));
  }
}

/** Where a word of a kept node will point once everything has slid. */
function forward(word: u32): u32 {
  if (!isAddress(word)) return word;
  const number = inline.always(numberOf(word));
  if (!isMarked(number)) return UNKNOWN;
  const marks = marksOf(number);
  const rank = load<u32>(marks, 4) + popcnt(load<u32>(marks) & ((1 << number) - 1));
  return number < Store.state.leaves ? Store.leaf(rank) : Store.node(rank - Collector.state.markedLeaves);
}

function slideSlice(): void {
  const collector = Collector.state;
  const pool = Store.state;
  const end = min(collector.cursor + SLICE, entries());
  for (let number = collector.cursor; number < end; number++) {
    if (!isMarked(number)) continue;
    if (number < pool.leaves) {
      copyLeaf(forward(Store.leaf(number)), Store.leaf(number));
    } else {
      const from = Store.node(number - pool.leaves);
      const to = forward(from);
      for (let at: u32 = 0; at < u32(NODE_BYTES); at += 4)
        store<u32>(to + at, inline.always(forward(load<u32>(from + at))));
    }
  }
  collector.cursor = end;
  collector.moves++;
  if (end < entries()) return;
  store<u32>(ROOT, forward(load<u32>(ROOT)));
  for (let at: u32 = STACK; at < load<u32>(STACK_TOP); at += 4) store<u32>(at, forward(load<u32>(at)));
  pool.leaves = collector.markedLeaves;
  pool.nodes = collector.markedNodes;
  pool.free = pool.end - pool.start - pool.leaves * LEAF_BYTES - pool.nodes * NODE_BYTES;
  begin(Stage.ClearTable);
}

/** Follows the address stored at `field`, in a node or at ROOT. Unlike a plain load, it is right in mid-slide too. */
export function follow(field: u32): u32 {
  const address = load<u32>(field);
  return Collector.state.stage == Stage.Slide ? followInSlide(field, address) : address;
}

function followInSlide(field: u32, address: u32): u32 {
  const cursor = Collector.state.cursor;
  const isUpdated = field != ROOT && numberOf(field) < cursor;
  return isUpdated || address == 0 || numberOf(address) >= cursor ? address : forward(address);
}

function clearSlice(): void {
  const collector = Collector.state;
  const buckets = min(Store.state.buckets - collector.cursor, CLEARED_BUCKETS_PER_SLICE);
  memory.fill(Store.state.table + collector.cursor * BUCKET_BYTES, 0, buckets * BUCKET_BYTES);
  collector.cursor += buckets;
  if (collector.cursor == Store.state.buckets) begin(Stage.FillTable);
}

function fillSlice(): void {
  const collector = Collector.state;
  const end = min(collector.cursor + SLICE, entries());
  for (let first = collector.cursor; first < end; first += MAX_BATCH) enterAgain(first, min(first + MAX_BATCH, end));
  collector.cursor = end;
  if (end == entries()) begin(Stage.Idle);
}
