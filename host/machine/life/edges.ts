// A bounded grid on an engine that has no edges, for a grid too large and empty to step as a board. As in Golly, the
// cells at the edges are copied to where they are seen from outside, and after one generation the outside is cleared.
import { toBlocks } from "./cells";
import { type Cell, joinedCell } from "./dense/joins";
import { type Engine, Outgrown } from "./engine";
import { lowestBit } from "./measure-cells";
import { BLOCK_SIDE, type Grid } from "./pattern";

/** Steps one generation. Throws Outgrown, and does so for a grid with an unbounded side. */
export function stepAtEdges(engine: Engine, grid: Grid): bigint {
  if (grid.width === 0 || grid.height === 0) throw new Outgrown();
  const setCell = ([x, y]: Cell, alive: boolean): void =>
    engine.setCell(BigInt(x - (grid.width >>> 1)), BigInt(y - (grid.height >>> 1)), alive);
  const ghosts = grid.shape === "plane" ? [] : outerCells(engine, grid, 0).flatMap((cell) => ghostsOf(grid, cell));
  try {
    for (const ghost of ghosts) setCell(ghost, true);
    return engine.step(1n, Infinity);
  } finally {
    for (const cell of outerCells(engine, grid, -1)) setCell(cell, false);
  }
}

/** 0 for a cell at an edge, and less outside the grid. */
function depthOf({ width, height }: Grid, [x, y]: Cell): number {
  return Math.min(x, y, width - 1 - x, height - 1 - y);
}

/** The live cells that lie no deeper than `depth`, counted from the grid's top-left one. */
function outerCells(engine: Engine, grid: Grid, depth: number): Cell[] {
  const { left, top, positions, rows } = toBlocks(engine.cells());
  const found: Cell[] = [];
  for (let block = 0; 2 * block < positions.length; block++) {
    const x = Number(left) + (grid.width >>> 1) + positions[2 * block] * BLOCK_SIDE;
    const y = Number(top) + (grid.height >>> 1) + positions[2 * block + 1] * BLOCK_SIDE;
    if (depthOf(grid, [x, y]) > depth && depthOf(grid, [x + BLOCK_SIDE - 1, y + BLOCK_SIDE - 1]) > depth) continue;
    for (let row = 0; row < BLOCK_SIDE; row++) {
      for (let bits = rows[block * BLOCK_SIDE + row]; bits !== 0; bits &= bits - 1) {
        const cell: Cell = [x + lowestBit(bits), y + row];
        if (depthOf(grid, cell) <= depth) found.push(cell);
      }
    }
  }
  return found;
}

/** Where a cell at an edge is seen: next to the cells that it sees itself, or at a corner, where joins are one-sided. */
function ghostsOf(grid: Grid, cell: Cell): Cell[] {
  const corners = [0, grid.width - 1].flatMap((x) => [0, grid.height - 1].map((y): Cell => [x, y]));
  const seen = outsideNeighbours(grid, cell).map((place) => joinedCell(grid, place));
  return [...seen, ...corners]
    .flatMap((other) => outsideNeighbours(grid, other))
    .filter((place) => joinedCell(grid, place).every((coordinate, axis) => coordinate === cell[axis]));
}

function outsideNeighbours(grid: Grid, [x, y]: Cell): Cell[] {
  const around = [x - 1, x, x + 1].flatMap((column) => [y - 1, y, y + 1].map((row): Cell => [column, row]));
  return around.filter((place) => depthOf(grid, place) < 0);
}
