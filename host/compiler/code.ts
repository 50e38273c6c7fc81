import { CODE, CONSTANTS } from "../../assembly/memory-map";
import { WORD } from "../../assembly/processor/layout";
import type { Op } from "../../assembly/processor/opcodes";
import { Refusal } from "../machine/refusal";

export const TOO_BIG = "This game is too big for the machine's memory. Split it, or build its data with loops.";

/** A place in the code that jumps can name before it is known. */
export class Label {
  address?: number;
  readonly uses: number[] = [];
}

/** The bytecode, as it is written. */
export class Code {
  private readonly words: number[] = [];

  get address(): number {
    return CODE + this.words.length * WORD;
  }

  emit(op: Op, ...operands: (number | Label)[]): void {
    this.emitAll(op, operands);
  }

  emitAll(op: Op, operands: (number | Label)[]): void {
    this.words.push(op | (op << 8));
    for (const operand of operands) {
      if (operand instanceof Label) operand.uses.push(this.words.length);
      this.words.push(operand instanceof Label ? (operand.address ?? 0) : operand);
    }
    if (this.address > CONSTANTS) throw new Refusal(TOO_BIG);
  }

  place(label: Label, address = this.address): void {
    label.address = address;
    for (const use of label.uses) this.words[use] = label.address;
  }

  bytes(): Uint8Array {
    return new Uint8Array(Uint32Array.from(this.words).buffer);
  }
}
