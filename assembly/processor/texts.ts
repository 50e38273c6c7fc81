// Texts are UTF-8 and never change, but several may share one body, each taking more of it. That lets `+` write in
// place at the end of the longest, so building a long text piece by piece takes linear time.
// A new body is followed by its handle, which is made last, so a loose copy into it spoils nothing.
import { HEAP } from "../memory-map";
import { VECTOR, compareBytes, copyBytes, copyLoosely } from "./bytes";
import { afterToil, failFull, halt } from "./halt";
import { bytesSize, hasRoom, newBytes, newText, reserve } from "./heap";
import {
  BOOKMARK_OFFSET,
  BOOKMARK_POSITION,
  BOOKMARK_TEXT,
  CHARACTER_TEXTS,
  CHARACTER_TEXT_SIZE,
  CONTENTS,
  HANDLE_SIZE,
  TEXT_CHARACTERS,
  Tag,
} from "./layout";
import { Halted } from "./opcodes";
import {
  UNSET,
  addressOf,
  after,
  bodyOf,
  isWhole,
  lengthOf,
  operand,
  setResult,
  sizeOf,
  tagOf,
  tagged,
  textBytes,
  textStart,
  valueAt,
  whole,
} from "./values";

/** A text this long that is added to is likely to be added to again. */
const GROWING_TEXT: u32 = 16;
export const FIRST_NON_ASCII: u32 = 0x80;
const SPACE: u32 = 0x20;
const DIGIT_ZERO = 0x30;
const MINUS = 0x2d;
const LOWER_A: i8 = 0x61;
const LETTERS: i8 = 26;
const CASE_BIT: i8 = 0x20;

export function textLength(text: i64): u32 {
  return load<u32>(addressOf(text), TEXT_CHARACTERS);
}

export function isAscii(text: i64): bool {
  return textBytes(text) == textLength(text);
}

function continuesCharacter(byte: usize): bool {
  return (load<u8>(byte) & 0xc0) == 0x80;
}

export function characterBytes(first: usize): u32 {
  return max<u32>(clz<u32>(~((<u32>load<u8>(first)) << 24)), 1);
}

export function countCharacters(start: usize, bytes: u32): u32 {
  let characters: u32 = 0;
  for (let done: u32 = 0; done < bytes; done++) characters += <u32>!continuesCharacter(start + done);
  return characters;
}

/** Where a character starts. It walks from the last one asked for, so going through a text by position is linear. */
export function byteOffset(text: i64, position: u32): u32 {
  if (isAscii(text)) return position;
  const marked = load<usize>(BOOKMARK_TEXT) == addressOf(text) && load<u32>(BOOKMARK_POSITION) < 2 * position;
  let reached: u32 = marked ? load<u32>(BOOKMARK_POSITION) : 0;
  let offset: u32 = marked ? load<u32>(BOOKMARK_OFFSET) : 0;
  const start = textStart(text);
  for (; reached < position; reached++) offset += characterBytes(start + offset);
  while (reached > position) reached -= <u32>!continuesCharacter(start + --offset);
  store<u32>(BOOKMARK_TEXT, addressOf(text));
  store<u32>(BOOKMARK_POSITION, position);
  store<u32>(BOOKMARK_OFFSET, offset);
  return offset;
}

export function asciiText(code: u32): i64 {
  return tagged(Tag.Text, CHARACTER_TEXTS + code * CHARACTER_TEXT_SIZE);
}

/** Part of the text in a slot, or UNSET if the heap is full. */
export function textPart(slot: usize, offset: u32, bytes: u32, characters: u32): i64 {
  if (bytes == 1) return asciiText(load<u8>(textStart(load<i64>(slot)) + offset));
  if (!inline.always(reserve(HANDLE_SIZE + bytesSize(bytes)))) return UNSET;
  const body = newBytes(bytes);
  copyLoosely(body + CONTENTS, textStart(load<i64>(slot)) + offset, bytes);
  return newText(body, bytes, characters);
}

/** The byte offset of the first `part` in `text`, or -1. */
export function findPart(part: i64, text: i64): i32 {
  if (textBytes(part) == 0) return 0;
  const last = <i32>textBytes(text) - <i32>textBytes(part);
  const first = v128.load8_splat(textStart(part));
  for (let start = 0; start <= last; start += VECTOR) {
    let matches = i8x16.bitmask(i8x16.eq(v128.load(textStart(text) + start), first));
    for (; matches != 0; matches &= matches - 1) {
      const offset = start + ctz(matches);
      if (offset > last) break;
      if (compareBytes(textStart(text) + offset, textStart(part), textBytes(part)) == 0) return offset;
    }
  }
  return -1;
}

/** Whether a text is the longest in a body that has room for this many bytes. */
function canGrow(text: i64, bytes: u64): bool {
  const body = bodyOf(text);
  const spare = <i64>sizeOf(body) - (CONTENTS + VECTOR) - <i64>bytes;
  return (spare | (<i64>body - HEAP) | (<i64>textBytes(text) - lengthOf(body))) >= 0;
}

/** `+` on two texts, which mostly adds a little to the end of one that is being built. */
export function addTexts(pc: usize): usize {
  const head = valueAt(pc, 1);
  const tail = valueAt(pc, 2);
  const bytes = textBytes(head) + textBytes(tail);
  if (!inline.always(canGrow(head, bytes))) return joinTexts(pc, 1, 3);
  if (!inline.always(hasRoom(HANDLE_SIZE))) return joinTexts(pc, 1, 3);
  inline.always(copyLoosely(textStart(head) + textBytes(head), textStart(tail), textBytes(tail)));
  setResult(pc, inline.always(newText(bodyOf(head), bytes, textLength(head) + textLength(tail))));
  return after(pc, 3);
}

/** Joins the texts from operand `first` to the last of `operands`. */
export function joinTexts(pc: usize, first: u32, operands: u32): usize {
  let total: u64 = 0;
  let characters: u32 = 0;
  for (let index = first; index < operands; index++) {
    total += textBytes(valueAt(pc, index));
    characters += textLength(valueAt(pc, index));
  }
  const head = valueAt(pc, first);
  const inPlace = inline.always(canGrow(head, total));
  const capacity = textBytes(head) >= GROWING_TEXT ? total + total / 2 + VECTOR : total;
  if (!inline.always(reserve(HANDLE_SIZE + (inPlace ? 0 : bytesSize(capacity))))) return failFull(pc);

  const body = inPlace ? bodyOf(valueAt(pc, first)) : newBytes(<u32>capacity);
  const kept: u32 = inPlace ? lengthOf(body) : 0;
  let end = body + CONTENTS + kept;
  for (let index = first + <u32>inPlace; index < operands; index++) {
    const text = valueAt(pc, index);
    inline.always(copyLoosely(end, textStart(text), textBytes(text)));
    end += textBytes(text);
  }
  setResult(pc, inline.always(newText(body, <u32>total, characters)));
  return inPlace ? after(pc, operands) : afterToil(after(pc, operands), <u32>total / 16);
}

export function repeatText(pc: usize, repeated: u32, times: u32): usize {
  const bytes = textBytes(valueAt(pc, repeated));
  if (!reserve(HANDLE_SIZE + bytesSize(<u64>bytes * times))) return failFull(pc);
  const text = valueAt(pc, repeated);
  const body = newBytes(bytes * times);
  for (let done: u32 = 0; done < bytes * times; done += bytes)
    copyBytes(body + CONTENTS + done, textStart(text), bytes);
  setResult(pc, newText(body, bytes * times, textLength(text) * times));
  return afterToil(after(pc, 3), bytes * times);
}

export function writeAsText(pc: usize): usize {
  const value = valueAt(pc, 2);
  if (tagOf(value) == Tag.Text) {
    setResult(pc, value);
    return after(pc, 3);
  }
  if (!isWhole(value)) return halt(pc, Halted.DeviceCard);
  const text = <u64>value < <u64>whole(10) ? asciiText(DIGIT_ZERO + <u32>(value >> 1)) : spellWhole(value >> 1);
  if (text == UNSET) return failFull(pc);
  setResult(pc, text);
  return after(pc, 3);
}

/** UNSET if the heap is full. */
function spellWhole(number: i64): i64 {
  let rest = <u64>abs(number);
  let bytes: u32 = number < 0 ? 2 : 1;
  for (let power: u64 = 10; power <= rest; power *= 10) bytes++;
  if (!inline.always(reserve(HANDLE_SIZE + bytesSize(bytes)))) return UNSET;
  const body = inline.always(newBytes(bytes));
  store<u8>(body, MINUS, CONTENTS);
  let digit = body + bytes;
  do {
    // Dividing 32 bits by a constant is far quicker.
    const tens: u64 = rest >> 32 ? rest / 10 : <u32>rest / 10;
    store<u8>(--digit, DIGIT_ZERO + <u8>(rest - 10 * tens), CONTENTS);
    rest = tens;
  } while (rest != 0);
  return inline.always(newText(body, bytes, bytes));
}

export function uppercase(pc: usize): usize {
  if (tagOf(valueAt(pc, 2)) != Tag.Text || !isAscii(valueAt(pc, 2))) return halt(pc, Halted.DeviceCard);
  const bytes = textBytes(valueAt(pc, 2));
  if (!inline.always(reserve(HANDLE_SIZE + bytesSize(bytes)))) return failFull(pc);
  const start = textStart(valueAt(pc, 2));
  const body = newBytes(bytes);
  for (let done: u32 = 0; done < bytes; done += VECTOR) {
    const codes = v128.load(start + done);
    const areSmall = i8x16.lt_u(i8x16.sub(codes, i8x16.splat(LOWER_A)), i8x16.splat(LETTERS));
    v128.store(body + done, v128.xor(codes, v128.and(areSmall, i8x16.splat(CASE_BIT))), CONTENTS);
  }
  setResult(pc, newText(body, bytes, bytes));
  return afterToil(after(pc, 3), bytes);
}

export function trim(pc: usize): usize {
  const text = valueAt(pc, 2);
  if (tagOf(text) != Tag.Text) return halt(pc, Halted.DeviceCard);
  const start = textStart(text);
  let from: u32 = 0;
  let limit = textBytes(text);
  while (from < limit && load<u8>(start + from) == SPACE) from++;
  while (from < limit && load<u8>(start + limit - 1) == SPACE) limit--;
  // Tabs, line ends and the other spaces of Unicode are the host's business.
  if (from < limit && !(isVisibleAscii(start + from) && isVisibleAscii(start + limit - 1))) {
    return halt(pc, Halted.DeviceCard);
  }
  const removed = textBytes(text) - (limit - from);
  const trimmed = removed == 0 ? text : textPart(operand(pc, 2), from, limit - from, textLength(text) - removed);
  if (trimmed == UNSET) return failFull(pc);
  setResult(pc, trimmed);
  return after(pc, 3);
}

function isVisibleAscii(byte: usize): bool {
  return <u32>load<u8>(byte) > SPACE && <u32>load<u8>(byte) < FIRST_NON_ASCII;
}
