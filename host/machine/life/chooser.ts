// Decides which engine should run. Costs are reckoned from counts of work, in nanoseconds on an ordinary computer.
//
// The cost of the two flat engines, dense and tiles, can be foreseen. HashLife's cannot, so it gets trials: a stake of
// a small share of what the rest of the run would cost flat, and credit for the flat cost of each generation it does.
import type { Chip } from "../chip";
import { boundsOf, countBlocks, populationOf } from "./cells";
import type { DenseEngine } from "./dense";
import type { EngineName } from "./engine";
import type { HashEngine } from "./hash";
import { BLOCK_SIDE, type Box, type Cells, type Pattern } from "./pattern";
import { CHOOSER_NOTES, notesAt, type UniverseRecord } from "./record";
import { marginWithin } from "./room";
import { CONWAY, sameRule } from "./rules";
import type { TileEngine } from "./tiles";

export interface Engines {
  dense: DenseEngine;
  tiles: TileEngine;
  hash: HashEngine;
}

const COST = {
  tile: 16,
  denseCell: 0.01,
  /** The two above are this much dearer under a rule other than Conway's. */
  otherRule: 2,
  generation: 30,
  hashByte: 2.5,
  /** A call from the host into an engine, and the review after it. */
  call: 20_000,
  /** Changing engine: warming up the new one, and copying each block. */
  move: 500_000,
  movedBlock: 1500,
};

/** A flat engine is reviewed after this much work. */
const STRETCH_COST = 1_000_000;
/** HashLife may lose this share of what is at stake before its trial ends. */
const STAKE_SHARE = 1 / 12;
/** Time spent on looking for a better engine is followed by this many times as much on stepping. */
const THRIFT = 8;
/** A flat engine has to be this much cheaper than the other to take over. */
const CLEAR_GAIN = 1.2;
/** Nearer than this to an edge of a bounded grid, strides are too short for HashLife. */
const FAR_FROM_EDGE = 128;
/** Live cells for each tile that is awake, until that has been measured: as in a soup that has half settled. */
const USUAL_CELLS_A_TILE = 60;
/** The ages at which the population is first and last compared with that at half the age. */
const [FIRST_CENSUS, LAST_CENSUS] = [8, 2 ** 16];
/** A population that falls to this in that time is a soup still cooling, which is HashLife's worst case. */
const COOLING = 0.95;

const CENTRE: Box = { left: 0n, top: 0n, width: 1n, height: 1n };

const NOTES = [
  /** Generations stepped flat, and their cost. */
  "age",
  "spent",
  /** Generations of requests that are finished. A player who has asked for many will ask for more. */
  "served",
  "request",
  /** As last measured: the flat cost of a generation, the blocks in use, and the population then. */
  "flatCost",
  "blocks",
  "population",
  "cellsPerAwakeTile",
  /** The age of the next census, the population at the last one, and whether it was cooling. */
  "nextCensus",
  "censusPopulation",
  "isCooling",
  /** What must have been spent before comparing the flat engines, before trying tiles regardless, and HashLife. */
  "nextSurvey",
  "nextProbe",
  "nextTrial",
  /** HashLife steps 2^strideBits generations at a time. */
  "strideBits",
  /** What HashLife has cost in this trial, what it has lost over its credit, and its `work` at the last review. */
  "hashSpent",
  "debt",
  "workSeen",
  /** Generations that the unbounded plane can still stand in for a bounded grid. */
  "clearRun",
] as const;

export class Chooser {
  private readonly notes;

  constructor(
    chip: Chip,
    private readonly record: UniverseRecord,
    private readonly engines: Engines,
  ) {
    this.notes = notesAt(chip, CHOOSER_NOTES, NOTES);
  }

  /** The engine to start a pattern in. A tree stays one until running it shows that to be slow. */
  firstChoice({ cells, grid }: Pattern): EngineName {
    if (cells.kind === "tree" && !grid) return "hash";
    const box = boundsOf(cells);
    const blocks = countBlocks(cells);
    const asTiles = 2 * blocks * COST.tile + edgeCost(marginWithin(grid, box ?? CENTRE), blocks);
    if (denseCost(box, grid) * CLEAR_GAIN < asTiles) return "dense";
    return cells.kind === "tree" ? "hash" : "tiles";
  }

  begin(cells: Cells): void {
    const { notes } = this;
    for (const name of NOTES) notes[name] = 0;
    notes.population = notes.censusPopulation = Number(populationOf(cells));
    notes.blocks = countBlocks(cells);
    notes.cellsPerAwakeTile = USUAL_CELLS_A_TILE;
    notes.flatCost = this.tileCost(notes.blocks / 2);
    notes.nextCensus = FIRST_CENSUS;
    notes.isCooling = 1;
    this.arrive();
  }

  /** Call when an engine has just been loaded. */
  arrive(): void {
    const { notes } = this;
    notes.hashSpent = notes.debt = notes.workSeen = notes.clearRun = notes.strideBits = 0;
    notes.nextProbe = 2 * notes.spent + 4 * THRIFT * this.moveCost();
  }

  /** Call when the engine that `review` chose had no room. */
  stay(): void {
    const { notes } = this;
    notes.nextSurvey = notes.nextProbe = notes.nextTrial = 2 * notes.spent + THRIFT * this.moveCost();
    notes.debt = -notes.hashSpent - THRIFT * this.moveCost();
  }

  noteEdit(): void {
    this.notes.clearRun = 0;
  }

  /** How many generations to step before the next review; none if a live cell is at an edge that the engine lacks. */
  stretch(remaining: bigint): number {
    const { notes } = this;
    const { engine, grid } = this.record;
    let clearRun = Infinity;
    if (grid && engine !== "dense") {
      if (notes.clearRun < Math.min(Number(remaining), this.worthwhileStretch())) {
        notes.clearRun = marginWithin(grid, this.engines[engine].bounds());
      }
      clearRun = 2 ** Math.floor(Math.log2(notes.clearRun));
    }
    return Math.min(clearRun, this.worthwhileStretch());
  }

  /** Takes note of a stretch, or of part of one, and names the engine that should carry on. */
  review(stretch: number, done: number, remaining: number): EngineName {
    const { notes } = this;
    const { engine, grid } = this.record;
    const isNearEdge = grid !== undefined && notes.clearRun < FAR_FROM_EDGE;
    if (engine !== "dense" && notes.clearRun < Infinity) notes.clearRun -= done;
    notes.request += done;
    if (remaining === 0) [notes.served, notes.request] = [notes.served + notes.request, 0];
    if (engine === "hash") return isNearEdge ? this.endTrial() : this.reviewHash(stretch, done, remaining);

    notes.age += done;
    if (engine === "tiles") {
      notes.flatCost = this.tileCost(this.engines.tiles.awakeTiles()) + (grid ? edgeCost(stretch, notes.blocks) : 0);
    }
    notes.spent += done * notes.flatCost;
    if (notes.age >= notes.nextCensus) this.takeCensus();
    if (notes.spent >= notes.nextSurvey) {
      const better = this.survey(engine, remaining + notes.served);
      if (better !== engine) return better;
    }
    return !isNearEdge && this.isTimeForHash(remaining) ? "hash" : engine;
  }

  private worthwhileStretch(): number {
    const { notes } = this;
    if (this.record.engine === "hash") return 2 ** notes.strideBits;
    const stretch = Math.max(Math.ceil(STRETCH_COST / notes.flatCost), 16);
    return Math.min(stretch, notes.nextCensus - notes.age);
  }

  private reviewHash(stretch: number, done: number, remaining: number): EngineName {
    const { notes } = this;
    const work = this.engines.hash.work();
    const cost = (work - notes.workSeen) * COST.hashByte + COST.call;
    notes.workSeen = work;
    notes.hashSpent += cost;
    // Old gains count for only so much, or a pattern that turns to chaos would never be given up.
    notes.debt = Math.max(notes.debt + cost - done * notes.flatCost, -notes.hashSpent);
    if (done >= 2 ** notes.strideBits) notes.strideBits++;

    // A stride is all or nothing, so one that is under way is trusted for a while.
    const isLost = (): boolean =>
      notes.debt > this.stake(remaining) + 2 * this.moveCost() + 2 * (stretch - done) * notes.flatCost;
    if (!isLost()) return "hash";
    const population = Number(this.engines.hash.population());
    const growth = (population + 1) / (notes.population + 1);
    [notes.flatCost, notes.blocks, notes.population] = [notes.flatCost * growth, notes.blocks * growth, population];
    return isLost() ? this.endTrial() : "hash";
  }

  private endTrial(): EngineName {
    const { notes } = this;
    notes.nextTrial = notes.spent + THRIFT * Math.max(notes.debt, 0);
    return "tiles";
  }

  private takeCensus(): void {
    const { notes } = this;
    const population = Number(this.engines[this.record.engine].population());
    notes.isCooling = Number(notes.age < LAST_CENSUS && population < COOLING * notes.censusPopulation);
    notes.censusPopulation = population;
    notes.nextCensus = notes.age < LAST_CENSUS ? 2 * notes.age : Infinity;
  }

  /** Measures the pattern, and names the flat engine that would be cheaper over this many generations. */
  private survey(engine: "dense" | "tiles", generations: number): EngineName {
    const { notes, engines } = this;
    const { grid } = this.record;
    const box = engines[engine].bounds();
    const onBoard = denseCost(box, grid) * this.ruleFactor() + COST.generation;
    notes.population = Number(engines[engine].population());
    const isWorthMoving = (cost: number): boolean =>
      (notes.flatCost - cost * CLEAR_GAIN) * Math.min(generations, 4 * notes.age + 1000) > this.moveCost();

    if (engine === "tiles") {
      notes.blocks = engines.tiles.tileCount() / 2;
      notes.cellsPerAwakeTile = (notes.population + 1) / (engines.tiles.awakeTiles() + 1);
      notes.nextSurvey = notes.spent + THRIFT * this.moveCost();
      return isWorthMoving(onBoard) ? "dense" : "tiles";
    }
    notes.flatCost = onBoard;
    notes.blocks = Math.min(notes.population, box ? Number(box.width * box.height) / BLOCK_SIDE ** 2 : 0);
    notes.nextSurvey = notes.spent + this.moveCost() / 2;
    notes.clearRun = marginWithin(grid, box);
    // The dense engine cannot tell how much is still. The population gives a guess, and now and then tiles are tried.
    const awake = notes.spent >= notes.nextProbe ? 0 : notes.population / notes.cellsPerAwakeTile;
    return isWorthMoving(this.tileCost(awake) + edgeCost(notes.clearRun, notes.blocks)) ? "tiles" : "dense";
  }

  private isTimeForHash(remaining: number): boolean {
    const { notes } = this;
    if (notes.isCooling || notes.spent < notes.nextTrial || this.stake(remaining) < this.moveCost()) return false;
    notes.population = Number(this.engines[this.record.engine].population());
    return true;
  }

  private stake(remaining: number): number {
    return remaining * this.notes.flatCost * STAKE_SHARE;
  }

  private moveCost(): number {
    return COST.move + this.notes.blocks * COST.movedBlock;
  }

  private tileCost(awake: number): number {
    return COST.generation + awake * COST.tile * this.ruleFactor();
  }

  private ruleFactor(): number {
    return sameRule(this.record.rule, CONWAY) ? 1 : COST.otherRule;
  }
}

/** What a generation costs extra on an engine with no edges, this far from the grid's nearest one. */
function edgeCost(margin: number, blocks: number): number {
  return margin > 0 ? COST.call / margin : 4 * COST.call + 2 * blocks * COST.movedBlock;
}

/** Of a generation under Conway's rule. Along an unbounded side, the board is the pattern with a margin. */
function denseCost(box: Box | undefined, grid: Pattern["grid"]): number {
  const side = (length = 0n): number => Number(length) * 1.125 + 192;
  return (grid?.width || side(box?.width)) * (grid?.height || side(box?.height)) * COST.denseCell;
}
