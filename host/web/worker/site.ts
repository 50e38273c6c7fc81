// The worker of the web site, with every shipped game and the benchmark.
import firmwareAddress from "../../../dist/kernels/russet.wasm?url";
import menu from "../../../roms/menu.cards?raw";
import type { Firmware } from "../../machine/chip";
import type { Sources } from "../../machine/program";
import type { Value } from "../../machine/value";
import type { Shelf } from "./game";
import { serve } from "./serve";

/** What the shipped games declare, worked out by the build so that the menu can be shown before they are loaded. */
declare const CATALOGUE: Shelf["games"];

// Not compiled as it streams, which needs a media type that some plain hosts do not send.
const firmware: Promise<Firmware> = fetch(firmwareAddress)
  .then((response) => response.arrayBuffer())
  .then(async (bytes) => ({ module: await WebAssembly.compile(bytes), shared: false }));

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
  if (name === "menu") return { main: "menu.cards", files: { "menu.cards": menu } };
  const { shippedSources } = await import("../../compiler/sources");
  return shippedSources(CATALOGUE.find((game) => game.name === name)!.file);
}

serve({ firmware, games: CATALOGUE, sourcesOf, benchmark });
