// How a dense board is held. Both compilers read this file, so it holds plain constants only.
//
// The board is cut into 16 × 8 equal patches, and a vector holds the same cell of all 128: the byte says how many
// patches across, and the bit how many down. A cell's neighbours are then whole vectors, and a step needs no shifts.
// A plane is a patch's worth of vectors, in lines and columns, inside a ring of ghosts: copies of the cells next door.
// Patches may overhang the board's right and bottom edges. What lies there is junk, apart from the first cell beyond.
import { ENGINE_MEMORY } from "../../../memory-map";

export const PATCHES_ACROSS = 16;
export const PATCHES_DOWN = 8;
export const VECTOR_BYTES = 16;
/** Vectors stepped by one turn of the inner loop. No line is shorter, ghosts included. */
export const STEP_VECTORS = 8;

// The board's record: 32-bit words.
export const BOARD = ENGINE_MEMORY;
export const BOARD_WIDTH = BOARD;
export const BOARD_HEIGHT = BOARD + 4;
/** The size of a patch. */
export const BOARD_COLUMNS = BOARD + 8;
export const BOARD_LINES = BOARD + 12;
/** The bytes from one line to the next. */
export const BOARD_STRIDE = BOARD + 16;
/** All ones if the left edge is joined straight to the right one, otherwise zero. */
export const BOARD_WRAPS_ACROSS = BOARD + 20;
export const BOARD_WRAPS_DOWN = BOARD + 24;
/** Edges that are joined in any other way are copied cell by cell, from this table. */
export const BOARD_LINKS = BOARD + 28;
export const BOARD_LINKS_END = BOARD + 32;
/** Room for one line, in which rows are gathered. */
export const BOARD_SPARE_LINE = BOARD + 36;
/** Generations done, modulo 2. It picks both the plane and the phase of the rule. */
export const BOARD_PHASE = BOARD + 40;
/** For each of the two planes, the address of line 0, column 0. */
export const BOARD_PLANES = BOARD + 44;
/** Where the board ends: the offset in a line of its last cell, and the line and the bit of its last row. */
export const BOARD_LAST_CELL = BOARD + 52;
export const BOARD_LAST_LINE = BOARD + 56;
export const BOARD_LAST_BIT = BOARD + 60;
export const BOARD_END = BOARD + 64;

/** A link is four words: the offset in the plane and the bit of a cell, then those of its copy beyond the edge. */
export const LINK_BYTES = 16;
