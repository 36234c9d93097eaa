import { fileURLToPath } from "node:url";

import { test } from "@playwright/test";

import { serve, settle } from "../tests/rig";

const PICTURE = fileURLToPath(new URL("../../docs/picture.jpg", import.meta.url));

test.use({ viewport: { width: 1280, height: 720 }, deviceScaleFactor: 1.5 });

test("the README's picture", async ({ page }) => {
  const site = await serve("view", "--wander", "1700,6000", "--start", "16:30");
  try {
    await page.goto(`${site.address}#at=16:33:20`);
    await settle(page);
    await page.evaluate(() => {
      const { view } = window.boulevard;
      view.setCamera({ ...view.opening(), span: 74, bearing: 20, tilt: 54 });
    });
    await settle(page);
    await page.screenshot({ path: PICTURE, quality: 88, timeout: 0 });
  } finally {
    await site.stop();
  }
});
