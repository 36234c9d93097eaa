/** The parts of the renderer that need no browser. */
import { expect, test } from "@playwright/test";
import { Mesh } from "three/webgpu";

import type { Bodies } from "../src/protocol/frame";
import { BodyTracker } from "../src/render/agents/bodies";
import { Rig } from "../src/render/camera/rig";
import { Arena } from "../src/render/map/arena";
import { addBand } from "../src/render/map/bands";
import { addBody, addFootprint } from "../src/render/map/blocks";
import { decodeMap, type Label } from "../src/render/map/city_map";
import { ENGINE_PAINTS, Paint } from "../src/render/map/paints";
import { Shapes, ShapeSet, VERTEX_FLOATS } from "../src/render/map/shapes";
import { LabelLayout, seatOf } from "../src/render/overlay/label_layout";
import { Skyline } from "../src/render/overlay/skyline";
import { daylightAt } from "../src/render/shading/daylight";
import type { CameraState } from "../src/render/types";

function rigOf(state: Partial<CameraState>): Rig {
  const rig = new Rig();
  Object.assign(rig, { width: 800, height: 600, state: { ...rig.state, ...state } });
  rig.place();
  return rig;
}

function carsOf(...cars: { id: number; x: number; heading?: number }[]): Bodies {
  const count = cars.length;
  const zeros = new Float32Array(count);
  return {
    count,
    id: Uint32Array.from(cars, ({ id }) => id),
    look: new Uint32Array(count),
    x: Float32Array.from(cars, ({ x }) => x),
    heading: Float32Array.from(cars, ({ heading }) => heading ?? 0),
    ...{ y: zeros, z: zeros, speed: zeros, travelled: zeros },
    ...{ lengthCm: new Uint16Array(count), widthCm: new Uint16Array(count) },
    ...{ kind: new Uint8Array(count).fill(1), flags: new Uint8Array(count), level: new Int8Array(count) },
  };
}

/** Seen from above. Triangles that face down count against it. */
function areaOf({ vertices, indices }: Shapes): number {
  let twice = 0;
  for (let k = 0; k < indices.length; k += 3) {
    const [a, b, c] = indices.slice(k, k + 3).map((index) => vertices.slice(VERTEX_FLOATS * index));
    twice += (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
  }
  return twice / 2;
}

test("a pixel's ground projects back to the pixel, 50 km out", () => {
  const rig = rigOf({ x: 50_000, y: -50_000, span: 8, bearing: 130, tilt: 60 });
  const { x, y } = rig.ground(700, 80);
  expect(rig.project(x, y, 0).left).toBeCloseTo(700, 3);
  expect(rig.project(x, y, 0).top).toBeCloseTo(80, 3);
  expect(rig.camera.position.length(), "the shaders' numbers stay small").toBeLessThan(100);
  const region = rig.region();
  expect(x > region.minX && x < region.maxX && y > region.minY && y < region.maxY).toBe(true);
  expect(region.bodyRadius).toBeGreaterThan(0);
  expect(rigOf({ span: 5000 }).region().bodyRadius).toBe(0);
});

test("a body goes on from where it is shown, and turns the short way", () => {
  const tracker = new BodyTracker();
  tracker.take(carsOf({ id: 7, x: 0, heading: 3 }, { id: 90_000, x: 50 }), 1);
  tracker.take(carsOf({ id: 90_000, x: 500 }, { id: 7, x: 4, heading: -3 }, { id: 0, x: 9 }), 1);
  expect(tracker.poseOf(7, 0.5)?.x).toBe(2);
  expect(Math.cos(tracker.poseOf(7, 0.5)?.heading ?? 0)).toBeCloseTo(-1);
  expect(tracker.poseOf(0, 0)?.x, "a newcomer").toBe(9);
  expect(tracker.poseOf(90_000, 0)?.x, "too far to glide").toBe(500);
  tracker.take(carsOf({ id: 7, x: 8 }), 0.5);
  expect(tracker.poseOf(7, 0)?.x, "a frame came early").toBe(2);
  expect(tracker.poseOf(0, 0)).toBeNull();
});

test("the sun rises in the east, and stands over the equator's side at noon", () => {
  expect(daylightAt(7 * 3600, 50).sun.x).toBeGreaterThan(0.8);
  expect(daylightAt(12.6 * 3600, 50).sun.y).toBeLessThan(0);
  expect(daylightAt(12.6 * 3600, -35).sun.y).toBeGreaterThan(0);
  for (const latitude of [-80, 0, 48, 80]) {
    expect(daylightAt(12 * 3600, latitude).night).toBe(0);
    expect(daylightAt(48.5 * 3600, latitude).night).toBe(1);
  }
});

test("a stripe keeps its width round a bend, and stops where it is told", () => {
  const set = new ShapeSet();
  const stripe = { paint: Paint.asphalt, left: 0, width: 4, from: 10, short: 20 };
  addBand(set, [0, 0, 0, 50, 0, 0, 90, 30, 0], [stripe], false);
  expect(areaOf(set.flat) / (4 * 70)).toBeCloseTo(1, 1);
});

test("a roof covers a building but not its courtyard, and reaches its height", () => {
  const outer = [0, 0, 0, 40, 0, 0, 40, 39.7, 0, 39.7, 40, 0, 0, 40, 0];
  const block = { use: 1, height: 12, rings: [outer, [10, 10, 0, 10, 30, 0, 30, 30, 0, 30, 10, 0]] };
  for (const add of [addFootprint, addBody]) {
    const set = new ShapeSet();
    add(set, block);
    expect(areaOf(set.solid)).toBeCloseTo(1200, 0);
    const top = Math.max(...set.solid.vertices.filter((_, k) => k % VERTEX_FLOATS === 2));
    if (add === addBody) expect(top).toBeCloseTo(12);
  }
});

test("an arena's pieces keep their triangles when it grows and when it closes gaps", () => {
  const mesh = new Mesh();
  const arena = new Arena([mesh]);
  const pieces = Array.from({ length: 30_000 }, (_, x) => {
    const shapes = new Shapes();
    shapes.fan([x, 0, 0, x, 1, 0, x, 1, 1], 0);
    return arena.add(shapes);
  });
  const shown = (): number[] =>
    [...(mesh.geometry.index?.array.slice(0, mesh.geometry.drawRange.count) ?? [])].map((index) =>
      mesh.geometry.getAttribute("position").getX(index),
    );
  const kept = [pieces[29_999], pieces[5]];
  arena.show(kept);
  expect(shown()).toEqual([29_999, 29_999, 29_999, 5, 5, 5]);
  arena.keepOnly(kept);
  arena.show(kept);
  expect(shown()).toEqual([29_999, 29_999, 29_999, 5, 5, 5]);
  expect(arena.used).toBe(6);
});

test("names read from left to right, and touch neither each other nor a panel", () => {
  const labels = Array.from({ length: 60 }, (_, name): Label => {
    const at = 12 * (name >> 1) - 180;
    const [from, to]: Label["from"][] = [-400, 400].map((end) => (name % 2 ? [at, end, 0] : [-end, at, 0]));
    return { name, rank: 3, from, to, error: 1.5, width: 6 };
  });
  const rig = rigOf({ span: 400, bearing: 25, tilt: 30 });
  const panel = { minX: 500, minY: 0, maxX: 800, maxY: 600 };
  const rows = new LabelLayout(labels, new Skyline([]), () => 90)
    .choose(rig, [], [panel])
    .map(({ label, share }) => {
      const { left, top, across, down } = seatOf(rig, label, share) ?? {
        left: NaN,
        top: NaN,
        across: NaN,
        down: NaN,
      };
      expect(across).toBeGreaterThanOrEqual(0);
      return Array.from({ length: 19 }, (_, k) => [left + across * (5 * k - 45), top + down * (5 * k - 45)]);
    });
  expect(rows.length).toBeGreaterThan(8);
  expect(Math.max(...rows.flat().map(([left]) => left))).toBeLessThan(panel.minX);
  rows.slice(1).forEach((row, k) => {
    const earlier = rows.slice(0, k + 1).flat();
    const gaps = row.flatMap(([left, top]) => earlier.map(([x, y]) => Math.hypot(left - x, top - y)));
    expect(Math.min(...gaps)).toBeGreaterThan(14);
  });
});

test("a map that is cut short, or of another version, is refused", () => {
  expect(() => decodeMap(Uint8Array.of(1, ENGINE_PAINTS, 0))).toThrow("cut short");
  expect(() => decodeMap(Uint8Array.of(2, ENGINE_PAINTS, 0))).toThrow("another version");
});
