import { readFileSync } from "node:fs";

import { defineConfig, type Plugin } from "vite";

/** Whoever publishes the page passes these on, so their notices go with it. */
const licences: Plugin = {
  name: "licences",
  generateBundle() {
    const notices = {
      Boulevard: "../LICENSE",
      "three.js": "node_modules/three/LICENSE",
      Inter: "node_modules/@fontsource-variable/inter/LICENSE",
    };
    const texts = Object.entries(notices).map(
      ([name, file]) => `==== ${name}\n\n${readFileSync(new URL(file, import.meta.url), "utf8")}`,
    );
    const engine =
      "engine.wasm holds code of fmt, nlohmann-json and Emscripten (MIT), and of Highway and libc++ (Apache 2.0).";
    this.emitFile({ type: "asset", fileName: "licences.txt", source: [`${engine}\n`, ...texts].join("\n") });
  },
};

export default defineConfig({
  // A published folder may lie at any depth on its host.
  base: "./",
  plugins: [licences],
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
