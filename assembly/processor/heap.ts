// Making objects. An instruction first reserves all that it needs, which may move everything, and then allocates.
import { collect } from "./collector";
import {
  BODY,
  CONTENTS,
  HANDLE_SIZE,
  HEAP_LIMIT,
  HEAP_TOP,
  LAST_SERIAL,
  LENGTH,
  SERIAL,
  SLOT,
  Shape,
  TEXT_BYTES,
  TEXT_CHARACTERS,
  Tag,
} from "./layout";
import { tagged } from "./values";

export const DECIMAL_SIZE = CONTENTS + 8;

export function hasRoom(bytes: u64): bool {
  return <u64>load<u32>(HEAP_TOP) + bytes <= <u64>load<u32>(HEAP_LIMIT);
}

export function reserve(bytes: u64): bool {
  return hasRoom(bytes) || collect(bytes);
}

function allocate(size: u32, shape: Shape): usize {
  const object = load<u32>(HEAP_TOP);
  store<u32>(HEAP_TOP, object + size);
  store<u32>(object, size | shape);
  return object;
}

export function bytesSize(capacity: u64): u64 {
  return CONTENTS + ((capacity + 7) & ~7);
}

export function valuesSize(capacity: u64): u64 {
  return CONTENTS + capacity * SLOT;
}

export function newBytes(capacity: u32): usize {
  return inline.always(allocate(<u32>bytesSize(capacity), Shape.Bytes));
}

/** The caller fills in the first `length` values. */
export function newValues(length: u32, capacity: u32): usize {
  const values = inline.always(allocate(CONTENTS + capacity * SLOT, Shape.Values));
  store<u32>(values, length, LENGTH);
  return values;
}

export function newHandle(shape: Shape, body: usize): usize {
  const handle = inline.always(allocate(HANDLE_SIZE, shape));
  store<u32>(handle, body, BODY);
  store<u64>(handle, 0, BODY + 4);
  return handle;
}

export function newDecimal(number: f64): i64 {
  const object = inline.always(allocate(DECIMAL_SIZE, Shape.Bytes));
  store<f64>(object, number, CONTENTS);
  return tagged(Tag.Decimal, object);
}

/** A text that takes the first `bytes` of this body. */
export function newText(body: usize, bytes: u32, characters: u32): i64 {
  const handle = inline.always(newHandle(Shape.Handle, body));
  store<u32>(body, bytes, LENGTH);
  store<u32>(handle, bytes, TEXT_BYTES);
  store<u32>(handle, characters, TEXT_CHARACTERS);
  return tagged(Tag.Text, handle);
}

/** A list, a pair or a record with no index yet, around these values. */
export function newCollection(tag: Tag, values: usize): i64 {
  if (tag == Tag.Pair) return tagged(tag, values);
  return tagged(tag, newHandle(tag == Tag.Record ? Shape.Record : Shape.Handle, values));
}

export function newThing(properties: usize): i64 {
  const handle = newHandle(Shape.Handle, properties);
  store<u32>(LAST_SERIAL, load<u32>(LAST_SERIAL) + 1);
  store<u32>(handle, load<u32>(LAST_SERIAL), SERIAL);
  return tagged(Tag.Thing, handle);
}
