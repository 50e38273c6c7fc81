export function splitLines(text: string, most?: number): string[] {
  return text.replace(/^\uFEFF/, "").split(text.includes("\r") ? /\r*\n|\r/ : "\n", most);
}

/** A count as messages give it: 10,000. `toLocaleString` would take longer to load its data than a short run takes. */
export function grouped(count: number | bigint): string {
  return String(count).replace(/\B(?=(?:\d{3})+$)/g, ",");
}
