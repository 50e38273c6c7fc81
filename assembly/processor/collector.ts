// A copying collector: whatever the variables and the stack can reach moves to the other half of the heap.
import { HEAP, HEAP_HALF, STACK, VARIABLES } from "../memory-map";
import { copyBytes } from "./bytes";
import {
  BODY,
  BOOKMARK_TEXT,
  CONTENTS,
  HEAP_LIMIT,
  HEAP_START,
  HEAP_TOP,
  INDEX,
  SHAPE_MASK,
  SLOT,
  STACK_TOP,
  Shape,
  Tag,
  VARIABLES_END,
  WORD,
} from "./layout";
import { UNSET, lengthOf, sizeOf, slotOf } from "./values";

/** Small enough that a program with little alive stays in the processor's cache, and its snapshots small. */
export const LEAST_ALLOWANCE: u32 = 128 * 1024;
/** With less room than this a program would do little but collect. */
const LEAST_ROOM: u32 = HEAP_HALF / 16;

/** Returns whether there is now room for `wanted` bytes. */
export function collect(wanted: u64): bool {
  const start: usize = load<u32>(HEAP_START) == HEAP ? HEAP + HEAP_HALF : HEAP;
  store<u32>(HEAP_START, start);
  store<u32>(HEAP_TOP, start);
  store<u32>(BOOKMARK_TEXT, 0);
  emptyIdleFrames();
  rescueValues(VARIABLES, load<u32>(VARIABLES_END));
  rescueValues(STACK, load<u32>(STACK_TOP));
  for (let object = start; object < load<u32>(HEAP_TOP); object += sizeOf(object)) rescueParts(object);

  const top = load<u32>(HEAP_TOP);
  const room = <u32>start + HEAP_HALF - top;
  const fits = wanted + LEAST_ROOM <= room;
  // Allowing twice what was just looked at keeps the collector's share of the time steady as a program grows.
  const examined = top - <u32>start + (load<u32>(VARIABLES_END) - VARIABLES) + (load<u32>(STACK_TOP) - STACK);
  store<u32>(HEAP_LIMIT, fits ? top + min(room, <u32>wanted + 2 * examined + LEAST_ALLOWANCE) : top);
  return fits;
}

/** Returning leaves a function's values in its frame. */
function emptyIdleFrames(): void {
  for (let slot: usize = VARIABLES; slot < <usize>load<u32>(VARIABLES_END); slot += SLOT) {
    if (load<u32>(slot) != Tag.Idle) continue;
    const last = slot + load<u32>(slot, WORD);
    for (let held = slot; held <= last; held += SLOT) store<i64>(held, UNSET);
  }
}

function rescueValues(start: usize, end: usize): void {
  for (let slot = start; slot < end; slot += SLOT) {
    const tag = load<i32>(slot);
    if ((tag & 1) != 0 && tag >= Tag.Decimal) rescue(slot + WORD);
  }
}

function rescueParts(object: usize): void {
  const shape = load<i32>(object) & SHAPE_MASK;
  if (shape == Shape.Values) rescueValues(object + CONTENTS, slotOf(object, lengthOf(object)));
  if (shape == Shape.Handle || shape == Shape.Record) rescue(object + BODY);
  if (shape == Shape.Record) rescue(object + INDEX);
}

/** Moves the object that a word points to, unless it has moved already, and points the word at the copy. */
function rescue(pointer: usize): void {
  const object = load<u32>(pointer);
  if (object < <u32>HEAP) return;
  if ((load<i32>(object) & SHAPE_MASK) != Shape.Moved) {
    const copy = load<u32>(HEAP_TOP);
    copyBytes(copy, object, sizeOf(object));
    store<u32>(HEAP_TOP, copy + sizeOf(object));
    store<u32>(object, copy | Shape.Moved);
  }
  store<u32>(pointer, load<u32>(object) & ~SHAPE_MASK);
}
