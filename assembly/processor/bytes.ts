/** Above this, the call out of WebAssembly that `memory.copy` costs is worth it. */
const SHORT_COPY: u32 = 128;

/** The two ranges must not overlap. */
export function copyBytes(to: usize, from: usize, count: u32): void {
  if (count > SHORT_COPY) {
    memory.copy(to, from, count);
    return;
  }
  let done: u32 = 0;
  for (; done + 8 <= count; done += 8) store<u64>(to + done, load<u64>(from + done));
  for (; done < count; done++) store<u8>(to + done, load<u8>(from + done));
}

export const VECTOR: u32 = 16;

/** Quicker for a few bytes, but may spoil up to VECTOR bytes past the end of the copy. */
export function copyLoosely(to: usize, from: usize, count: u32): void {
  v128.store(to, v128.load(from));
  if (count > VECTOR) copyBytes(to, from, count);
}

/** The difference between the first two bytes that differ, or 0. */
export function compareBytes(left: usize, right: usize, count: u32): i32 {
  for (let done: u32 = 0; done < count; done += VECTOR) {
    const different = i8x16.bitmask(i8x16.ne(v128.load(left + done), v128.load(right + done)));
    if (different == 0) continue;
    const at = done + <u32>ctz(different);
    return at < count ? <i32>load<u8>(left + at) - <i32>load<u8>(right + at) : 0;
  }
  return 0;
}
