import { RANDOM_STATE } from "../processor/layout";

const TWO_TO_THE_53: f64 = 9007199254740992;

/** SplitMix64, as a fraction from 0 up to 1. Published transcripts depend on every draw. */
export function nextRandom(): f64 {
  let bits = load<u64>(RANDOM_STATE) + 0x9e3779b97f4a7c15;
  store<u64>(RANDOM_STATE, bits);
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return <f64>(<i64>((bits ^ (bits >> 31)) >> 11)) / TWO_TO_THE_53;
}

/** A whole number from 0 up to `count`. */
export function randomBelow(count: i64): i64 {
  return min(<i64>(nextRandom() * <f64>count), count - 1);
}
