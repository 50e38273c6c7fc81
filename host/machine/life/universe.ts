import { ENGINE_MEMORY } from "../../../assembly/memory-map";
import type { Chip } from "../chip";
import { Refusal } from "../refusal";
import { boundsOf } from "./cells";
import { Chooser, type Engines } from "./chooser";
import { outlineOf } from "./costs";
import { DenseEngine } from "./dense";
import { stepAtEdges } from "./edges";
import { atMost, type Engine, type EngineName, Outgrown, type Picture } from "./engine";
import { HashEngine } from "./hash";
import type { Box, Cells, Grid, Pattern, Rule } from "./pattern";
import { PeriodWatch } from "./period";
import { refusePastLastGeneration, UniverseRecord } from "./record";
import { fitsAsTiles, fittedForHash, marginWithin } from "./room";
import { ruleCycle } from "./rules";
import { TileEngine } from "./tiles";

export { arenaMebibytesFor } from "./room";

/** A stride of HashLife can take any time, so it is reviewed at least this often. */
const REVIEW_MILLISECONDS = 2;

/** The order in which to try engines when one has no room. */
const BY_THRIFT: EngineName[] = ["hash", "tiles", "dense"];

/**
 * A Life universe in a chip's arena, run by whichever engine suits it. This is only a handle: all state is in memory.
 * Everything but `load` and `isLoaded` needs a pattern to have been loaded.
 */
export class Universe {
  private readonly record: UniverseRecord;
  private readonly engines: Engines;
  private readonly chooser: Chooser;
  private readonly watch: PeriodWatch;

  constructor(private readonly chip: Chip) {
    this.record = new UniverseRecord(chip);
    this.engines = { dense: new DenseEngine(chip), tiles: new TileEngine(chip), hash: new HashEngine(chip) };
    this.chooser = new Chooser(chip, this.record, this.engines);
    this.watch = new PeriodWatch(chip);
  }

  /** False until a pattern is loaded, and after another device has taken the arena. */
  get isLoaded(): boolean {
    return this.record.isHeld;
  }

  get rule(): Rule {
    return this.record.rule;
  }

  get grid(): Grid | undefined {
    return this.record.grid;
  }

  get generation(): bigint {
    return this.record.generation;
  }

  get engine(): EngineName {
    return this.record.engine;
  }

  /**
   * Takes the arena for a pattern. After a refusal, such as Outgrown, the arena is as it was.
   * @param forced The one engine to use from now on.
   * @param expected How many generations will be asked for, if that is known. It can save a change of engine.
   */
  load(pattern: Pattern, forced?: EngineName, expected = 0n): void {
    const { rule, grid, generation, cells } = pattern;
    refusePastLastGeneration(generation);
    if (grid && forced && forced !== "dense") {
      throw new Refusal(
        `The ${forced} engine has no edges, so it cannot run a bounded grid. Name no engine, or dense.`,
      );
    }
    const outline = outlineOf(cells, grid);
    const choices = forced ? [forced] : [this.chooser.firstChoice(pattern, outline, Number(expected)), ...BY_THRIFT];
    if (this.chip.bytes.length <= ENGINE_MEMORY || !choices.some((name) => this.tryEngine(name, pattern))) {
      throw new Outgrown();
    }
    Object.assign(this.record, { rule, grid, generation, isForced: forced !== undefined, outgrown: [] });
    this.chooser.begin(outline);
    this.watch.forget();
  }

  /** A copy of the universe as it stands. Comments are not kept in the arena, so it has none. */
  pattern(): Pattern {
    return this.patternOf(this.running.cells());
  }

  /** Keeps the cells and the generation. With no grid, the plane is unbounded. */
  setRule(rule: Rule, grid?: Grid): void {
    this.load({ ...this.pattern(), rule, grid }, this.record.isForced ? this.engine : undefined);
  }

  /**
   * Steps until `generations` are done or `performance.now()` passes `deadline`, and returns how many were done. That
   * may be none: ask again for the rest, and the work carries on. After Outgrown, a whole generation is still there.
   */
  step(generations: bigint, deadline = Infinity): bigint {
    const start = this.generation;
    refusePastLastGeneration(start + generations);
    let done = 0n;
    while (done < generations) {
      try {
        this.stepStretch(generations - done, deadline);
      } catch (error) {
        if (!(error instanceof Outgrown)) throw error;
        this.record.advance(error.done);
        this.noteEdit();
        if (!this.escape()) throw new Outgrown(this.generation - start);
      }
      done = this.generation - start;
      if (performance.now() >= deadline) break;
    }
    return done;
  }

  population(): bigint {
    return this.running.population();
  }

  /** The smallest box around the live cells, if there are any. */
  bounds(): Box | undefined {
    return this.running.bounds();
  }

  draw(picture: Picture): void {
    this.running.draw(picture);
  }

  /** There are no cells outside a bounded grid, so setting one does nothing. Throws Outgrown. */
  setCell(x: bigint, y: bigint, alive: boolean): void {
    if (marginWithin(this.grid, { left: x, top: y, width: 1n, height: 1n }) < 0) return;
    this.noteEdit();
    this.record.outgrown = [];
    for (;;) {
      try {
        return this.running.setCell(x, y, alive);
      } catch (error) {
        if (!(error instanceof Outgrown) || !this.escape()) throw error;
      }
    }
  }

  private get running(): Engine {
    return this.engines[this.engine];
  }

  private patternOf(cells: Cells): Pattern {
    const { rule, grid, generation } = this;
    return { rule, ...(grid && { grid }), generation, comments: [], cells };
  }

  private noteEdit(): void {
    this.chooser.noteEdit();
    this.watch.forget();
  }

  private stepStretch(wanted: bigint, deadline: number): void {
    const { record, chooser, watch } = this;
    const skipped = watch.skippable(wanted);
    if (skipped > 0n) return record.advance(skipped);
    if (!record.isForced) {
      const chosen = chooser.choose(Number(wanted));
      if (chosen !== record.engine && !this.moveTo([chosen])) chooser.stay();
    }
    const { engine, grid, isForced } = record;
    const untilLook = grid && engine !== "hash" ? watch.untilLook(wanted) : Infinity;
    const stretch = atMost(isForced ? wanted : chooser.stretch(wanted), untilLook);
    const pause = engine === "hash" && !isForced ? performance.now() + REVIEW_MILLISECONDS : Infinity;
    const done =
      grid && stretch === 0n ? stepAtEdges(this.running, grid) : this.running.step(stretch, Math.min(deadline, pause));
    record.advance(done);
    if (grid) watch.follow(this.running, Number(done), wanted - done);
    if (!isForced) chooser.account(Number(stretch), Number(done), Number(wanted - done));
  }

  /** Leaves an engine that has no room. */
  private escape(): boolean {
    this.record.outgrown = [...this.record.outgrown, this.engine];
    return !this.record.isForced && this.moveTo(BY_THRIFT);
  }

  /** Moves to the first of these engines that has room, and has not already failed at this generation. */
  private moveTo(choices: EngineName[]): boolean {
    const names = choices.filter((name) => !this.record.outgrown.includes(name));
    if (names.length === 0) return false;
    const pattern = this.patternOf(this.engine === "hash" ? this.engines.hash.flatCells() : this.running.cells());
    if (!names.some((name) => this.tryEngine(name, pattern))) return false;
    this.chooser.arrive();
    return true;
  }

  /** Loads an engine, or returns false and changes nothing. */
  private tryEngine(name: EngineName, { rule, grid, generation, cells }: Pattern): boolean {
    const end = this.chip.bytes.length;
    const rules = ruleCycle(rule, generation);
    if (name === "dense") {
      try {
        this.engines.dense.load(cells, rules, grid);
      } catch (error) {
        if (error instanceof Outgrown) return false;
        throw error;
      }
    } else {
      if (grid && marginWithin(grid, boundsOf(cells)) < 0) return false;
      const fitted = name === "hash" ? fittedForHash(cells, end) : fitsAsTiles(cells, end) && cells;
      if (!fitted) return false;
      this.engines[name].load(fitted, rules);
    }
    this.record.engine = name;
    return true;
  }
}
