import { defineConfig } from "@playwright/test";

import { LAUNCH } from "./tests/rig";

export default defineConfig({
  testDir: "tests",
  // Pictures are drawn in software, on every core.
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 60_000 },
  reporter: "list",
  use: { launchOptions: LAUNCH, viewport: { width: 640, height: 400 }, screenshot: "only-on-failure" },
});
