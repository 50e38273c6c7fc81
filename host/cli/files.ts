import { readFileSync, statSync, writeFileSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { MEBIBYTE } from "../../assembly/memory-map";
import { MAX_FILE_MEBIBYTES } from "../machine/limits";
import { Refusal } from "../machine/refusal";

export function readFile(path: string): Uint8Array {
  return naming(path, () => {
    if (statSync(path).size > MAX_FILE_MEBIBYTES * MEBIBYTE) {
      throw new Refusal(`This file is larger than the limit of ${MAX_FILE_MEBIBYTES} MiB.`);
    }
    return readFileSync(path);
  });
}

export function writeFile(path: string, content: Uint8Array | string): void {
  naming(path, () => writeFileSync(path, content));
}

/** Does some work on a file, and puts the file's name in any refusal or system error that comes of it. */
export function naming<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) throw new Refusal(error.about(path));
    const [, cause] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
    throw cause ? new Refusal(`${path}: ${cause}. Check the path and try again.`) : error;
  }
}
