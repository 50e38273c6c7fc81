// Threads that help to step a big board. Bands are there for whoever claims them first, so the machine's own thread
// never waits for one that is still starting, has failed to start or has gone: it just steps more bands itself.
import { kernelsAround, type Chip, type Kernels } from "../../chip";
import { MAX_THREADS, type Orders, type Threads } from "../../threads";

export type Band = [first: number, end: number, depth: number];

// The words of the desk.
const PASS_NUMBER = 0;
const BANDS_LEFT = 1;
const BAND_COUNT = 2;
/** For each seat, 1 from when its thread is started until it leaves. */
const SEATS = 3;
/** For each band, a cache line holding 1 while it is unclaimed, and then the Band. */
const BANDS = 32;
const BAND_WORDS = 16;
const MAX_BANDS = 8 * MAX_THREADS;

/** Passes follow within microseconds, and waking takes tens, so a thread looks this often before it sleeps. */
const SPINS = 4000;
/** An idle thread leaves, so that nothing holds on to the memory of a machine that has been replaced. */
const IDLE_MILLISECONDS = 3000;

/** Starting a thread takes a few milliseconds of the machine's own, so a run that is over sooner goes without. */
const SOLO_MILLISECONDS = 10;

const crews = new WeakMap<Chip, Crew>();

/** The chip's crew, if its firmware allows one. */
export function crewOf(chip: Chip): Crew | undefined {
  const { shared, threads } = chip.firmware;
  if (!shared || !threads || threads.count < 2) return undefined;
  if (!crews.has(chip)) crews.set(chip, new Crew(chip, threads));
  return crews.get(chip);
}

class Crew {
  readonly size: number;
  private readonly desk = new Int32Array(new SharedArrayBuffer(4 * (BANDS + MAX_BANDS * BAND_WORDS)));
  private readonly startTime = performance.now() + SOLO_MILLISECONDS;

  constructor(
    private readonly chip: Chip,
    private readonly threads: Threads,
  ) {
    this.size = threads.count;
  }

  /** Returns when every band has been stepped. */
  step(bands: Band[]): void {
    const { desk, chip } = this;
    if (performance.now() >= this.startTime) this.fillSeats();
    Atomics.store(desk, BANDS_LEFT, bands.length);
    Atomics.store(desk, BAND_COUNT, bands.length);
    bands.forEach((band, index) => {
      desk.set(band, BANDS + index * BAND_WORDS + 1);
      Atomics.store(desk, BANDS + index * BAND_WORDS, 1);
    });
    Atomics.add(desk, PASS_NUMBER, 1);
    Atomics.notify(desk, PASS_NUMBER);
    claimBands(chip.kernels, desk, 0);
    for (let left; (left = Atomics.load(desk, BANDS_LEFT)) > 0;) awaitChange(desk, BANDS_LEFT, left);
  }

  private fillSeats(): void {
    const { desk, size, chip } = this;
    for (let seat = 1; seat < size; seat++) {
      if (Atomics.exchange(desk, SEATS + seat, 1) === 1) continue;
      this.threads.start({ module: chip.firmware.module, memory: chip.memory, desk, seat, size });
    }
  }
}

/** The whole life of a helping thread. */
export function serve({ module, memory, desk, seat, size }: Orders): void {
  const kernels = kernelsAround(module, memory);
  let pass: number;
  do {
    pass = Atomics.load(desk, PASS_NUMBER);
    claimBands(kernels, desk, seat / size);
  } while (awaitChange(desk, PASS_NUMBER, pass));
  Atomics.store(desk, SEATS + seat, 0);
}

/** @param home How far down the board to start. Coming back to the same lines finds them in this core's cache. */
function claimBands(kernels: Kernels, desk: Int32Array, home: number): void {
  const count = Atomics.load(desk, BAND_COUNT);
  for (let turn = 0; turn < count; turn++) {
    const band = BANDS + ((Math.round(home * count) + turn) % count) * BAND_WORDS;
    if (Atomics.compareExchange(desk, band, 1, 0) === 0) continue;
    kernels.denseStepBand(0, desk[band + 1], desk[band + 2], desk[band + 3]);
    if (Atomics.sub(desk, BANDS_LEFT, 1) === 1) Atomics.notify(desk, BANDS_LEFT);
  }
}

/** Returns false if it gave up. */
function awaitChange(desk: Int32Array, word: number, value: number): boolean {
  for (let spin = 0; spin < SPINS; spin++) if (Atomics.load(desk, word) !== value) return true;
  return Atomics.wait(desk, word, value, IDLE_MILLISECONDS) !== "timed-out";
}
