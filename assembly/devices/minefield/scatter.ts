import { flip, isSet } from "./field";
import { FIELD_HEIGHT, FIELD_WIDTH, MINED, MINES_LAID } from "./layout";

// Knuth's linear congruential generator, of which only the top half is used.
const MULTIPLIER: u64 = 6364136223846793005;
const INCREMENT: u64 = 1442695040888963407;

/**
 * Lays mines at random on a new field, and none in the spared rectangle. Every layout is as likely as any other.
 * This is Floyd's way of sampling, which takes one draw a mine however crowded the field becomes.
 */
export function scatterMines(count: u32, seed: u64, left: u32, top: u32, columns: u32, rows: u32): void {
  const width = load<u32>(FIELD_WIDTH);
  const places = width * load<u32>(FIELD_HEIGHT) - columns * rows;
  const firstSpared = top * width + left;
  for (let last = places - count; last < places; last++) {
    seed = seed * MULTIPLIER + INCREMENT;
    const drawn = <u32>(((seed >> 32) * (last + 1)) >> 32);
    let square = inline.always(squareAtPlace(drawn, firstSpared, columns, rows));
    if (inline.always(isSet(MINED, square % width, square / width))) {
      square = inline.always(squareAtPlace(last, firstSpared, columns, rows));
    }
    inline.always(flip(MINED, square % width, square / width));
  }
  store<u32>(MINES_LAID, count);
}

/** Places count the squares in reading order, leaving out the spared ones. */
function squareAtPlace(place: u32, firstSpared: u32, columns: u32, rows: u32): u32 {
  const width = load<u32>(FIELD_WIDTH);
  for (let row: u32 = 0; row < rows; row++) place += select<u32>(columns, 0, place >= firstSpared + row * width);
  return place;
}
