import type { OpenedFile } from "../machine/opened-file";
import type { Sources } from "../machine/program";
import type { Value } from "../machine/value";
import { type ReadBeside, openDataFile } from "./open";

export interface DataFile {
  name: string;
  bytes: Uint8Array;
}

/** All that it takes to start a game, with no file outside it. */
export interface Cartridge {
  sources: Sources;
  settings: Record<string, Value>;
  /** The file that the game was opened with, then any that it chains to. */
  data: DataFile[];
  /** The files that the program reads as it runs. */
  boards?: [name: string, text: string][];
}

/**
 * Reads a data file, and notes every file that it took.
 * @param open How to read it, if its kind is already known.
 */
export function gatherData(
  first: DataFile,
  readBeside: ReadBeside,
  open = (read: ReadBeside): OpenedFile => openDataFile(first.name, first.bytes, read),
): { data: DataFile[]; file: OpenedFile } {
  const data = [first];
  const file = open((name) => {
    const bytes = readBeside(name);
    if (bytes) data.push({ name, bytes });
    return bytes;
  });
  return { data, file };
}

/** Reads a cartridge's data again. */
export function openData([first, ...chained]: DataFile[]): OpenedFile | undefined {
  return first && openDataFile(first.name, first.bytes, (name) => chained.find((file) => file.name === name)?.bytes);
}
