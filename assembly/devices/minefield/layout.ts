// The minefield's place in the arena. Both compilers read this file, so it holds plain constants only.
//
//   counters | tiles | the flood fill's queue
//
// A tile is 16 × 8 squares. Each fact about them is one vector: a lane for each row, a bit for each column.
// A ring of empty tiles surrounds the field, so that no routine has to ask whether a neighbour exists.
import { ARENA } from "../../memory-map";

export const MAX_FIELD_SIDE = 4096;

export const FIELD_WIDTH = ARENA + 4;
export const FIELD_HEIGHT = ARENA + 8;
export const MINES_LAID = ARENA + 12;
export const FLAGS_PLANTED = ARENA + 16;
export const SQUARES_UNCOVERED = ARENA + 20;
export const MINES_UNCOVERED = ARENA + 24;
/** The bytes from one tile to the tile below it. */
export const TILE_STRIDE = ARENA + 28;
export const TILES = ARENA + 64;

export const TILE_COLUMNS = 16;
export const TILE_ROWS = 8;
export const TILE_BYTES = 64;

// A tile's four vectors.
export const MINED = 0;
export const FLAGGED = 16;
/** Covered and not flagged: the squares that can be uncovered. */
export const CLOSED = 32;
/** Reached by the flood fill, and waiting for their tile's turn. Empty between calls. */
export const REACHED = 48;
