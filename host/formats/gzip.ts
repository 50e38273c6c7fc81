import CRC32 from "crc-32";
import { Gunzip } from "fflate";
import { MEBIBYTE } from "../../assembly/memory-map";
import { MAX_FILE_MEBIBYTES } from "../machine/limits";
import { Refusal } from "../machine/refusal";

/** Nothing unzips to more than this many times its size. */
const MAX_RATIO = 1032;
/** Small enough that a bomb which lies about its size is stopped soon after the limit. */
const SLICE_BYTES = 64 * 1024;
const TRAILER_BYTES = 8;
const SMALLEST_GZIP = 20;

/** The bytes themselves, or what they unzip to if they are gzip. Refuses a cut or damaged file, and one too large. */
export function unzipped(bytes: Uint8Array, what = "gzip file", maxMebibytes = MAX_FILE_MEBIBYTES): Uint8Array {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  const damaged = new Refusal(`This ${what} is cut short or damaged. Download or copy it again.`);
  if (bytes.length < SMALLEST_GZIP) throw damaged;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const limit = maxMebibytes * MEBIBYTE;
  const tooLarge = `Once unzipped, this file is larger than the limit of ${maxMebibytes} MiB`;
  // The last four bytes give the size, unless the file has lost its end.
  const statedSize = view.getUint32(bytes.length - 4, true);
  if (statedSize > MAX_RATIO * bytes.length) throw damaged;
  if (statedSize > limit) throw new Refusal(`${tooLarge}, or else it is cut short or damaged.`);

  const pieces: Uint8Array[] = [];
  let [size, checksum, memberStart] = [0, 0, 0];
  const gunzip = new Gunzip((piece) => {
    size += piece.length;
    if (size > limit) throw new Refusal(`${tooLarge}.`);
    pieces.push(piece);
    checksum = CRC32.buf(piece, checksum);
  });
  // fflate does not look at checksums. A file may be several gzips joined, each ending with its own.
  const checkMember = (end: number): void => {
    if (view.getInt32(end - TRAILER_BYTES, true) !== checksum) throw damaged;
    if (view.getUint32(end - 4, true) !== size - memberStart) throw damaged;
    [checksum, memberStart] = [0, size];
  };
  gunzip.onmember = checkMember;
  try {
    for (let at = 0; at < bytes.length; at += SLICE_BYTES) {
      gunzip.push(bytes.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= bytes.length);
    }
  } catch (error) {
    throw error instanceof Refusal ? error : damaged;
  }
  checkMember(bytes.length);
  return joined(pieces);
}

export function joined(pieces: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}
