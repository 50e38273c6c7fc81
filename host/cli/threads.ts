import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { MAX_THREADS, type Threads } from "../machine/threads";

/** @param count How many may run at once. More than there are cores would only get in each other's way. */
export function nodeThreads(count = Infinity): Threads {
  // The source and the bundle both lie two folders below the package's root.
  const script = new URL("../../dist/cli/life-thread.js", import.meta.url);
  return {
    count: Math.min(count, availableParallelism(), MAX_THREADS),
    start(orders) {
      // If one cannot start, the others do its share.
      new Worker(script, { workerData: orders }).on("error", () => {}).unref();
    },
  };
}
