import { Refusal } from "../refusal";
import { Colour } from "./colours";
import { CELL_HEIGHT, CELL_WIDTH, DOTS_ACROSS, hiresAddress, ROW_BYTES, rowAddress, TO_COLOURS } from "./layout";
import type { Screen } from "./screen";

/** Bit 7 of a hi-res byte turns its purple and green dots into blue and orange. */
export const HIRES_SHIFT = 0x80;
/** The colour of a lone hi-res dot: at an even x, at an odd x, then the same with HIRES_SHIFT. */
export const ARTEFACTS = [Colour.purple, Colour.green, Colour.blue, Colour.orange];

const ARTEFACT_STAND_INS = [
  [Colour.purple, Colour.pink],
  [Colour.green, Colour["dark green"], Colour.aqua],
  [Colour.blue, Colour["dark blue"], Colour["light blue"]],
  [Colour.orange, Colour.red, Colour.brown, Colour.yellow],
];
/** For each colour, the nearest of ARTEFACTS; -1 for black, the greys and white. */
const NEAREST_ARTEFACT = Object.values(Colour).map((colour) =>
  ARTEFACT_STAND_INS.findIndex((all) => all.includes(colour)),
);

/** Drawing in whichever graphics mode the screen is in. Whatever falls outside the picture is left out. */
export class Graphics {
  readonly width: number;
  readonly height: number;
  private readonly hires: boolean;
  private readonly artefacts: boolean;
  private readonly bytes: Uint8Array;

  constructor(screen: Screen) {
    if (screen.graphicsRows === 0) {
      throw new Refusal("The screen is showing text. Use “Switch to lo-res graphics” or “… hi-res graphics” first.");
    }
    this.bytes = screen.bytes;
    this.artefacts = screen.artefacts;
    this.hires = screen.mode === "hi-res";
    this.width = this.hires ? DOTS_ACROSS : ROW_BYTES;
    this.height = screen.graphicsRows * (this.hires ? CELL_HEIGHT : 2);
  }

  plot(x: number, y: number, colour: number): void {
    if (x < 0 || x >= this.width || y < 0 || y >= this.height) return;
    if (this.hires) return this.plotDot(x, y, colour);
    const { bytes } = this;
    const address = rowAddress(y >> 1) + x;
    bytes[address] = y & 1 ? (bytes[address] & 0x0f) | (colour << 4) : (bytes[address] & 0xf0) | colour;
  }

  line(fromX: number, fromY: number, toX: number, toY: number, colour: number): void {
    const steep = Math.abs(toY - fromY) > Math.abs(toX - fromX);
    const [from, to, crossFrom, crossTo] = steep ? [fromY, toY, fromX, toX] : [fromX, toX, fromY, toY];
    const slope = from === to ? 0 : (crossTo - crossFrom) / (to - from);
    // Walking only the visible stretch keeps a line between far-off points quick.
    const last = Math.min(Math.max(from, to), DOTS_ACROSS);
    for (let along = Math.max(Math.min(from, to), 0); along <= last; along++) {
      const across = Math.round(crossFrom + (along - from) * slope);
      if (steep) this.plot(across, along, colour);
      else this.plot(along, across, colour);
    }
  }

  box(left: number, top: number, width: number, height: number, colour: number): void {
    const [first, end] = [Math.max(left, 0), Math.min(left + width, this.width)];
    for (let y = Math.max(top, 0); y < Math.min(top + height, this.height); y++) {
      if (this.hires && colour === Colour.black) this.rubOut(first, end, y);
      else for (let x = first; x < end; x++) this.plot(x, y, colour);
    }
  }

  /** Darkens part of a hi-res row, seven dots at a time. */
  private rubOut(first: number, end: number, y: number): void {
    const { bytes } = this;
    const row = hiresAddress(y);
    for (let x = first; x < end;) {
      const bit = x % CELL_WIDTH;
      const count = Math.min(CELL_WIDTH - bit, end - x);
      bytes[row + (x - bit) / CELL_WIDTH] &= ~(((1 << count) - 1) << bit);
      x += count;
    }
  }

  private plotDot(x: number, y: number, colour: number): void {
    const { bytes, artefacts } = this;
    const artefact = artefacts ? NEAREST_ARTEFACT[colour] : -1;
    if (artefact >= 0) {
      // A colour is one dot lit and its partner dark, so it takes a pair of dots.
      const lit = (x & ~1) | (artefact & 1);
      this.setDot(lit, y, true);
      this.setDot(lit ^ 1, y, false);
      const address = hiresAddress(y) + Math.floor(lit / CELL_WIDTH);
      bytes[address] = (bytes[address] & ~HIRES_SHIFT) | (artefact & 2 ? HIRES_SHIFT : 0);
      return;
    }
    this.setDot(x, y, colour !== Colour.black);
    if (artefacts || colour === Colour.black) return;
    const address = rowAddress(y >> 3) + Math.floor(x / CELL_WIDTH) + TO_COLOURS;
    bytes[address] = (bytes[address] & 0xf0) | colour;
  }

  private setDot(x: number, y: number, lit: boolean): void {
    const address = hiresAddress(y) + Math.floor(x / CELL_WIDTH);
    const bit = 1 << (x % CELL_WIDTH);
    this.bytes[address] = lit ? this.bytes[address] | bit : this.bytes[address] & ~bit;
  }
}

/** Replaces the hi-res page from its top with rows of 280 dots, one byte each: 1 for lit and 0 for dark. */
export function showDots({ bytes }: Screen, dots: Uint8Array): void {
  for (let y = 0, at = 0; at < dots.length; y++) {
    for (let address = hiresAddress(y), end = address + ROW_BYTES; address < end; address++) {
      const low = dots[at++] | (dots[at++] << 1) | (dots[at++] << 2) | (dots[at++] << 3);
      bytes[address] = low | (dots[at++] << 4) | (dots[at++] << 5) | (dots[at++] << 6);
    }
  }
}
