/** A doubled CR, left by converting a Windows file twice, is one line end. */
export function withNewlines(text: string): string {
  return text.includes("\r") ? text.replace(/\r\r\n|\r\n?/g, "\n") : text;
}

export function splitLines(text: string, most?: number): string[] {
  return withNewlines(text.replace(/^\uFEFF/, "")).split("\n", most);
}

/** A count as messages give it: 10,000. `toLocaleString` would take longer to load its data than a short run takes. */
export function grouped(count: number | bigint): string {
  return String(count).replace(/\B(?=(?:\d{3})+$)/g, ",");
}
