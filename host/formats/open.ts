import { MEBIBYTE } from "../../assembly/memory-map";
import type { Pattern } from "../machine/life/pattern";
import { MAX_FILE_MEBIBYTES } from "../machine/limits";
import type { MineLayout, OpenedFile } from "../machine/opened-file";
import { Refusal } from "../machine/refusal";
import { record, type Value } from "../machine/value";
import { unzipped } from "./gzip";
import { type LifeDialect, markedDialect, readDialect, unmarkedDialect } from "./life/read";
import { isWholeMbf, minefieldReader, readMbf, resemblesMbf } from "./minesweeper";
import { type Passage, type ReadBeside, readPassages } from "./passages";
import { isBracketBoard, programKind } from "./programs";
import type { Collection } from "./sokoban/level";
import { isSlc, readSlc } from "./sokoban/read-slc";
import { hasSokobanBoard, readSokobanText } from "./sokoban/read-text";
import { decodeText, extensionOf, firstLines } from "./text";

export { decodeText, type ReadBeside };

/** What a data file holds. */
export type Data =
  | { kind: "life"; pattern: Pattern }
  | { kind: "sokoban"; collection: Collection }
  | { kind: "minesweeper"; layout: MineLayout }
  | { kind: "passages"; passages: Map<string, Passage> };

/** A file whose kind is known. Data is only read when asked for, and reading may throw a Refusal. */
export type Identified =
  | { kind: Data["kind"]; read(readBeside?: ReadBeside): Data }
  | { kind: "cards" | "adventure" | "board"; text: string }
  | { kind: "save"; bytes: Uint8Array }
  | { kind: "unknown"; reason: string };

/** What messages call the files that are not data. */
export const KIND_NAMES = {
  cards: "a card program",
  adventure: "an adventure",
  board: "a card program's board",
  save: "a save",
  life: "a Life pattern",
  sokoban: "a Sokoban collection",
  minesweeper: "a Minesweeper board",
  passages: "a passage file",
};

const SAVE_SIGNATURE = "RUSSET SAVE";
const KINDS_READ = "a Life pattern, a Sokoban collection, a Minesweeper board, passages, cards, an adventure or a save";

/** Says what a file is, by its content. Its name only settles doubts. Refuses a broken gzip and a file too large. */
export function identify(name: string, content: Uint8Array): Identified {
  if (content.length > MAX_FILE_MEBIBYTES * MEBIBYTE) {
    throw new Refusal(`This file is larger than the limit of ${MAX_FILE_MEBIBYTES} MiB.`);
  }
  // A board of 31 × 139 squares begins with the same bytes as a gzip.
  const bytes = isWholeMbf(content) ? content : unzipped(content);
  if (isSave(bytes)) return { kind: "save", bytes };
  if (isWholeMbf(bytes)) return minesweeper(() => readMbf(bytes));

  const text = decodeText(bytes);
  const sample = [...text.slice(0, 4096)];
  const controls = sample.filter((character) => character < "\t").length;
  const isBinary = controls > 0;
  // A stray control character in a comment does not stop a file from being text.
  const known = controls > sample.length / 20 ? undefined : identifyText(name, bytes, text);
  if (known) return known;
  if (/^[ma]bf$/.test(extensionOf(name)) || (isBinary && resemblesMbf(bytes))) {
    return minesweeper(() => readMbf(bytes));
  }
  return { kind: "unknown", reason: whyUnknown(text, isBinary) };
}

export function isSave(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, SAVE_SIGNATURE.length)) === SAVE_SIGNATURE;
}

/** Whether pasted text is a file to open, or just typing. */
export function isKnownText(text: string): boolean {
  return identify("", new TextEncoder().encode(text)).kind !== "unknown";
}

/** Reads a Life, Sokoban, Minesweeper or passage file, ready for a machine. Refuses anything else. */
export function openDataFile(name: string, content: Uint8Array, readBeside?: ReadBeside): OpenedFile {
  const file = identify(name, content);
  if ("read" in file) return toOpenedFile(name, file.read(readBeside));
  if (file.kind === "unknown") throw new Refusal(file.reason);
  throw new Refusal(`This is ${KIND_NAMES[file.kind]}, not a pattern, a level collection, a minefield or passages.`);
}

export function toOpenedFile(name: string, data: Data): OpenedFile {
  const valueWith = (fields: Record<string, Value>): Value => record({ name, kind: data.kind, ...fields });
  switch (data.kind) {
    case "life":
      return { name, kind: data.kind, value: valueWith({ comments: data.pattern.comments }), pattern: data.pattern };
    case "minesweeper": {
      const { width, height, mines } = data.layout;
      return { name, kind: data.kind, value: valueWith({ width, height, mines: mines.length }), layout: data.layout };
    }
    case "sokoban": {
      const { title, skipped } = data.collection;
      const levels = data.collection.levels.map(({ number, title, rows, width, height, solution }) =>
        record({ number, title, rows, width, height, solution }),
      );
      return { name, kind: data.kind, value: valueWith({ title: title || name, levels, skipped }) };
    }
    case "passages": {
      const texts = [...data.passages].map(([key, { text }]): [Value, Value] => [key, text]);
      return {
        name,
        kind: data.kind,
        value: valueWith({ names: [...data.passages.keys()], passages: { record: texts } }),
      };
    }
  }
}

const minesweeper = (read: () => MineLayout): Identified => ({
  kind: "minesweeper",
  read: () => ({ kind: "minesweeper", layout: read() }),
});

const sokoban = (read: () => Collection): Identified => ({
  kind: "sokoban",
  read: () => ({ kind: "sokoban", collection: read() }),
});

/** The order matters: a program or a passage may quote a pattern or a level, and a level looks much like a pattern. */
function identifyText(name: string, bytes: Uint8Array, text: string): Identified | undefined {
  const extension = extensionOf(name);
  const life = (dialect: LifeDialect): Identified => ({
    kind: "life",
    read: () => ({ kind: "life", pattern: readDialect(text, dialect) }),
  });
  const passages: Identified = {
    kind: "passages",
    read: (readBeside) => ({ kind: "passages", passages: readPassages(name, text, readBeside) }),
  };
  const named = extension === "cards" || extension === "adventure" ? extension : undefined;
  const head = firstLines(text, 50);

  if (isSlc(text)) return sokoban(() => readSlc(bytes, text));
  if (head.length > 1 && head[0].startsWith("$") && !unmarkedDialect(text)) return passages;
  const isNamedAsLevels = extension === "xsb" || extension === "sok";
  if (isNamedAsLevels && hasSokobanBoard(text)) return sokoban(() => readSokobanText(text));
  const program = programKind(text, named !== undefined);
  if (program) return { kind: named ?? program, text };
  const marked = markedDialect(text);
  if (marked) return life(marked);
  const readMinefield = minefieldReader(text);
  if (readMinefield) return minesweeper(readMinefield);
  if (isBracketBoard(text)) return { kind: "board", text };
  if (hasSokobanBoard(text)) return sokoban(() => readSokobanText(text));
  if (named) return { kind: named, text };
  if (isNamedAsLevels && head.length > 0) return sokoban(() => readSokobanText(text));
  if (extension === "slc" && head.length > 0) return sokoban(() => readSlc(bytes, text));
  const unmarked = head.length > 0 && unmarkedDialect(text, extension);
  if (unmarked) return life(unmarked);
  // Pasted text has no name, and one line of it is more likely typing.
  const hasPassageMark = /^>\S/.test(head[0] ?? "") || head.slice(0, 10).some((line) => /^\$\s*\p{L}/u.test(line));
  if (hasPassageMark && (name !== "" || (head.length > 1 && !head[0].startsWith(">")))) return passages;
  return extension === "text" && head.length > 0 ? passages : undefined;
}

function whyUnknown(text: string, isBinary: boolean): string {
  if (!/\S/.test(text)) return "This file is empty.";
  if (text.startsWith("PK\x03\x04")) return "This is a zip archive. Unzip it, and open one of the files inside.";
  if (/^\s*(?:<!doctype html|<html|\{\\rtf)/i.test(text)) {
    return "This is a web page or rich text. Save or download the file itself, as plain text.";
  }
  return `This is not ${KINDS_READ}.${isBinary ? " If it is meant to be text, save it as UTF-8." : ""}`;
}
