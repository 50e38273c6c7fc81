import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

/** Runs a small game once, for host/cli/launch.ts to keep the bytecode of all that it used. That needs CommonJS. */
const keepBytecode: Plugin = {
  name: "keep-bytecode",
  writeBundle() {
    writeFileSync("dist/cli/package.json", '{ "type": "commonjs" }\n');
    spawnSync(process.execPath, ["dist/cli/russet.js", "run", "roms/templates/starter.adventure"], {
      input: "look\n",
      env: { ...process.env, RUSSET_KEEP_BYTECODE: "yes" },
    });
  },
};

// Libraries are bundled in, so an installed Russet needs nothing else and starts quickly.
export default defineConfig({
  logLevel: "warn",
  plugins: [keepBytecode],
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: "node20",
    outDir: "dist/cli",
    rolldownOptions: {
      input: { russet: "host/cli/launch.ts", main: "host/cli/russet.ts", "life-thread": "host/cli/life-thread.ts" },
      output: {
        format: "cjs",
        dynamicImportInCjs: false,
        entryFileNames: "[name].js",
        chunkFileNames: "[name]-[hash].js",
      },
    },
  },
});
