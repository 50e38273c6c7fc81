// A module of its own, so that the worker's script is on its way while the rest of the page is still being set up.
export const machineWorker = new Worker(new URL("./worker/site.ts", import.meta.url), { type: "module" });
