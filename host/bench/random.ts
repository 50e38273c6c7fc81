/** Fractions from 0 up to 1 that are the same in every run, for making a row's input. Marsaglia's xorshift. */
export function seededRandom(seed = 1977): () => number {
  let state = seed;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}
