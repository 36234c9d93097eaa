import { expect, type Page } from "@playwright/test";

import { Picture, test } from "./fixtures";
import { boulevard, host, serve, settle } from "./rig";

const TOWN = ["town:0.6", "--wander", "150,400", "--start", "12:00"];
const VIEW = "view=0,0,120,0,0";
const pictures: Picture[] = [];

async function show(page: Page, link: string): Promise<Picture> {
  await page.evaluate(
    (hash) =>
      new Promise((resolve) => {
        addEventListener("hashchange", resolve, { once: true });
        location.hash = hash;
      }),
    link,
  );
  await settle(page);
  return Picture.of(page);
}

/** The middles of the moving vehicles that are well inside the picture. */
function movingVehicles(page: Page): Promise<{ left: number; top: number }[]> {
  return page.evaluate(() => {
    const { engine, view } = window.boulevard;
    const bodies = engine.frame?.bodies;
    return [...(bodies?.id.keys() ?? [])].flatMap((k) => {
      const at =
        bodies && bodies.kind[k] > 0 && bodies.speed[k] > 4 && view.project(bodies.x[k], bodies.y[k], 1);
      return at && at.left > 9 && at.top > 9 && at.left < innerWidth - 9 && at.top < innerHeight - 9
        ? [at]
        : [];
    });
  });
}

// The other two pairings are in panels.spec.ts and publish.spec.ts.
for (const [renderer, transport] of [
  ["webgpu", "server"],
  ["webgl2", "worker"],
] as const) {
  test(`${renderer} draws the city that the ${transport} runs`, async ({ page, keep }, info) => {
    if (transport === "worker") boulevard("publish", ...TOWN, "--out", info.outputDir);
    const site = keep(await (transport === "server" ? serve("view", ...TOWN) : host(info.outputDir)));
    await page.goto(`${site.address}?renderer=${renderer}#${VIEW}&at=12:00:30`);
    await settle(page);
    expect(await page.evaluate(() => window.boulevard.view.backend)).toBe(renderer);

    const noon = await Picture.of(page);
    expect(
      noon.share((red, green, blue) => Math.max(red, green, blue) < 140),
      "asphalt",
    ).toBeGreaterThan(0.03);
    expect(
      noon.share((red, green, blue) => Math.min(red, green, blue) > 150),
      "pale ground",
    ).toBeGreaterThan(0.2);
    for (const other of pictures)
      expect(noon.difference(other), "from the other renderer's").toBeLessThan(0.03);
    pictures.push(noon);

    const vehicles = await movingVehicles(page);
    const later = await show(page, `${VIEW}&at=12:00:32`);
    const gone = vehicles.filter(({ left, top }) => later.differsAt(noon, left, top));
    expect(gone.length, "vehicles were drawn where the engine had them").toBeGreaterThan(vehicles.length / 2);
    expect(later.difference(noon), "the map stays").toBeLessThan(0.1);

    const flow = await show(page, `${VIEW}&at=12:00:32&layer=flow`);
    expect(flow.difference(later)).toBeGreaterThan(0.01);
    const night = await show(page, `${VIEW}&at=12:00:32&light=night`);
    expect(night.brightness()).toBeLessThan(0.6 * later.brightness());
  });
}
