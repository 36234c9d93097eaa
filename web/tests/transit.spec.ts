import { writeFileSync } from "node:fs";

import { expect } from "@playwright/test";

import { Picture, test } from "./fixtures";
import { serve, settle } from "./rig";

/** The town's tram is #d1495b, and so much redder than any street or roof. */
const isTramRed = (red: number, green: number, blue: number): boolean =>
  red > 120 && red > 2 * green && blue > green;

test.use({ viewport: { width: 780, height: 480 } });

test("people wait at a stop, and the tram that takes them has its line's colour", async ({
  page,
  keep,
}, info) => {
  const trips = info.outputPath("riders.csv");
  const rows = ["a", "b", "c"].map((id) => `${id},08:03:00,transit,-0.00449,0.00024,0.005,-0.0005`);
  writeFileSync(trips, ["id,depart,mode,from_lon,from_lat,to_lon,to_lat", ...rows].join("\n"));
  const site = keep(await serve("view", "town:1.2", "--trips", trips, "--start", "08:00"));
  await page.goto(`${site.address}#view=0.00028,-0.00462,60,0,0&light=day&stop=0&at=08:04:50`);
  await settle(page);
  const card = page.getByRole("region", { name: "Details" });
  await expect(card).toContainText("3 people waiting");
  await expect(card.getByRole("listitem").first()).toContainText("08:06T1");
  await expect(page.getByRole("region", { name: "Live counts" })).toContainText("0 riding, 3 at stops");
  const before = (await Picture.of(page)).share(isTramRed);

  await page.evaluate(() => window.boulevard.engine.send("goto", { time: 8 * 3600 + 358 }));
  await settle(page);
  await expect(card).toContainText("Nobody is waiting");
  expect((await Picture.of(page)).share(isTramRed)).toBeGreaterThan(before + 0.003);

  await page.keyboard.press("Escape");
  await settle(page);
  const rear = await page.evaluate(() => {
    const { engine, view } = window.boulevard;
    const bodies = engine.frame?.bodies;
    // The third section of the tram that heads east.
    const k = bodies?.id.findIndex((id, at) => id >> 25 === 2 && Math.abs(bodies.heading[at]) < 1) ?? -1;
    return bodies && view.project(bodies.x[k], bodies.y[k], 1);
  });
  await page.mouse.click(rear?.left ?? 0, rear?.top ?? 0);
  await expect(card.getByRole("heading")).toHaveText("Tram T1");
  await expect(card).toContainText("Aboard3 of");
  await expect(card.getByRole("button", { name: "Drive" })).toBeHidden();
});
