import { CODE, CONSTANTS, DISPLAY_END, MODULE_CONSTANTS, SWITCHES, TEXT_PAGE } from "../../assembly/memory-map";
import { BEGUN, GUARD_TARGET, PROGRAM_COUNTER, RANDOM_STATE, TICKS, WORD } from "../../assembly/processor/layout";
import { Halted } from "../../assembly/processor/opcodes";
import { beginArena, keepArena, powerOnChip } from "./arena";
import { resetBoard } from "./board";
import { NOT_YET } from "./card";
import { readInput } from "./card-inputs";
import { DEVICE_CARDS } from "./cards/all";
import type { Chip, Firmware } from "./chip";
import { type Fault, chainOfCalls, describeProcessorFault } from "./faults";
import { Heap } from "./heap";
import { type InputLog, type Result, emptyLog, powerOnLog } from "./input-log";
import type { OpenedFile, PatternFormats } from "./opened-file";
import type { Effect, Outside, Question } from "./outside";
import type { Program } from "./program";
import { Refusal } from "./refusal";
import { OUTCOMES, Register, hostRegisters } from "./registers";
import { Screen } from "./screen/screen";
import { Timeline } from "./timeline";
import type { Value } from "./value";

export interface PowerOn {
  firmware: Firmware;
  program: Program;
  outside: Outside;
  seed: bigint;
  settings?: Record<string, Value>;
  file?: OpenedFile;
  /** The arena that a saved game had. Otherwise it is what the ROM and the opened file need. */
  arenaMebibytes?: number;
  patternFormats: PatternFormats;
  /** A log to play back before anything is asked of the outside. Its beginning takes the place of the seed. */
  log?: InputLog;
}

export type Stop =
  | { kind: "waiting"; question: Question }
  | { kind: "frame"; seconds: number }
  | { kind: "budget" }
  /** About to run a card whose first instruction a debugger has replaced with Watch. */
  | { kind: "card" }
  | { kind: "ended" }
  | { kind: "fault"; fault: Fault };

/** A device card takes about as long as this many turns of a loop. */
const DEVICE_CARD_COST = 16;
// A device instruction's words: its opcode, its result, its card, then its inputs.
const RESULT = 1;
const CARD = 2;
const INPUTS = 3;

/** A program running on a chip. Whenever `run` returns, all its state is in the chip's memory and its log. */
export class Machine {
  readonly chip: Chip;
  readonly program: Program;
  readonly heap: Heap;
  readonly screen: Screen;
  readonly registers: Float64Array;
  readonly timeline = new Timeline(this);
  /** Replaced whenever the program starts afresh. */
  log: InputLog;
  /** True from the start of a log's playback until the program first goes past its end. */
  replaying: boolean;
  /** Set by the device card that is running, to end the run. */
  private stop?: Stop;

  constructor(readonly power: PowerOn) {
    this.program = power.program;
    this.chip = powerOnChip(power);
    this.heap = new Heap(this.chip);
    this.screen = new Screen(this.chip.bytes, () => this.emit({ kind: "scroll" }));
    this.registers = hostRegisters(this.chip.memory);
    this.chip.bytes.set(this.program.code, CODE);
    this.chip.bytes.set(this.program.constants, CONSTANTS);
    this.log = power.log ?? powerOnLog(power.seed);
    this.replaying = power.log !== undefined;
    this.returnToBeginning();
  }

  get moment(): number {
    return this.registers[Register.Moment];
  }

  /** Loop turns, calls and device cards since power-on. Unlike frames, it depends on the compiler. */
  get ticks(): number {
    return this.chip.view.getFloat64(TICKS, true);
  }

  private set ticks(ticks: number) {
    this.chip.view.setFloat64(TICKS, ticks, true);
  }

  get frames(): number {
    return this.registers[Register.Frames];
  }

  /** The last result that the program reported. */
  get result(): Result {
    const { registers } = this;
    return {
      outcome: OUTCOMES[registers[Register.Outcome] - 1] ?? null,
      score: registers[Register.HasScore] ? registers[Register.Score] : null,
    };
  }

  set result({ outcome, score }: Result) {
    this.registers[Register.Outcome] = outcome ? OUTCOMES.indexOf(outcome) + 1 : 0;
    this.registers[Register.HasScore] = Number(score !== null);
    this.registers[Register.Score] = score ?? 0;
  }

  /** How many reads the program has made since its log began. */
  get reads(): number {
    return this.registers[Register.Reads];
  }

  /** The log without what has been rewound. */
  get logSoFar(): InputLog {
    const { log, reads, frames } = this;
    return { ...log, entries: log.entries.slice(0, this.registers[Register.EntriesRead]), reads, frames };
  }

  /** Whether the log has reads or frames that the program has not come to yet. */
  get isBehindLog(): boolean {
    return this.hasLoggedReads || this.frames < this.log.frames;
  }

  /** Whether the program has said what to do on Ctrl+C. */
  get interruptible(): boolean {
    return this.heap.word(GUARD_TARGET) !== 0;
  }

  /** Runs for about this many loop turns and calls at most. After a fault, running again gives the same fault. */
  run(budget: number): Stop {
    for (let left = budget; left > 0 && !this.registers[Register.Ended]; left -= DEVICE_CARD_COST) {
      const { ticks } = this;
      const halted: Halted = this.chip.kernels.runProgram(left);
      if (halted === Halted.BudgetSpent) break;
      if (halted === Halted.WatchedCard) return { kind: "card" };
      if (halted === Halted.Faulted) return this.fault(describeProcessorFault(this));
      left -= this.ticks - ticks;
      this.runDeviceCard();
      const { stop } = this;
      this.stop = undefined;
      if (stop) return stop;
    }
    return { kind: this.registers[Register.Ended] ? "ended" : "budget" };
  }

  /** A logged read. */
  ask(question: Question): Value | null | typeof NOT_YET {
    const waits = question.kind === "line" || (question.kind === "key" && question.waits);
    const answer =
      waits && this.timeline.isAtGoal ? undefined : this.hasLoggedReads ? this.readLog() : this.askOutside(question);
    if (answer === undefined) {
      this.stop = { kind: "waiting", question };
      return NOT_YET;
    }
    if (waits) this.registers[Register.Moment]++;
    return answer;
  }

  /** A logged read of how a job turned out. `work` is handed the logged answer in a replay, and otherwise undefined. */
  measure(work: (logged: Value | null | undefined) => Value | null): Value | null {
    if (this.hasLoggedReads) return work(this.readLog());
    this.replaying = false;
    return this.writeLog(work(undefined));
  }

  emit(effect: Effect): void {
    if (this.timeline.listener) this.timeline.listener(effect);
    else this.power.outside.emit(effect, this.replaying);
  }

  print(text: string): void {
    this.screen.print(text);
    this.emit({ kind: "print", text });
  }

  /** The next fraction from the machine's own random state. */
  random(): number {
    return this.chip.kernels.nextRandom();
  }

  endFrame(seconds: number): void {
    this.registers[Register.Clock] += seconds;
    this.registers[Register.Moment]++;
    if (++this.registers[Register.Frames] > this.log.frames) {
      this.log.frames = this.frames;
      this.replaying = false;
    }
    this.stop = { kind: "frame", seconds };
  }

  end(): void {
    this.registers[Register.Ended] = 1;
  }

  /** Ctrl+C: goes to the program's cards for it, or ends the program. The card that calls this must return NOT_YET. */
  interrupt(): void {
    if (this.interruptible) this.chip.kernels.interruptProgram();
    else this.end();
  }

  /** Runs the program again from its first card, with a new log. The card that calls this must return NOT_YET. */
  startAfresh(carried: Value): void {
    const random = String(this.chip.view.getBigUint64(RANDOM_STATE, true));
    const clock = this.registers[Register.Clock];
    const life = keepArena(this);
    // The timeline holds on to many old logs, which must not each hold a universe.
    this.log.beginning.life = undefined;
    this.log = this.timeline.sequel(emptyLog({ random, frames: this.frames, clock, result: this.result, carried }));
    this.log.beginning.life = life;
    this.registers[Register.BeginningMoment] = this.moment;
    this.registers[Register.BeginningTicks] = this.ticks + 1;
    // A universe that is kept stays where it is, so its engine loses nothing that it has learnt.
    if (!life) beginArena(this);
    this.beginCore();
  }

  /** Puts the machine as it was when its log began. */
  returnToBeginning(): void {
    beginArena(this);
    this.beginCore();
  }

  private beginCore(): void {
    const { chip, registers } = this;
    const [moment, ticks] = [registers[Register.BeginningMoment], registers[Register.BeginningTicks]];
    const { random, frames, clock, result } = this.log.beginning;
    chip.kernels.resetProcessor(this.program.variablesEnd);
    chip.view.setBigUint64(RANDOM_STATE, BigInt(random), true);
    registers.fill(0);
    registers[Register.Moment] = registers[Register.BeginningMoment] = moment;
    this.ticks = registers[Register.BeginningTicks] = ticks;
    registers[Register.LatestQuestion] = registers[Register.EarlierQuestion] = -1;
    registers[Register.Frames] = frames;
    registers[Register.Clock] = clock;
    this.result = result;
    chip.bytes.fill(0, TEXT_PAGE, MODULE_CONSTANTS).fill(0, SWITCHES, DISPLAY_END);
    this.screen.reset();
    resetBoard(this);
  }

  private runDeviceCard(): void {
    const { words } = this.chip;
    const instruction = words[PROGRAM_COUNTER / WORD] / WORD;
    const card = DEVICE_CARDS[words[instruction + CARD]];
    try {
      const inputs = card.inputs.map((kind, index) => readInput(this, kind, words[instruction + INPUTS + index]));
      const result = card.run(this, ...inputs);
      if (result === NOT_YET) return;
      if (result !== undefined) this.heap.put(words[instruction + RESULT], result);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.stop = this.fault(error.message);
      return;
    }
    words[PROGRAM_COUNTER / WORD] = (instruction + INPUTS + card.inputs.length) * WORD;
    words[BEGUN / WORD] = 0;
    this.ticks++;
  }

  private fault(message: string): Stop {
    return { kind: "fault", fault: { message, calls: chainOfCalls(this) } };
  }

  private get hasLoggedReads(): boolean {
    return this.reads < this.log.reads;
  }

  private askOutside(question: Question): Value | null | undefined {
    if (this.timeline.listener) return undefined;
    this.replaying = false;
    const answer = this.power.outside.answer(question);
    return answer === undefined ? undefined : this.writeLog(answer);
  }

  private readLog(): Value | null {
    const { registers } = this;
    const entry = this.log.entries[registers[Register.EntriesRead]];
    if (entry?.[0] !== registers[Register.Reads]++) return null;
    registers[Register.EntriesRead]++;
    return entry[1];
  }

  private writeLog(answer: Value | null): Value | null {
    if (answer !== null) this.log.entries.push([this.log.reads, answer]);
    this.log.reads++;
    return this.readLog();
  }
}
