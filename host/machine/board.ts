// The board simulator of the published language. Its state is five ordinary variables, which programs assign freely.
import { VARIABLES } from "../../assembly/memory-map";
import { CELL_PROPERTIES, SLOT, Tag } from "../../assembly/processor/layout";
import { readInput, refuse } from "./card-inputs";
import type { Machine } from "./machine";
import { Refusal } from "./refusal";
import type { Value } from "./value";

/** The first variables of every program, in this order. */
export const BOARD_NAMES = ["board width", "board height", "board cells", "moving pieces", "player"] as const;
/** Those of a cell come first, and are the first of every program. */
export const BOARD_PROPERTIES = [
  "is a wall",
  "contains a diamond",
  "contains an egg",
  "is a goal",
  "column",
  "row",
  "display symbol",
  "facing direction",
] as const;

export const enum CellProperty {
  Wall,
  Diamond,
  Egg,
  Goal,
}

/** By CellProperty. Where a cell has several, the first shows. */
export const CELL_SYMBOLS = "#XoG";
const DIRECTIONS: Record<string, [number, number]> = { "^": [0, -1], V: [0, 1], "<": [-1, 0], ">": [1, 0] };
const [WIDTH, HEIGHT, CELLS, PIECES, PLAYER] = BOARD_NAMES.map((_, index) => VARIABLES + index * SLOT);
const MAX_BOARD_SIDE = 1_000_000;

type Property = (typeof BOARD_PROPERTIES)[number];

export function resetBoard({ heap, program }: Machine): void {
  const properties: Value[] = [];
  properties[program.properties.indexOf("column")] = 0;
  properties[program.properties.indexOf("row")] = 0;
  properties[program.properties.indexOf("facing direction")] = "^";
  heap.putThing(PLAYER, properties);
  heap.put(PIECES, []);
}

/** Gives the board a size and new cells. */
export function resizeBoard(machine: Machine, width: number, height: number): void {
  machine.heap.put(WIDTH, width);
  machine.heap.put(HEIGHT, height);
  machine.heap.putCells(CELLS, width * height);
}

/** The board as it is at one card. */
export class Board {
  readonly width: number;
  readonly height: number;

  constructor(private readonly machine: Machine) {
    const { heap } = machine;
    if ([WIDTH, HEIGHT, CELLS].some((slot) => heap.tag(slot) === Tag.Unset)) {
      throw new Refusal(
        "There is no board yet. Set `board width` and `board height`, then `Set board cells to Create empty board cells`.",
      );
    }
    this.width = readInput(machine, "whole", WIDTH) as number;
    this.height = readInput(machine, "whole", HEIGHT) as number;
    if (heap.tag(CELLS) !== Tag.List || heap.length(CELLS) < this.width * this.height) {
      refuse(machine, CELLS, `a list of ${this.width} × ${this.height} cells`);
    }
    if (Math.max(this.width, this.height) > MAX_BOARD_SIDE)
      throw new Refusal(`A side of a board can have at most ${MAX_BOARD_SIDE} cells.`);
  }

  get player(): [column: number, row: number] {
    return this.placeOf(PLAYER);
  }

  set player([column, row]: [number, number]) {
    this.machine.heap.put(this.property(PLAYER, "column"), column);
    this.machine.heap.put(this.property(PLAYER, "row"), row);
  }

  /** Returns false if the symbol is not a direction. */
  face(symbol: string): boolean {
    if (!Object.hasOwn(DIRECTIONS, symbol)) return false;
    this.machine.heap.putCharacter(this.property(PLAYER, "facing direction"), symbol);
    return true;
  }

  contains(column: number, row: number): boolean {
    return column >= 0 && column < this.width && row >= 0 && row < this.height;
  }

  /** No for a place off the board. */
  has(column: number, row: number, property: CellProperty): boolean {
    return this.contains(column, row) && this.machine.heap.countsAsYes(this.cellProperty(column, row, property));
  }

  mark(column: number, row: number, property: CellProperty, value: boolean): void {
    if (this.contains(column, row)) this.machine.heap.put(this.cellProperty(column, row, property), value);
  }

  /** Where the player would get to, unless a wall or the edge is in the way. */
  ahead(squares: number): [column: number, row: number] | undefined {
    const slot = this.property(PLAYER, "facing direction");
    const facing = readInput(this.machine, "shown", slot) as string;
    const [across, down] = Object.hasOwn(DIRECTIONS, facing)
      ? DIRECTIONS[facing]
      : refuse(this.machine, slot, "the player to face ^, V, < or >");
    let [column, row] = this.player;
    for (let step = 0; step < squares; step++) {
      [column, row] = [column + across, row + down];
      if (!this.contains(column, row) || this.has(column, row, CellProperty.Wall)) return undefined;
    }
    return [column, row];
  }

  /** The symbol of each square, a row at a time. */
  symbols(): string[][] {
    const { machine } = this;
    const rows = Array.from({ length: this.height }, (_, row) =>
      Array.from({ length: this.width }, (_, column) => this.cellSymbol(column, row)),
    );
    const show = (thing: number, property: Property): void => {
      const [column, row] = this.placeOf(thing);
      if (this.contains(column, row))
        rows[row][column] = readInput(machine, "shown", this.property(thing, property)) as string;
    };
    if (machine.heap.tag(PIECES) !== Tag.List) refuse(machine, PIECES, "a list of pieces");
    for (const piece of machine.heap.items(PIECES)) show(piece, "display symbol");
    show(PLAYER, "facing direction");
    return rows;
  }

  private cellSymbol(column: number, row: number): string {
    for (let property = 0; property < CELL_PROPERTIES; property++)
      if (this.has(column, row, property)) return CELL_SYMBOLS[property];
    return " ";
  }

  private placeOf(thing: number): [number, number] {
    const read = (property: Property): number =>
      readInput(this.machine, "whole", this.property(thing, property)) as number;
    return [read("column"), read("row")];
  }

  private cellProperty(column: number, row: number, property: CellProperty): number {
    return this.property(
      this.machine.heap.item(CELLS, row * this.width + column),
      BOARD_PROPERTIES[property],
      property,
    );
  }

  private property(thing: number, name: Property, number = this.machine.program.properties.indexOf(name)): number {
    const { heap } = this.machine;
    const hasIt =
      heap.tag(thing) === Tag.Thing && number < heap.length(thing) && heap.tag(heap.item(thing, number)) !== Tag.Unset;
    return hasIt ? heap.item(thing, number) : refuse(this.machine, thing, `a thing with \`${name}\``);
  }
}
