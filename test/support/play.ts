import { loadFirmware } from "../../host/cli/firmware";
import { compile, compileOrRefuse } from "../../host/compiler/compile";
import { shippedGame } from "../../host/compiler/shipped";
import { gatherSources, shippedSources } from "../../host/compiler/sources";
import { patternFormats } from "../../host/formats/life/formats";
import { formatFault } from "../../host/machine/faults";
import { Machine } from "../../host/machine/machine";
import { Script } from "../../host/machine/script";

export const firmware = loadFirmware();

const shippedPrograms = new Map();

/** A shipped game, compiled once. */
export function shipped(name) {
  if (!shippedPrograms.has(name)) shippedPrograms.set(name, compileOrRefuse(shippedSources(shippedGame(name).file)));
  return shippedPrograms.get(name);
}

export const sourcesOf = (text, files = {}, main = "test.cards") => gatherSources(main, text, (name) => files[name]);

export const messagesOf = (text, files) => compile(sourcesOf(text, files)).messages;

/** A game under test, which can be fed a little at a time and looked at in between. */
export class Player {
  transcript = "";
  effects = [];
  script = new Script();

  /** @param game A compiled program, or the text of one. `stored` stands in for storage; the rest goes to PowerOn. */
  constructor(game, { files = {}, stored = {}, seed = 1, ...power } = {}) {
    this.files = files;
    this.stored = stored;
    const outside = {
      patience: Infinity,
      answer: (question) => this.script.answer(question),
      emit: (effect) => this.note(effect),
    };
    const program = typeof game === "string" ? compileOrRefuse(sourcesOf(game, files)) : game;
    this.machine = new Machine({ firmware, program, outside, seed: BigInt(seed), patternFormats, ...power });
  }

  /** Plays on with these keys and lines, for this many frames or until they run out. A fault is thrown. */
  play({ keys, lines = [], frames } = {}) {
    const consult = ({ kind, name }) =>
      kind === "file" ? this.files[name] : kind === "stored" ? this.stored[name] : null;
    this.script = new Script({ keys, frames, consult });
    for (const line of lines) this.script.addLine(line);
    this.script.linesEnded = true;
    this.stop = this.script.play(this.machine);
    if (this.stop.kind === "fault") throw new Error(formatFault(this.stop.fault));
    return this;
  }

  get screen() {
    return this.machine.screen.text();
  }

  get result() {
    return this.machine.result;
  }

  /** The value of one of the main file's globals. Things cannot be read this way. */
  global(name) {
    const { heap, program } = this.machine;
    return heap.value(program.globals.findLast((variable) => variable.name === name).address);
  }

  note(effect) {
    if (effect.kind === "print") this.transcript += effect.text;
    else if (effect.kind !== "scroll") this.effects.push(effect);
    if (effect.kind === "store") this.stored[effect.name] = effect.value;
  }
}

/** What a program prints. */
export const printed = (text, { keys, lines, frames, ...options } = {}) =>
  new Player(text, options).play({ keys, lines, frames }).transcript;
