import { MEBIBYTE } from "../../../assembly/memory-map";
import { MAX_FILE_MEBIBYTES } from "../../machine/limits";
import { Refusal } from "../../machine/refusal";
import { Ascii } from "../ascii";

const MAX_BYTES = MAX_FILE_MEBIBYTES * MEBIBYTE;

/** The bytes of a text file as it is written. It never grows past the size that can be read back. */
export class Output {
  private bytes = new Uint8Array(4096);
  length = 0;

  /** @param advice What to do instead, should the file grow too large. */
  constructor(private readonly advice: string) {}

  line(text: string): void {
    for (const code of new TextEncoder().encode(`${text}\n`)) this.byte(code);
  }

  byte(code: number): void {
    if (this.length === this.bytes.length) this.grow();
    this.bytes[this.length++] = code;
  }

  /** A whole number from 0 to 2^31 - 1. */
  number(value: number): void {
    if (value >= 10) this.number((value / 10) | 0);
    this.byte(Ascii.Zero + (value % 10));
  }

  finish(): Uint8Array {
    return this.bytes.slice(0, this.length);
  }

  private grow(): void {
    if (this.length >= MAX_BYTES) throw new Refusal(`The file would be over ${MAX_FILE_MEBIBYTES} MiB. ${this.advice}`);
    const { bytes } = this;
    this.bytes = new Uint8Array(Math.min(2 * bytes.length, MAX_BYTES));
    this.bytes.set(bytes);
  }
}
