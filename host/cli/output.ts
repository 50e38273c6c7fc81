import { harmless } from "./terminal";

/** Writing each printed line by itself would take longer than running the program. */
const FLUSH_CHARACTERS = 1 << 16;

/** What a game prints, on its way to standard output. */
export class Output {
  private pending = "";

  print(text: string): void {
    this.pending += text;
  }

  get isFull(): boolean {
    return this.pending.length > FLUSH_CHARACTERS;
  }

  /** Waits for the reader, so that a program that prints for ever does not fill the memory. */
  async flush(): Promise<void> {
    const text = harmless(this.pending);
    this.pending = "";
    if (text !== "") await new Promise((written) => process.stdout.write(text, written));
  }
}
