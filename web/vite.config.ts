import { defineConfig } from "vite";

export default defineConfig({
  // A published folder may lie at any depth on its host.
  base: "./",
  build: {
    target: "es2022",
    chunkSizeWarningLimit: 1500,
    reportCompressedSize: false,
    // Publishing again then replaces each file, and leaves none behind.
    rollupOptions: {
      output: { entryFileNames: "[name].js", chunkFileNames: "[name].js", assetFileNames: "[name][extname]" },
    },
  },
  worker: { format: "es", rollupOptions: { output: { entryFileNames: "[name].js" } } },
  // `npm run dev` takes its city from a running `boulevard view`.
  server: {
    proxy: { "/live": { target: `ws://127.0.0.1:${process.env.BOULEVARD_PORT ?? 8420}`, ws: true } },
  },
});
