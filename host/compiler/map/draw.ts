// An adventure's map as SVG: rooms as hexagons, paths as arrows marked with their directions, problems as a circled ?.
import type { World } from "../adventure/world";
import { type Chart, type End, type Path, type Spot, type Travels, chartOf } from "./chart";
import { type Point, arrange } from "./layout";

/** Its point is its centre. */
interface Box extends Point {
  width: number;
  height: number;
}

const MARGIN = 30;
const GAP = 84;
const LINE = 17;
/** All text is monospaced, so its width is known without a browser. */
const NAME_LETTER = 9.1;
const LETTER = 7.9;
const POINT = 13;
const BADGE = 10;
const LABEL_DISTANCES = [24, 40, 56, 72];
const SHORTEST_FOOTNOTE_LINE = 80;
const STYLE = `
text{font:13px ui-monospace,Menlo,Consolas,monospace;fill:#2b211a;text-anchor:middle}
.name{font-size:15px;font-weight:bold}.object{font-style:italic;fill:#1c5a8c}.remark{fill:#6b5d52}
.way{font-weight:bold;fill:#a33d14}.note{text-anchor:start}.title{text-anchor:start;font-size:22px;font-weight:bold}
.room{fill:#fff;stroke:#2b211a;stroke-width:1.5}.marked{fill:#ffe9a3;stroke-width:3}.won{fill:#cdeec0}.lost{fill:#f6cbc4}
.path{fill:none;stroke:#55483e;stroke-width:1.8}.conditional{stroke-dasharray:7 5}.paper{fill:#fbf6ea}`;
const LEGEND = {
  author:
    "A direction is written beside the room that it leaves. No arrowhead, no way. A dashed path has a condition. " +
    "Yellow is the start, green wins, red loses, and ovals look alike. Objects are in blue.",
  player: "You are in the yellow room. A direction is written beside the room that it leaves.",
};

/** @param travels Given these, it is the player's map. Otherwise it is the author's, with everything on it. */
export function drawMap(world: World, title: string, travels?: Travels): string {
  const chart = chartOf(world, travels);
  const boxes = boxesOf(chart);
  const corners: Point[] = [];
  for (const { x, y, width, height } of boxes.values())
    corners.push({ x: x - width / 2, y: y - height / 2 }, { x: x + width / 2, y: y + height / 2 });
  const bound = (pick: (a: number, b: number) => number, axis: keyof Point): number =>
    corners.reduce((limit, corner) => pick(limit, corner[axis]), corners[0]?.[axis] ?? 0);
  const [left, top, bottom] = [bound(Math.min, "x"), bound(Math.min, "y") - 2 * MARGIN, bound(Math.max, "y") + MARGIN];
  const noteLength = Math.max(
    Math.floor((bound(Math.max, "x") - left) / LETTER),
    SHORTEST_FOOTNOTE_LINE / (travels ? 2 : 1),
  );
  const notes = [travels ? LEGEND.player : LEGEND.author, ...chart.footnotes].flatMap((note) =>
    wrapped(note, noteLength),
  );
  const width = Math.ceil((noteLength + 1) * LETTER + 2 * MARGIN);
  const height = Math.ceil(bottom - top + notes.length * (LINE + 3) + 2 * MARGIN);

  const origin = { x: MARGIN - left, y: MARGIN - top };
  // A viewer can scroll to the marked room.
  const focus = [...boxes].find(([spot]) => spot.look === "marked")?.[1] ?? { x: left, y: top };
  const labels = new Labels();
  const paths = chart.paths.map((path) => drawPath(path, boxes, labels));
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" data-focus="${at({ x: focus.x + origin.x, y: focus.y + origin.y })}">`,
    `<title>${escaped(title)}</title><style>${STYLE}</style>`,
    `<marker id="head" viewBox="0 0 10 10" refX="9" refY="5" markerWidth="6.5" markerHeight="6.5" orient="auto-start-reverse"><path d="M0 0L10 5L0 10z" fill="#55483e"/></marker>`,
    `<rect class="paper" width="${width}" height="${height}"/><g transform="translate(${at(origin)})">`,
    text("title", left, top + LINE, title),
    ...paths,
    ...labels.drawn,
    ...chart.spots.map((spot) => drawSpot(spot, boxes.get(spot)!)),
    ...notes.map((note, index) => text("note", left, bottom + (index + 1) * (LINE + 3), note)),
    "</g></svg>\n",
  ].join("\n");
}

function boxesOf(chart: Chart): Map<Spot, Box> {
  const boxes = new Map(chart.spots.map((spot) => [spot, boxFor(spot)]));
  // The largest room has a neighbour of about the usual size.
  const pitch = (side: "width" | "height"): number => {
    const sizes = [...boxes.values()].map((box) => box[side]).sort((a, b) => a - b);
    return Math.max(sizes.at(-1)! + GAP / 2, (sizes.at(-1)! + sizes[sizes.length >> 1]) / 2 + GAP);
  };
  const [across, down] = [pitch("width"), pitch("height")];
  for (const [spot, { x, y }] of arrange(chart)) Object.assign(boxes.get(spot)!, { x: x * across, y: y * down });
  return boxes;
}

function boxFor({ name, objects, remarks, problems, shape }: Spot): Box {
  const widths = [name.length * NAME_LETTER, (problems.length + 1) * 2.3 * BADGE];
  const width = [...objects, ...remarks].reduce(
    (most, line) => Math.max(most, line.length * LETTER),
    Math.max(...widths),
  );
  const height = LINE * (1 + objects.length + remarks.length) + (problems.length > 0 ? 2 * BADGE + 4 : 0);
  const swell = shape === "oval" ? 1.2 : 1;
  return { x: 0, y: 0, width: swell * width + 2 * POINT + 10, height: swell * height + 16 };
}

function drawSpot({ name, objects, remarks, problems, shape, look }: Spot, { x, y, width, height }: Box): string {
  const [across, down] = [width / 2, height / 2];
  const corners = [-1, 1].flatMap((side) => [
    { x: x + side * (across - POINT), y: y - side * down },
    { x: x + side * across, y },
    { x: x + side * (across - POINT), y: y + side * down },
  ]);
  const outline =
    shape === "oval"
      ? `<ellipse class="room ${look}" cx="${round(x)}" cy="${round(y)}" rx="${round(across)}" ry="${round(down)}"/>`
      : `<polygon class="room ${look}" points="${corners.map(at).join(" ")}"/>`;
  const lines = [
    ["name", name],
    ...objects.map((line) => ["object", line]),
    ...remarks.map((line) => ["remark", line]),
  ];
  const first = y + 4.5 - ((lines.length - 1) * LINE) / 2 - (problems.length > 0 ? BADGE + 2 : 0);
  const badges = (problems.length > 0 ? ["?", ...problems] : []).map((badge, index) => {
    const centre = { x: x + (index - problems.length / 2) * 2.3 * BADGE, y: first + lines.length * LINE - 1 };
    const circle = `<circle class="room" cx="${round(centre.x)}" cy="${round(centre.y)}" r="${BADGE}"/>`;
    return circle + text("way", centre.x, centre.y + 4.5, String(badge));
  });
  return (
    outline + lines.map(([kind, line], index) => text(kind, x, first + index * LINE, line)).join("") + badges.join("")
  );
}

function drawPath({ ends, isConditional }: Path, boxes: Map<Spot, Box>, labels: Labels): string {
  const [first, second] = ends.map(({ spot }) => boxes.get(spot)!);
  const points = [rim(ends[0].spot, first, second), rim(ends[1].spot, second, first)];
  labels.add(ends[0], points);
  labels.add(ends[1], points.toReversed());
  const head = (side: string, from: End): string => (from.labels.length > 0 ? ` marker-${side}="url(#head)"` : "");
  const kind = isConditional ? "path conditional" : "path";
  return `<polyline class="${kind}" points="${points.map(at).join(" ")}"${head("end", ends[0])}${head("start", ends[1])}/>`;
}

/** Where a line from the middle of a room towards a point crosses its outline. */
function rim({ shape }: Spot, box: Box, towards: Point): Point {
  const [across, down] = [
    Math.abs(towards.x - box.x) / (box.width / 2),
    Math.abs(towards.y - box.y) / (box.height / 2),
  ];
  const reach = shape === "oval" ? Math.hypot(across, down) : Math.max(down, across + (down * POINT) / (box.width / 2));
  return between(box, towards, 1 / reach);
}

/** The directions on the paths, each slid along its path until it is clear of the others. */
class Labels {
  readonly drawn: string[] = [];
  private readonly placed = new Map<Spot, Box[]>();

  add({ spot, labels }: End, [start, end]: Point[]): void {
    if (labels.length === 0) return;
    const words = labels.join(",");
    const others = this.placed.get(spot) ?? [];
    const size = { width: words.length * LETTER + 4, height: 15 };
    const length = Math.hypot(end.x - start.x, end.y - start.y);
    const overhang = ((size.width - LETTER) * Math.abs(end.x - start.x)) / length / 2;
    const choices = LABEL_DISTANCES.map((far) => ({
      ...size,
      ...between(start, end, Math.min((far + overhang) / length, 0.36)),
    }));
    const isClear = (box: Box): boolean =>
      others.every(
        ({ x, y, width }) => Math.abs(x - box.x) > (width + box.width) / 2 || Math.abs(y - box.y) > box.height,
      );
    const box = choices.find(isClear) ?? choices[0];
    this.placed.set(spot, [...others.slice(-20), box]);
    const { x, y, width, height } = box;
    const paper = `<rect class="paper" x="${round(x - width / 2)}" y="${round(y - height / 2)}" width="${round(width)}" height="${height}" rx="6"/>`;
    this.drawn.push(paper + text("way", x, y + 4, words));
  }
}

function between(from: Point, to: Point, fraction: number): Point {
  return { x: from.x + (to.x - from.x) * fraction, y: from.y + (to.y - from.y) * fraction };
}

function wrapped(note: string, length: number): string[] {
  return note.match(new RegExp(`\\S.{0,${length - 1}}(?=\\s|$)|\\S{${length}}`, "gu")) ?? [];
}

const round = (number: number): number => Math.round(number * 10) / 10;
const at = ({ x, y }: Point): string => `${round(x)},${round(y)}`;

function text(kind: string, x: number, y: number, words: string): string {
  return `<text class="${kind}" x="${round(x)}" y="${round(y)}">${escaped(words)}</text>`;
}

/** XML has no way to write a control character. */
function escaped(words: string): string {
  const marked = words.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  return marked.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ");
}
