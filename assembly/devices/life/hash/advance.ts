// HashLife's recursion. A node's sixteen grandchildren overlap as nine squares of half its size, whose results overlap
// as four more, whose results are the quarters of its own.
//
// The nodes of a level whose results are wanted, its tasks, go through those stages together, so that their lookups
// can be made in batches. The recursion is kept in memory, a frame for each level, so it can pause between any stages.
import {
  DISTANCE_SHIFT,
  FRAME_BYTES,
  FRAMES,
  LEAF_LEVEL,
  LEAP,
  PLAN,
  REQUESTS,
  RESULT,
  SECOND_RULE_ONCE,
  STACK,
  STACK_END,
  STACK_TOP,
  STEP_STATE,
  TASK_BYTES,
  UNKNOWN,
} from "./layout";
import { centreOfLeaves, stepLeaves } from "./leaves";
import { answerRequests, join, Request, Store } from "./store";

@unmanaged
export class Step {
  bytesMade!: f64;
  /** The most tasks that a frame takes. */
  batch!: u32;
  /** That of the lowest frame. */
  level!: u32;

  @inline static get state(): Step {
    return changetype<Step>(STEP_STATE);
  }
}

const enum Stage {
  FirstHalf,
  SecondHalf,
  Finish,
}

/** On the stack are the frame's tasks, and then, up to STACK_TOP, the nine or four squares of each. */
@unmanaged
class Frame {
  tasks!: u32;
  squares!: u32;
  /** The squares before this one have their results. When they all do, the next stage can be done. */
  cursor!: u32;
  next!: Stage;

  @inline static at(level: u32): Frame {
    return changetype<Frame>(FRAMES + level * FRAME_BYTES);
  }
}

/** In place of UNKNOWN while a batch is gathered, so that a square is taken only once. */
const TAKEN = 3;
/** A slice does about this many stages of tasks, if it does not run out of its bytes first. */
const SLICE_STAGES: u32 = 0x4000;

/**
 * The task of taking a node as far as the plan says. A node has room for its own result alone, so the task for a
 * shorter distance is a note: another node, which pairs it with the plan.
 */
function noteFor(node: u32, plan: u32): v128 {
  return i32x4(node, node == 0 ? 0 : plan, 0, 0);
}

function planAt(level: u32): u32 {
  return load<u32>(level << 2, PLAN);
}

/** The plan of a frame's tasks, which are all of one kind: 0 if they are not notes. */
function planOf(frame: Frame): u32 {
  const second = Store.ne(load<u32>(frame.tasks));
  return second & 1 ? second : 0;
}

function nodeOf(task: u32, plan: u32): u32 {
  return plan == 0 ? task : Store.nw(task);
}

/** Starts to take a node as far as the plan says. It is the only square of a frame above its level. */
export function startStep(node: u32, level: u32): void {
  const frame = Frame.at(level + 1);
  frame.tasks = frame.squares = frame.cursor = STACK;
  answerRequests(Request.add(REQUESTS, noteFor(node, planAt(level)), STACK));
  store<u32>(STACK_TOP, STACK + 4);
  Step.state.level = level + 1;
}

/** Gives up the step under way, if there is one. The results that it has found are kept. */
export function hashDropStep(): void {
  store<u32>(STACK_TOP, STACK);
}

/** Works until fewer bytes than `pauseAt` are free, at most. Returns the step's result, or UNKNOWN. */
export function stepSlice(pauseAt: u32): u32 {
  const step = Step.state;
  for (let stages: u32 = 0; stages < SLICE_STAGES && Store.state.free >= pauseAt;) {
    const level = step.level;
    const frame = Frame.at(level);
    if (inline.always(gatherTasks(frame, level))) continue;
    if (frame.squares == STACK) return Store.result(load<u32>(STACK));
    stages += (frame.squares - frame.tasks) >> 2;
    if (level == LEAF_LEVEL + 1) stepAllLeaves(frame);
    else if (frame.next == Stage.FirstHalf) firstHalf(frame, level);
    else if (frame.next == Stage.SecondHalf) secondHalf(frame, level, true);
    else finish(frame);
  }
  return UNKNOWN;
}

/** Starts a frame below this one, with the next of its squares that lack results, if there are any. */
function gatherTasks(frame: Frame, level: u32): bool {
  const tasks = load<u32>(STACK_TOP);
  // Every level below must still have room for one task.
  const room = max<i32>((STACK_END - i32(tasks)) / TASK_BYTES - i32(level), 1);
  const limit = tasks + (min(Step.state.batch, u32(room)) << 2);
  let end = tasks;
  let at = frame.cursor;
  for (; at < tasks; at += 4) {
    const square = load<u32>(at);
    if (Store.result(square) != UNKNOWN) continue;
    if (end == limit) break;
    store<u32>(square, TAKEN, RESULT);
    store<u32>(end, square);
    end += 4;
  }
  frame.cursor = at;
  if (end == tasks) return false;
  for (let task = tasks; task < end; task += 4) store<u32>(load<u32>(task), UNKNOWN, RESULT);
  const below = Frame.at(level - 1);
  below.tasks = tasks;
  below.squares = below.cursor = end;
  below.next = Stage.FirstHalf;
  store<u32>(STACK_TOP, end);
  Step.state.level = level - 1;
  return true;
}

function awaitSquares(frame: Frame, end: u32, next: Stage): void {
  store<u32>(STACK_TOP, end);
  frame.cursor = frame.squares;
  frame.next = next;
}

function leave(frame: Frame): void {
  store<u32>(STACK_TOP, frame.tasks);
  Step.state.level++;
}

function across(west: v128, east: v128): v128 {
  return v128.shuffle<u32>(west, east, 1, 4, 3, 6);
}

function down(north: v128, south: v128): v128 {
  return v128.shuffle<u32>(north, south, 2, 3, 4, 5);
}

function firstHalf(frame: Frame, level: u32): void {
  const plan = planOf(frame);
  if (plan != 0 && !(plan & LEAP)) {
    findCentres(frame, level);
    secondHalf(frame, level, false);
    return;
  }
  let request: u32 = REQUESTS;
  let squares = frame.squares;
  for (let at = frame.tasks, end = squares; at < end; at += 4, squares += 36) {
    const node = nodeOf(load<u32>(at), plan);
    const nw = v128.load(Store.nw(node));
    const ne = v128.load(Store.ne(node));
    const sw = v128.load(Store.sw(node));
    const se = v128.load(Store.se(node));
    store<u32>(squares, Store.nw(node));
    store<u32>(squares, Store.ne(node), 8);
    store<u32>(squares, Store.sw(node), 24);
    store<u32>(squares, Store.se(node), 32);
    request = Request.add(request, across(nw, ne), squares + 4);
    request = Request.add(request, down(nw, sw), squares + 12);
    request = Request.add(request, down(across(nw, ne), across(sw, se)), squares + 16);
    request = Request.add(request, down(ne, se), squares + 20);
    request = Request.add(request, across(sw, se), squares + 28);
  }
  answerRequests(request);
  awaitSquares(frame, squares, Stage.SecondHalf);
}

/** The first half for notes that go nowhere in it: in place of the nine squares come their centres. */
function findCentres(frame: Frame, level: u32): void {
  let request: u32 = REQUESTS;
  let square = frame.squares;
  for (let at = frame.tasks; at < frame.squares; at += 4) {
    const node = Store.nw(load<u32>(at));
    for (let y: u32 = 0; y < 3; y++) {
      for (let x: u32 = 0; x < 3; x++, square += 4) {
        const nw = inline.always(grandchild(node, x, y));
        const ne = inline.always(grandchild(node, x + 1, y));
        const sw = inline.always(grandchild(node, x, y + 1));
        const se = inline.always(grandchild(node, x + 1, y + 1));
        if (level - 2 == LEAF_LEVEL) store<u32>(square, centreOfLeaves(nw, ne, sw, se));
        else request = Request.add(request, i32x4(Store.se(nw), Store.sw(ne), Store.ne(sw), Store.nw(se)), square);
      }
    }
  }
  answerRequests(request);
}

function grandchild(node: u32, x: u32, y: u32): u32 {
  return load<u32>(load<u32>(node + ((y & 2) << 2) + ((x & 2) << 1)) + ((y & 1) << 3) + ((x & 1) << 2));
}

/** The square, of their own size, in the middle of four of `level`. */
export function centre(nw: u32, ne: u32, sw: u32, se: u32, level: u32): u32 {
  if (level == LEAF_LEVEL) return centreOfLeaves(nw, ne, sw, se);
  return join(Store.se(nw), Store.sw(ne), Store.ne(sw), Store.nw(se));
}

/** @param leapt Whether to take the results of the nine squares, rather than the squares themselves. */
function secondHalf(frame: Frame, level: u32, leapt: bool): void {
  const end = frame.squares + 9 * (frame.squares - frame.tasks);
  let request: u32 = REQUESTS;
  let squares = frame.squares;
  for (let nine = frame.squares; nine < end; nine += 36, squares += 16) {
    const north = inline.always(rowOfThree(nine, leapt));
    const middle = inline.always(rowOfThree(nine + 12, leapt));
    const south = inline.always(rowOfThree(nine + 24, leapt));
    request = Request.add(request, v128.shuffle<u64>(north, middle, 0, 2), squares);
    request = Request.add(request, v128.shuffle<u64>(north, middle, 1, 3), squares + 4);
    request = Request.add(request, v128.shuffle<u64>(middle, south, 0, 2), squares + 8);
    request = Request.add(request, v128.shuffle<u64>(middle, south, 1, 3), squares + 12);
  }
  answerRequests(request);
  const plan = planOf(frame) == 0 ? 0 : planAt(level - 1);
  if (plan != 0) {
    request = REQUESTS;
    for (let at = frame.squares; at < squares; at += 4)
      request = Request.add(request, noteFor(load<u32>(at), plan), at);
    answerRequests(request);
  }
  awaitSquares(frame, squares, Stage.Finish);
}

/** The western pair and then the eastern pair. */
function rowOfThree(at: u32, leapt: bool): v128 {
  if (!leapt) return v128.shuffle<u32>(v128.load(at), v128.load(at), 0, 1, 1, 2);
  const middle = Store.result(load<u32>(at, 4));
  return i32x4(Store.result(load<u32>(at)), middle, middle, Store.result(load<u32>(at, 8)));
}

function finish(frame: Frame): void {
  let request: u32 = REQUESTS;
  for (let at = frame.tasks, end = frame.squares, four = end; at < end; at += 4, four += 16) {
    const nw = Store.result(load<u32>(four));
    const ne = Store.result(load<u32>(four, 4));
    const sw = Store.result(load<u32>(four, 8));
    const se = Store.result(load<u32>(four, 12));
    request = Request.add(request, i32x4(nw, ne, sw, se), load<u32>(at) + RESULT);
  }
  answerRequests(request);
  leave(frame);
}

function stepAllLeaves(frame: Frame): void {
  const plan = planOf(frame);
  const distance = plan == 0 ? 16 : plan >> DISTANCE_SHIFT;
  const phase = u32(distance == SECOND_RULE_ONCE);
  for (let at = frame.tasks; at < frame.squares; at += 4) {
    const node = nodeOf(load<u32>(at), plan);
    const result = stepLeaves(
      Store.nw(node),
      Store.ne(node),
      Store.sw(node),
      Store.se(node),
      phase ? 1 : distance,
      phase,
    );
    store<u32>(load<u32>(at), result, RESULT);
  }
  leave(frame);
}
