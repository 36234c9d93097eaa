import { uniform } from "three/tsl";
import type { Mesh } from "three/webgpu";
import { type Bodies, Kind } from "../../protocol/frame";
import { meshOf, Order, square } from "../geometry";
import { geometryOfShapes } from "../map/arena";
import type { Stage } from "../shading/stage";
import { Batch } from "./batch";
import { BodyTracker, KIND_COUNT, type Pose } from "./bodies";
import { bodyMaterial, decalMaterial } from "./body_materials";
import { MODELS } from "./models";

/** Parked cars and vans. They are sent only when some change, so between times they cost no script. */
export class ParkedLayer {
  readonly meshes: Mesh[] = [];
  readonly tracker = new BodyTracker();
  /** Each draws the tracker's kinds from `first` up to `end`. */
  private readonly parts: { batch: Batch; mesh: Mesh; first: number; end: number }[] = [];

  constructor(stage: Stage) {
    const clock = { progress: uniform(1), blink: uniform(0) };
    for (const kind of [Kind.car, Kind.van]) {
      const model = MODELS[kind]();
      const batch = new Batch(geometryOfShapes(model.shapes));
      const mesh = meshOf(bodyMaterial(stage, clock, model, "drives"), Order.bodies, batch.geometry);
      this.parts.push({ batch, mesh, first: kind, end: kind + 1 });
    }
    const batch = new Batch(square());
    const mesh = meshOf(decalMaterial(stage, clock), Order.decals, batch.geometry);
    this.parts.push({ batch, mesh, first: 0, end: KIND_COUNT });
    for (const part of this.parts) {
      part.mesh.visible = false;
      this.meshes.push(part.mesh);
    }
  }

  take(bodies: Bodies): void {
    this.tracker.take(bodies, 1);
    const { floats, firsts } = this.tracker.now;
    for (const { batch, mesh, first, end } of this.parts) {
      batch.fill(floats, firsts[first], firsts[end]);
      mesh.visible = firsts[end] > firsts[first];
    }
  }

  poseOf(id: number): Pose | null {
    return this.tracker.poseOf(id, 1);
  }
}
