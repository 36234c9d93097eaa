import { uniform } from "three/tsl";
import { MathUtils, type Mesh, type Vector3 } from "three/webgpu";
import { type Frame, Kind } from "../../protocol/frame";
import { meshOf, Order, square } from "../geometry";
import { geometryOfShapes } from "../map/arena";
import type { Stage } from "../shading/stage";
import { Batch } from "./batch";
import { BODY_FLOATS, BodyTracker, KIND_COUNT, type Pose } from "./bodies";
import { bodyMaterial, decalMaterial, styleOf } from "./body_materials";
import { DotLayer } from "./dots";
import { vehicleMarkerMaterial } from "./markers";
import { MODELS } from "./models";

/** A move takes this much longer than frames are apart, so that a late one finds it still under way. */
const SLACK = 1.3;
const STEP_MS = 120;
const BLINKS_A_SECOND = 1.4;

/** All that moves. Between frames, only a few uniforms change. */
export class AgentLayer {
  readonly dots: DotLayer;
  readonly meshes: Mesh[] = [];
  readonly tracker = new BodyTracker();
  /** The simulated time that is shown; null before the first frame. */
  time: number | null = null;
  private readonly clock = { progress: uniform(1), blink: uniform(1) };
  private readonly batches: Batch[] = [];
  private move = { startMs: 0, lengthMs: 1, fromTime: 0, toTime: 0, running: false };

  constructor(stage: Stage) {
    MODELS.forEach((build, kind) => {
      const model = build();
      const batch = new Batch(geometryOfShapes(model.shapes));
      const material = bodyMaterial(stage, this.clock, model, styleOf(kind));
      this.batches.push(batch);
      this.meshes.push(meshOf(material, Order.bodies, batch.geometry));
    });
    const decals = new Batch(square());
    const markers = new Batch(square());
    this.batches.push(decals, markers);
    this.meshes.push(meshOf(vehicleMarkerMaterial(stage, this.clock), Order.transit, markers.geometry));
    for (const mesh of this.meshes.slice(Kind.bus)) mesh.visible = false;
    this.dots = new DotLayer(stage);
    this.meshes.push(meshOf(decalMaterial(stage, this.clock), Order.decals, decals.geometry), this.dots.mesh);
  }

  get moving(): boolean {
    return this.clock.progress.value < 1;
  }

  get running(): boolean {
    return this.move.running;
  }

  take(frame: Frame, nowMs: number): void {
    const progress = this.progressAt(nowMs);
    const shownTime = MathUtils.lerp(this.move.fromTime, this.move.toTime, progress);
    const running = frame.pace > 0;
    this.move = {
      startMs: nowMs,
      lengthMs: running ? MathUtils.clamp(1000 * SLACK * frame.interval, 10, 2000) : STEP_MS,
      fromTime: this.time === null ? frame.time : Math.min(shownTime, frame.time),
      toTime: frame.time,
      running,
    };
    this.tracker.take(frame.bodies, progress);
    const { floats, firsts } = this.tracker.now;
    for (let kind = 0; kind < KIND_COUNT; kind++) {
      this.batches[kind].fill(floats, firsts[kind], firsts[kind + 1]);
      // A city with no timetable is spared their shaders.
      if (kind >= Kind.bus) this.meshes[kind].visible = firsts[kind + 1] > firsts[kind];
    }
    this.meshes[KIND_COUNT].visible = firsts[KIND_COUNT] > firsts[Kind.bus];
    this.batches[KIND_COUNT].fill(floats, 0, firsts[KIND_COUNT]);
    this.batches[KIND_COUNT + 1].fill(floats, firsts[Kind.bus], firsts[KIND_COUNT]);
    this.dots.take(frame.dots);
    this.time = this.move.fromTime;
    this.clock.progress.value = 0;
  }

  advance(nowMs: number): void {
    if (this.time === null) return;
    this.clock.progress.value = this.progressAt(nowMs);
    this.time = MathUtils.lerp(this.move.fromTime, this.move.toTime, this.clock.progress.value);
    // In a paused city they stay lit, so that one can see who indicates.
    this.clock.blink.value = !this.move.running || ((nowMs / 1000) * BLINKS_A_SECOND) % 1 < 0.55 ? 1 : 0;
  }

  place(origin: Vector3): void {
    this.dots.update(origin, this.move.toTime - (this.time ?? 0));
  }

  poseOf(id: number): Pose | null {
    return this.tracker.poseOf(id, this.clock.progress.value);
  }

  isTransit(id: number): boolean {
    return this.tracker.now.find(id) >= this.tracker.now.firsts[Kind.bus] * BODY_FLOATS;
  }

  /** With no time between two frames there is no move to show. */
  private progressAt(nowMs: number): number {
    const { startMs, lengthMs, fromTime, toTime, running } = this.move;
    return fromTime === toTime && !running ? 1 : MathUtils.clamp((nowMs - startMs) / lengthMs, 0, 1);
  }
}
