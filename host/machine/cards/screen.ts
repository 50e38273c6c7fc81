import { type DeviceCard, operand, statement } from "../card";
import { Refusal } from "../refusal";
import { colourNamed } from "../screen/colours";
import { MAX_LETTER_SIZE, showable, STYLES } from "../screen/glyphs";
import { Graphics } from "../screen/graphics";
import { ROWS } from "../screen/layout";
import type { Pen, Screen } from "../screen/screen";
import type { Value } from "../value";

type Draw<Inputs extends unknown[]> = (screen: Screen, pen: Pen, ...inputs: Inputs) => void;
type Input = "number" | "shown" | "value";

/** A card as it stands, with `in [ink]` after it, and with `in [ink] on [paper]`. Places are rounded down. */
function inColours<Inputs extends unknown[]>(phrase: string, inputs: Input[], draw: Draw<Inputs>): DeviceCard[] {
  return ["", " in [ink]", " in [ink] on [paper]"].map((ending, colours) =>
    statement(
      phrase + ending,
      [...inputs, ...Array<Input>(colours).fill("shown")],
      ({ screen }, ...values: unknown[]) => {
        const paper = colours > 1 ? colourNamed(values.pop() as string) : undefined;
        const ink = colours > 0 ? colourNamed(values.pop() as string) : undefined;
        for (let at = 0; at < values.length; at++) {
          if (inputs[at] === "number") values[at] = Math.floor(values[at] as number);
        }
        draw(screen, { ink, paper }, ...(values as Inputs));
      },
    ),
  );
}

/** A graphics card, as it stands and with `in [ink]`. Its inputs are all numbers. */
function inInk(phrase: string, draw: (graphics: Graphics, colour: number, inputs: number[]) => void): DeviceCard[] {
  const inputs = Array.from(phrase.matchAll(/\[/g), (): Input => "number");
  return inColours(phrase, inputs, (screen, pen, ...numbers: number[]) => {
    draw(new Graphics(screen), pen.ink ?? screen.ink, numbers);
  }).slice(0, 2);
}

function letterSize(size: number): number {
  if (size >= 1 && size <= MAX_LETTER_SIZE) return size;
  throw new Refusal(`Letters come in sizes 1 to ${MAX_LETTER_SIZE}, not ${size}.`);
}

function writeCentred(screen: Screen, pen: Pen, text: string, row: number, size = 1): void {
  for (const [index, line] of showable(text).split("\n").entries()) {
    screen.write(line, (screen.columns - line.length * size) >> 1, row + index * size, pen, size);
  }
}

function fill(screen: Screen, pen: Pen, width: number, height: number, left: number, top: number, tile: string): void {
  const columns = Math.min(left + width, screen.columns) - Math.max(left, 0);
  if (columns <= 0) return;
  const line = "".padEnd(columns, showable(tile).replaceAll("\n", "") || " ");
  for (let row = Math.max(top, 0); row < Math.min(top + height, ROWS); row++) {
    screen.write(line, Math.max(left, 0), row, pen);
  }
}

function showStatus(screen: Screen, left: string, right = ""): void {
  const [start, end] = [left, right].map((text) => showable(text).replaceAll("\n", " "));
  const room = Math.max(screen.columns - end.length - 2, 0);
  screen.write(` ${start.slice(0, Math.max(room - 1, 0)).padEnd(room)}${end} `, 0, 0, { style: "inverse" });
  screen.setWindow(Math.max(screen.window.top, 1), screen.window.end);
}

const [SPACE, FULL_STOP] = [" ".charCodeAt(0), ".".charCodeAt(0)];
/** By character code. */
const DIGIT_COLOURS = Array.from({ length: 128 }, (_, code) => parseInt(String.fromCharCode(code), 16)).map((digit) =>
  Number.isNaN(digit) ? undefined : digit,
);

/** In graphics, a hexadecimal digit is a dot of that colour and any other mark is ink. In text, marks are written. */
function drawPicture(screen: Screen, pen: Pen, picture: Value, left: number, top: number): void {
  if (!Array.isArray(picture) || !picture.every((line) => typeof line === "string")) {
    throw new Refusal("A picture is a list of texts, one for each row.");
  }
  const graphics = screen.graphicsRows > 0 ? new Graphics(screen) : undefined;
  const ink = pen.ink ?? screen.ink;
  for (let y = 0; y < picture.length; y++) {
    const line = showable(picture[y]);
    for (let x = 0; x < line.length; x++) {
      const mark = line.charCodeAt(x);
      if (mark === SPACE || mark === FULL_STOP) continue;
      if (graphics) graphics.plot(left + x, top + y, DIGIT_COLOURS[mark] ?? ink);
      else screen.write(line[x], left + x, top + y, pen);
    }
  }
}

const MODE_CARDS = [
  statement("Reset the screen", [], ({ screen }) => screen.reset()),
  statement("Clear the screen", [], ({ screen }) => screen.clear()),
  statement("Switch to text", [], ({ screen }) => screen.setMode("text")),
  statement("Switch to 80-column text", [], ({ screen }) => screen.setMode("wide text")),
  ...(["lo-res", "hi-res"] as const).flatMap((mode) => [
    statement(`Switch to ${mode} graphics`, [], ({ screen }) => screen.setMode(mode)),
    statement(`Switch to ${mode} graphics with text below`, [], ({ screen }) => screen.setMode(mode, true)),
  ]),
  statement("Turn artefact colours on", [], ({ screen }) => void (screen.artefacts = true)),
  statement("Turn artefact colours off", [], ({ screen }) => void (screen.artefacts = false)),
];

const TEXT_CARDS = [
  statement("Use [colour] ink", ["shown"], ({ screen }, name) => screen.setPen({ ink: colourNamed(name) })),
  statement("Use [colour] paper", ["shown"], ({ screen }, name) => screen.setPen({ paper: colourNamed(name) })),
  ...STYLES.map((style) => statement(`Use ${style} letters`, [], ({ screen }) => screen.setPen({ style }))),
  ...inColours(
    "Write [text] at column [column], row [row]",
    ["shown", "number", "number"],
    (screen, pen, text: string, column: number, row: number) => screen.write(text, column, row, pen),
  ),
  ...inColours("Write [text] centred on row [row]", ["shown", "number"], writeCentred),
  ...inColours(
    "Write [text] in size [size] at column [column], row [row]",
    ["shown", "number", "number", "number"],
    (screen, pen, text: string, size: number, column: number, row: number) =>
      screen.write(text, column, row, pen, letterSize(size)),
  ),
  ...inColours(
    "Write [text] in size [size] centred on row [row]",
    ["shown", "number", "number"],
    (screen, pen, text: string, size: number, row: number) => writeCentred(screen, pen, text, row, letterSize(size)),
  ),
  ...inColours(
    "Fill [width] by [height] cells at column [column], row [row] with [text]",
    ["number", "number", "number", "number", "shown"],
    fill,
  ),
  statement("Clear row [row]", ["whole"], ({ screen }, row) => screen.clearRow(row)),
  statement("Move the cursor to column [column], row [row]", ["whole", "whole"], ({ screen }, column, row) =>
    screen.moveCursor(column, row),
  ),
  statement("Scroll only rows [first] through [last]", ["whole", "whole"], ({ screen }, first, last) =>
    screen.setWindow(first, last + 1),
  ),
  statement("Show [text] on the status line", ["shown"], ({ screen }, text) => showStatus(screen, text)),
  statement("Show [text] on the status line, with [more] on the right", ["shown", "shown"], ({ screen }, text, more) =>
    showStatus(screen, text, more),
  ),
  operand("the character at column [column], row [row]", ["whole", "whole"], ({ screen }, column, row) =>
    screen.characterAt(column, row),
  ),
  operand("the cursor’s column", [], ({ screen }) => screen.cursor.column),
  operand("the cursor’s row", [], ({ screen }) => screen.cursor.row),
  operand("the width of the screen", [], ({ screen }) => screen.columns),
];

const GRAPHICS_CARDS = [
  ...inInk("Plot a dot at column [column], row [row]", (graphics, colour, [x, y]) => graphics.plot(x, y, colour)),
  ...inInk(
    "Draw a line from column [column], row [row] to column [last column], row [last row]",
    (graphics, colour, [fromX, fromY, toX, toY]) => graphics.line(fromX, fromY, toX, toY, colour),
  ),
  ...inInk("Fill [width] by [height] dots at column [column], row [row]", (graphics, colour, [width, height, x, y]) =>
    graphics.box(x, y, width, height, colour),
  ),
  ...inColours("Draw the picture [rows] at column [column], row [row]", ["value", "number", "number"], drawPicture),
];

export const SCREEN_CARDS: DeviceCard[] = [...MODE_CARDS, ...TEXT_CARDS, ...GRAPHICS_CARDS];
