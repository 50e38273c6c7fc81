// Boards are loaded as a program runs, so any file whose name it quotes may be one.
import type { Sources } from "../machine/program";

const QUOTED_FILE_NAME = /[“"]([^“”"\n]{1,200}\.\w+)[”"]/g;

export function quotedFileNames({ files }: Sources): string[] {
  return Array.from(Object.values(files).join("\n").matchAll(QUOTED_FILE_NAME), ([, name]) => name);
}

/** A quoted name may have gaps, like `level{n}.txt`. One that begins with a gap would fit too much, and fits nothing. */
export function fitsName(quoted: string, name: string): boolean {
  const [first, ...rest] = quoted.toLowerCase().split(/\{.*\}/);
  const lower = name.toLowerCase();
  return rest.length === 0 ? lower === first : first !== "" && lower.startsWith(first) && lower.endsWith(rest[0]);
}
