import type { Pattern } from "./life/pattern";
import type { DataKind } from "./program";
import type { Value } from "./value";

/** A Minesweeper layout. */
export interface MineLayout {
  width: number;
  height: number;
  /** Each mine as row × width + column. */
  mines: Uint32Array;
}

/** A data file that a machine was powered on with, already read. */
export interface OpenedFile {
  name: string;
  kind: DataKind;
  /** What the program gets as `the opened file`: a record with “name”, “kind” and whatever that kind holds. */
  value: Value;
  /** Flat data that goes straight to a device, and never into the heap. */
  pattern?: Pattern;
  layout?: MineLayout;
}

/** Reading and writing patterns as text, for the Life cards. The formats depend on the machine, so they are handed in. */
export interface PatternFormats {
  read(text: string): Pattern;
  write(pattern: Pattern, format: "rle" | "mc" | "cells" | "png"): Uint8Array;
}
