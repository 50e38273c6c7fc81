import { Colour, PALETTE } from "./colours";
import { dotsAt, glyphIn, styleIn } from "./glyphs";
import { ARTEFACTS, HIRES_SHIFT } from "./graphics";
import { CELL_HEIGHT, CELL_WIDTH, cellAddress, DOTS_ACROSS, DOTS_DOWN, hiresAddress } from "./layout";
import { ROW_BYTES, rowAddress, ROWS, TO_COLOURS, TO_SET } from "./layout";
import { Screen } from "./screen";

/** Two pixels a dot, which is one for each of the narrow dots of 80 columns. */
export const PICTURE_WIDTH = 2 * DOTS_ACROSS;
export const PICTURE_HEIGHT = DOTS_DOWN;

export type Monitor = "colour" | "green" | "amber";

export interface Look {
  monitor: Monitor;
  /** The half of the flashing cycle in which flashing characters are inverse. */
  flash: boolean;
}

/** A pixel for each of the sixteen colours. */
interface Shades {
  bright: Uint32Array;
  /** For paper under ink that is not black: a one-colour monitor could show the two alike. */
  dim: Uint32Array;
}

const channels = (rgb: number): number[] => [rgb >> 16, (rgb >> 8) & 255, rgb & 255];

function pixelsOf(shade: (rgb: number) => number[]): Uint32Array {
  return new Uint32Array(Uint8Array.from(Object.values(PALETTE).flatMap((rgb) => [...shade(rgb), 255])).buffer);
}

function phosphor(glow: number): Shades {
  const lit = (strength: number): Uint32Array =>
    pixelsOf((rgb) => {
      const [red, green, blue] = channels(rgb);
      const brightness = Math.sqrt((0.3 * red + 0.59 * green + 0.11 * blue) / 255);
      return channels(glow).map((channel) => channel * brightness * strength);
    });
  return { bright: lit(1), dim: lit(0.35) };
}

const SHADES: Record<Monitor, Shades> = {
  colour: { bright: pixelsOf(channels), dim: pixelsOf(channels) },
  green: phosphor(0x48ff70),
  amber: phosphor(0xffb428),
};

/** Draws display memory as PICTURE_WIDTH × PICTURE_HEIGHT pixels of red, green, blue and alpha. */
export function render(
  bytes: Uint8Array,
  look: Look,
  rgba = new Uint8ClampedArray(PICTURE_WIDTH * PICTURE_HEIGHT * 4),
): Uint8ClampedArray<ArrayBuffer> {
  const screen = new Screen(bytes);
  const pixels = new Uint32Array(rgba.buffer, rgba.byteOffset, PICTURE_WIDTH * PICTURE_HEIGHT);
  const shades = SHADES[look.monitor];
  for (let row = 0; row < ROWS; row++) {
    if (row >= screen.graphicsRows) drawText(screen, row, pixels, shades, look.flash);
    else if (screen.mode === "lo-res") drawBlocks(bytes, row, pixels, shades);
    else if (screen.artefacts && look.monitor === "colour") drawArtefacts(bytes, row, pixels, shades);
    else drawDots(bytes, row, pixels, shades);
  }
  return rgba;
}

/** Seven dots, bit 0 first, each `width` pixels wide. */
function drawSeven(pixels: Uint32Array, at: number, dots: number, width: number, ink: number, paper: number): void {
  for (let bit = 0; bit < CELL_WIDTH; bit++, at += width) {
    pixels[at] = pixels[at + width - 1] = (dots >> bit) & 1 ? ink : paper;
  }
}

function drawText({ bytes, columns }: Screen, row: number, pixels: Uint32Array, shades: Shades, flash: boolean): void {
  const width = PICTURE_WIDTH / CELL_WIDTH / columns;
  for (let column = 0; column < columns; column++) {
    const address = cellAddress(column, row, columns);
    const glyph = glyphIn(bytes[address], bytes[address + TO_SET]);
    const style = styleIn(bytes[address]);
    const flip = style === "inverse" || (style === "flashing" && flash) ? 0x7f : 0;
    const ink = bytes[address + TO_COLOURS] & 15;
    const paper = (ink === Colour.black ? shades.bright : shades.dim)[bytes[address + TO_COLOURS] >> 4];
    for (let line = 0; line < CELL_HEIGHT; line++) {
      const at = (row * CELL_HEIGHT + line) * PICTURE_WIDTH + column * CELL_WIDTH * width;
      drawSeven(pixels, at, dotsAt(glyph, line) ^ flip, width, shades.bright[ink], paper);
    }
  }
}

function drawBlocks(bytes: Uint8Array, row: number, pixels: Uint32Array, { bright }: Shades): void {
  for (let line = 0; line < CELL_HEIGHT; line++) {
    for (let column = 0; column < ROW_BYTES; column++) {
      const blocks = bytes[rowAddress(row) + column];
      const at = (row * CELL_HEIGHT + line) * PICTURE_WIDTH + column * CELL_WIDTH * 2;
      pixels.fill(bright[line < CELL_HEIGHT / 2 ? blocks & 15 : blocks >> 4], at, at + CELL_WIDTH * 2);
    }
  }
}

function drawDots(bytes: Uint8Array, row: number, pixels: Uint32Array, { bright, dim }: Shades): void {
  for (let y = row * CELL_HEIGHT; y < (row + 1) * CELL_HEIGHT; y++) {
    for (let column = 0; column < ROW_BYTES; column++) {
      const colours = bytes[rowAddress(row) + column + TO_COLOURS];
      const at = y * PICTURE_WIDTH + column * CELL_WIDTH * 2;
      drawSeven(pixels, at, bytes[hiresAddress(y) + column], 2, bright[colours & 15], dim[colours >> 4]);
    }
  }
}

/** A television's view: neighbouring dots are white, and a lone dot's colour spreads over its dark partner. */
function drawArtefacts(bytes: Uint8Array, row: number, pixels: Uint32Array, { bright }: Shades): void {
  for (let y = row * CELL_HEIGHT; y < (row + 1) * CELL_HEIGHT; y++) {
    const byteAt = (x: number): number => bytes[hiresAddress(y) + Math.floor(x / CELL_WIDTH)];
    const lit = (x: number): boolean => x >= 0 && x < DOTS_ACROSS && ((byteAt(x) >> (x % CELL_WIDTH)) & 1) === 1;
    for (let x = 0; x < DOTS_ACROSS; x++) {
      const source = lit(x) ? x : x ^ 1;
      let colour = Colour.black;
      if (lit(source)) {
        if (!lit(source - 1) && !lit(source + 1))
          colour = ARTEFACTS[(source & 1) | (byteAt(source) & HIRES_SHIFT ? 2 : 0)];
        else if (source === x) colour = Colour.white;
      }
      pixels[y * PICTURE_WIDTH + 2 * x] = pixels[y * PICTURE_WIDTH + 2 * x + 1] = bright[colour];
    }
  }
}
