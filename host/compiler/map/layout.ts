// Lays a chart's rooms on a grid, with north at the top as far as the exits allow.
import type { Chart, End, Spot } from "./chart";

export interface Point {
  x: number;
  y: number;
}

/** A path, and the step from its first room to its second that its directions suggest. */
interface Link {
  from: Point;
  to: Point;
  step: Point;
}

const STEPS: Record<string, [across: number, down: number]> = {
  north: [0, -1],
  south: [0, 1],
  east: [1, 0],
  west: [-1, 0],
  northeast: [1, -1],
  northwest: [-1, -1],
  southeast: [1, 1],
  southwest: [-1, 1],
  // These have no place on the compass, so they pull more weakly.
  up: [0, -0.5],
  down: [0, 0.5],
  inside: [0.5, 0.5],
  outside: [-0.5, -0.5],
};
const NEARBY = [0, 1, -1, 2, -2].flatMap((y) => [0, 1, -1, 2, -2].map((x) => ({ x, y })));

/** Untangling takes time that grows with the square of the paths, so a larger map stays as it was first laid. */
const MOST_UNTANGLED = 400;
const MOVES_PER_ROOM = 1500;
const MOST_COMPARISONS = 20_000_000;
const COST = { length: 1, bearing: 3, crossing: 8, throughRoom: 30 };
const HEAT = { first: 4, last: 0.3 };
/** How near to a cell's centre a path may pass, in cells. */
const CLEARANCE = 0.5;

/** The column and row of each room. */
export function arrange({ spots, paths }: Chart): Map<Spot, Point> {
  const cells = new Map(spots.map((spot) => [spot, { x: 0, y: 0 }]));
  const linksAt = new Map<Point, Link[]>([...cells.values()].map((cell) => [cell, []]));
  const links = paths.map(({ ends: [first, second] }) => {
    const [there, back] = [pullOf(first), pullOf(second)];
    const step = { x: clamped(there.x - back.x), y: clamped(there.y - back.y) };
    const link = { from: cells.get(first.spot)!, to: cells.get(second.spot)!, step };
    for (const cell of [link.from, link.to]) linksAt.get(cell)!.push(link);
    return link;
  });
  followDirections(linksAt);
  if (links.length > 1 && links.length + spots.length <= MOST_UNTANGLED) untangle(linksAt, links);
  return cells;
}

const clamped = (pull: number): number => Math.max(-1, Math.min(pull, 1));

function pullOf({ directions }: End): Point {
  const total = (axis: number): number => directions.reduce((sum, way) => sum + STEPS[way][axis], 0);
  return { x: total(0), y: total(1) };
}

/** Puts each room beside one that leads to it, or failing that in any free cell. */
function followDirections(linksAt: Map<Point, Link[]>): void {
  const placed = new Set<Point>();
  const taken = new Set<string>();
  const side = Math.ceil(Math.sqrt(linksAt.size));
  const isFree = ({ x, y }: Point): boolean => Math.max(Math.abs(x), Math.abs(y)) <= side && !taken.has(`${x},${y}`);
  let spare = 0;
  const place = (cell: Point, column: number, row: number): Point => {
    let free = NEARBY.map(({ x, y }) => ({ x: column + x, y: row + y })).find(isFree);
    for (; !free || !isFree(free); spare++) free = { x: spare % side, y: Math.floor(spare / side) };
    taken.add(`${free.x},${free.y}`);
    placed.add(cell);
    return Object.assign(cell, free);
  };
  for (const root of linksAt.keys()) {
    const queue = placed.has(root) ? [] : [place(root, 0, 0)];
    for (const cell of queue) {
      for (const { from, to, step } of linksAt.get(cell)!) {
        const [next, sign] = from === cell ? [to, 1] : [from, -1];
        if (placed.has(next)) continue;
        queue.push(place(next, cell.x + sign * Math.sign(step.x), cell.y + sign * Math.sign(step.y)));
      }
    }
  }
}

/** Simulated annealing: moves rooms about at random, ever less willing to make the map worse. */
function untangle(linksAt: Map<Point, Link[]>, links: Link[]): void {
  const cells = [...linksAt.keys()];
  // The same adventure always gets the same map.
  let seed = 1;
  const random = (): number => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff;
  const pick = <Item>(items: Item[]): Item => items[Math.floor(random() * items.length)];
  const costAround = (cell: Point | undefined, limit: number): number => {
    if (!cell) return 0;
    let cost = 0;
    const own = linksAt.get(cell)!;
    for (const link of own) cost += strainOf(link);
    for (const link of links) if (cost <= limit && passesThrough(link, cell)) cost += COST.throughRoom;
    for (const link of own) {
      if (cost > limit) break;
      for (const other of cells) if (passesThrough(link, other)) cost += COST.throughRoom;
      for (const other of links) if (splits(link, other) && splits(other, link)) cost += COST.crossing;
    }
    return cost;
  };

  const comparisonsPerMove = (links.length + cells.length) * (1 + links.length / cells.length);
  const moves = Math.min(MOVES_PER_ROOM * cells.length, MOST_COMPARISONS / comparisonsPerMove);
  for (let move = 0; move < moves; move++) {
    const cell = pick(cells);
    const link = pick(linksAt.get(cell)!);
    if (!link) continue;
    const [anchor, offset] = [random() < 0.5 ? link.from : link.to, pick(NEARBY)];
    const [x, y, oldX, oldY] = [anchor.x + offset.x, anchor.y + offset.y, cell.x, cell.y];
    const occupant = cells.find((other) => other.x === x && other.y === y);
    const heat = HEAT.first * (HEAT.last / HEAT.first) ** (move / moves);
    const limit = costAround(cell, Infinity) + costAround(occupant, Infinity) - heat * Math.log(random());
    if (occupant) [occupant.x, occupant.y] = [oldX, oldY];
    [cell.x, cell.y] = [x, y];
    if (costAround(cell, limit) + costAround(occupant, limit) <= limit) continue;
    if (occupant) [occupant.x, occupant.y] = [x, y];
    [cell.x, cell.y] = [oldX, oldY];
  }
}

/** How far a path is from being one step long and pointing its own way. */
function strainOf({ from, to, step }: Link): number {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const length = Math.sqrt(across * across + down * down);
  const pull = Math.sqrt(step.x * step.x + step.y * step.y);
  return COST.length * length * Math.sqrt(length) + COST.bearing * (pull - (across * step.x + down * step.y) / length);
}

/** Twice the area of the triangle that a path makes with a point. Its sign says which side the point is on. */
function sideOf({ from, to }: Link, { x, y }: Point): number {
  return (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
}

function splits(line: Link, { from, to }: Link): boolean {
  return sideOf(line, from) * sideOf(line, to) < 0;
}

function passesThrough(link: Link, cell: Point): boolean {
  const { from, to } = link;
  if ((cell.x - from.x) * (cell.x - to.x) + (cell.y - from.y) * (cell.y - to.y) >= 0) return false;
  return sideOf(link, cell) ** 2 < CLEARANCE ** 2 * ((to.x - from.x) ** 2 + (to.y - from.y) ** 2);
}
