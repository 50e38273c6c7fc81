/** The most threads that step one board, the machine's own included. Past this, memory is what holds them back. */
export const MAX_THREADS = 16;

/** How a front starts threads. */
export interface Threads {
  /** How many may run at once, the machine's own included: at most MAX_THREADS. */
  count: number;
  /** Starts a thread that calls the Life crew's `serve` with these orders and then ends. It must not keep the program alive. */
  start(orders: Orders): void;
}

export interface Orders {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  /** Shared by the crew. It is no part of the machine's state, and means nothing between passes. */
  desk: Int32Array;
  /** The machine's own thread has seat 0. */
  seat: number;
  size: number;
}
