import { readFile } from "node:fs/promises";

import { expect, type Page } from "@playwright/test";

import { combine, fromKeys, fromPad } from "../src/drive/controls";
import type { RaceStatus } from "../src/drive/protocol";
import { test } from "./fixtures";
import { boulevard, host, serve, settle } from "./rig";
import { driveByKeys, stepRace } from "./scripted-driver";

interface Seen {
  id: number;
  x: number;
  y: number;
  heading: number;
  speed: number;
}

function bodies(page: Page): Promise<Seen[]> {
  return page.evaluate(() => {
    const seen = window.boulevard.engine.frame?.bodies;
    if (!seen) return [];
    return [...seen.id].map((id, k) => ({
      id,
      x: seen.x[k],
      y: seen.y[k],
      heading: seen.heading[k],
      speed: seen.speed[k],
    }));
  });
}

/** Starts a race with its clock stopped, so that nothing depends on how fast the page is drawn. */
async function lineUp(page: Page, address: string, start: string): Promise<void> {
  await page.setViewportSize({ width: 480, height: 360 });
  await page.goto(`${address}?renderer=webgpu`);
  await page.waitForFunction(() => Object.hasOwn(window, "boulevard"));
  await page.getByRole("button", { name: start }).evaluate((button: HTMLElement) => {
    button.click();
    window.boulevard.engine.send("step", {});
  });
}

test("a car that is driven by keys into another moves it, and is handed back", async ({ page, keep }) => {
  await page.setViewportSize({ width: 480, height: 360 });
  const site = keep(await serve("view", "town:0.3", "--wander", "160,0"));
  await page.goto(`${site.address}?renderer=webgpu#at=08:01`);
  await settle(page);
  await page.evaluate(() => window.boulevard.view.setCamera({ x: 0, y: 0, span: 200, tilt: 0 }));
  await settle(page);
  const before = await bodies(page);
  const standing = before.filter(({ speed }) => speed < 0.1);
  const pairs = standing.flatMap((own) =>
    standing
      .filter(
        ({ x, y }) =>
          Math.hypot(x - own.x - 6.5 * Math.cos(own.heading), y - own.y - 6.5 * Math.sin(own.heading)) < 1.2,
      )
      .map((ahead) => ({ own, ahead })),
  );
  expect(pairs.length, "cars that queue one behind another").toBeGreaterThan(0);
  const { own, ahead } = pairs[0];

  await page.evaluate(({ x, y }) => window.boulevard.view.setCamera({ x, y, span: 60 }), own);
  await settle(page);
  await page.keyboard.down("ArrowUp");
  await page.evaluate(({ x, y }) => window.boulevard.view.setCamera({ x, y, span: 60 }), own);
  await page.keyboard.press("d");
  await expect(page.getByRole("region", { name: "Driving" })).toBeVisible();
  // Hazard lamps or a wreck's look say that it was pushed, and did not drive off.
  await page.waitForFunction((id) => {
    const seen = window.boulevard.engine.frame?.bodies;
    const flags = seen?.flags[seen.id.indexOf(id)] ?? 0;
    return (flags & 8) !== 0 || (flags & 6) === 6;
  }, ahead.id);
  for (const car of [own, ahead]) {
    await expect
      .poll(
        async () =>
          (await bodies(page))
            .filter(({ id }) => id === car.id)
            .map(({ x, y }) => Math.hypot(x - car.x, y - car.y))[0],
      )
      .toBeGreaterThan(0.5);
  }
  await page.keyboard.up("ArrowUp");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("region", { name: "Driving" })).toBeHidden();
  await expect(page.getByRole("region", { name: "Details" })).toBeVisible();
});

test("a lap by keys in a published page replays to the same hash in the program", async ({
  page,
  keep,
}, info) => {
  boulevard("race", "course:oval", "--laps", "1", "--publish", info.outputPath("site"));
  await lineUp(page, keep(await host(info.outputPath("site"))).address, "One player");
  const ended = await driveByKeys(page);
  expect(ended.cars[0].lapEnds[0]).toBeLessThan(40);
  await expect(page.getByRole("table", { name: "Results" })).toContainText("You");

  const saved = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save the replay" }).click();
  const file = await (await saved).path();
  expect(await readFile(file, "utf8")).toContain("players 1");
  const again = JSON.parse(boulevard("race", "--replay", file, "--headless", "--json")) as {
    state_hash: string;
  };
  expect(again.state_hash).toBe(ended.hash);
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true });

  test("two players drive by keys, gamepad and touch", async ({ page, keep }) => {
    await lineUp(page, keep(await serve("race", "course:oval")).address, "Two players");
    const grid = await stepRace(page, 100);
    const gained = ({ cars }: RaceStatus): boolean[] =>
      [0, 1].map((car) => cars[car].along > grid.cars[car].along + 0.5);
    await page.keyboard.down("w");
    expect(gained(await stepRace(page, 120))).toEqual([false, true]);

    await page.keyboard.up("w");
    await page.evaluate(async () => {
      const pad = (brake: number): unknown => ({ axes: [0], buttons: [{ value: 0 }, { value: brake }] });
      navigator.getGamepads = () => [pad(0), null, pad(1)] as (Gamepad | null)[];
      await new Promise((resolve) => setTimeout(resolve, 50));
    });
    const braking = await stepRace(page, 40);
    expect((await stepRace(page, 10)).cars[1].along).toBeLessThanOrEqual(braking.cars[1].along);

    await page.addStyleTag({ content: ".race-menu { display: none }" });
    const pad = await page.getByRole("button", { name: "Accelerate" }).boundingBox();
    const session = await page.context().newCDPSession(page);
    await session.send("Input.dispatchTouchEvent", {
      type: "touchStart",
      touchPoints: [{ x: (pad?.x ?? 0) + 20, y: (pad?.y ?? 0) + 20 }],
    });
    await expect(page.getByRole("button", { name: "Accelerate" })).toHaveAttribute("aria-pressed", "true");
    expect(gained(await stepRace(page, 40))[0]).toBe(true);
  });
});

test("a gamepad has a dead zone, and the strongest input counts", () => {
  const pad = (stick: number, trigger: number): ReturnType<typeof fromPad> =>
    fromPad({
      axes: [stick],
      buttons: Array.from({ length: 8 }, (_, k) => ({ value: k === 7 ? trigger : 0 })),
    });
  expect(pad(-0.1, 0).steer).toBe(0);
  expect(combine([pad(0.56, 0.4), fromKeys(new Set(["Space"]), 0, 1)])).toEqual({
    steer: -0.5,
    throttle: 0.4,
    brake: 0,
    handbrake: true,
  });
});
