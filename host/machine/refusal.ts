/** Something a user can put right: bad input, or a stated limit. Its message is shown as it is, with no stack trace. */
export class Refusal extends Error {
  /** @param line The line at fault, counted from 1, where the input has lines. */
  constructor(
    message: string,
    readonly line?: number,
  ) {
    super(message);
  }

  /** The message as it is shown for a named file. */
  about(file: string): string {
    return `${file}${this.line === undefined ? "" : `, line ${this.line}`}: ${this.message}`;
  }
}
