import { HIRES_PAGE, MODULE_CONSTANTS, SCROLL_SPARE } from "../../../assembly/memory-map";
import { fitBoards } from "./boards";
import { Colour } from "./colours";
import {
  characterOf,
  codeFor,
  glyphIn,
  glyphOf,
  PIECES_BY_SIZE,
  setFor,
  showable,
  type Style,
  styleIn,
  STYLES,
} from "./glyphs";
import { cellAddress, MIXED_TEXT_ROW, ON, ROW_BYTES, rowAddress, ROWS, State, Switch } from "./layout";
import { TO_AUX, TO_COLOURS, TO_SET } from "./layout";

export type Mode = "text" | "wide text" | "lo-res" | "hi-res";

/** How text is drawn. Whatever is left out comes from the screen's own pen. */
export interface Pen {
  ink?: number;
  paper?: number;
  style?: Style;
}

const TAB = 9;
const NEWLINE = 10;
const SPACE = 32;
const TAB_STOP = 4;
const BLANK = codeFor(SPACE, "normal");
const BLOCK_BYTES = 128;
/** Where the parts of a row lie, counted from its codes. */
const PLANES = [0, TO_COLOURS, TO_SET];
const WIDE_PLANES = [...PLANES, ...PLANES.map((plane) => plane + TO_AUX)];

/** The text screen. All its state is in `bytes`, which may be a machine's memory or a copy of the display part. */
export class Screen {
  /** @param onScroll Is called just before a row leaves the top of the scrolling window. */
  constructor(
    readonly bytes: Uint8Array,
    private readonly onScroll?: () => void,
  ) {}

  /** 40 columns of blank text, white on black. */
  reset(): void {
    this.setPen({ ink: Colour.white, paper: Colour.black, style: "normal" });
    this.artefacts = true;
    this.setMode("text");
  }

  get mode(): Mode {
    if (this.bytes[Switch.text]) return this.bytes[Switch.eightyColumns] ? "wide text" : "text";
    return this.bytes[Switch.hires] ? "hi-res" : "lo-res";
  }

  /** Changes mode and clears the screen. `mixed` keeps four rows of text under the graphics. */
  setMode(mode: Mode, mixed = false): void {
    this.bytes[Switch.text] = mode === "text" || mode === "wide text" ? ON : 0;
    this.bytes[Switch.eightyColumns] = mode === "wide text" ? ON : 0;
    this.bytes[Switch.hires] = mode === "hi-res" ? ON : 0;
    this.bytes[Switch.mixed] = mixed ? ON : 0;
    this.setWindow(mixed ? MIXED_TEXT_ROW : 0, ROWS);
    this.clear();
  }

  /** Whether hi-res dots are coloured by their position, as on a television, or by the ink of their text cell. */
  get artefacts(): boolean {
    return this.bytes[Switch.artefacts] !== 0;
  }

  set artefacts(on: boolean) {
    this.bytes[Switch.artefacts] = on ? ON : 0;
  }

  get columns(): number {
    return this.bytes[Switch.eightyColumns] ? 2 * ROW_BYTES : ROW_BYTES;
  }

  /** How many rows, from the top, show graphics. */
  get graphicsRows(): number {
    if (this.bytes[Switch.text]) return 0;
    return this.bytes[Switch.mixed] ? MIXED_TEXT_ROW : ROWS;
  }

  get ink(): number {
    return this.bytes[State.colours] & 15;
  }

  setPen(pen: Pen): void {
    this.bytes[State.colours] = this.coloursOf(pen);
    if (pen.style) this.bytes[State.style] = STYLES.indexOf(pen.style);
  }

  get cursor(): { column: number; row: number } {
    return { column: this.bytes[State.column], row: this.bytes[State.row] };
  }

  moveCursor(column: number, row: number): void {
    this.bytes[State.column] = this.bytes[State.wordStart] = clamp(column, 0, this.columns - 1);
    this.bytes[State.row] = clamp(row, 0, ROWS - 1);
  }

  /** The rows that printing scrolls: from `top` up to, but not including, `end`. */
  get window(): { top: number; end: number } {
    return { top: this.bytes[State.windowTop], end: this.bytes[State.windowEnd] };
  }

  setWindow(top: number, end: number): void {
    const first = (this.bytes[State.windowTop] = clamp(top, 0, ROWS - 1));
    const last = (this.bytes[State.windowEnd] = clamp(end, first + 1, ROWS)) - 1;
    const { row } = this.cursor;
    if (row < first || row > last) this.moveCursor(0, clamp(row, first, last));
  }

  /** Blanks text and graphics, and puts the cursor at the top of the window. */
  clear(): void {
    for (let row = 0; row < ROWS; row++) this.clearRow(row);
    this.bytes.fill(0, HIRES_PAGE, MODULE_CONSTANTS);
    this.moveCursor(0, this.window.top);
    this.bytes[State.clears]++;
  }

  /** Changes whenever the screen is cleared. */
  get clears(): number {
    return this.bytes[State.clears];
  }

  get hasFlashing(): boolean {
    for (let row = this.graphicsRows; row < ROWS; row++) {
      for (let column = 0; column < this.columns; column++) {
        if (styleIn(this.bytes[cellAddress(column, row, this.columns)]) === "flashing") return true;
      }
    }
    return false;
  }

  clearRow(row: number): void {
    if (row < 0 || row >= ROWS) return;
    const code = row < this.graphicsRows && this.mode === "lo-res" ? 0 : BLANK;
    for (let bank = 0; bank < this.columns / ROW_BYTES; bank++) {
      const start = rowAddress(row) + bank * TO_AUX;
      this.bytes.fill(code, start, start + ROW_BYTES);
      this.bytes.fill(this.bytes[State.colours], start + TO_COLOURS, start + TO_COLOURS + ROW_BYTES);
      this.bytes.fill(0, start + TO_SET, start + TO_SET + ROW_BYTES);
    }
  }

  /** Prints at the cursor, wrapping between words and scrolling the window. */
  print(text: string): void {
    const { bytes, columns } = this;
    const style = STYLES[bytes[State.style]];
    const shown = fitBoards(showable(text), columns);
    for (let at = 0; at < shown.length; at++) {
      const unit = shown.charCodeAt(at);
      if (unit === NEWLINE) {
        this.newLine();
      } else if (unit === SPACE || unit === TAB) {
        const stop = unit === TAB ? TAB_STOP - (bytes[State.column] % TAB_STOP) : 1;
        // Spaces past the margin are dropped, so a wrapped row never starts with one.
        for (let n = 0; n < stop && bytes[State.column] < columns; n++) this.printGlyph(SPACE, style, columns);
        bytes[State.wordStart] = bytes[State.column];
      } else {
        if (bytes[State.column] >= columns) this.wrap();
        this.printGlyph(glyphOf(unit), style, columns);
      }
    }
  }

  /** Draws text at a place, without moving the cursor. Whatever falls off the screen is left out. */
  write(text: string, column: number, row: number, pen: Pen = {}, size = 1): void {
    const { columns } = this;
    const colours = this.coloursOf(pen);
    const style = pen.style ?? STYLES[this.bytes[State.style]];
    const shown = showable(text);
    for (const { across, down, offset } of PIECES_BY_SIZE[size]) {
      for (let at = 0, x = column + across, y = row + down; at < shown.length; at++, x += size) {
        const unit = shown.charCodeAt(at);
        if (unit === NEWLINE) [x, y] = [column + across - size, y + size];
        else if (this.holds(x, y))
          this.put(cellAddress(x, y, columns), glyphOf(Math.max(unit, SPACE)) + offset, style, colours);
      }
    }
  }

  /** The character at a place: a space on graphics, and empty text off the screen. */
  characterAt(column: number, row: number): string {
    if (!this.holds(column, row)) return "";
    if (row < this.graphicsRows) return " ";
    const address = cellAddress(column, row, this.columns);
    return characterOf(glyphIn(this.bytes[address], this.bytes[address + TO_SET]));
  }

  /** All 24 rows at their full width. */
  text(): string[] {
    return Array.from({ length: ROWS }, (_, row) => {
      let line = "";
      for (let column = 0; column < this.columns; column++) line += this.characterAt(column, row);
      return line;
    });
  }

  /** A row's codes, then its colours, then its character sets; in 80 columns, the same again for the even columns. */
  copyRow(row: number): Uint8Array {
    const { planes, bytes } = this;
    const copy = new Uint8Array(planes.length * ROW_BYTES);
    for (let index = 0, to = 0; index < planes.length; index++) {
      const start = rowAddress(row) + planes[index];
      for (let at = start; at < start + ROW_BYTES; at++) copy[to++] = bytes[at];
    }
    return copy;
  }

  /** Puts back a row that `copyRow` made with the same number of columns. */
  pasteRow(row: number, copy: Uint8Array): void {
    this.planes.forEach((plane, index) => {
      this.bytes.set(copy.subarray(index * ROW_BYTES, (index + 1) * ROW_BYTES), rowAddress(row) + plane);
    });
  }

  private get planes(): number[] {
    return this.columns === ROW_BYTES ? PLANES : WIDE_PLANES;
  }

  private holds(column: number, row: number): boolean {
    return column >= 0 && column < this.columns && row >= 0 && row < ROWS;
  }

  private coloursOf(pen: Pen): number {
    return (pen.ink ?? this.ink) | ((pen.paper ?? this.bytes[State.colours] >> 4) << 4);
  }

  private put(address: number, glyph: number, style: Style, colours: number): void {
    this.bytes[address] = codeFor(glyph, style);
    this.bytes[address + TO_COLOURS] = colours;
    this.bytes[address + TO_SET] = setFor(glyph, style);
  }

  private printGlyph(glyph: number, style: Style, columns: number): void {
    const { bytes } = this;
    this.put(cellAddress(bytes[State.column]++, bytes[State.row], columns), glyph, style, bytes[State.colours]);
  }

  /** Starts a new row and brings the unfinished word down to it, unless that word fills the whole row. */
  private wrap(): void {
    const { bytes, columns } = this;
    const word: number[] = [];
    for (let column = bytes[State.wordStart] || columns; column < columns; column++) {
      const address = cellAddress(column, bytes[State.row], columns);
      for (const plane of PLANES) word.push(bytes[address + plane]);
      this.put(address, SPACE, "normal", bytes[State.colours]);
    }
    this.newLine();
    for (let at = 0; at < word.length;) {
      const address = cellAddress(bytes[State.column]++, bytes[State.row], columns);
      for (const plane of PLANES) bytes[address + plane] = word[at++];
    }
  }

  private newLine(): void {
    const { bytes } = this;
    bytes[State.column] = bytes[State.wordStart] = 0;
    if (bytes[State.row] === bytes[State.windowEnd] - 1) this.scroll();
    else if (bytes[State.row] < ROWS - 1) bytes[State.row]++;
  }

  private scroll(): void {
    const { bytes } = this;
    const { top, end } = this.window;
    this.onScroll?.();
    for (const plane of this.planes) {
      if (top <= 1 && end === ROWS) {
        const first = rowAddress(0) + plane;
        // A status line goes down a row, to come back up with the rest.
        if (top === 1) bytes.copyWithin(first + BLOCK_BYTES, first, first + ROW_BYTES);
        // The interleave lets three copies do the work of 23: each block moves up one, and rows 8 and 16 go round.
        bytes.copyWithin(SCROLL_SPARE, first + ROW_BYTES, first + 3 * ROW_BYTES);
        bytes.copyWithin(first, first + BLOCK_BYTES, first + 8 * BLOCK_BYTES);
        bytes.copyWithin(rowAddress(7) + plane, SCROLL_SPARE, SCROLL_SPARE + 2 * ROW_BYTES);
        continue;
      }
      for (let row = top + 1; row < end; row++) {
        const from = rowAddress(row) + plane;
        bytes.copyWithin(rowAddress(row - 1) + plane, from, from + ROW_BYTES);
      }
    }
    this.clearRow(end - 1);
  }
}

export function clamp(value: number, lowest: number, highest: number): number {
  return Math.max(lowest, Math.min(value, highest));
}
