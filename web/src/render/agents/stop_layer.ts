import { uniform } from "three/tsl";
import type { Mesh } from "three/webgpu";
import type { Bodies } from "../../protocol/frame";
import { meshOf, Order, square } from "../geometry";
import { geometryOfShapes } from "../map/arena";
import type { Stage } from "../shading/stage";
import { Batch } from "./batch";
import { BodyTracker, KIND_COUNT, type Pose } from "./bodies";
import { bodyMaterial } from "./body_materials";
import { stopMarkerMaterial } from "./markers";
import { stopSign } from "./transit_models";

/** In metres to a pixel. From further off, stops would hide the streets. */
export const STOPS_SHOWN_UP_TO = 5;

/** A sign at each stop, and a ring for it from further off. */
export class StopLayer {
  readonly meshes: Mesh[];
  readonly tracker = new BodyTracker();
  private readonly batches: Batch[];

  constructor(stage: Stage) {
    const clock = { progress: uniform(1), blink: uniform(0) };
    const model = stopSign();
    const [signs, rings] = [new Batch(geometryOfShapes(model.shapes)), new Batch(square())];
    this.batches = [signs, rings];
    this.meshes = [
      meshOf(bodyMaterial(stage, clock, model, "serves"), Order.bodies, signs.geometry),
      meshOf(stopMarkerMaterial(stage, clock, STOPS_SHOWN_UP_TO), Order.stops, rings.geometry),
    ];
    for (const mesh of this.meshes) mesh.visible = false;
  }

  take(stops: Bodies): void {
    this.tracker.take(stops, 1);
    const { floats, firsts } = this.tracker.now;
    for (const batch of this.batches) batch.fill(floats, 0, firsts[KIND_COUNT]);
    for (const mesh of this.meshes) mesh.visible = stops.count > 0;
  }

  poseOf(id: number): Pose | null {
    return this.tracker.poseOf(id, 1);
  }
}
