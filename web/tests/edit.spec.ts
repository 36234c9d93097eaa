import { mkdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";

import { expect, type Locator, type Page } from "@playwright/test";

import { Picture, test } from "./fixtures";
import { boulevard, host, serve, settle } from "./rig";

const MAP = fileURLToPath(new URL("crossroads.osm", import.meta.url));
const START = "#view=50,10,300,0,0&at=08:00:00";
const NOTE = "# A note of mine\n";

/** One bus, which runs east through the crossroads. */
const FEED = {
  agency: "agency_name,agency_url,agency_timezone\nBuses,https://example.org,Europe/Berlin",
  calendar_dates: "service_id,date,exception_type\nS,20240506,1",
  routes: "route_id,route_short_name,route_type\nR,7,3",
  stops: "stop_id,stop_name,stop_lat,stop_lon\nW,West End,49.99992,9.9985\nE,East End,49.99992,10.0015",
  trips: "route_id,service_id,trip_id\nR,S,T",
  stop_times: `trip_id,arrival_time,departure_time,stop_id,stop_sequence
T,08:00:05,08:00:05,W,1\nT,08:00:45,08:00:45,E,2`,
};

const TRIPS = `id,depart,mode,from_lon,from_lat,to_lon,to_lat
1,08:00:05,car,9.9975,50,10.0025,50\n2,08:00:05,car,10.0025,50,10,50.0015\n3,08:00:05,walk,10.001,50.0001,10.002,49.9999`;

async function writeScenario(folder: string): Promise<string> {
  await mkdir(path.join(folder, "feed"), { recursive: true });
  for (const [name, text] of Object.entries(FEED))
    await writeFile(path.join(folder, "feed", `${name}.txt`), text);
  await writeFile(path.join(folder, "crossroads.osm"), await readFile(MAP));
  await writeFile(path.join(folder, "trips.csv"), TRIPS);
  const file = path.join(folder, "mine.toml");
  const keys =
    'map = "crossroads.osm"\ngtfs = "feed"\ndate = "2024-05-06"\nstart = "08:00"\nduration = "50s"\n';
  await writeFile(file, `${NOTE}${keys}[demand]\ntrips = "trips.csv"\n`);
  return file;
}

/** The editor, as a user works it. */
class Hands {
  readonly card: Locator;
  readonly rows: Locator;

  constructor(private readonly page: Page) {
    this.card = page.getByRole("region", { name: "Editor" });
    this.rows = this.card.getByRole("listitem");
  }

  async open(address: string): Promise<void> {
    await this.page.setViewportSize({ width: 900, height: 480 });
    await this.page.goto(`${address}?renderer=webgl2${START}`);
    await settle(this.page);
    await this.page.getByRole("button", { name: "Edit the streets" }).click();
  }

  async press(...names: string[]): Promise<void> {
    for (const name of names) {
      await expect(this.card).not.toHaveAttribute("aria-busy", "true");
      await this.card.getByRole("button", { name, exact: true }).click();
    }
  }

  async click(x: number, y: number): Promise<void> {
    await expect(this.card).not.toHaveAttribute("aria-busy", "true");
    const at = await this.page.evaluate((place) => window.boulevard.view.project(place.x, place.y), { x, y });
    await this.page.mouse.click(at?.left ?? NaN, at?.top ?? NaN);
  }

  async change(x: number, y: number, action: string, says: string): Promise<void> {
    await this.click(x, y);
    await this.press(action, "Apply");
    await expect(this.rows.first()).toContainText(says);
  }

  /** Of the whole run with the edits made, which going back to the start puts in force from then. */
  async hashAtTheEnd(): Promise<string | undefined> {
    for (const time of [8 * 3600 + 1, 8 * 3600, 9 * 3600]) {
      await this.page.evaluate((to) => window.boulevard.engine.send("goto", { time: to }), time);
      await settle(this.page);
    }
    return this.page.evaluate(() => window.boulevard.engine.status?.hash);
  }
}

function resultOf(file: string): { state_hash: string; edits: { kind: string }[] } {
  return JSON.parse(boulevard("run", file, "--json")) as ReturnType<typeof resultOf>;
}

test("every kind of edit can be made, undone and saved", async ({ page, keep }, info) => {
  const mine = await writeScenario(info.outputDir);
  const hands = new Hands(page);
  await hands.open(keep(await serve("view", mine)).address);

  const before = await Picture.of(page);
  await hands.change(0, 70, "Bus lane", "Add a bus lane to 200 m of Große Allée");
  await hands.card.getByRole("button", { name: "Undo" }).click();
  await expect(hands.rows).toHaveCount(0);
  await settle(page);
  expect((await Picture.of(page)).difference(before)).toBeLessThan(0.0005);

  await hands.click(107, -9);
  await expect(hands.card.getByRole("heading", { name: "East End" })).toBeVisible();
  await hands.click(150, -9);
  await expect(hands.rows.first()).toContainText("Move the stop East End by 4");
  await hands.change(0, 0, "Green times", "on a fixed cycle");
  await hands.change(0, 0, "Ban a turn", "Ban ");
  await hands.change(60, 0, "Speed limit", "<img src=x onerror=alert(1)> Lane to 30 km/h");
  await hands.change(60, 0, "Lanes", "2 lanes going east and 1 lane going west");
  await hands.change(60, 0, "Wider sidewalk", "to 4 m");
  await hands.change(60, 0, "No parking", "Remove the parking");
  await hands.change(-40, 0, "Bus lane", "Add a bus lane");
  await hands.change(120, 0, "Crossing here", "Add a zebra crossing");
  await hands.change(0, -60, "Bollards here", "Stop motor traffic");
  await hands.press("Draw a new street");
  await hands.click(0, 60);
  await hands.click(80, 0);
  await hands.press("Build it");
  await expect(hands.rows.first()).toContainText("Build a new street");
  await hands.change(0, 60, "Signs or lights", "Put signals at");
  await hands.change(40, 30, "One-way", "one-way");
  await hands.change(0, 90, "Close to cars", "Close ");

  await hands.card.getByLabel("Save as").fill("mine");
  await hands.press("Save");
  await expect(hands.card).toContainText("would be lost");
  expect(await readFile(mine, "utf8")).toContain(NOTE);
  await hands.card.getByLabel("Save as").fill("quiet");
  await hands.press("Save");
  await expect(hands.card).toContainText("Saved as");
  const saved = resultOf(info.outputPath("quiet.toml"));
  expect(new Set(saved.edits.map(({ kind }) => kind)).size).toBe(14);
  expect(await hands.hashAtTheEnd()).toBe(saved.state_hash);
});

test("a published page makes an edit, and downloads it as a scenario", async ({ page, keep }, info) => {
  const mine = await writeScenario(info.outputDir);
  boulevard("publish", mine, "--out", info.outputPath("site"));
  const hands = new Hands(page);
  await hands.open(keep(await host(info.outputPath("site"))).address);
  await hands.change(60, 0, "Close to cars", "Line 7 skips East End");

  const download = page.waitForEvent("download");
  await hands.press("Save");
  const file = info.outputPath((await download).suggestedFilename());
  await (await download).saveAs(file);
  expect(await readFile(file, "utf8")).not.toContain(info.outputDir);
  expect(await hands.hashAtTheEnd()).toBe(resultOf(file).state_hash);
  expect(resultOf(file).state_hash).not.toBe(resultOf(mine).state_hash);
});
