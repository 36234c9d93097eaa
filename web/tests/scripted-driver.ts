/** Drives the first car of a race by pressing keys, from what the page knows. */
import type { Page } from "@playwright/test";

import type { RaceStatus } from "../src/drive/protocol";

const FRAMES_PER_LOOK = 8;
const CRUISING_MS = 17;

/** Runs that many frames of a race, and waits for them. It acknowledges frames itself, so needs no picture. */
export function stepRace(page: Page, frames: number): Promise<RaceStatus> {
  return page.evaluate(async (count) => {
    const { engine } = window.boulevard;
    // Answers come in order, so any status after this one is of the step.
    const flushed = engine.next("places");
    engine.send("places", {});
    await flushed;
    const answers = Promise.all([engine.next("race"), engine.next("frame")]);
    engine.send("step", { frames: count });
    engine.send("ack", {});
    return (await answers)[0];
  }, frames);
}

/** How far to the left of straight ahead the middle of the track lies, some way on, and the car's speed. */
function look(page: Page): Promise<{ left: number; speed: number }> {
  return page.evaluate(() => {
    const bodies = window.boulevard.engine.frame?.bodies;
    const track = document.querySelector<SVGPolygonElement>(".minimap polygon")?.points;
    if (!bodies || !track) throw new Error("no race is shown");
    const k = bodies.id.indexOf(0);
    const offsets = [...track].map(({ x, y }) => [x - bodies.x[k], -y - bodies.y[k]]);
    const distances = offsets.map(([east, north]) => Math.hypot(east, north));
    const [east, north] = offsets[(distances.indexOf(Math.min(...distances)) + 7) % offsets.length];
    const off = Math.atan2(north, east) - bodies.heading[k];
    return { left: Math.atan2(Math.sin(off), Math.cos(off)), speed: bodies.speed[k] };
  });
}

/** To the end of the race, or of two minutes. */
export async function driveByKeys(
  page: Page,
  watch?: (status: RaceStatus) => Promise<void>,
): Promise<RaceStatus> {
  const held = new Set<string>();
  let status = await stepRace(page, 120);
  while (status.stage !== "ended" && status.time < 120) {
    const { left, speed } = await look(page);
    const wanted = { ArrowUp: speed < CRUISING_MS, ArrowLeft: left > 0.1, ArrowRight: left < -0.1 };
    for (const [key, down] of Object.entries(wanted)) {
      if (down && !held.has(key)) await page.keyboard.down(key).then(() => held.add(key));
      if (!down && held.delete(key)) await page.keyboard.up(key);
    }
    status = await stepRace(page, status.cars[0].finished ? 600 : FRAMES_PER_LOOK);
    await watch?.(status);
  }
  return status;
}
