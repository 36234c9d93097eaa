import { fileURLToPath } from "node:url";

import { type Page, test } from "@playwright/test";

import { serve, settle } from "../tests/rig";

const PICTURE = fileURLToPath(new URL("../../docs/picture.jpg", import.meta.url));
const DUSK = 19 * 3600 + 57 * 60;

/** Runs on to that time, and counts the vehicles that are then crossing the junction in the middle. */
async function crossingAt(page: Page, time: number): Promise<number> {
  await page.evaluate((to) => window.boulevard.engine.send("goto", { time: to }), time);
  await settle(page);
  return page.evaluate(() => {
    const { engine, view } = window.boulevard;
    const { x, y } = view.camera();
    const bodies = engine.frame?.bodies;
    const crossing = bodies?.kind.filter(
      (kind, k) => kind > 0 && bodies.speed[k] > 1 && Math.hypot(bodies.x[k] - x, bodies.y[k] - y) < 13,
    );
    return crossing?.length ?? 0;
  });
}

// Pictures are small, and so quick, until the moment is found. In smaller ones, vehicles would be dots.
test.use({ viewport: { width: 256, height: 144 }, deviceScaleFactor: 1.5 });

test("the README's picture", async ({ page }) => {
  const site = await serve("view", "--wander", "1700,6000", "--start", "19:54");
  try {
    await page.goto(`${site.address}#at=19:54:01`);
    await settle(page);
    await page.evaluate(() => window.boulevard.view.setCamera({ span: 84, bearing: 330, tilt: 55 }));
    let time = DUSK;
    while (time < DUSK + 180 && (await crossingAt(page, time)) < 4) time += 3;
    await page.setViewportSize({ width: 1280, height: 720 });
    await settle(page);
    await page.screenshot({ path: PICTURE, quality: 88, timeout: 0 });
  } finally {
    await site.stop();
  }
});
