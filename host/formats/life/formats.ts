import type { PatternFormats } from "../../machine/opened-file";
import { withNewlines } from "../../machine/text";
import { readPattern } from "./read";
import { writeMacrocell } from "./write-macrocell";
import { writePng } from "./write-png";
import { writePlaintext, writeRle } from "./write-rows";

/** By the extension of the file that each writes. */
export const PATTERN_WRITERS = { rle: writeRle, mc: writeMacrocell, cells: writePlaintext, png: writePng };

export const patternFormats: PatternFormats = {
  read: (text) => readPattern(withNewlines(text)),
  write: (pattern, format) => PATTERN_WRITERS[format](pattern),
};
