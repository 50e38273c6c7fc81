// Showing the universe on the hi-res screen.
import type { DeviceCard } from "../../card";
import { drawOutline, drawUniverse, gridBox } from "../../life/device/drawing";
import { selectionIn } from "../../life/device/notes";
import type { Box } from "../../life/pattern";
import { colourNamed } from "../../screen/colours";
import { markerBox } from "./editing";
import { type Life, lifeOperand, lifeStatement } from "./life-card";

const ORIGIN: Box = { left: 0n, top: 0n, width: 1n, height: 1n };
/** A bounded grid up to this size is fitted whole, wherever its live cells are. */
const SMALL_GRID_SIDE = 300;

/** With a border of one cell. */
function boxToShow({ universe }: Life): Box | undefined {
  const { grid } = universe;
  const isSmallGrid = grid && [grid.width, grid.height].every((side) => side > 0 && side <= SMALL_GRID_SIDE);
  const box = isSmallGrid ? gridBox(grid) : universe.bounds();
  return box && { left: box.left - 1n, top: box.top - 1n, width: box.width + 2n, height: box.height + 2n };
}

function keepOnScreen(life: Life): void {
  const { view } = life;
  const box = boxToShow(life);
  if (box && !view.shows(box)) view.fit(box, view.zoom);
}

/** A card as it stands, and with `in [ink]`. */
function drawing(phrase: string, draw: (life: Life, ink: number) => void): DeviceCard[] {
  return [
    lifeStatement(phrase, [], (life) => draw(life, life.machine.screen.ink)),
    lifeStatement(`${phrase} in [ink]`, ["shown"], (life, ink) => draw(life, colourNamed(ink))),
  ];
}

export const VIEWING_CARDS: DeviceCard[] = [
  ...drawing("Draw the universe", ({ machine, universe, view }, ink) =>
    drawUniverse(machine.screen, universe, view, ink),
  ),
  ...drawing("Draw the marker", ({ machine, notes, view }, ink) =>
    drawOutline(machine.screen, view, markerBox(notes), ink, 1),
  ),
  ...drawing("Draw the selection", ({ machine, notes, view }, ink) => {
    const box = selectionIn(notes);
    if (box) drawOutline(machine.screen, view, box, ink, 2);
  }),
  lifeStatement("Fit the pattern to the screen", [], (life) => life.view.fit(boxToShow(life) ?? ORIGIN)),
  lifeStatement("Keep the pattern on the screen", [], keepOnScreen),
  lifeStatement(
    "Move the view [across] dots right and [down] dots down",
    ["whole", "whole"],
    ({ view }, across, down) => view.move(across, down),
  ),
  lifeStatement("Zoom the view in by [steps]", ["whole"], ({ view }, steps) => view.zoomBy(steps)),
  lifeStatement(
    "Zoom the view in by [steps] around the dot at column [column], row [row]",
    ["whole", "whole", "whole"],
    ({ view }, steps, x, y) => view.zoomBy(steps, x, y),
  ),
  lifeOperand("the view’s scale", [], ({ view }) => view.scale),
];
