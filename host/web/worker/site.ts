// The worker of the web site, with every shipped game and the benchmark.
import firmwareAddress from "../../../dist/kernels/russet.wasm?url";
import threadedAddress from "../../../dist/kernels/russet-threads.wasm?url";
import type { Firmware } from "../../machine/chip";
import type { Declarations, Program, Sources } from "../../machine/program";
import { MAX_THREADS, type Threads } from "../../machine/threads";
import type { Value } from "../../machine/value";
import type { Shelf } from "./game";
import { serve } from "./serve";

// The build works these out, so that the menu can be shown before the compiler and the other games are loaded.
declare const CATALOGUE: Shelf["games"];
declare const MENU_PROGRAM: Program;

/** Not compiled as it streams, which needs a media type that some plain hosts do not send. */
async function compileModule(address: string): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await (await fetch(address)).arrayBuffer());
}

const firmware = compileModule(firmwareAddress).then((module): Firmware => ({ module, shared: false }));
let threadedModule: Promise<WebAssembly.Module> | undefined;

/** Only Life uses threads, and a browser allows them only if the server sends the headers that isolate the page. */
async function firmwareFor({ opens }: Declarations): Promise<Firmware> {
  if (!opens.includes("life") || !crossOriginIsolated) return firmware;
  const threads: Threads = {
    count: Math.min(navigator.hardwareConcurrency, MAX_THREADS),
    start: (orders) => new Worker(new URL("./life-thread.ts", import.meta.url), { type: "module" }).postMessage(orders),
  };
  return { module: await (threadedModule ??= compileModule(threadedAddress)), shared: true, threads };
}

async function benchmark(row: number, signal: AbortSignal): Promise<Value | null> {
  const worker = new Worker(new URL("./bench-worker.ts", import.meta.url), { type: "module" });
  signal.onabort = () => worker.terminate();
  worker.postMessage({ firmware: await firmware, row });
  return new Promise<Value | null>((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(message ?? "The benchmark did not load.");
  }).finally(() => worker.terminate());
}

async function sourcesOf(name: string): Promise<Sources> {
  const { shippedSources } = await import("../../compiler/sources");
  return shippedSources(CATALOGUE.find((game) => game.name === name)!.file);
}

async function isShipped(file: string, text: string): Promise<boolean> {
  return (await import("../../compiler/shipped")).shippedText(file) === text;
}

const served = serve({ firmwareFor, games: CATALOGUE, menu: MENU_PROGRAM, sourcesOf, isShipped, benchmark });
served.link.on("load workbench", async () => (await import("./workbench")).serveWorkbench(served));
