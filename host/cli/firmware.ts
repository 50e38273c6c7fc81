import { readFileSync } from "node:fs";
import type { Firmware } from "../machine/chip";

/** @param shared Whether to load the build for threads. */
export function loadFirmware(shared = false): Firmware {
  // The source and the bundle both lie two folders below the package's root.
  const file = new URL(`../../dist/kernels/russet${shared ? "-threads" : ""}.wasm`, import.meta.url);
  return { module: new WebAssembly.Module(readFileSync(file)), shared };
}
