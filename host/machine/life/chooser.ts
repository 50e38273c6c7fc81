// Decides which engine should run. It goes by counts of work, never by the clock.
//
// The cost of the two flat engines, dense and tiles, can be foreseen. HashLife's cannot, so it gets trials: a stake of
// a small share of what the rest of the run would cost flat, and credit for the flat cost of each generation it does.
import type { Chip } from "../chip";
import { COST, denseCost, edgeCost, hashCost, isFilled, moveCost, type Outline, tilesCost, trialCost } from "./costs";
import type { DenseEngine } from "./dense";
import { atMost, type EngineName } from "./engine";
import type { HashEngine } from "./hash";
import { BLOCK_SIDE, type Box, type Pattern } from "./pattern";
import { CHOOSER_NOTES, notesAt, type UniverseRecord } from "./record";
import { marginWithin } from "./room";
import type { TileEngine } from "./tiles";

export interface Engines {
  dense: DenseEngine;
  tiles: TileEngine;
  hash: HashEngine;
}

/** A flat engine is reviewed after this much work. */
const STRETCH_COST = 1_000_000;
/** HashLife may lose this share of the flat cost of the rest of the run before its trial ends. */
const STAKE_SHARE = { seed: 1 / 4, soup: 1 / 12, built: 1 / 3 };
const MOST_FORESEEN_GROWTH = 8;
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
/** In a shorter run, HashLife has no time to use what it learns. */
const LEAST_HASHED_RUN = 500;
/** A shorter stride would cost HashLife nearly as much. */
const FIRST_STRIDE_BITS = 6;
/** For about this long, a soup is too lively for tiles to sleep. */
const LIVELY_GENERATIONS = 500;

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
  /** The population as loaded, or 0 for a seed or a soup. */
  "builtPopulation",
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
  "stakeShare",
  /** What HashLife has cost in this trial and this stride, what it has lost, and its `work` at the last review. */
  "hashSpent",
  "strideSpent",
  "debt",
  "workSeen",
  /** The generations of a stride that is under way. */
  "pending",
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
  firstChoice({ rule, grid, cells }: Pattern, { kind, blocks, box }: Outline, generations: number): EngineName {
    if (cells.kind === "tree" && !grid) return "hash";
    const asTiles = tilesCost(rule, 2 * blocks) + edgeCost(marginWithin(grid, box ?? CENTRE), blocks);
    const gain = asTiles - denseCost(rule, grid, box) * CLEAR_GAIN;
    if (grid && gain > 0) return "dense";
    const isWorthTrial =
      generations >= LEAST_HASHED_RUN && generations * asTiles * STAKE_SHARE[kind] > trialCost(blocks);
    if (cells.kind === "tree" || (kind !== "soup" && isWorthTrial)) return "hash";
    return gain * LIVELY_GENERATIONS > moveCost(blocks) ? "dense" : "tiles";
  }

  begin({ kind, blocks, population }: Outline): void {
    const { notes } = this;
    for (const name of NOTES) notes[name] = 0;
    notes.population = notes.censusPopulation = population;
    notes.builtPopulation = kind === "built" ? population : 0;
    notes.blocks = blocks;
    notes.cellsPerAwakeTile = USUAL_CELLS_A_TILE;
    notes.flatCost = tilesCost(this.record.rule, notes.blocks);
    notes.nextCensus = FIRST_CENSUS;
    notes.isCooling = Number(kind === "soup");
    notes.stakeShare = STAKE_SHARE[kind];
    this.arrive();
  }

  /** Call when an engine has just been loaded. */
  arrive(): void {
    const { notes } = this;
    notes.hashSpent = notes.strideSpent = notes.debt = notes.workSeen = notes.pending = notes.clearRun = 0;
    notes.strideBits = FIRST_STRIDE_BITS;
    // Tiles all start awake, so they are given time to settle before they are judged.
    notes.nextSurvey = this.record.engine === "dense" ? 0 : notes.spent + moveCost(notes.blocks) / 4;
    notes.nextProbe = 2 * notes.spent + 4 * THRIFT * moveCost(notes.blocks);
  }

  /** Call when the engine that was chosen had no room. */
  stay(): void {
    const { notes } = this;
    notes.nextSurvey = notes.nextProbe = notes.nextTrial = 2 * notes.spent + THRIFT * moveCost(notes.blocks);
    notes.debt = -notes.hashSpent - THRIFT * moveCost(notes.blocks);
  }

  noteEdit(): void {
    this.notes.clearRun = 0;
    // One far cell can make a board huge.
    if (this.record.engine === "dense") this.notes.nextSurvey = 0;
  }

  /** The engine that should carry on. */
  choose(remaining: number): EngineName {
    const { notes } = this;
    const { engine } = this.record;
    if (engine === "hash") return this.isNearEdge() || this.hasLostTrial(remaining) ? this.endTrial() : "hash";
    if (notes.age >= notes.nextCensus) this.takeCensus();
    const flat = notes.spent >= notes.nextSurvey ? this.survey(engine, remaining + notes.served) : engine;
    return flat === engine && this.isTimeForHash(remaining) ? "hash" : flat;
  }

  /** How many generations to step before choosing again; none if a live cell is at an edge that the engine lacks. */
  stretch(remaining: bigint): bigint {
    const { grid, engine } = this.record;
    const stretch = this.worthwhileStretch(remaining);
    const clearRun = grid && engine !== "dense" ? this.clearRun(Number(stretch)) : Infinity;
    return stretch <= clearRun ? stretch : atMost(stretch, 2 ** Math.floor(Math.log2(clearRun)));
  }

  /** Takes note of a stretch that was asked for, of which `done` generations were stepped. */
  account(stretch: number, done: number, remaining: number): void {
    const { notes } = this;
    const { engine, rule, grid } = this.record;
    if (engine !== "dense" && notes.clearRun < Infinity) notes.clearRun -= done;
    notes.request += done;
    if (remaining === 0) [notes.served, notes.request] = [notes.served + notes.request, 0];
    if (engine === "hash") return this.accountForHash(stretch, done, remaining);

    if (engine === "tiles") {
      notes.flatCost = tilesCost(rule, this.engines.tiles.awakeTiles()) + (grid ? edgeCost(stretch, notes.blocks) : 0);
    }
    notes.age += done;
    notes.spent += done * notes.flatCost;
  }

  private worthwhileStretch(remaining: bigint): bigint {
    const { notes } = this;
    // Taking the odd generations first leaves powers of two, which are cheapest, for the long strides.
    if (this.record.engine === "hash") return BigInt.asUintN(notes.strideBits, remaining - 1n) + 1n;
    const stretch = Math.max(Math.ceil(STRETCH_COST / notes.flatCost), 16);
    return atMost(remaining, Math.min(stretch, notes.nextCensus - notes.age));
  }

  private accountForHash(stretch: number, done: number, remaining: number): void {
    const { notes } = this;
    const work = this.engines.hash.work();
    const cost = hashCost(this.record.rule, work - notes.workSeen);
    notes.workSeen = work;
    notes.hashSpent += cost;
    notes.strideSpent += cost;
    // Old gains count for only so much, or a pattern that turns to chaos would never be given up.
    notes.debt = Math.max(notes.debt + cost - done * notes.flatCost, -notes.hashSpent);
    notes.pending = done < stretch ? stretch - done : 0;
    if (done >= stretch) {
      const worth = done * notes.flatCost;
      const hasPaid = notes.strideSpent < worth;
      // Once a stride pays its way, what it cost to learn the pattern is no reason to leave.
      if (hasPaid) notes.debt = Math.min(notes.debt, 0);
      const mayLengthen = hasPaid || 2 * worth < this.stake(remaining) + COST.move;
      if (mayLengthen && 2 ** notes.strideBits <= remaining)
        notes.strideBits += notes.strideSpent < COST.move / 16 ? 4 : 1;
      notes.strideSpent = 0;
    }
  }

  private hasLostTrial(remaining: number): boolean {
    const { notes } = this;
    const { hash } = this.engines;
    // A stride is all or nothing, so one that is under way is trusted for a while.
    const isOverdrawn = (): boolean =>
      notes.debt > this.stake(remaining) + trialCost(notes.blocks) + 2 * notes.pending * notes.flatCost;
    if (!isOverdrawn()) return false;
    // The flat cost will have grown with the pattern. A solid one may be alive only along its rim.
    const population = Number(hash.population());
    const growth = (population + 1) / (notes.population + 1);
    notes.flatCost *= isFilled(population, hash.bounds()) ? Math.sqrt(growth) : growth;
    notes.blocks *= growth;
    notes.population = population;
    return isOverdrawn();
  }

  private endTrial(): EngineName {
    const { notes } = this;
    notes.nextTrial = notes.spent + THRIFT * (Math.max(notes.debt, 0) + moveCost(notes.blocks));
    notes.stakeShare /= 2;
    const { rule, grid } = this.record;
    return denseCost(rule, grid, this.engines.hash.bounds()) < notes.flatCost ? "dense" : "tiles";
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
    const { rule, grid } = this.record;
    const box = engines[engine].bounds();
    const onBoard = denseCost(rule, grid, box);
    notes.population = Number(engines[engine].population());
    const isWorthMoving = (cost: number): boolean =>
      (notes.flatCost - cost * CLEAR_GAIN) * Math.min(generations, 4 * notes.age + 1000) > moveCost(notes.blocks);

    if (engine === "tiles") {
      notes.blocks = engines.tiles.tileCount() / 2;
      notes.cellsPerAwakeTile = (notes.population + 1) / (engines.tiles.awakeTiles() + 1);
      notes.nextSurvey = notes.spent + THRIFT * moveCost(notes.blocks);
      return isWorthMoving(onBoard) ? "dense" : "tiles";
    }
    notes.flatCost = onBoard;
    notes.blocks = Math.min(notes.population, box ? Number(box.width * box.height) / BLOCK_SIDE ** 2 : 0);
    notes.nextSurvey = notes.spent + moveCost(notes.blocks) / 2;
    notes.clearRun = marginWithin(grid, box);
    // The dense engine cannot tell how much is still. The population gives a guess, and now and then tiles are tried.
    const awake = notes.spent >= notes.nextProbe ? 0 : notes.population / notes.cellsPerAwakeTile;
    return isWorthMoving(tilesCost(rule, awake) + edgeCost(notes.clearRun, notes.blocks)) ? "tiles" : "dense";
  }

  private isTimeForHash(remaining: number): boolean {
    const { notes } = this;
    if (notes.isCooling || notes.spent < notes.nextTrial) return false;
    if (this.stake(remaining) < trialCost(notes.blocks) || this.isNearEdge()) return false;
    notes.population = Number(this.engines[this.record.engine].population());
    return true;
  }

  private isNearEdge(): boolean {
    return this.record.grid !== undefined && this.clearRun(FAR_FROM_EDGE) < FAR_FROM_EDGE;
  }

  /** Looks at the pattern again only if fewer than `wanted` generations are known to be clear of the grid's edges. */
  private clearRun(wanted: number): number {
    const { notes, record } = this;
    // A board near an edge may stay there for good, so it is left to the surveys.
    if (notes.clearRun < wanted && record.engine !== "dense") {
      notes.clearRun = marginWithin(record.grid, this.engines[record.engine].bounds());
    }
    return notes.clearRun;
  }

  private stake(remaining: number): number {
    const { flatCost, stakeShare, population, builtPopulation, served, request } = this.notes;
    // What was built to grow will go on growing, so its generations to come will cost more than this one.
    const grown = builtPopulation > 0 ? Math.max(1 - builtPopulation / population, 0) : 0;
    const growth = Math.min(1 + (grown * remaining) / (2 * (served + request) + 1), MOST_FORESEEN_GROWTH);
    return remaining * flatCost * growth * stakeShare;
  }
}
