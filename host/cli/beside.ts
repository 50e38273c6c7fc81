import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { fitsName, quotedFileNames } from "../formats/board-names";
import type { Sources } from "../machine/program";
import { Refusal } from "../machine/refusal";
import { readFile } from "./files";

/** Reads files in the folder of `path`, or below it. A name or a link that leads anywhere else is refused. */
export function readerBeside(path: string): (name: string) => Uint8Array | undefined {
  return (name) => {
    const folder = realpathSync(dirname(path));
    const inside = (target: string): string => {
      const route = relative(folder, target);
      if (route.split(sep)[0] !== ".." && !isAbsolute(route)) return target;
      throw new Refusal(`“${name}” is outside this file's folder. Move it into the folder.`);
    };
    const target = inside(resolve(folder, name));
    if (!existsSync(target)) return undefined;
    return statSync(inside(realpathSync(target))).isFile() ? readFile(target) : undefined;
  };
}

/** The files that the program at `path` may load as it runs. Some may not exist. */
export function boardNames(path: string, sources: Sources): string[] {
  const inFolder = (quoted: string): string[] => readdirSync(dirname(path)).filter((name) => fitsName(quoted, name));
  const names = quotedFileNames(sources).flatMap((quoted) => (quoted.includes("{") ? inFolder(quoted) : quoted));
  return [...new Set(names)].filter((name) => !Object.hasOwn(sources.files, name));
}

/** For files that are only being passed on. Whatever reads them will explain what is wrong. */
export function unlessRefused<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
