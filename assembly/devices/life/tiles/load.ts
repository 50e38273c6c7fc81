import { NEW_BLOCK, PHASE_BYTES, ROW_BYTES, TILE_HEIGHT, VECTORS } from "./layout";
import { tileEdited, tileToEdit } from "./queue";

/** Makes the block at NEW_BLOCK into phase 0 of this tile and the one below. Returns false if there is no room. */
export function tilesLoadBlock(column: i32, row: i32): bool {
  return loadTile(column, row, NEW_BLOCK) && loadTile(column, row + 1, NEW_BLOCK + PHASE_BYTES);
}

function loadTile(column: i32, row: i32, rows: usize): bool {
  let columnsUsed: u32 = 0;
  let rowsUsed: u32 = 0;
  for (let y = 0; y < TILE_HEIGHT; y++) {
    const cells = load<u32>(rows + y * ROW_BYTES);
    columnsUsed |= cells;
    rowsUsed |= u32(cells != 0) << y;
  }
  if (rowsUsed == 0) return true;
  const tile = tileToEdit(column, row);
  if (!tile) return false;
  for (let y = 0; y < TILE_HEIGHT; y++) {
    store<u32>(tile + (y % VECTORS) * 16 + (y / VECTORS) * ROW_BYTES, load<u32>(rows + y * ROW_BYTES));
  }
  tileEdited(tile, columnsUsed, rowsUsed);
  return true;
}
