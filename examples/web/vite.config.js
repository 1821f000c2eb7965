import { defineConfig } from "vite";

export default defineConfig({
  // So that the built page works from any folder of any static host.
  base: "./",
  // The package is linked, and would otherwise bring its own copy.
  resolve: { dedupe: ["three"] },
  worker: { format: "es" },
  server: { fs: { allow: ["../.."] } },
  build: { outDir: "../../build/web/page", emptyOutDir: true, chunkSizeWarningLimit: 1000 },
});
