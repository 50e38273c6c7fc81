// How Golly joins the edges of its bounded grids. Cells are counted from the grid's top-left one.
import type { Grid } from "../pattern";

export type Cell = readonly [x: number, y: number];

/** Whether edges meet in some other way than straight across, or not at all. */
export function isTwisted(grid: Grid): boolean {
  return grid.shape !== "plane" && (grid.shape !== "torus" || grid.widthShift !== 0 || grid.heightShift !== 0);
}

/** The ring of cells just outside the grid. */
export function* border({ width, height }: Grid): Generator<Cell> {
  for (const y of [-1, height]) for (let x = -1; x <= width; x++) yield [x, y];
  for (const x of [-1, width]) for (let y = 0; y < height; y++) yield [x, y];
}

/** The cell of a twisted grid that is seen at a place on its border. */
export function joinedCell(grid: Grid, [x, y]: Cell): Cell {
  const { width, height } = grid;
  const nearest: Cell = [Math.min(Math.max(x, 0), width - 1), Math.min(Math.max(y, 0), height - 1)];
  // -1 before the grid, 1 after it, 0 alongside.
  const [across, down] = [x - nearest[0], y - nearest[1]];
  const wrapped = (column: number, row: number): Cell => [modulo(column, width), modulo(row, height)];
  switch (grid.shape) {
    case "sphere":
      return across && down ? nearest : [nearest[1], nearest[0]];
    case "cross":
      return wrapped(down ? width - 1 - x : x, across ? height - 1 - y : y);
    case "klein":
      // The shift goes the way that Golly runs it; its manual draws the other.
      return grid.twist === "width"
        ? wrapped(down ? width - 1 - x - grid.widthShift : x, y)
        : wrapped(x, across ? height - 1 - y - grid.heightShift : y);
    default:
      return wrapped(x + down * grid.widthShift, y + across * grid.heightShift);
  }
}

function modulo(value: number, size: number): number {
  return ((value % size) + size) % size;
}
