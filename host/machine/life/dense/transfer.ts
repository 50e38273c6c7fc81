// Cells into and out of a board whose top-left cell is at `corner`, by way of its strip of plain rows.
import type { Picture } from "../engine";
import { BLOCK_SIDE, type Blocks, type Box } from "../pattern";
import type { Board } from "./board";

export interface Corner {
  left: bigint;
  top: bigint;
}

const placeInBlock = (coordinate: bigint): number => Number(BigInt.asUintN(5, coordinate));

/** Every live cell must lie on the board. */
export function writeBlocks(board: Board, corner: Corner, { left, top, positions, rows }: Blocks): void {
  const { strip, height } = board;
  const pitch = strip.length / BLOCK_SIDE;
  const skip = placeInBlock(corner.left);
  const firstColumn = (Number(left - corner.left) + skip) / BLOCK_SIDE;
  for (const [blockRow, blocks] of blocksByRow(positions)) {
    strip.fill(0);
    for (const block of blocks) {
      const column = firstColumn + positions[2 * block];
      if (column < 0 || column >= pitch) continue;
      for (let row = 0; row < BLOCK_SIDE; row++) strip[row * pitch + column] = rows[block * BLOCK_SIDE + row];
    }
    const firstY = Number(top - corner.top) + blockRow * BLOCK_SIDE;
    for (let y = Math.max(firstY, 0); y < Math.min(firstY + BLOCK_SIDE, height); y++) {
      board.chip.kernels.denseWriteRow(y, strip.byteOffset + (y - firstY) * pitch * 4, skip);
    }
  }
}

function blocksByRow(positions: Int32Array): Map<number, number[]> {
  const byRow = new Map<number, number[]>();
  for (let block = 0; 2 * block < positions.length; block++) {
    const row = positions[2 * block + 1];
    if (!byRow.get(row)?.push(block)) byRow.set(row, [block]);
  }
  return byRow;
}

export function readBlocks(board: Board, corner: Corner): Blocks {
  const { strip, width, height } = board;
  const { kernels } = board.chip;
  const pitch = strip.length / BLOCK_SIDE;
  const [skipX, skipY] = [placeInBlock(corner.left), placeInBlock(corner.top)];
  const [across, down] = [Math.ceil((skipX + width) / BLOCK_SIDE), Math.ceil((skipY + height) / BLOCK_SIDE)];
  const mostBlocks = Math.min(across * down, kernels.densePopulation());
  const positions = new Int32Array(2 * mostBlocks);
  const rows = new Uint32Array(BLOCK_SIDE * mostBlocks);
  let count = 0;
  for (let blockRow = 0; blockRow < down; blockRow++) {
    strip.fill(0);
    const firstY = blockRow * BLOCK_SIDE - skipY;
    for (let y = Math.max(firstY, 0); y < Math.min(firstY + BLOCK_SIDE, height); y++) {
      kernels.denseReadRows(y, y + 1, strip.byteOffset + (y - firstY) * pitch * 4, skipX);
    }
    for (let column = 0; column < across && count < mostBlocks; column++) {
      let alive = 0;
      for (let row = 0; row < BLOCK_SIDE; row++) alive |= rows[count * BLOCK_SIDE + row] = strip[row * pitch + column];
      if (alive === 0) continue;
      positions[2 * count] = column;
      positions[2 * count++ + 1] = blockRow;
    }
  }
  return {
    kind: "blocks",
    left: corner.left - BigInt(skipX),
    top: corner.top - BigInt(skipY),
    positions: positions.subarray(0, 2 * count),
    rows: rows.subarray(0, BLOCK_SIDE * count),
  };
}

/** The rows `top` up to `end` laid over one another as one plain row, if any has a live cell. */
function mergedRows(board: Board, top: number, end: number): Uint32Array | undefined {
  const { strip } = board;
  const row = strip.subarray(0, strip.length / BLOCK_SIDE).fill(0);
  return board.chip.kernels.denseReadRows(top, end, row.byteOffset, 0) ? row : undefined;
}

export function readBounds(board: Board, corner: Corner): Box | undefined {
  const { height } = board;
  const row = mergedRows(board, 0, height);
  if (!row) return undefined;
  const [first, last] = [row.findIndex(Boolean), row.findLastIndex(Boolean)];
  const left = first * BLOCK_SIDE + 31 - Math.clz32(row[first] & -row[first]);
  const right = last * BLOCK_SIDE + 32 - Math.clz32(row[last]);
  const top = countEmptyRows((from, to) => !mergedRows(board, from, to));
  const bottom = height - countEmptyRows((from, to) => !mergedRows(board, height - to, height - from));
  return {
    left: corner.left + BigInt(left),
    top: corner.top + BigInt(top),
    width: BigInt(right - left),
    height: BigInt(bottom - top),
  };

  /** Strides inwards from an edge, faster and faster, and then closes in on the first live row. */
  function countEmptyRows(isEmpty: (from: number, to: number) => boolean): number {
    let [empty, stride] = [0, 1];
    const advance = (): boolean => isEmpty(empty, Math.min(empty + stride, height));
    for (; advance(); stride *= 2) empty += stride;
    for (stride /= 2; stride >= 1; stride /= 2) if (advance()) empty += stride;
    return empty;
  }
}

export function drawBoard(board: Board, corner: Corner, picture: Picture): void {
  const xs = dotEdges(picture.left - corner.left, picture.shrink, picture.width, board.width);
  const ys = dotEdges(picture.top - corner.top, picture.shrink, picture.height, board.height);
  for (let y = 0; y < picture.height; y++) {
    const row = ys[y] < ys[y + 1] && mergedRows(board, ys[y], ys[y + 1]);
    if (!row) continue;
    for (let x = 0; x < picture.width; x++) picture.dots[y * picture.width + x] = anyBit(row, xs[x], xs[x + 1]);
  }
}

/** The cell at which each dot starts, and at which the last one ends, kept within the board. */
function dotEdges(start: bigint, shrink: number, dots: number, size: number): Uint32Array {
  return Uint32Array.from({ length: dots + 1 }, (_, dot) =>
    Math.min(Math.max(Number(start + (BigInt(dot) << BigInt(shrink))), 0), size),
  );
}

function anyBit(row: Uint32Array, from: number, end: number): number {
  if (from === end) return 0;
  const last = (end - 1) >>> 5;
  let bits = row[from >>> 5] & (-1 << from);
  for (let word = from >>> 5; word < last; bits = row[++word]) if (bits !== 0) return 1;
  return Number(bits << -end !== 0);
}
