import { defineConfig } from "@playwright/test";

import { LAUNCH } from "../tests/rig";

/** Playwright's runner serves these scripts too, since it reads TypeScript and closes the browser. */
export default defineConfig({
  testMatch: ["readme-picture.ts", "bench-drawing.ts"],
  outputDir: "../test-results",
  workers: 1,
  timeout: 900_000,
  reporter: "dot",
  use: { launchOptions: LAUNCH },
});
