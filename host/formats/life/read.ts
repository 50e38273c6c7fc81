import type { Pattern } from "../../machine/life/pattern";
import { Refusal } from "../../machine/refusal";
import { Lines } from "../text";
import { MAX_COMMENT_LINES } from "./draft";
import { readMacrocell } from "./read-macrocell";
import { isTitle, PICTURE_ROW, readLife105, readLife106, readPlaintext } from "./read-pictures";
import { readRle, RLE_HEADER } from "./read-rle";

type Reader = (lines: Lines, markedLine?: number) => Pattern;

/** The reader for a text, and the line that gave its format away. */
export interface LifeDialect {
  read: Reader;
  line?: number;
}

/** A pattern copied from a forum or a letter often brings a few lines of prose with it. */
const MAX_LINES_OF_PROSE = 20;
const ROWS_TO_SAMPLE = 50;

const MARKS: [RegExp, Reader][] = [
  [RLE_HEADER, readRle],
  [/^\[M2\]/i, readMacrocell],
  [/^#\s*Life\s*1\.05/i, readLife105],
  [/^#\s*Life\s*1\.06/i, readLife106],
  [/^#MCell/i, refuseMCell],
];

const BY_EXTENSION = new Map<string, Reader>([
  ["rle", readRle],
  ["cells", readPlaintext],
]);

function refuseMCell(): never {
  throw new Refusal("MCell files are not supported. Open this one in Golly and save it as RLE.");
}

/** Finds a header near the top that names a Life format. */
export function markedDialect(text: string): LifeDialect | undefined {
  const lines = new Lines(text);
  for (let prose = 0; prose <= MAX_LINES_OF_PROSE && lines.advance();) {
    const line = lines.line.trim();
    const read = MARKS.find(([mark]) => mark.test(line))?.[1];
    if (read) return { read, line: lines.number };
    if (line !== "" && !line.startsWith("#")) prose++;
  }
  return undefined;
}

/** Knows a pattern with no header by its rows, and never takes a word such as “boo!” for one. */
export function unmarkedDialect(text: string, extension = ""): LifeDialect | undefined {
  const rows: string[] = [];
  let [hasBlocks, hasNotes] = [false, false];
  const lines = new Lines(text);
  while (rows.length < ROWS_TO_SAMPLE && lines.number < 2 * MAX_COMMENT_LINES && lines.advance()) {
    const line = lines.line.trim();
    hasBlocks ||= /^#P\s+-?\d+\s+-?\d+$/.test(line);
    hasNotes ||= line.startsWith("!");
    if (line !== "" && !/^(?:!|#\s?[a-z])/i.test(line)) rows.push(line.slice(0, 1000));
  }
  const [runs] = rows.join("").split(/(?<=!)/, 1);
  if (/^[\dboBO.A$\s]+!?$/.test(runs) && /[oOA]/.test(runs) && /\$|\d[oO].*!/.test(runs)) return { read: readRle };

  const picture = rows.slice(rows.length > 2 && isTitle(rows[0]) ? 1 : 0);
  const isPicture = picture.length > 0 && picture.every((row) => PICTURE_ROW.test(row));
  if (isPicture && hasBlocks) return { read: readLife105 };
  if (isPicture && (picture.length > 1 || hasNotes)) return { read: readPlaintext };
  if (/^life?$/.test(extension)) return { read: /^[+-]?\d/.test(rows[0] ?? "") ? readLife106 : readLife105 };
  const read = BY_EXTENSION.get(extension);
  return read && { read };
}

export function readDialect(text: string, { read, line }: LifeDialect): Pattern {
  const lines = new Lines(text);
  return lines.blaming(() => read(lines, line));
}

/** Reads a pattern in any format. The text's lines end in plain newlines, as `decodeText` leaves them. */
export function readPattern(text: string, extension = ""): Pattern {
  const dialect = markedDialect(text) ?? unmarkedDialect(text, extension);
  if (!dialect)
    throw new Refusal("This is not a Life pattern. Russet reads RLE, plaintext, Life 1.05, Life 1.06 and Macrocell.");
  return readDialect(text, dialect);
}
