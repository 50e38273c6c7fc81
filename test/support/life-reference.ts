// Life at its plainest, to hold the engines against. Live cells are lists of [x, y], in reading order.
import fc from "fast-check";
import { CONWAY } from "../../host/machine/life/rules";

export const inReadingOrder = (cells) => cells.toSorted(([ax, ay], [bx, by]) => ay - by || ax - bx);

// prettier-ignore
export const GLIDER = [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]];
// prettier-ignore
export const ACORN = [[1, 0], [3, 1], [0, 2], [1, 2], [4, 2], [5, 2], [6, 2]];

// Keys that stay small integers, for cells within 16,000 of the origin, keep Map fast.
const SPAN = 2 ** 15;
const keyOf = (x, y) => y * SPAN + x;
function cellOf(key) {
  const y = Math.floor(key / SPAN + 0.5);
  return [key - y * SPAN, y];
}

/** Steps the unbounded plane under a RuleCycle. */
export function referenceStep(cells, rules, generations) {
  let live = new Set(cells.map(([x, y]) => keyOf(x, y)));
  for (let generation = 0; generation < generations; generation++) {
    const { birth, survival } = rules[generation % 2];
    const counts = new Map();
    for (const key of live) {
      for (let dy = -1; dy <= 1; dy++) {
        for (let dx = -1; dx <= 1; dx++) {
          const near = key + keyOf(dx, dy);
          counts.set(near, (counts.get(near) ?? 0) + (dx || dy ? 1 : 0));
        }
      }
    }
    const next = new Set();
    for (const [key, count] of counts) if (((live.has(key) ? survival : birth) >> count) & 1) next.add(key);
    live = next;
  }
  return inReadingOrder([...live].map(cellOf));
}

export function withCell(cells, cell, alive) {
  const others = cells.filter(([x, y]) => x !== cell[0] || y !== cell[1]);
  return alive ? [...others, cell] : others;
}

export function blocksOf(cells) {
  const blocks = new Map();
  for (const [x, y] of cells) {
    const position = `${x >> 5} ${y >> 5}`;
    if (!blocks.has(position)) blocks.set(position, new Uint32Array(32));
    blocks.get(position)[y & 31] |= 1 << (x & 31);
  }
  return {
    kind: "blocks",
    left: 0n,
    top: 0n,
    positions: Int32Array.from([...blocks.keys()].flatMap((position) => position.split(" ").map(Number))),
    rows: Uint32Array.from([...blocks.values()].flatMap((rows) => [...rows])),
  };
}

/** The live cells of Blocks or of a Tree. */
export function liveCells(cells) {
  const found = [];
  const addRow = (bits, left, y) => {
    for (let x = 0; bits; x++, bits >>>= 1) if (bits & 1) found.push([Number(left + BigInt(x)), Number(y)]);
  };
  const addNode = (node, left, top) => {
    if (node === 0) return;
    const words = cells.nodes.subarray(node * 4, node * 4 + 4);
    const half = 1n << BigInt(cells.levels[node] - 1);
    if (cells.levels[node] > 3) {
      words.forEach((child, corner) => addNode(child, corner & 1 ? left + half : left, corner & 2 ? top + half : top));
    } else for (let y = 0; y < 8; y++) addRow((words[y >> 2] >>> ((y & 3) * 8)) & 0xff, left, top + BigInt(y));
  };
  if (cells.kind === "blocks") {
    cells.rows.forEach((bits, index) => {
      const [column, row] = cells.positions.subarray((index >> 5) * 2);
      addRow(bits, cells.left + BigInt(column * 32), cells.top + BigInt(row * 32 + (index & 31)));
    });
  } else {
    const root = cells.levels.length - 1;
    const corner = -(1n << BigInt(cells.levels[root] - 1));
    addNode(root, corner, corner);
  }
  return inReadingOrder(found);
}

/** The same random cells for the same seed. */
export function soup({ left = 0, top = 0, width, height, density = 0.37, seed = 1 }) {
  const cells = [];
  let state = seed;
  for (let y = top; y < top + height; y++) {
    for (let x = left; x < left + width; x++) {
      state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
      if (state / 2 ** 32 < density) cells.push([x, y]);
    }
  }
  return cells;
}

/** Soups of up to `side` each way, somewhere near the origin. */
export const soups = (side = 48) =>
  fc
    .record({
      left: fc.integer({ min: -70, max: 40 }),
      top: fc.integer({ min: -70, max: 40 }),
      width: fc.integer({ min: 1, max: side }),
      height: fc.integer({ min: 1, max: side }),
      density: fc.constantFrom(0.37, 0.1, 0.6, 0.9),
      seed: fc.nat(),
    })
    .map(soup);

const counts = fc.noBias(fc.nat(0x1ff));

/** Conway's rule a third of the time, otherwise any Life-like rule, B0 included. Pass it through `ruleCycle`. */
export const rules = fc.oneof(fc.constant(CONWAY), {
  weight: 2,
  arbitrary: fc.record({ birth: counts, survival: counts }),
});
