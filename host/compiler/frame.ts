import { SLOT } from "../../assembly/processor/layout";
import type { FunctionInfo } from "../machine/program";
import type { FrameLayout } from "./constants";
import type { FileScope, Linker } from "./linker";
import type { Line } from "./outline";

/** The slots of the function being compiled: its inputs, its other names, then what its expressions need for a moment. */
export class Frame {
  private readonly start: number;
  private readonly namesEnd: number;
  /** The card being compiled. */
  line!: Line;
  private readonly locals = new Map<string, number>();
  private readonly info: FunctionInfo;
  private readonly index: number;
  private top: number;

  constructor(
    readonly linker: Linker,
    readonly scope: FileScope,
    name: string,
    locals: Iterable<string>,
  ) {
    // The processor keeps one slot before a frame for itself.
    this.start = this.top = linker.allocate(1) + SLOT;
    this.info = { name, locals: [] };
    this.index = linker.functions.push(this.info) - 1;
    for (const local of locals) this.addLocal(local);
    this.namesEnd = this.top;
  }

  /** Rounds the frame up to whole pairs of slots. */
  finish(): FrameLayout {
    this.linker.allocate(
      this.linker.variablesEnd === this.start ? 2 : ((this.linker.variablesEnd - this.start) / SLOT) % 2,
    );
    return { start: this.start, namesEnd: this.namesEnd, size: this.linker.variablesEnd - this.start };
  }

  /** Slots side by side, until the enclosing `briefly` ends. */
  temporary(count = 1): number {
    this.top += count * SLOT;
    if (this.top > this.linker.variablesEnd) this.linker.allocate((this.top - this.linker.variablesEnd) / SLOT);
    return this.top - count * SLOT;
  }

  /** The slot that `temporary` will give next. */
  get nextTemporary(): number {
    return this.top;
  }

  /** Compiles something, then takes back its temporary slots. */
  briefly(compile: () => void): void {
    const { top } = this;
    compile();
    this.top = top;
  }

  /** Compiles something with names of its own, which hide any others. */
  withNames(names: Iterable<string>, compile: () => void): void {
    const hidden = [...names].map((name) => [name, this.locals.get(name)] as const);
    for (const [name] of hidden) this.locals.set(name, this.temporary());
    compile();
    for (const [name, slot] of hidden) {
      if (slot === undefined) this.locals.delete(name);
      else this.locals.set(name, slot);
    }
  }

  slotOf(name: string): number {
    const local = this.locals.get(name);
    if (local !== undefined) return local;
    const global = this.scope.globals.get(name);
    if (global === undefined) return this.stranger(name);
    this.linker.noteUse(global);
    return global;
  }

  isLocal(slot: number): boolean {
    return slot >= this.start;
  }

  /** Says that the instructions from here on belong to this card. */
  beginCard(line: Line): void {
    const { cards, code } = this.linker;
    this.line = line;
    if (cards.at(-1)?.address === code.address) cards.pop();
    cards.push({ file: line.file, line: line.line, text: line.text, address: code.address, owner: this.index });
  }

  error(text: string): void {
    this.linker.report.error(this.line, text);
  }

  private addLocal(name: string): void {
    const address = this.temporary();
    this.locals.set(name, address);
    if (name !== "") this.info.locals.push({ name, file: this.scope.file, address });
  }

  /** Another function's name. The published language makes reading it a fault, but only if the card runs. */
  private stranger(name: string): number {
    const advice = `Pass it as an input, or give it its first value outside every function.`;
    this.linker.report.warning(
      this.line,
      `\`${name}\` belongs to another function or loop, so it has no value here. ${advice}`,
    );
    // The slot lies among the constants, where it stays unset.
    const address = this.linker.constants.addUnset();
    this.locals.set(name, address);
    this.info.locals.push({ name, file: this.scope.file, address });
    return address;
  }
}
