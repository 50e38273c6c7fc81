import { blocksOf, checksum, denseTorus, soup, type Square } from "../life-soup";
import type { Bench, Row, Side } from "../row";

const SIDES = [64, 256, 1024, 2048, 4096, 8192];
/** Each row steps this many cells in all, or one generation if that is more. */
const CELLS_STEPPED = 2 ** 24;
const FULL_CELLS_STEPPED = 2 ** 28;

export function rows({ firmware, full }: Bench): Row[] {
  return SIDES.map((side) => ({
    name: `life/step/${side}x${side}`,
    baseline: "plain TypeScript, a byte a cell",
    setUp() {
      const start = soup(side);
      const generations = Math.ceil((full ? FULL_CELLS_STEPPED : CELLS_STEPPED) / side ** 2);
      return {
        ours: denseTorus(firmware, side, blocksOf(start), generations),
        baseline: plainTorus(start, generations),
      };
    },
  }));
}

function plainTorus({ side, cells }: Square, generations: number): Side {
  let [board, next] = [new Uint8Array(cells.length), new Uint8Array(cells.length)];
  return {
    prepare: () => board.set(cells),
    run() {
      for (let generation = 0; generation < generations; generation++) {
        stepPlainly(board, next, side);
        [board, next] = [next, board];
      }
    },
    answer: () => checksum(blocksOf({ side, cells: board })),
  };
}

/** The next state for each count of neighbours: first of a dead cell, then of a live one. A table spares it branches. */
const NEXT_STATE = Uint8Array.of(0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0);

function stepPlainly(board: Uint8Array, next: Uint8Array, side: number): void {
  for (let y = 0; y < side; y++) {
    const [above, here, below] = [((y + side - 1) % side) * side, y * side, ((y + 1) % side) * side];
    for (let x = 0; x < side; x++) {
      const left = x === 0 ? side - 1 : x - 1;
      const right = x === side - 1 ? 0 : x + 1;
      const upper = board[above + left] + board[above + x] + board[above + right];
      const lower = board[below + left] + board[below + x] + board[below + right];
      next[here + x] = NEXT_STATE[9 * board[here + x] + upper + board[here + left] + board[here + right] + lower];
    }
  }
}
