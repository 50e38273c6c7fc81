import type { Chip } from "../chip";
import { Refusal } from "../refusal";
import { boundsOf, toBlocks } from "./cells";
import { Board, ENGINE_RECORD } from "./dense/board";
import { PASS_SIZES, stepOnePass } from "./dense/passes";
import { drawBoard, readBlocks, readBounds, writeBlocks, type Corner } from "./dense/transfer";
import { Outgrown, type Engine, type Picture, type RuleCycle } from "./engine";
import { BLOCK_SIDE, type Blocks, type Box, type Cells, type Grid } from "./pattern";
import { installRules } from "./rules";

// The engine's record. Where a side is unbounded, the board is a window that is moved before any cell reaches its edge.
const LEFT = ENGINE_RECORD;
const TOP = LEFT + 8;
/** The generations that can be stepped before the window has to be looked at again. */
const CLEAR_RUN = TOP + 8;
const OPEN_ACROSS = CLEAR_RUN + 8;
const OPEN_DOWN = OPEN_ACROSS + 1;
const WRAPS = OPEN_DOWN + 1;

/** A window is moved once a live cell is nearer than this to an open edge. */
const LEAST_MARGIN = 32;
/** A new window's margin is this, plus a share of the pattern's size, so that moving it takes little of the time. */
const NEW_MARGIN = 96n;
const MARGIN_SHARE = 16n;

/** Two bits a cell. */
const BOARD_BYTES_A_BLOCK = BLOCK_SIDE ** 2 / 4;

const UNBOUNDED: Grid = { shape: "plane", width: 0, height: 0, widthShift: 0, heightShift: 0 };
const ORIGIN: Box = { left: 0n, top: 0n, width: 1n, height: 1n };

/** Every cell of a rectangle, a bit each, all stepped in every generation. It alone runs bounded grids. */
export class DenseEngine implements Engine {
  private readonly board: Board;

  constructor(
    private readonly chip: Chip,
    private readonly passSizes = PASS_SIZES,
  ) {
    this.board = new Board(chip);
  }

  load(cells: Cells, rules: RuleCycle, grid = UNBOUNDED): void {
    const live = boundsOf(cells);
    const window = windowAround(live ?? ORIGIN, grid);
    if (live && !contains(window, live)) {
      throw new Refusal("The pattern has live cells outside its grid. Make the grid bigger, or move the pattern.");
    }
    this.place(window, grid, 0, toBlocks(cells, this.chip.bytes.length / BOARD_BYTES_A_BLOCK));
    installRules(this.chip, rules);
  }

  step(generations: bigint, deadline: number): bigint {
    const wanted = Math.min(Number(generations), Number.MAX_SAFE_INTEGER);
    let done = 0;
    while (done < wanted) {
      if (this.clearRun === 0) this.makeRoom(done);
      const stepped = stepOnePass(this.board, Math.min(wanted - done, this.clearRun), this.passSizes);
      this.clearRun -= stepped;
      done += stepped;
      if (performance.now() >= deadline) break;
    }
    return BigInt(done);
  }

  population(): bigint {
    return BigInt(this.chip.kernels.densePopulation());
  }

  bounds(): Box | undefined {
    return readBounds(this.board, this.corner);
  }

  draw(picture: Picture): void {
    drawBoard(this.board, this.corner, picture);
  }

  /** There are no cells beyond a bounded side, so setting one does nothing. */
  setCell(x: bigint, y: bigint, alive: boolean): void {
    const cell = { ...ORIGIN, left: x, top: y };
    if (!contains(this.window, cell)) {
      if (!alive || !contains(windowAround(cell, this.openGrid), cell)) return;
      this.moveWindow(enclosing(this.bounds() ?? cell, cell));
    }
    const { left, top } = this.corner;
    this.board.setCell(Number(x - left), Number(y - top), alive);
    this.clearRun = Math.min(this.clearRun, this.marginAround(cell));
  }

  cells(): Blocks {
    return readBlocks(this.board, this.corner);
  }

  private get corner(): Corner {
    return { left: this.chip.view.getBigInt64(LEFT), top: this.chip.view.getBigInt64(TOP) };
  }

  private get window(): Box {
    return { ...this.corner, width: BigInt(this.board.width), height: BigInt(this.board.height) };
  }

  private get clearRun(): number {
    return this.chip.view.getFloat64(CLEAR_RUN);
  }

  private set clearRun(generations: number) {
    this.chip.view.setFloat64(CLEAR_RUN, generations);
  }

  /** The grid, as far as moving the window needs it: only a plain plane or torus has an unbounded side. */
  private get openGrid(): Grid {
    const { bytes } = this.chip;
    return {
      ...UNBOUNDED,
      shape: bytes[WRAPS] ? "torus" : "plane",
      width: bytes[OPEN_ACROSS] ? 0 : this.board.width,
      height: bytes[OPEN_DOWN] ? 0 : this.board.height,
    };
  }

  /** Changes nothing unless it succeeds. */
  private place(window: Box, grid: Grid, phase: number, blocks: Blocks): void {
    const { left, top } = window;
    if (BigInt.asIntN(64, left) !== left || BigInt.asIntN(64, top) !== top) throw new Outgrown();
    this.board.clear(Number(window.width), Number(window.height), grid, phase);
    writeBlocks(this.board, window, blocks);
    this.chip.view.setBigInt64(LEFT, left);
    this.chip.view.setBigInt64(TOP, top);
    this.chip.bytes.set([grid.width === 0, grid.height === 0, grid.shape === "torus"].map(Number), OPEN_ACROSS);
    this.clearRun = grid.width === 0 || grid.height === 0 ? Number(NEW_MARGIN) : Infinity;
  }

  private moveWindow(live: Box): void {
    const grid = this.openGrid;
    this.place(windowAround(live, grid), grid, this.board.phase, this.cells());
  }

  private makeRoom(done: number): void {
    const live = this.bounds();
    const margin = live ? this.marginAround(live) : Number(NEW_MARGIN);
    if (!live || margin >= LEAST_MARGIN) {
      this.clearRun = margin;
      return;
    }
    try {
      this.moveWindow(live);
    } catch (error) {
      throw error instanceof Outgrown ? new Outgrown(BigInt(done)) : error;
    }
  }

  /** The cells between a box and the nearest open edge. */
  private marginAround(box: Box): number {
    const { window } = this;
    const [before, above] = [box.left - window.left, box.top - window.top];
    const margins = [
      ...(this.chip.bytes[OPEN_ACROSS] ? [before, window.width - box.width - before] : []),
      ...(this.chip.bytes[OPEN_DOWN] ? [above, window.height - box.height - above] : []),
    ];
    return Math.min(...margins.map(Number));
  }
}

/** All of a bounded side, and the live cells with a margin along an unbounded one. */
function windowAround(live: Box, grid: Grid): Box {
  const span = (side: number, start: bigint, length: bigint): [bigint, bigint] => {
    const margin = NEW_MARGIN + length / MARGIN_SHARE;
    return side > 0 ? [-BigInt(side >>> 1), BigInt(side)] : [start - margin, length + 2n * margin];
  };
  const [left, width] = span(grid.width, live.left, live.width);
  const [top, height] = span(grid.height, live.top, live.height);
  return { left, top, width, height };
}

function contains(outer: Box, inner: Box): boolean {
  const both = enclosing(outer, inner);
  return both.width === outer.width && both.height === outer.height;
}

function enclosing(a: Box, b: Box): Box {
  const least = (x: bigint, y: bigint): bigint => (x < y ? x : y);
  const most = (x: bigint, y: bigint): bigint => (x > y ? x : y);
  const [left, top] = [least(a.left, b.left), least(a.top, b.top)];
  const [right, bottom] = [most(a.left + a.width, b.left + b.width), most(a.top + a.height, b.top + b.height)];
  return { left, top, width: right - left, height: bottom - top };
}
