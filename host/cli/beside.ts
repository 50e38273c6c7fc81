import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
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
