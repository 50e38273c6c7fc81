// How the sparse tiles lie in memory. Both compilers read this file, so it holds plain constants only.
//
// A tile holds its cells twice: phase 0 in even generations and phase 1 in odd ones. Phase 1 lies one cell further
// right and down, so a step reads three neighbours instead of eight: east and south going forward, west and north
// coming back. A step overwrites the generation before last, and a tile that it leaves unchanged falls asleep.
import { ENGINE_MEMORY } from "../../../memory-map";

export const TILE_WIDTH = 32;
export const TILE_HEIGHT = 16;
export const ROW_BYTES = TILE_WIDTH / 8;
export const PHASE_BYTES = ROW_BYTES * TILE_HEIGHT;
/** Row r is lane r / VECTORS of vector r % VECTORS, so the rows above and below are whole vectors. */
export const VECTORS = PHASE_BYTES / 16;
/** Tiles' columns and rows stay within this many of the origin. */
export const TILE_REACH = 0x40000000;
/** Any more could not be copied out as blocks. */
export const MAX_TILES = 0x7c0000;

// The fields of a tile, after its two phases.
/**
 * The tiles that a step from phase 0 reads and may wake: itself, and its neighbours to the side, above or below, and
 * across the corner. The links for phase 1 follow.
 */
export const SELF = 2 * PHASE_BYTES;
export const SIDE = SELF + 4;
export const VERTICAL = SELF + 8;
export const CORNER = SELF + 12;
export const LINKS_BYTES = 16;
/** A word for each phase: 0 while the tile is in that phase's queue, otherwise ASLEEP. */
export const SLEEP = SELF + 2 * LINKS_BYTES;
export const COLUMN = SLEEP + 8;
export const ROW = COLUMN + 4;
/** The next tile in the same bucket, or the next spare one. */
export const CHAIN = COLUMN + 8;
export const IN_USE = COLUMN + 12;
/** Three cache lines. */
export const TILE_BYTES = 192;
/** The size of a queue's entry, so that adding a tile's SLEEP to the queue's end keeps or drops it with no branch. */
export const ASLEEP = 4;

/** The cell at the top left of tile (0, 0), as two 64-bit numbers. */
export const ORIGIN = ENGINE_MEMORY;
export const PHASE = ORIGIN + 16;
/** Where the tiles start, where those ever used end, and how many are in use. */
export const FIRST_TILE = PHASE + 4;
export const TILES_END = PHASE + 8;
export const TILE_COUNT = PHASE + 12;
export const CAPACITY = PHASE + 16;
export const FIRST_SPARE = PHASE + 20;
export const BUCKET_MASK = PHASE + 24;
/** The next entry of the current phase's queue: a generation can be left half done. */
export const CURSOR = PHASE + 28;
/** A word for each phase. */
export const QUEUE_START = PHASE + 32;
export const QUEUE_END = PHASE + 40;
/** Work done since empty tiles were last given back, as a 64-bit number. */
export const UNSWEPT_WORK = PHASE + 48;
/** 1 once a tile has been made at TILE_REACH. */
export const AT_REACH = PHASE + 56;

/** The empty tile that stands for every missing neighbour. */
export const NOWHERE = ENGINE_MEMORY + 0x100;
/** Tiles are stepped in batches. This holds, for each, a copy of its links to the tiles that it wakes. */
export const WAKING = ENGINE_MEMORY + 0x200;
/** Between batches, the host puts the 32 rows of a block there to be loaded. */
export const NEW_BLOCK = WAKING;
export const BATCH_TILES = 64;
/** Each tile of a batch may need three new neighbours. */
export const RESERVE_TILES = 3 * BATCH_TILES;
/** The coordinate hash; the two queues and the tiles follow. */
export const BUCKETS = WAKING + BATCH_TILES * LINKS_BYTES;
/** A tile, its bucket and its two queue entries. */
export const BYTES_PER_TILE = TILE_BYTES + 12;
/** What the arena needs besides, for alignment and each queue's spare entry. */
export const SLACK_BYTES = 128;
