import { harmless } from "./terminal";

/** Writing each printed line by itself would take longer than running the program. */
const FLUSH_CHARACTERS = 1 << 16;

/** What a game prints, on its way to standard output. */
export class Output {
  private pending = "";

  /** @param wraps Whether a person is reading, for whom lines break between words at the terminal's edge. */
  constructor(private readonly wraps: boolean) {}

  print(text: string): void {
    this.pending += text;
  }

  get isFull(): boolean {
    return this.pending.length > FLUSH_CHARACTERS;
  }

  /** Waits for the reader, so that a program that prints for ever does not fill the memory. */
  async flush(): Promise<void> {
    const { columns } = process.stdout;
    const text = harmless(this.wraps && columns ? brokenAtSpaces(this.pending, columns) : this.pending);
    this.pending = "";
    if (text !== "") await new Promise((written) => process.stdout.write(text, written));
  }
}

function brokenAtSpaces(text: string, columns: number): string {
  const row = new RegExp(`(?=.{${columns + 1}})(.{1,${columns}}) |.{1,${columns}}`, "gu");
  return text.replace(row, (whole, words?: string) => (words === undefined ? whole : `${words}\n`));
}
