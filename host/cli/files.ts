import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  openSync,
  readFileSync,
  readSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { getSystemErrorMap } from "node:util";
import { MEBIBYTE } from "../../assembly/memory-map";
import { MAX_FILE_MEBIBYTES } from "../machine/limits";
import { Refusal } from "../machine/refusal";

const QUICK_UNZIP_BYTES = 64 * MEBIBYTE;
const MAX_FILE_BYTES = MAX_FILE_MEBIBYTES * MEBIBYTE;
const TOO_LARGE = `This file is larger than the limit of ${MAX_FILE_MEBIBYTES} MiB.`;
const IS_FOLDER = "This is a folder. Name a file.";

/** A file's bytes, already unzipped if that could be done quickly. */
export function readFile(path: string): Uint8Array {
  return naming(path, () => {
    const stats = statSync(path);
    if (stats.isDirectory()) throw new Refusal(IS_FOLDER);
    if (stats.size > MAX_FILE_BYTES) throw new Refusal(TOO_LARGE);
    return unzippedNatively(stats.isFile() ? readFileSync(path) : readPipe(path));
  });
}

/** A pipe has no size to check first, and may never end. */
function readPipe(path: string): Buffer {
  const bytes = Buffer.alloc(MAX_FILE_BYTES + 1);
  const descriptor = openSync(path, "r");
  try {
    for (let size = 0; size < bytes.length;) {
      const count = readSync(descriptor, bytes, size, bytes.length - size, null);
      if (count === 0) return bytes.subarray(0, size);
      size += count;
    }
    throw new Refusal(TOO_LARGE);
  } finally {
    closeSync(descriptor);
  }
}

/** Node unzips several times faster than the readers' own library. Whatever it fails on is left for them to explain. */
function unzippedNatively(bytes: Buffer): Buffer {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  try {
    return process.getBuiltinModule("node:zlib").gunzipSync(bytes, { maxOutputLength: QUICK_UNZIP_BYTES });
  } catch {
    return bytes;
  }
}

/** Called before the work, so that a mistyped name does not cost a long run or a whole game. */
export function checkWritable(path: string): void {
  naming(path, () => {
    if (!existsSync(path)) return accessSync(dirname(path), constants.W_OK);
    if (statSync(path).isDirectory()) throw new Refusal(IS_FOLDER);
    accessSync(path, constants.W_OK);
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
