import { fileRowOffset } from "../../../../host/machine/life/pattern";
import { toBlocks } from "../../../../host/machine/life/cells";

/** A pattern's live cells as sorted "x,y" texts, counted as its file counts them. */
export function cellsOf({ cells, grid }) {
  const { left, top, positions, rows } = toBlocks(cells);
  const found = [];
  rows.forEach((row, at) => {
    for (let bit = 0; row !== 0 && bit < 32; bit++) {
      if (((row >>> bit) & 1) === 0) continue;
      const x = left + BigInt(positions[2 * (at >> 5)] * 32 + bit);
      const y = top + BigInt(positions[2 * (at >> 5) + 1] * 32 + (at & 31)) + fileRowOffset(grid);
      found.push(`${x},${y}`);
    }
  });
  return found.sort();
}

export const gliderAt = (x, y) =>
  [
    [1, 0],
    [2, 1],
    [0, 2],
    [1, 2],
    [2, 2],
  ]
    .map(([right, down]) => `${BigInt(x) + BigInt(right)},${BigInt(y) + BigInt(down)}`)
    .sort();

/** A solid square of side 2^level, in a few lines. */
export function solidMacrocell(level) {
  const branches = Array.from({ length: level - 3 }, (_, at) => `${at + 4}${` ${at + 1}`.repeat(4)}`);
  return ["[M2]", "********$".repeat(8), ...branches].join("\n");
}
