import * as layout from "../../assembly/devices/minefield/layout";
import { ARENA, HELD_BY_MINEFIELD, MEBIBYTE } from "../../assembly/memory-map";
import type { Chip } from "./chip";
import type { MineLayout } from "./opened-file";
import { Refusal } from "./refusal";

export type Square = [column: number, row: number];

const STEPS = [-1, 0, 1];

/** The minefield in a chip's arena. It keeps nothing itself, and checks what the kernels take on trust. */
export class Minefield {
  private constructor(private readonly chip: Chip) {}

  /** Replaces whatever the arena held with a covered field that has no mines. */
  static make(chip: Chip, width: number, height: number): Minefield {
    if (Math.min(width, height) < 1 || Math.max(width, height) > layout.MAX_FIELD_SIDE) {
      throw new Refusal(
        `A minefield's sides are from 1 to ${layout.MAX_FIELD_SIDE} squares, not ${width} by ${height}.`,
      );
    }
    const mebibytes = Math.ceil(chip.kernels.minefieldBytes(width, height) / MEBIBYTE);
    if (mebibytes > chip.arenaMebibytes) {
      throw new Refusal(
        `This minefield needs more memory. Put “Memory: ${mebibytes} megabytes” at the top of the program.`,
      );
    }
    chip.kernels.makeMinefield(width, height);
    return new Minefield(chip);
  }

  static load(chip: Chip, { width, height, mines }: MineLayout): Minefield {
    const field = Minefield.make(chip, width, height);
    for (const place of mines) field.layMine(place % width, Math.floor(place / width));
    return field;
  }

  static in(chip: Chip): Minefield {
    if (!holdsMinefield(chip)) throw new Refusal("There is no minefield yet. Make one first.");
    return new Minefield(chip);
  }

  get width(): number {
    return this.counter(layout.FIELD_WIDTH);
  }

  get height(): number {
    return this.counter(layout.FIELD_HEIGHT);
  }

  get mines(): number {
    return this.counter(layout.MINES_LAID);
  }

  get flags(): number {
    return this.counter(layout.FLAGS_PLANTED);
  }

  get uncovered(): number {
    return this.counter(layout.SQUARES_UNCOVERED);
  }

  get minesUncovered(): number {
    return this.counter(layout.MINES_UNCOVERED);
  }

  get safeSquaresLeft(): number {
    return this.width * this.height - this.mines - (this.uncovered - this.minesUncovered);
  }

  /** @param spared A square to keep clear, along with its neighbours if the mines leave room for that. */
  scatter(count: number, seed: bigint, spared?: Square): void {
    if (this.mines > 0 || this.uncovered > 0) {
      throw new Refusal("Mines can be scattered only on a new minefield. Make one first.");
    }
    const room = this.width * this.height - (spared ? 1 : 0);
    if (count < 0 || count > room) throw new Refusal(`This minefield has room for 0 to ${room} mines, not ${count}.`);
    if (!spared) return this.chip.kernels.scatterMines(count, seed, 0, 0, 0, 0);

    const [column, row] = spared;
    this.check(column, row);
    const [left, top] = [Math.max(column - 1, 0), Math.max(row - 1, 0)];
    const [columns, rows] = [Math.min(column + 2, this.width) - left, Math.min(row + 2, this.height) - top];
    if (count + columns * rows > this.width * this.height)
      this.chip.kernels.scatterMines(count, seed, column, row, 1, 1);
    else this.chip.kernels.scatterMines(count, seed, left, top, columns, rows);
  }

  layMine(column: number, row: number): void {
    if (!this.isCovered(column, row)) {
      throw new Refusal(`The square at column ${column}, row ${row} is uncovered, so no mine can be hidden there.`);
    }
    this.chip.kernels.layMine(column, row);
  }

  uncover(column: number, row: number): void {
    this.check(column, row);
    this.chip.kernels.uncoverSquare(column, row);
  }

  setFlag(column: number, row: number, planted: boolean): void {
    this.check(column, row);
    this.chip.kernels.setFlag(column, row, planted);
  }

  hasMine(column: number, row: number): boolean {
    this.check(column, row);
    return Boolean(this.chip.kernels.hasMine(column, row));
  }

  hasFlag(column: number, row: number): boolean {
    this.check(column, row);
    return Boolean(this.chip.kernels.hasFlag(column, row));
  }

  isCovered(column: number, row: number): boolean {
    this.check(column, row);
    return Boolean(this.chip.kernels.isCovered(column, row));
  }

  minesAround(column: number, row: number): number {
    this.check(column, row);
    return this.chip.kernels.minesAround(column, row);
  }

  /** Those that are on the field, in reading order. */
  neighbours(column: number, row: number): Square[] {
    this.check(column, row);
    return STEPS.flatMap((down) => STEPS.map((across): Square => [column + across, row + down])).filter(
      ([x, y]) => this.contains(x, y) && (x !== column || y !== row),
    );
  }

  private contains(column: number, row: number): boolean {
    return column >= 0 && column < this.width && row >= 0 && row < this.height;
  }

  private check(column: number, row: number): void {
    if (this.contains(column, row)) return;
    throw new Refusal(
      `Column ${column}, row ${row} is off the minefield, which has columns 0 to ${this.width - 1} and rows 0 to ${this.height - 1}.`,
    );
  }

  private counter(address: number): number {
    return this.chip.words[address / 4];
  }
}

/** How many bytes from ARENA on a snapshot must copy for the minefield: none when the arena does not hold one. */
export function minefieldBytesInUse(chip: Chip): number {
  if (!holdsMinefield(chip)) return 0;
  const { width, height } = Minefield.in(chip);
  return chip.kernels.minefieldStateBytes(width, height);
}

function holdsMinefield(chip: Chip): boolean {
  return chip.words[ARENA / 4] === HELD_BY_MINEFIELD;
}
