// A universe at the beginning of a log. It is written out only if the log is, since text takes far longer than a copy.
import type { PatternFormats } from "../../opened-file";
import { Refusal } from "../../refusal";
import type { Pattern } from "../pattern";

/** As JSON, and so in a save, it is the text of a pattern file. */
export type KeptPattern = string | { pattern: Pattern; toJSON(): string };

export interface KeptLife {
  pattern: KeptPattern;
  /** What `Go back to the starting pattern` goes back to, if that is not the opened file. */
  start?: KeptPattern;
  notes: string;
}

export function keepPattern(pattern: Pattern, formats: PatternFormats): KeptPattern {
  return { pattern, toJSON: () => new TextDecoder().decode(fileOf(pattern, formats)) };
}

export function patternIn(kept: KeptPattern, formats: PatternFormats): Pattern {
  return typeof kept === "string" ? formats.read(kept) : kept.pattern;
}

export function patternBytes({ cells }: Pattern): number {
  const arrays = cells.kind === "tree" ? [cells.levels, cells.nodes] : [cells.positions, cells.rows];
  return arrays[0].buffer.byteLength + arrays[1].buffer.byteLength;
}

/** Each form of cells is read back fastest from its own format, but only Macrocell holds any pattern. */
function fileOf(pattern: Pattern, formats: PatternFormats): Uint8Array {
  try {
    if (pattern.cells.kind === "blocks") return formats.write(pattern, "rle");
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  return formats.write(pattern, "mc");
}
