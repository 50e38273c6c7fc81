// A record's symbol table knows a key by its bytes. A text has its own; any other key is spelled at SCRATCH.
import { SCRATCH, STACK } from "../memory-map";
import { copyBytes } from "./bytes";
import { SERIAL, SLOT, Tag } from "./layout";
import {
  addressOf,
  countsAsWhole,
  decimalOf,
  isWhole,
  itemOf,
  lengthOf,
  tagOf,
  tagged,
  textBytes,
  textStart,
  whole,
  wholeOf,
} from "./values";

export const NOT_A_KEY = -1;
// No UTF-8 text starts with either byte.
const NOT_TEXT = 0xff;
const PLACE = 0xfe;
const SPELLING_END: usize = STACK - 4 * SLOT;

export function keyStart(key: i64): usize {
  return tagOf(key) == Tag.Text ? textStart(key) : SCRATCH;
}

/** Puts a key's bytes at its `keyStart`, the same for equal values. Returns how many there are, or NOT_A_KEY. */
export function spellKey(key: i64): i32 {
  if (tagOf(key) == Tag.Text) return textBytes(key);
  if (isWhole(key)) return inline.always(spellWord(NOT_TEXT, key));
  if (tagOf(key) == Tag.Pair && lengthOf(addressOf(key)) == 2) {
    // Games keep places as pairs of small whole numbers.
    const x = inline.always(plainest(itemOf(addressOf(key), 0)));
    const y = inline.always(plainest(itemOf(addressOf(key), 1)));
    if (((x | y) & 1) == 0 && x == <i32>x && y == <i32>y) return inline.always(spellWord(PLACE, (x << 32) | (<u32>y)));
  }
  store<u8>(SCRATCH, NOT_TEXT);
  const end = spell(key, SCRATCH + 1);
  return end ? <i32>end - SCRATCH : NOT_A_KEY;
}

/** In one store, since the table loads it as one vector. */
function spellWord(first: u32, word: i64): i32 {
  v128.store(SCRATCH, i64x2((word << 8) | first, word >>> 56));
  return 1 + SLOT;
}

/** The whole number that a value equals, or else the value. */
function plainest(value: i64): i64 {
  if (isWhole(value)) return value;
  if (countsAsWhole(value)) return whole(wholeOf(value));
  if (tagOf(value) != Tag.Decimal) return value;
  const number = <i64>decimalOf(value);
  return <f64>number == decimalOf(value) && whole(number) >> 1 == number ? whole(number) : value;
}

/** Returns where the bytes end, or 0 for a value that can change or is too big. */
function spell(key: i64, at: usize): usize {
  const value = plainest(key);
  const tag = tagOf(value);
  if (at > SPELLING_END || tag == Tag.Unset || tag == Tag.List || tag == Tag.Record) return 0;
  if (tag == Tag.Decimal) {
    store<u8>(at, tag);
    store<f64>(at + 1, decimalOf(value));
    return at + 1 + SLOT;
  }
  if (tag == Tag.Text) {
    if (at + textBytes(value) > SPELLING_END) return 0;
    store<i64>(at, tagged(tag, textBytes(value)));
    copyBytes(at + SLOT, textStart(value), textBytes(value));
    return at + SLOT + textBytes(value);
  }
  if (tag == Tag.Pair) {
    const items = addressOf(value);
    store<u8>(at++, tag);
    for (let position: u32 = 0; at && position < lengthOf(items); position++) at = spell(itemOf(items, position), at);
    if (at) store<u8>(at++, NOT_TEXT);
    return at;
  }
  store<i64>(at, tag == Tag.Thing ? tagged(tag, load<u32>(addressOf(value), SERIAL)) : value);
  return at + SLOT;
}
