// Tests for the usual cases of the processor's loop.
import { HEAP } from "../memory-map";
import { DECIMAL_SIZE } from "./heap";
import { HEAP_LIMIT, HEAP_TOP, Tag } from "./layout";
import { addressOf, bodyOf, decimalOf, haveTag, isWhole, tagOf, tagged, textBytes, textStart, whole } from "./values";

export function areDecimals(a: i64, b: i64): bool {
  return haveTag(a, b, Tag.Decimal);
}

/** Whole or decimal. */
export function arePlainNumbers(a: i64, b: i64): bool {
  return (((<i32>(tagOf(a) != Tag.Decimal)) & tagOf(a)) | ((<i32>(tagOf(b) != Tag.Decimal)) & tagOf(b))) == 0;
}

export function plainNumberOf(value: i64): f64 {
  return isWhole(value) ? <f64>(value >> 1) : decimalOf(value);
}

export function isWholeYesOrNo(value: i64): bool {
  return (tagOf(value) & (<i32>(((tagOf(value) - Tag.No) & ~(Tag.Yes - Tag.No)) != 0))) == 0;
}

export function isZeroOrNo(value: i64): bool {
  return value == (tagOf(value) & 1) * Tag.No;
}

export function areYesOrNo(a: i64, b: i64): bool {
  return (((a - Tag.No) | (b - Tag.No)) & ~(Tag.Yes - Tag.No)) == 0;
}

/** Whole numbers from -2^30 up to 2^31, whose product cannot overflow. */
export function areSmallWholes(a: i64, b: i64): bool {
  const lowest: i64 = whole(-(1 << 30));
  return max(rotr<u64>(a - lowest, 1), rotr<u64>(b - lowest, 1)) < (<u64>3) << 30;
}

/** Whole numbers, neither negative nor a divisor of zero, in one test. */
export function dividesPlainly(a: i64, b: i64): bool {
  return ((a | b | (b - 2)) & (i64.MIN_VALUE | 1)) == 0;
}

/** Finite, and with room for it on the heap. */
export function isQuickToKeep(decimal: f64): bool {
  const pastLargest = (reinterpret<i64>(decimal) & i64.MAX_VALUE) - reinterpret<i64>(Infinity);
  return (pastLargest & (<i64>load<u32>(HEAP_TOP) + DECIMAL_SIZE - load<u32>(HEAP_LIMIT))) < 0;
}

/** The compiler lays out each text once, so two of its texts are never the same. */
export function areConstants(a: i64, b: i64): bool {
  return max(a, b) < tagged(Tag.Unset, HEAP);
}

/** Zero if the texts are the same. The first must fit a vector. */
export function shortTextDifference(a: i64, b: i64): u32 {
  const same = i8x16.bitmask(i8x16.eq(v128.load(textStart(a)), v128.load(textStart(b))));
  return (~same & ((1 << textBytes(a)) - 1)) | (textBytes(a) ^ textBytes(b));
}

export function isListOrPair(value: i64): bool {
  return ((tagOf(value) - Tag.List) & ~(Tag.Pair - Tag.List)) == 0;
}

export function itemsOfSequence(sequence: i64): usize {
  return select<usize>(addressOf(sequence), bodyOf(sequence), tagOf(sequence) == Tag.Pair);
}

/** Rotating halves a whole number, and makes anything else far too big to be a position. */
export function positionOf(key: i64): u64 {
  return rotr<u64>(key, 1);
}
