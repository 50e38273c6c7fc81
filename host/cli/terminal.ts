/** Replaces control characters other than tab and newline, so that no file or game can send commands to a terminal. */
export function harmless(text: string): string {
  return text.replace(/[^\P{Cc}\t\n]/gu, "\uFFFD");
}

/** Prints JSON, with the control characters that `JSON.stringify` leaves alone escaped too. */
export function printJson(value: unknown): void {
  const escape = (control: string): string => `\\u00${control.charCodeAt(0).toString(16)}`;
  console.log(JSON.stringify(value).replace(/\p{Cc}/gu, escape));
}
