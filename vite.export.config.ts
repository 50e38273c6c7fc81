// Builds the kits that exported games are made from, into the built site. See docs/saving-and-sharing.md.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { compress } from "lzma1";
import { build, defineConfig, normalizePath, type Plugin, type Rolldown, runnerImport } from "vite";
import type { Part } from "./host/formats/kits";

const dense = await runnerImport<typeof import("./host/formats/dense-text")>("./host/formats/dense-text.ts");
const kits = await runnerImport<typeof import("./host/formats/kits")>("./host/formats/kits.ts");

/** The modules through which the rest of Russet reaches each part. */
const DOORS: Record<Part | "site", string[]> = {
  site: ["compiler/shipped", "compiler/explain", "formats/link", "formats/kits", "formats/life/write-png"],
  life: ["machine/cards/life/all", "machine/life/universe", "formats/life/formats", "formats/life/read"],
  adventures: ["compiler/adventure/adventure", "web/worker/seen-map", "web/output/map", "formats/passages"],
  boards: ["machine/cards/board"],
  puzzles: [
    "machine/cards/minefield",
    "machine/minefield",
    "formats/minesweeper",
    "formats/sokoban/read-slc",
    "formats/sokoban/read-text",
  ],
};
const LZMA_EFFORT = 7;

const hostFile = (name: string): string => normalizePath(resolve(`host/${name}.ts`));
const denseScript = (id: string, bytes: Uint8Array): string =>
  `<script type="text/plain" id="${id}">${dense.module.toDenseText(bytes)}</script>\n`;

function keepingOnly(parts: string[]): Plugin {
  const doors = Object.entries(DOORS).flatMap(([part, names]) => (parts.includes(part) ? [] : names.map(hostFile)));
  const standIn = `export * from ${JSON.stringify(hostFile("web/export/left-out"))};`;
  return {
    name: "keep only",
    load: (id) => (doors.includes(id) || id.endsWith("/encoding-lite.js") ? standIn : undefined),
  };
}

/** Nothing is fetched later in one file, and the code that would keep modules lazy costs 4 kB. */
const importAtOnce: Plugin = {
  name: "import at once",
  transform(code, id) {
    const imports: string[] = [];
    const hoist = (_: string, path: string): string =>
      `lazy${imports.push(`import * as lazy${imports.length + 1} from ${path};`)}`;
    return id.endsWith(".ts") ? code.replace(/await import\(("[^"]+")\)/g, hoist) + imports.join("") : undefined;
  },
};

/** A file of host/web/export as one plain script, which unlike a module can run from file://. */
async function bundle(name: string, parts: Part[] = []): Promise<{ script: string; style: string }> {
  const [{ output }] = (await build({
    configFile: false,
    logLevel: "warn",
    plugins: [keepingOnly(parts), importAtOnce],
    build: {
      write: false,
      target: "es2023",
      lib: { entry: hostFile(`web/export/${name}`), formats: ["iife"], name },
      rolldownOptions: {
        optimization: { inlineConst: { mode: "all" } },
        output: { strict: true, comments: false },
        checks: { pluginTimings: false },
      },
    },
  })) as Rolldown.RolldownOutput[];
  const styles = output.flatMap((file) => (file.type === "asset" ? String(file.source) : []));
  return { script: output[0].code, style: styles.join("") };
}

/** What host/web/export/expand.ts takes apart. */
async function packKit(parts: Part[]): Promise<Uint8Array> {
  const { script, style } = await bundle("kit", parts);
  const markup = readFileSync("host/web/index.html", "utf8")
    .replace(/<link rel="stylesheet".*/, "")
    .replace(/<script.*/, () => `<style>${style}</style>`)
    .replace(/\n\s+/g, "\n");
  return compress(
    Buffer.concat([Buffer.from(`${markup}\0${script}\0`), readFileSync("dist/kernels/russet.wasm")]),
    LZMA_EFFORT,
  );
}

const writeKits: Plugin = {
  name: "write kits",
  async generateBundle(_, files) {
    const [unpack] = Object.values(files) as Rolldown.OutputChunk[];
    delete files[unpack.fileName];
    const expander = denseScript("expander", gzipSync((await bundle("expand")).script, { level: 9 }));
    for (const { file, parts } of kits.module.KITS) {
      const source = `${denseScript("kit", await packKit(parts))}${expander}<script>${unpack.code}</script></body></html>\n`;
      this.emitFile({ type: "asset", fileName: file, source });
    }
  },
};

export default defineConfig({
  logLevel: "warn",
  plugins: [writeKits],
  build: {
    outDir: "dist/web",
    emptyOutDir: false,
    target: "es2023",
    rolldownOptions: {
      input: "host/web/export/unpack.ts",
      output: { format: "iife" },
      checks: { pluginTimings: false },
    },
  },
});
