import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { type CDPSession, type Page, test } from "@playwright/test";

import type { CameraState } from "../src/render";
import { serve, settle } from "../tests/rig";

const PARIS = fileURLToPath(new URL("../../../shared/data/maps/paris-streets.osm.pbf", import.meta.url));
const MAP = existsSync(PARIS) ? PARIS : "town:13";
const WARM_UP = 60;
const PICTURES = 120;

interface Scene {
  name: string;
  /** Over the opening view; the whole map if left out. */
  camera?: Partial<CameraState>;
  /** Pixels a picture. */
  pan: number;
}

const SCENES: Scene[] = [
  { name: "whole city", pan: 0 },
  { name: "whole city, panning", pan: 1 },
  { name: "streets", camera: { span: 500, tilt: 40 }, pan: 0 },
  { name: "streets, panning", camera: { span: 500, tilt: 40 }, pan: 5 },
];

/**
 * Cuts every draw call to one triangle on a tiny canvas. Every call and upload is still made, but software rasterising no longer
 * takes seconds a picture, during which the script would go cold.
 */
function drawOneTriangleEach(): void {
  const cut = (owner: string, method: string, limits: Partial<Record<number, number>>): void => {
    const { prototype } = Reflect.get(window, owner) as {
      prototype: Record<string, (...words: number[]) => void>;
    };
    const original = prototype[method];
    prototype[method] = function (this: unknown, ...words) {
      original.apply(
        this,
        words.map((word, k) => limits[k] ?? word),
      );
    };
  };
  Object.defineProperty(window, "devicePixelRatio", { value: 0.125 });
  // Headless Chromium slows animation frames to one a second on a page that hardly changes.
  window.requestAnimationFrame = (callback) => window.setTimeout(() => callback(performance.now()), 16);
  cut("GPURenderPassEncoder", "draw", { 0: 3, 1: 1 });
  cut("GPURenderPassEncoder", "drawIndexed", { 0: 3, 1: 1 });
  cut("WebGL2RenderingContext", "drawArrays", { 2: 3 });
  cut("WebGL2RenderingContext", "drawElements", { 1: 3 });
  cut("WebGL2RenderingContext", "drawElementsInstanced", { 1: 3, 4: 1 });
}

/** Resolves after that many pictures, with the most draw calls that any took and the frames that came. */
function watch(page: Page, pictures: number, pan: number): Promise<{ drawCalls: number; frames: number }> {
  return page.evaluate(
    ([count, pixels]) =>
      new Promise<{ drawCalls: number; frames: number }>((resolve) => {
        const { view, engine } = window.boulevard;
        const frames = new Set<number | undefined>();
        const first = view.stats().pictures;
        let drawCalls = 0;
        const look = (): void => {
          const { x, span } = view.camera();
          if (pixels > 0) view.setCamera({ x: x + (pixels * span) / 810 });
          frames.add(engine.frame?.time);
          drawCalls = Math.max(drawCalls, view.stats().drawCalls);
          if (view.stats().pictures < first + count) requestAnimationFrame(look);
          else resolve({ drawCalls, frames: frames.size });
        };
        look();
      }),
    [pictures, pan],
  );
}

/** The processor time of all the page's script: the renderer, three.js, decoding and the panels. */
async function scriptMs(session: CDPSession): Promise<number> {
  const { metrics } = await session.send("Performance.getMetrics");
  return 1000 * (metrics.find(({ name }) => name === "ScriptDuration")?.value ?? NaN);
}

async function measure(page: Page, session: CDPSession, { name, camera, pan }: Scene): Promise<string> {
  await page.evaluate(async (change) => {
    const { view } = window.boulevard;
    view.setCamera(change ? { ...view.opening(), ...change } : view.fit());
    await view.settled();
  }, camera);
  await watch(page, WARM_UP, pan);
  const pictures = (): Promise<number> => page.evaluate(() => window.boulevard.view.stats().pictures);
  const before = { ms: await scriptMs(session), pictures: await pictures() };
  const { drawCalls, frames } = await watch(page, PICTURES, pan);
  const each = ((await scriptMs(session)) - before.ms) / ((await pictures()) - before.pictures);
  const agents = await page.evaluate(() => {
    const { frame } = window.boulevard.engine;
    return `${frame?.bodies.count ?? 0} bodies, ${frame?.dots.count ?? 0} dots`;
  });
  return `${name}: ${agents}, ${frames} frames in ${PICTURES} pictures, ${drawCalls} draw calls, ${each.toFixed(2)} ms of script a picture`;
}

// The view of a full screen, of which few pixels have to be composed.
const FULL_SCREEN = "#city { width: 1440px; height: 810px } #panels { visibility: hidden }";
test.use({ viewport: { width: 120, height: 80 } });

for (const renderer of ["webgpu", "webgl2"]) {
  test(`script time in ${renderer}`, async ({ page }) => {
    const site = await serve("view", MAP, "--wander", "100000,100000");
    try {
      await page.addInitScript(drawOneTriangleEach);
      await page.goto(`${site.address}?renderer=${renderer}#at=08:00:02`);
      await page.addStyleTag({ content: FULL_SCREEN });
      await settle(page);
      await page.evaluate(() => window.boulevard.engine.send("pause", { paused: false }));
      const session = await page.context().newCDPSession(page);
      await session.send("Performance.enable", { timeDomain: "threadTicks" });
      for (const scene of SCENES) console.log(`${renderer}, ${await measure(page, session, scene)}`);
    } finally {
      await site.stop();
    }
  });
}
