import { AUX_TEXT_PAGE, COLOUR_PAGE, HIRES_PAGE, SET_PAGE, SWITCHES, TEXT_PAGE } from "../../../assembly/memory-map";

export const ROWS = 24;
/** The bytes in a row of any page; also the columns, unless the 80-column switch is on. */
export const ROW_BYTES = 40;
export const CELL_WIDTH = 7;
export const CELL_HEIGHT = 8;
export const DOTS_ACROSS = ROW_BYTES * CELL_WIDTH;
export const DOTS_DOWN = ROWS * CELL_HEIGHT;
/** In mixed mode, the rows from here down are text. */
export const MIXED_TEXT_ROW = 20;

/** From a cell's code to its colours (ink in the low four bits, paper in the high) and to its character set. */
export const TO_COLOURS = COLOUR_PAGE - TEXT_PAGE;
export const TO_SET = SET_PAGE - TEXT_PAGE;
export const TO_AUX = AUX_TEXT_PAGE - TEXT_PAGE;

/** Bit 7 of each is set while it is on. The first four are where an Apple IIe reports them. */
export const Switch = {
  text: SWITCHES + 0x1a,
  mixed: SWITCHES + 0x1b,
  hires: SWITCHES + 0x1d,
  eightyColumns: SWITCHES + 0x1f,
  artefacts: SWITCHES + 0x80,
} as const;

export const ON = 0x80;

/** One byte each. */
export const State = {
  /** Equal to the number of columns when a row is full and nothing has yet needed the next. */
  column: SWITCHES + 0x90,
  row: SWITCHES + 0x91,
  /** Where the word being printed began, so that a later print can still wrap it. */
  wordStart: SWITCHES + 0x92,
  colours: SWITCHES + 0x93,
  style: SWITCHES + 0x94,
  windowTop: SWITCHES + 0x95,
  /** The first row below the scrolling window. */
  windowEnd: SWITCHES + 0x96,
  clears: SWITCHES + 0x97,
} as const;

/** Rows are interleaved as on the Apple II: each 128-byte block holds rows n, n + 8 and n + 16, then 8 unseen bytes. */
export function rowAddress(row: number): number {
  return TEXT_PAGE + (row & 7) * 128 + (row >> 3) * ROW_BYTES;
}

export function cellAddress(column: number, row: number, columns: number): number {
  if (columns === ROW_BYTES) return rowAddress(row) + column;
  return rowAddress(row) + (column >> 1) + (column & 1 ? 0 : TO_AUX);
}

export function hiresAddress(y: number): number {
  return HIRES_PAGE + (y & 7) * 0x400 + rowAddress(y >> 3) - TEXT_PAGE;
}
