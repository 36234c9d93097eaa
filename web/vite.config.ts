import { defineConfig } from "vite";

export default defineConfig({
  // A published folder may lie at any depth on its host.
  base: "./",
  build: { target: "es2022", chunkSizeWarningLimit: 1500, reportCompressedSize: false },
  worker: { format: "es" },
});
