// HashLife's part of the arena. Both compilers read this file, so it holds plain constants only.
//
//   header | plan | scratch | stack | population cache | table | nodes →      ← leaves
//
// Nodes and leaves are named by their addresses. Empty space, of any size, is address 0: the first bytes of memory
// are always zero, so they read both as a dead leaf and as a node whose quarters and result are empty.
import { ENGINE_MEMORY } from "../../../memory-map";

/** A leaf is 32 rows of 32 cells, top first, with bit 0 leftmost. */
export const LEAF_LEVEL = 5;
export const LEAF_BYTES = 128;
/** A node of level n is 2^n cells across: four quarters (nw, ne, sw, se), then its result. */
export const NODE_BYTES = 20;
/** The middle of a node, half as wide, 2^(n - 2) generations on. */
export const RESULT = 16;
/** A result that has not been worked out. No odd word is an address. */
export const UNKNOWN = 1;
/** A universe is at most 2^2048 cells across. */
export const MAX_LEVEL = 2048;

/** The smallest node around the pattern that is centred on the origin. Never a leaf. */
export const ROOT = ENGINE_MEMORY;
export const ROOT_LEVEL = ROOT + 4;
/** Which rule of the cycle is next. */
export const PHASE = ROOT + 8;
/** The longest step to try at once is 2^STRIDE generations. */
export const STRIDE = ROOT + 12;
/** Counts the plans that have been made. */
export const PLAN_SERIAL = ROOT + 16;
/** Equal to STACK unless a step is under way. */
export const STACK_TOP = ROOT + 20;
/** The pool and the table. */
export const STORE_STATE = ROOT + 0x40;
export const COLLECTOR_STATE = ROOT + 0x80;
export const CENSUS_STATE = ROOT + 0xc0;
export const STEP_STATE = ROOT + 0xe0;

/** The number of generations that the plan is for, in 64-bit words, lowest first. */
export const PLANNED = ROOT + 0x100;
export const PLANNED_WORDS = MAX_LEVEL / 64;
/**
 * A word for each level: how far its nodes go in the step under way. 0 is all the way to their results. Otherwise the
 * word is odd, has the LEAP bit if the first half of the way is taken in full, and names the distance in the rest.
 */
export const PLAN = PLANNED + 8 * PLANNED_WORDS;
export const LEAP = 2;
export const DISTANCE_SHIFT = 2;
/** The distance of one generation under the cycle's second rule. Up to here, a distance is named by itself. */
export const SECOND_RULE_ONCE = 0x1000000;

/** Where a leaf is put together before it is looked up. */
export const NEW_LEAF = PLAN + 4 * MAX_LEVEL + 0x100;
/** Where four leaves are stepped. */
export const WORKBENCH = NEW_LEAF + LEAF_BYTES;
/** The most nodes that are worked on together. */
export const MAX_BATCH = 64;
/** A batch of lookups. */
export const REQUESTS = WORKBENCH + 0x280;
export const REQUEST_BYTES = 32;
const MAX_REQUESTS = 9 * MAX_BATCH;
/** One for each level. */
export const FRAMES = REQUESTS + MAX_REQUESTS * REQUEST_BYTES;
export const FRAME_BYTES = 16;
/** The nodes that a step is working on. Each takes a word for itself, and nine for the squares within it. */
export const STACK = FRAMES + (MAX_LEVEL + 4) * FRAME_BYTES;
export const TASK_BYTES = 40;
/** Room for one task at every level, and for full batches at many. */
export const STACK_END = STACK + (MAX_LEVEL + 32 * MAX_BATCH) * TASK_BYTES;

/** The table is searched four slots at a time. */
export const BUCKET_BYTES = 16;

/** What came of a slice of work. */
export const FINISHED = 0;
export const UNFINISHED = 1;
export const OUTGROWN = 2;
