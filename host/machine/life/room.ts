// How much room cells take: in each engine's memory, and within a bounded grid.
import {
  BUCKETS,
  BYTES_PER_TILE,
  MAX_TILES,
  RESERVE_TILES,
  SLACK_BYTES,
  TILE_HEIGHT,
  TILE_REACH,
  TILE_WIDTH,
} from "../../../assembly/devices/life/tiles/layout";
import { LEAF_BYTES, LEAF_LEVEL, NODE_BYTES, STACK_END } from "../../../assembly/devices/life/hash/layout";
import { ARENA, MEBIBYTE } from "../../../assembly/memory-map";
import { MAX_ARENA_MEBIBYTES } from "../chip";
import { boundsOf, countBlocks, toTree } from "./cells";
import type { Box, Cells, Grid, Pattern } from "./pattern";

/** What `arenaMebibytesFor` gives at the least. */
export const LEAST_ARENA_MEBIBYTES = 512;
/** HashLife is slow unless it can remember many times the pattern, and any pattern may grow. */
const ROOM_TO_GROW = 16;

/** Of HashLife's memory, the share that holds nodes. The rest is its tables. */
const POOL_SHARE = 0.7;
/** What HashLife keeps in reserve, and may add in centring the pattern, for each level of the tree. */
const BYTES_A_LEVEL = 1024;

/** An arena in which the pattern can be loaded and run for a long time. Only what is used of it costs anything. */
export function arenaMebibytesFor({ cells, grid }: Pattern): number {
  const board = grid ? (grid.width * grid.height) / 4 / MEBIBYTE : 0;
  const wanted = (ROOM_TO_GROW * hashBytes(cells)) / MEBIBYTE;
  const forBoard = board < MAX_ARENA_MEBIBYTES ? board : 0;
  return Math.min(Math.ceil(Math.max(wanted, forBoard)) + LEAST_ARENA_MEBIBYTES, MAX_ARENA_MEBIBYTES);
}

/** Whether loading the cells as tiles is sure to succeed, in a memory that ends at `end`. */
export function fitsAsTiles(cells: Cells, end: number): boolean {
  const blocks = countBlocks(cells);
  const fits = (tiles: number): boolean =>
    tiles + 2 * RESERVE_TILES <= Math.min((end - BUCKETS - SLACK_BYTES) / BYTES_PER_TILE, MAX_TILES);
  if (!fits(blocks)) return false;
  const box = boundsOf(cells);
  if (!box) return true;
  const reach = BigInt((TILE_REACH * TILE_HEIGHT) / 4);
  const [left, top] = cells.kind === "blocks" ? [cells.left, cells.top] : [box.left, box.top];
  const distances = [box.width, box.height, box.left - left, box.top - top, left >> 30n, top >> 30n];
  if (distances.some((distance) => distance > reach || distance < -reach)) return false;
  // A block is two tiles, which may wake four more.
  return fits(Math.min(6 * blocks, (Number(box.width) / TILE_WIDTH + 3) * (Number(box.height) / TILE_HEIGHT + 3)));
}

/** The cells in a form that HashLife is sure to load in a memory that ends at `end`, if there is one. */
export function fittedForHash(cells: Cells, end: number): Cells | undefined {
  const fits = (form: Cells): boolean => ARENA + hashBytes(form) <= end;
  if (fits(cells)) return cells;
  const tree = toTree(cells);
  return fits(tree) ? tree : undefined;
}

/** An upper bound, which for blocks assumes that no two are alike. */
function hashBytes(cells: Cells): number {
  let [leaves, nodes, levels] = [0, 0, 0];
  if (cells.kind === "tree") {
    for (let node = 1; node < cells.levels.length; node++) {
      if (cells.levels[node] === LEAF_LEVEL) leaves++;
      else if (cells.levels[node] > LEAF_LEVEL) nodes++;
    }
    levels = cells.levels[cells.levels.length - 1];
  } else {
    const farthest = cells.positions.reduce((most, position) => Math.max(most, Math.abs(position)), 1);
    leaves = countBlocks(cells);
    nodes = leaves * (Math.log2(farthest) + 2);
    levels = Math.max(cells.left.toString(2).length, cells.top.toString(2).length, 40);
  }
  const pool = leaves * LEAF_BYTES + nodes * NODE_BYTES + levels * BYTES_A_LEVEL;
  return STACK_END - ARENA + pool / POOL_SHARE;
}

/** The dead cells between a box and the grid's nearest edge: for that many generations, the edges make no difference. */
export function marginWithin(grid: Grid | undefined, box: Box | undefined): number {
  if (!grid || !box) return Infinity;
  const margin = (side: number, start: bigint, length: bigint): number => {
    const before = Number(start) + Math.floor(side / 2);
    return side === 0 ? Infinity : Math.min(before, side - before - Number(length));
  };
  return Math.min(margin(grid.width, box.left, box.width), margin(grid.height, box.top, box.height));
}
