// Cuts stepping into passes short enough to keep a deadline. Work is counted in vectors of 128 cells.
import { PATCHES_DOWN } from "../../../../assembly/devices/life/dense/layout";
import type { Board } from "./board";
import { crewOf, type Band } from "./crew";

export interface PassSizes {
  /** A board of fewer vectors is stepped alone and whole, for as many generations as make up this much. */
  small: number;
  /** A board of more does not stay in the cache, so it goes several generations deep while each part is there. */
  cached: number;
  /** No pass is longer. A board of more takes several passes for one generation. */
  longest: number;
}

/** A million vectors take about two milliseconds under Conway's rule, and five under another. */
export const PASS_SIZES: PassSizes = { small: 2 ** 15, cached: 2 ** 18, longest: 9e6 };

const MOST_DEPTH = 4;
/** With a few bands each, a thread that is held up leaves the others something to take over. */
const BANDS_A_THREAD = 4;
/** Shorter bands would spend too much of a deep pass in the gaps between them. */
const LEAST_DEEP_BAND_LINES = 16 * MOST_DEPTH;

/** Does one pass towards `wanted` generations, and returns how many it finished: none, if it was part of one. */
export function stepOnePass(board: Board, wanted: number, sizes: PassSizes): number {
  const { vectors, lines, linesDone, chip } = board;
  board.join();
  if (vectors < sizes.small) {
    const generations = Math.min(wanted, Math.floor(sizes.small / vectors));
    chip.kernels.denseAdvance(generations);
    return generations;
  }

  const crew = crewOf(chip);
  const bandCount = crew ? crew.size * BANDS_A_THREAD : 1;
  const goesDeep = vectors > sizes.cached && !board.hasLinks && lines >= bandCount * LEAST_DEEP_BAND_LINES;
  const depth = goesDeep ? Math.max(Math.min(wanted, MOST_DEPTH, Math.floor(sizes.longest / vectors)), 1) : 1;
  // The lines that the bottom edge touches are left out of a deep pass, since they depend on the top ones.
  const end =
    depth > 1 ? lines - PATCHES_DOWN : Math.min(linesDone + Math.ceil((lines * sizes.longest) / vectors), lines);
  const cut = (band: number): number => linesDone + Math.floor(((end - linesDone) * band) / bandCount);
  const bands = Array.from({ length: bandCount }, (_, band): Band => [cut(band), cut(band + 1), depth]);
  if (crew) crew.step(bands);
  else chip.kernels.denseStepBand(0, ...bands[0]);

  if (depth > 1) fillGaps(board, bands, depth);
  else if (end === lines) chip.kernels.denseJoinEnds(1);
  else {
    board.linesDone = end;
    return 0;
  }
  board.linesDone = 0;
  board.phase += depth;
  return depth;
}

/** Deep bands narrow with each generation. This steps the lines around them, one generation at a time. */
function fillGaps({ chip, lines }: Board, bands: Band[], depth: number): void {
  for (let ahead = 0; ahead < depth; ahead++) {
    let gapStart = 0;
    for (const [first, end] of bands) {
      chip.kernels.denseStepBand(ahead, gapStart, first + ahead, 1);
      gapStart = end - ahead;
    }
    chip.kernels.denseStepBand(ahead, gapStart, lines, 1);
    chip.kernels.denseJoinEnds(ahead + 1);
  }
}
