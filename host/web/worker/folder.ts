import { fitsName, quotedFileNames } from "../../formats/board-names";
import { decodeText } from "../../formats/text";
import type { Sources } from "../../machine/program";
import type { NamedBytes } from "../protocol";

/** A browser gives files without their paths, and Windows ignores case. */
export function plainName(path: string): string {
  return path.replace(/^.*[\\/]/, "").toLowerCase();
}

/** Whether a file is one that a program reads as it runs, such as a board. */
export function isReadBy(sources: Sources, path: string): boolean {
  const name = plainName(path);
  const isSource = Object.keys(sources.files).some((file) => plainName(file) === name);
  return !isSource && quotedFileNames(sources).some((quoted) => fitsName(plainName(quoted), name));
}

/** The files that were opened together, standing in for a game's folder. */
export class Folder {
  /** The names that were asked for and not found. */
  readonly missing = new Set<string>();
  private readonly files = new Map<string, NamedBytes>();

  constructor(files: NamedBytes[] = []) {
    for (const file of files) this.add(file);
  }

  static ofTexts(texts: [name: string, text: string][], others: NamedBytes[] = []): Folder {
    return new Folder([...others, ...texts.map(([name, text]) => ({ name, bytes: new TextEncoder().encode(text) }))]);
  }

  get all(): NamedBytes[] {
    return [...this.files.values()];
  }

  add(file: NamedBytes): void {
    this.files.set(plainName(file.name), file);
  }

  bytes(path: string): Uint8Array | undefined {
    const file = this.files.get(plainName(path));
    if (!file) this.missing.add(path);
    return file?.bytes;
  }

  text(path: string): string | undefined {
    const bytes = this.bytes(path);
    return bytes && decodeText(bytes);
  }
}
