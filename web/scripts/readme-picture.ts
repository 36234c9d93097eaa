import { fileURLToPath } from "node:url";

import { test } from "@playwright/test";

import { serve, settle } from "../tests/rig";

const PICTURE = fileURLToPath(new URL("../../docs/picture.jpg", import.meta.url));

test.use({ viewport: { width: 1280, height: 720 }, deviceScaleFactor: 1.5 });

test("the README's picture", async ({ page }) => {
  const site = await serve("view", "--wander", "1700,6000", "--start", "19:54");
  try {
    await page.goto(`${site.address}#at=19:57:20`);
    await settle(page);
    await page.evaluate(() => {
      const { view } = window.boulevard;
      view.setCamera({ ...view.opening(), span: 84, bearing: 330, tilt: 55 });
    });
    await settle(page);
    await page.screenshot({ path: PICTURE, quality: 88, timeout: 0 });
  } finally {
    await site.stop();
  }
});
