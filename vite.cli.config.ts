import { defineConfig } from "vite";

// Libraries are bundled in, so an installed Russet needs nothing else and starts quickly.
export default defineConfig({
  logLevel: "warn",
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: "node20",
    outDir: "dist/cli",
    rolldownOptions: {
      input: { russet: "host/cli/russet.ts", "life-thread": "host/cli/life-thread.ts" },
      output: { entryFileNames: "[name].js", chunkFileNames: "[name]-[hash].js" },
    },
  },
});
