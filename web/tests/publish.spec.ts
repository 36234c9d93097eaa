import { mkdir, readFile, truncate, writeFile } from "node:fs/promises";
import path from "node:path";

import { expect } from "@playwright/test";

import { test } from "./fixtures";
import { boulevard, host, settle } from "./rig";

/** Drives and walks between places spread over a town 600 m across. */
function tripsFile(): string {
  const degrees = (k: number): string => (((k * 0.618034) % 1) * 0.0048 - 0.0024).toFixed(6);
  const rows = Array.from({ length: 120 }, (_, k) =>
    [k, 8 * 3600 + k, k % 2 ? "car" : "walk", ...[1, 3, 7, 11].map((n) => degrees(n * k + n))].join(),
  );
  return ["id,depart,mode,from_lon,from_lat,to_lon,to_lat", ...rows].join("\n");
}

test("a published page runs to the hash of boulevard run", async ({ page, keep }, info) => {
  const trips = info.outputPath("trips.csv");
  await writeFile(trips, tripsFile());
  const scenario = ["town:0.6", "--trips", trips, "--wander", "60,200", "--seed", "7", "--for", "4m"];
  scenario.push("--population", "1500");
  const native = JSON.parse(boulevard("run", ...scenario, "--json")) as {
    state_hash: string;
    trips: { arrived: number };
  };
  boulevard("publish", ...scenario, "--out", info.outputPath("site"));

  await page.setViewportSize({ width: 360, height: 400 });
  await page.goto(`${keep(await host(info.outputPath("site"))).address}?renderer=webgpu#at=09:00`);
  await settle(page);
  await expect(page.getByRole("timer")).toHaveText("08:04:00");
  expect(native.trips.arrived).toBeGreaterThan(20);
  expect(await page.evaluate(() => window.boulevard.engine.status?.trips.arrived)).toBe(native.trips.arrived);
  await page.getByRole("button", { name: "Help" }).click();
  await expect(page.getByRole("dialog")).toContainText(`State hash at 08:04:00: ${native.state_hash}`);
});

test("a page whose upload was cut short says so", async ({ page, keep }, info) => {
  boulevard("publish", "town:0.3", "--out", info.outputDir);
  await truncate(info.outputPath("scenario.bin"), 500);
  await page.goto(`${keep(await host(info.outputDir)).address}?renderer=webgl2`);
  await expect(page.getByRole("status")).toContainText("scenario.bin is damaged or cut short");
});

test("publishing replaces its own site and no other", async () => {
  const folder = test.info().outputPath("new folder");
  for (let round = 0; round < 2; round++) boulevard("publish", "town:0.3", "--out", folder);
  const mine = path.join(folder, "mine");
  await mkdir(mine);
  await writeFile(path.join(mine, "index.html"), "my page");
  expect(() => boulevard("publish", "town:0.3", "--out", mine)).toThrow("was not published by Boulevard");
  expect(await readFile(path.join(mine, "index.html"), "utf8")).toBe("my page");
});
