import { uneval } from "devalue";
import { defineConfig, runnerImport } from "vite";

const MENU = "menu.cards";

const shipped = await runnerImport<typeof import("./host/compiler/shipped")>("./host/compiler/shipped.ts");
const compiling = await runnerImport<typeof import("./host/compiler/compile")>("./host/compiler/compile.ts");
const menu = compiling.module.compileOrRefuse({ main: MENU, files: { [MENU]: shipped.module.shippedText(MENU)! } });

export default defineConfig({
  logLevel: "warn",
  root: "host/web",
  // Relative addresses let the site work from any folder of any host.
  base: "./",
  define: { CATALOGUE: JSON.stringify(shipped.module.catalogue()), MENU_PROGRAM: uneval(menu) },
  worker: { format: "es" },
  build: {
    outDir: "../../dist/web",
    emptyOutDir: true,
    target: "es2023",
    modulePreload: { polyfill: false },
    chunkSizeWarningLimit: 1000,
  },
});
