import { ARENA, MEBIBYTE } from "../../assembly/memory-map";
import type { instantiate } from "../../dist/kernels/russet";
import type { Threads } from "./threads";
import { Refusal } from "./refusal";

/** The module's exports. They return 1 or 0 for a `bool`, and an address past 2 GiB as a negative number. */
export type Kernels = Awaited<ReturnType<typeof instantiate>>;

/** The compiled module. Only the build for threads takes a shared memory. */
export interface Firmware {
  module: WebAssembly.Module;
  shared: boolean;
  /** With a shared memory, these help to step big Life boards. */
  threads?: Threads;
}

const PAGE_BYTES = 0x10000;
/** WebAssembly addresses 4 GiB; stopping short keeps the end of memory a valid address. */
export const MAX_ARENA_MEBIBYTES = 3800;

/** One instance of the module around one memory that never grows. Pages that nothing touches cost nothing. */
export class Chip {
  readonly memory: WebAssembly.Memory;
  readonly kernels: Kernels;
  readonly bytes: Uint8Array;
  readonly words: Uint32Array;
  readonly view: DataView;

  constructor(
    readonly firmware: Firmware,
    readonly arenaMebibytes = 0,
  ) {
    this.memory = reserveMemory(arenaMebibytes, firmware.shared);
    this.kernels = kernelsAround(firmware.module, this.memory);
    this.bytes = new Uint8Array(this.memory.buffer);
    this.words = new Uint32Array(this.memory.buffer);
    this.view = new DataView(this.memory.buffer);
  }
}

export function kernelsAround(module: WebAssembly.Module, memory: WebAssembly.Memory): Kernels {
  return new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as Kernels;
}

function reserveMemory(arenaMebibytes: number, shared: boolean): WebAssembly.Memory {
  if (arenaMebibytes > MAX_ARENA_MEBIBYTES) {
    throw new Refusal(`A machine can have at most ${MAX_ARENA_MEBIBYTES} MiB of memory, not ${arenaMebibytes}.`);
  }
  const pages = Math.ceil((ARENA + arenaMebibytes * MEBIBYTE) / PAGE_BYTES);
  try {
    return new WebAssembly.Memory({ initial: pages, maximum: pages, shared });
  } catch {
    throw new Refusal(`This computer cannot spare ${Math.ceil((pages * PAGE_BYTES) / MEBIBYTE)} MiB of memory.`);
  }
}
