// What the Life rows share: a random soup on a torus, and the dense engine stepping it.
import { MEBIBYTE } from "../../assembly/memory-map";
import { Chip, type Firmware } from "../machine/chip";
import { DenseEngine } from "../machine/life/dense";
import { BLOCK_SIDE, type Blocks, type Grid } from "../machine/life/pattern";
import { CONWAY, ruleCycle } from "../machine/life/rules";
import { seededRandom } from "./random";
import type { Side } from "./row";

/** The density at which a soup stays lively longest. */
const DENSITY = 0.37;
/** Beyond the board itself, enough for 1,000 generations of gliders on the unbounded plane. */
const SPARE_MEBIBYTES = 8;

/** A square of cells, a byte each, row by row. Its side is a multiple of 64, so that it is centred on whole blocks. */
export interface Square {
  side: number;
  cells: Uint8Array;
}

export function soup(side: number): Square {
  const random = seededRandom();
  const cells = new Uint8Array(side * side);
  for (let cell = 0; cell < cells.length; cell++) cells[cell] = Number(random() < DENSITY);
  return { side, cells };
}

export function blocksOf({ side, cells }: Square): Blocks {
  const across = side / BLOCK_SIDE;
  const positions = new Int32Array(2 * across * across);
  const rows = new Uint32Array(across * side);
  for (let block = 0; block < across * across; block++) {
    const [column, row] = [block % across, Math.floor(block / across)];
    positions.set([column, row], 2 * block);
    for (let y = 0; y < BLOCK_SIDE; y++) {
      const start = (row * BLOCK_SIDE + y) * side + column * BLOCK_SIDE;
      let bits = 0;
      for (let x = 0; x < BLOCK_SIDE; x++) bits |= cells[start + x] << x;
      rows[block * BLOCK_SIDE + y] = bits;
    }
  }
  return { kind: "blocks", left: BigInt(-side / 2), top: BigInt(-side / 2), positions, rows };
}

/** Depends on which cells are alive, and not on the order of the blocks or on empty ones. */
export function checksum({ positions, rows }: Blocks): number {
  const placeOf = (row: number): number =>
    (positions[2 * (row >> 5)] << 16) + (positions[2 * (row >> 5) + 1] << 5) + (row & 31);
  return rows.reduce((sum, bits, row) => (sum + Math.imul(bits ^ (bits >>> 15), 2 * placeOf(row) + 1)) | 0, 0);
}

/** An engine with room for a soup of this side. */
export function denseEngine(firmware: Firmware, side: number): DenseEngine {
  return new DenseEngine(new Chip(firmware, Math.ceil(side ** 2 / 3 / MEBIBYTE) + SPARE_MEBIBYTES));
}

export function denseTorus(firmware: Firmware, side: number, blocks: Blocks, generations: number): Side {
  const engine = denseEngine(firmware, side);
  const torus: Grid = { shape: "torus", width: side, height: side, widthShift: 0, heightShift: 0 };
  return {
    prepare: () => engine.load(blocks, ruleCycle(CONWAY), torus),
    run: () => void engine.step(BigInt(generations), Infinity),
    answer: () => checksum(engine.cells()),
  };
}
