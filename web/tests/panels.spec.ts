import { fileURLToPath } from "node:url";

import { expect, type Locator, type Page, test } from "@playwright/test";

import type { CameraState } from "../src/render";
import { watchForFaults } from "./fixtures";
import { serve, settle, type Site } from "./rig";

const SCENARIO = [fileURLToPath(new URL("crossroads.osm", import.meta.url)), "--wander", "30,40"];
const MARKUP = "<img src=x onerror=alert(1)> Lane";
const START = "view=50,10,120,0,0&at=08:00:40";

// Starting a renderer in software is most of a test's time, so these share a page.
let page: Page;
let site: Site;
let faults: string[];

const details = (): Locator => page.getByRole("region", { name: "Details" });
const press = (name: string): Promise<void> => page.getByRole("button", { name, exact: true }).click();
const camera = (): Promise<CameraState> => page.evaluate(() => window.boulevard.view.camera());
const time = (): Promise<number> => page.evaluate(() => window.boulevard.engine.frame?.time ?? NaN);

async function clickAt(x: number, y: number): Promise<void> {
  const at = await page.evaluate((place) => window.boulevard.view.project(place.x, place.y), { x, y });
  await page.mouse.click(at?.left ?? NaN, at?.top ?? NaN);
}

/** A place on the ground, near the one given, with nobody on it. */
function clearOfAgents(x: number, y: number): Promise<[number, number]> {
  return page.evaluate(
    ([east, north]): [number, number] => {
      const { view } = window.boulevard;
      const offset = [0, 2, -2, 4, -4].find((by) => {
        const at = view.project(east + by, north + by);
        return at && view.pick(at.left, at.top).target?.kind !== "agent";
      });
      return [east + (offset ?? 0), north + (offset ?? 0)];
    },
    [x, y],
  );
}

test.beforeAll(async ({ browser }) => {
  site = await serve("view", ...SCENARIO);
  const context = await browser.newContext({
    viewport: { width: 780, height: 480 },
    hasTouch: true,
    reducedMotion: "reduce",
  });
  faults = watchForFaults(context);
  page = await context.newPage();
});

test.beforeEach(async () => {
  await page.goto(`${site.address}?renderer=webgl2#${START}&speed=1`);
  await settle(page);
  // `settle` repeats the speed last heard of, which can still be that of the test before.
  await page.evaluate(() => window.boulevard.engine.send("speed", { speed: 1 }));
  await page.waitForFunction(() => window.boulevard.engine.status?.speed === 1);
});

test.afterEach(() => expect(faults).toEqual([]));

test.afterAll(async () => {
  await page.context().close();
  await site.stop();
});

test("the clock steps, runs, hurries and goes back", async () => {
  await expect(page.getByRole("timer")).toHaveText("08:00:40");
  await expect(page.getByRole("region", { name: "Live counts" })).toContainText("Vehicles30");
  await press("Step a tenth of a second");
  await page.keyboard.press(".");
  await expect.poll(time).toBe(8 * 3600 + 40.2);

  await press("As fast as possible");
  await expect.poll(time).toBeGreaterThan(8 * 3600 + 600);
  await page.keyboard.press("Space");
  await expect(page.getByRole("region", { name: "Clock" })).toContainText("Paused");
  await page.getByRole("slider", { name: "Go to a time" }).fill(String(8 * 3600 + 20));
  await expect(page.getByRole("timer")).toHaveText("08:00:20");
  await page.getByRole("slider", { name: "Go to a time" }).blur();
});

test("the mouse, a finger and the keys move the camera", async () => {
  await page.mouse.move(420, 240);
  await page.mouse.down();
  await page.mouse.move(340, 240, { steps: 2 });
  await page.mouse.up();
  await expect.poll(async () => (await camera()).x).toBeGreaterThan(15);
  await page.mouse.wheel(0, -300);
  await expect.poll(async () => (await camera()).span).toBeLessThan(110);

  const before = await camera();
  const session = await page.context().newCDPSession(page);
  for (const [type, reach] of [
    ["touchStart", 80],
    ["touchMove", 60],
    ["touchMove", 30],
  ] as const) {
    const touchPoints = [-reach, reach].map((by, id) => ({ x: 440 + by, y: 220, id }));
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect.poll(async () => (await camera()).span).toBeGreaterThan(1.5 * before.span);

  await page.keyboard.down("e");
  await expect.poll(async () => (await camera()).bearing).not.toBe(0);
  await page.keyboard.up("e");
});

test("a street and a junction give their figures, and names stay text", async () => {
  await clickAt(...(await clearOfAgents(45, 0)));
  await expect(details().getByRole("heading")).toHaveText(MARKUP);
  await expect(details()).toContainText("40 km/h");
  await expect(details().getByRole("row", { name: /^East/ }).getByRole("cell").nth(1)).toHaveText("2");
  await expect(details().getByRole("link")).toHaveAttribute("href", "https://www.openstreetmap.org/way/101");

  await clickAt(...(await clearOfAgents(0, 0)));
  await expect(details()).toContainText(/Traffic signals.*Phase \d of \d/);
  await expect(details().getByRole("link")).toHaveAttribute("href", "https://www.openstreetmap.org/node/1");
  await expect(details().locator("img")).toHaveCount(0);
  await expect(page.getByRole("link", { name: "© OpenStreetMap contributors" })).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(details()).toBeHidden();
});

test("a click on a waiting car says why it waits, and follows it", async () => {
  const car = await page.evaluate(() => {
    const bodies = window.boulevard.engine.frame?.bodies;
    const cars = [...(bodies?.id.keys() ?? [])].flatMap((k) =>
      bodies?.kind[k] && bodies.speed[k] < 0.1 ? [{ x: bodies.x[k], y: bodies.y[k] }] : [],
    );
    return cars.sort((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y))[0];
  });
  await clickAt(car.x, car.y);
  await expect(details()).toContainText(/Waiting (at a red light|to give way|for )/);
  await expect(details().getByRole("button", { name: "Follow" })).toHaveAttribute("aria-pressed", "true");
  await press("15 times real time");
  await expect
    .poll(async () => camera().then(({ x, y }) => Math.hypot(x - car.x, y - car.y)))
    .toBeGreaterThan(50);
});

test("search goes to a street by the keyboard alone", async () => {
  await page.keyboard.press("/");
  await page.keyboard.type("onerror");
  await expect(page.getByRole("option")).toContainText(MARKUP);
  await page.getByRole("combobox").fill("grosse allee");
  await expect(page.getByRole("option")).toContainText("Große Allée");
  expect(await camera()).toMatchObject({ bearing: 0, tilt: 0 });
  await page.keyboard.press("Enter");
  await expect.poll(async () => (await camera()).span).toBeGreaterThan(400);
});

test("on a phone the panels fit, and none covers another", async () => {
  await page.setViewportSize({ width: 360, height: 640 });
  await press("Crowds layer");
  await expect(page.getByRole("figure")).toContainText("People a square metre");
  const boxes = await page.evaluate(() =>
    [...document.querySelectorAll("#panels > :not([hidden])")].map((panel) => {
      const { left, top, right, bottom } = panel.getBoundingClientRect();
      return {
        name: panel.className,
        left,
        top,
        right,
        bottom,
        spills: panel.scrollWidth > panel.clientWidth,
      };
    }),
  );
  for (const box of boxes) {
    expect(box.left >= 0 && box.right <= 360 && box.bottom <= 640 && !box.spills, box.name).toBe(true);
    const covers = boxes.filter(
      (other) =>
        other.left < box.right && box.left < other.right && other.top < box.bottom && box.top < other.bottom,
    );
    expect(covers).toEqual([box]);
  }
});

test("the address keeps the view, and the page outlives its server", async () => {
  await press("Flow layer");
  await page.evaluate(() =>
    window.boulevard.view.setCamera({ x: 30, y: -20, span: 90, bearing: 40, tilt: 30 }),
  );
  await expect(page).toHaveURL(/#view=49\.99982,10\.000418,90,40,30&layer=flow&at=08:00:40\.0$/);
  await page.reload();
  await settle(page);
  expect(await camera()).toMatchObject({
    x: expect.closeTo(30, 0),
    y: expect.closeTo(-20, 0),
    span: 90,
    bearing: 40,
  });
  await expect(page.getByRole("figure")).toContainText("Vehicles an hour");

  await site.stop();
  await expect(page.getByRole("alert")).toContainText("not answering");
  const layer = page.evaluate(async () => (await window.boulevard.engine.next("layer")).kind);
  site = await serve("view", ...SCENARIO, "--port", new URL(site.address).port);
  await expect(page.getByRole("alert")).toBeHidden();
  expect(await layer).toBe("flow");
  await expect.poll(time).not.toBe(8 * 3600 + 40);
});
