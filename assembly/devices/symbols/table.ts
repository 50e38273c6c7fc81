// A table from byte strings to i32, in one flat buffer that holds offsets and no addresses, so that it can be moved.
//
//   header | groups | entries
//
// A group is 16 tag bytes, then 16 offsets of entries. A tag is a byte of a key's hash, and is zero only
// for a free slot, so one vector comparison searches a whole group. An entry is a value, a length and the key's bytes.
// Keys are read a vector at a time: up to 16 bytes past a key's end are loaded, and ignored.

const GROUP_COUNT: usize = 0;
const KEYS_LEFT: usize = 4;
const KEY_BYTES_LEFT: usize = 8;
const NEXT_ENTRY: usize = 12;
const GROUPS: usize = 16;

const VECTOR: u32 = 16;
const GROUP_OFFSETS: usize = 16;
const GROUP_BYTES: u32 = 80;
/** With groups this empty on average, few searches need a second one, and some group always has a free slot. */
const KEYS_PER_GROUP: u32 = 8;

const ENTRY_VALUE: usize = 0;
const ENTRY_LENGTH: usize = 4;
const ENTRY_KEY: u32 = 8;

const SCRAMBLE: u64 = 0x9e3779b97f4a7c15;
const STIR: u64 = 0xbf58476d1ce4e5b9;

/** Room for this many keys, of this total length. Always a multiple of 8. */
export function symbolTableBytes(keys: u32, keyBytes: u32): usize {
  return (entriesOffset(keys) + keys * ENTRY_KEY + keyBytes + VECTOR + 7) & ~7;
}

/** Makes an empty table in a buffer of `symbolTableBytes(keys, keyBytes)`. */
export function clearSymbolTable(table: usize, keys: u32, keyBytes: u32): void {
  memory.fill(table, 0, entriesOffset(keys));
  store<u32>(table, groupsFor(keys), GROUP_COUNT);
  store<u32>(table, keys, KEYS_LEFT);
  store<u32>(table, keyBytes, KEY_BYTES_LEFT);
  store<u32>(table, entriesOffset(keys), NEXT_ENTRY);
}

/** The key's value, or -1 if it is absent. */
export function findSymbol(table: usize, key: usize, length: u32): i32 {
  const entry = inline.always(findEntry(table, key, length));
  return entry ? load<i32>(entry, ENTRY_VALUE) : -1;
}

/** Finds many words of one text. `spans` holds each word's offset and length; `values` gets an i32 for each. */
export function findSymbols(table: usize, text: usize, spans: usize, count: u32, values: usize): void {
  for (const end = values + 4 * count; values < end; values += 4, spans += 8) {
    store<i32>(values, inline.always(findSymbol(table, text + load<u32>(spans), load<u32>(spans, 4))));
  }
}

/** Adds a copy of the key, or replaces its value. Returns false, and changes nothing, when there is no room. */
export function putSymbol(table: usize, key: usize, length: u32, value: i32): bool {
  let entry = findEntry(table, key, length);
  if (!entry) {
    if (load<u32>(table, KEYS_LEFT) == 0 || load<u32>(table, KEY_BYTES_LEFT) < length) return false;
    entry = appendEntry(table, key, length);
    fileEntry(table, entry, hashOf(key, length));
  }
  store<i32>(entry, value, ENTRY_VALUE);
  return true;
}

function groupsFor(keys: u32): u32 {
  return keys / KEYS_PER_GROUP + 1;
}

function entriesOffset(keys: u32): u32 {
  return <u32>GROUPS + groupsFor(keys) * GROUP_BYTES;
}

/** The address of the key's entry, or 0. */
function findEntry(table: usize, key: usize, length: u32): usize {
  const hash = inline.always(hashOf(key, length));
  const tag = i8x16.splat(inline.always(tagOf(hash)));
  let group = inline.always(homeGroup(table, hash));
  while (true) {
    const tags = v128.load(group);
    for (let matches = i8x16.bitmask(i8x16.eq(tags, tag)); matches; matches &= matches - 1) {
      const entry = table + load<u32>(group + 4 * ctz(matches), GROUP_OFFSETS);
      if (inline.always(holdsKey(entry, key, length))) return entry;
    }
    // Slots fill in order and are never freed, so a key lies further on only if this group's last slot is taken.
    if (!load<u8>(group, VECTOR - 1)) return 0;
    group = inline.always(nextGroup(table, group));
  }
}

function appendEntry(table: usize, key: usize, length: u32): usize {
  const offset = load<u32>(table, NEXT_ENTRY);
  store<u32>(table, offset + ENTRY_KEY + length, NEXT_ENTRY);
  store<u32>(table, load<u32>(table, KEYS_LEFT) - 1, KEYS_LEFT);
  store<u32>(table, load<u32>(table, KEY_BYTES_LEFT) - length, KEY_BYTES_LEFT);
  store<u32>(table + offset, length, ENTRY_LENGTH);
  // The table ends with a vector to spare.
  for (let done: u32 = 0; done < length; done += VECTOR)
    v128.store(table + offset + done, v128.load(key + done), ENTRY_KEY);
  return table + offset;
}

function fileEntry(table: usize, entry: usize, hash: u64): void {
  let group = homeGroup(table, hash);
  while (load<u8>(group, VECTOR - 1)) group = nextGroup(table, group);
  const slot = ctz(i8x16.bitmask(i8x16.eq(v128.load(group), i8x16.splat(0))));
  store<i8>(group + slot, tagOf(hash));
  store<u32>(group + 4 * slot, <u32>(entry - table), GROUP_OFFSETS);
}

/** Scales the top half of the hash to the number of groups, which therefore need not be a power of two. */
function homeGroup(table: usize, hash: u64): usize {
  return table + GROUPS + <usize>(((hash >> 32) * load<u32>(table, GROUP_COUNT)) >> 32) * GROUP_BYTES;
}

function nextGroup(table: usize, group: usize): usize {
  const first = table + GROUPS;
  return group + GROUP_BYTES == first + load<u32>(table, GROUP_COUNT) * GROUP_BYTES ? first : group + GROUP_BYTES;
}

function tagOf(hash: u64): i8 {
  return <i8>max<u32>((<u32>hash) >> 24, 1);
}

function hashOf(key: usize, length: u32): u64 {
  let hash = <u64>length;
  for (; length > VECTOR; key += VECTOR, length -= VECTOR) hash = inline.always(absorb(hash, v128.load(key)));
  return inline.always(absorb(hash, inline.always(firstBytes(v128.load(key), length))));
}

/** Multiplying carries each bit upwards only, so the top half is folded down before the last product. */
function absorb(hash: u64, bytes: v128): u64 {
  const sum =
    <u64>i64x2.extract_lane(bytes, 0) * SCRAMBLE + rotl<u64>(<u64>i64x2.extract_lane(bytes, 1) * STIR, 24) + hash;
  return (sum ^ (sum >> 32)) * SCRAMBLE;
}

function holdsKey(entry: usize, key: usize, length: u32): bool {
  if (load<u32>(entry, ENTRY_LENGTH) != length) return false;
  for (; length > VECTOR; entry += VECTOR, key += VECTOR, length -= VECTOR) {
    if (v128.any_true(v128.xor(v128.load(entry, ENTRY_KEY), v128.load(key)))) return false;
  }
  return !v128.any_true(inline.always(firstBytes(v128.xor(v128.load(entry, ENTRY_KEY), v128.load(key)), length)));
}

/** Zeroes all but the first `count` bytes. */
function firstBytes(bytes: v128, count: u32): v128 {
  const places = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  return v128.and(bytes, i8x16.gt_s(i8x16.splat(<i8>count), places));
}
