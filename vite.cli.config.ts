import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { type Plugin, defineConfig, runnerImport } from "vite";

const OUT = "dist/cli";
const PATTERN = `${OUT}/rehearsal.rle`;
/** Between them these run most of the code that any short run needs. */
const REHEARSALS = [
  ["run", "roms/adventure-1.adventure", "--keys", "d\nlook\n", "--json"],
  ["run", "life", "--load", PATTERN, "--frames", "3"],
  ["run", "snake", "--keys", "\nws"],
  ["life", PATTERN, "--generations", "2^20", "--json"],
  ["check", PATTERN],
];

/** Every file costs time to load, so what is used together is kept together. Each takes what the earlier ones leave. */
const CHUNKS = [
  { name: "lazy-compression", test: /node_modules.(?:fflate|fast-png)/ },
  { name: "chip", test: /host.machine.(?:chip|life.dense.crew)\.ts/ },
  {
    name: "data",
    test: /host.(?:cli.(?:files|firmware|beside)|formats.(?:open|life.formats)|machine.life.(?:universe|generations))\.ts/,
  },
  { name: "games", test: /host.(?:cli.(?:game|compiling)|machine.script)\.ts/ },
];

const precompile: Plugin = {
  name: "precompile",
  async generateBundle() {
    const { module } = await runnerImport<typeof import("./host/cli/compiling")>("./host/cli/compiling.ts");
    for (const [fileName, source] of module.precompileShipped()) this.emitFile({ type: "asset", fileName, source });
  },
};

/** Fills the cache that host/cli/russet.ts starts from. */
const rehearse: Plugin = {
  name: "rehearse",
  writeBundle() {
    writeFileSync(`${OUT}/package.json`, '{ "type": "commonjs" }\n');
    writeFileSync(PATTERN, "x = 3, y = 3\nb2o$2o$bo!\n");
    const env = { ...process.env, RUSSET_BUILDING: "yes" };
    for (const args of REHEARSALS) execFileSync(process.execPath, [`${OUT}/russet.js`, ...args], { env });
    rmSync(PATTERN);
  },
};

// Libraries are bundled in, so an installed Russet needs nothing else and starts quickly.
export default defineConfig({
  logLevel: "warn",
  ssr: { noExternal: true },
  plugins: [precompile, rehearse],
  build: {
    ssr: true,
    target: "node20",
    outDir: OUT,
    minify: true,
    rolldownOptions: {
      input: ["host/cli/russet.ts", "host/cli/main.ts", "host/cli/life-thread.ts"],
      output: {
        format: "cjs",
        // Node reads ASCII several times faster than other UTF-8.
        minify: { codegen: { asciiOnly: true } },
        dynamicImportInCjs: false,
        entryFileNames: "[name].js",
        chunkFileNames: "[name]-[hash].js",
        codeSplitting: { groups: CHUNKS },
      },
      checks: { pluginTimings: false },
    },
  },
});
