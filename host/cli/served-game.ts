import { watchFile } from "node:fs";
import { basename, dirname, join } from "node:path";
import { gatherSources } from "../compiler/sources";
import { decodeText, identify } from "../formats/open";
import { Refusal } from "../machine/refusal";
import { boardNames, readerBeside, unlessRefused } from "./beside";
import { naming, readFile } from "./files";

/** Polling, unlike a watcher, survives an editor that saves by replacing the file. */
const POLL_MS = 200;

/** A file given to `russet play`, and those beside it that it names. Nothing else in its folder is served. */
export class ServedGame {
  /** By name, the file itself first. */
  files: Map<string, Uint8Array>;
  readonly listeners = new Set<() => void>();
  private readonly watched = new Set<string>();

  constructor(private readonly path: string) {
    this.files = this.read();
  }

  private read(): Map<string, Uint8Array> {
    const { path } = this;
    const bytes = readFile(path);
    const files = new Map([[basename(path), bytes]]);
    const take = (name: string): Uint8Array | undefined => {
      const found = readerBeside(path)(name);
      this.watch(name);
      if (found) files.set(name, found);
      return found;
    };
    this.watch(basename(path));
    const file = naming(path, () => identify(basename(path), bytes));
    if (file.kind === "unknown") throw new Refusal(`${path}: ${file.reason}`);
    if (file.kind === "passages") unlessRefused(() => file.read(take));
    if (file.kind === "cards" || file.kind === "adventure") {
      const sources = gatherSources(basename(path), file.text, (name) => {
        const found = unlessRefused(() => take(name));
        return found && decodeText(found);
      });
      for (const name of boardNames(path, sources)) unlessRefused(() => take(name));
    }
    return files;
  }

  private watch(name: string): void {
    if (this.watched.has(name)) return;
    this.watched.add(name);
    watchFile(join(dirname(this.path), name), { interval: POLL_MS, persistent: false }, ({ size }) => {
      // A file is missing or empty for a moment while some editors save it.
      const files = size > 0 && unlessRefused(() => this.read());
      if (!files) return;
      this.files = files;
      for (const listener of this.listeners) listener();
    });
  }
}
