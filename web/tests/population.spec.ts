import { expect, type Locator, type Page, test } from "@playwright/test";

import type { PersonDetails, PlaceDetails } from "../src/protocol/days";
import { Picture, watchForFaults } from "./fixtures";
import { serve, settle, type Site } from "./rig";

// Starting a renderer in software is most of a test's time, so these share a page.
let page: Page;
let site: Site;
let faults: string[];

const details = (): Locator => page.getByRole("region", { name: "Details" });

/** Looks straight down on a place and clicks it. Gives what the engine then says. */
async function clickOn<Answer>({ x, y }: { x: number; y: number }): Promise<Answer> {
  await page.keyboard.press("Escape");
  await page.evaluate((at) => window.boulevard.view.setCamera({ ...at, span: 60, tilt: 0 }), { x, y });
  await settle(page);
  const answer = page.evaluate(() => window.boulevard.engine.next("details"));
  await page.mouse.click(450, 240);
  return (await answer) as Answer;
}

function somebodyWalking(): Promise<{ x: number; y: number }> {
  return page.evaluate(() => {
    const bodies = window.boulevard.engine.frame?.bodies;
    const k = bodies?.kind.findIndex((kind, each) => kind === 0 && bodies.speed[each] > 1) ?? -1;
    return { x: bodies?.x[k] ?? NaN, y: bodies?.y[k] ?? NaN };
  });
}

test.beforeAll(async ({ browser }) => {
  site = await serve("view", "town:0.6", "--population", "3000", "--seed", "2");
  const context = await browser.newContext({
    viewport: { width: 900, height: 480 },
    reducedMotion: "reduce",
  });
  faults = watchForFaults(context);
  page = await context.newPage();
  await page.goto(`${site.address}?renderer=webgl2#at=08:00:20`);
  await settle(page);
});

test.afterEach(() => expect(faults).toEqual([]));

test.afterAll(async () => {
  await page.context().close();
  await site.stop();
});

test("a person shows their day and car, and their home shows who is inside", async () => {
  const person = await clickOn<PersonDetails>(await somebodyWalking());
  expect(person).toMatchObject({ kind: "person", where: "travelling" });
  await expect(details().getByRole("heading")).toContainText(`, ${person.age}`);
  const day = details().getByRole("list", { name: "Their day" });
  await expect(day.getByRole("listitem")).toHaveCount(person.day.length);
  await expect(day.locator(".under_way")).toHaveCount(1);
  await expect(day.getByRole("listitem").last()).toContainText("Home");
  await expect(details()).toContainText(
    person.cars.length > 0 ? /Car(Parked|On the road|Beyond)/ : "CarNone",
  );

  const answer = page.evaluate(async () => {
    for (;;) {
      const next = await window.boulevard.engine.next("details");
      if (next.kind === "place") return next;
    }
  });
  await day.getByRole("button").last().click();
  const [x, y] = (await answer).at;
  const home = await clickOn<PlaceDetails>({ x, y });
  expect(home.id).toBe(person.home?.id);
  expect(home.residents).toBeGreaterThanOrEqual(person.household ?? NaN);
  expect(home.people.map(({ id }) => id)).not.toContain(person.id);
  await expect(details()).toContainText(`Live here${home.residents}`);
  const inside = details().getByRole("list", { name: "Who is inside" }).getByRole("button");
  await expect(inside).toHaveCount(home.people.length);
  await inside.first().click();
  await expect(details().getByRole("heading")).toContainText(`, ${home.people[0].age}`);
});

test("cars stand at the kerb, and the parking layer colours their streets", async () => {
  await page.keyboard.press("Escape");
  const car = await page.evaluate(async () => {
    const parked = window.boulevard.engine.next("parked");
    window.boulevard.view.setCamera({ x: 150, y: 150, span: 200, tilt: 0 });
    const { x, y } = await parked;
    return { x: x[0], y: y[0] };
  });
  await clickOn(car);
  await expect(details()).toContainText("Parked at the kerb");
  await page.keyboard.press("Escape");

  await page.evaluate(() => window.boulevard.view.setCamera({ x: 0, y: 0, span: 600 }));
  await settle(page);
  const plain = await Picture.of(page);
  await page.getByRole("button", { name: "Parking layer" }).click();
  await expect(page.getByRole("figure")).toContainText("Public parking spaces taken");
  await settle(page);
  expect((await Picture.of(page)).difference(plain)).toBeGreaterThan(0.01);
  await expect(page).toHaveURL(/layer=parking/);
  const card = page.getByRole("region", { name: "Layers" });
  expect(await card.evaluate((each) => each.scrollWidth - each.clientWidth)).toBe(0);
});
