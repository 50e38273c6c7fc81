import { defineConfig, runnerImport } from "vite";

const shipped = await runnerImport<typeof import("./host/compiler/shipped")>("./host/compiler/shipped.ts");

export default defineConfig({
  logLevel: "warn",
  root: "host/web",
  // Relative addresses let the site work from any folder of any host.
  base: "./",
  define: { CATALOGUE: JSON.stringify(shipped.module.catalogue()) },
  worker: { format: "es" },
  build: {
    outDir: "../../dist/web",
    emptyOutDir: true,
    target: "es2023",
    modulePreload: { polyfill: false },
    chunkSizeWarningLimit: 1000,
  },
});
