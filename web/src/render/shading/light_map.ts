import { attribute, float, varying, vec2, vec3, vec4 } from "three/tsl";
import { MaxEquation, type Mesh, OneFactor, Scene, Vector3, type WebGPURenderer } from "three/webgpu";
import type { Rig } from "../camera/rig";
import { meshOf } from "../geometry";
import { PAINTS } from "../map/paints";
import { Glow } from "../map/shapes";
import { REACH } from "../map/tiles";
import { is, table, veil } from "./nodes";
import { LIGHT_MAP_SIZE, type Stage } from "./stage";

/** Radians that the sun may move before shadows follow. */
const SUN_STEP = 0.002;

const NOWHERE_M = 1e7;

/** Draws `Stage.lightMap` from above, and only when the view, the sun or the tiles have changed enough. */
export class LightMap {
  readonly casters: Mesh;
  readonly glows: Mesh;
  private readonly scene = new Scene();
  private readonly sun = new Vector3();
  private readonly frame = new Vector3();
  stale = true;

  constructor(private readonly stage: Stage) {
    const position = attribute("position", "vec3");
    const look = attribute("look", "vec3");
    const place = position.sub(stage.origin);

    const casts = table(PAINTS.map(({ thin }) => [thin ? 0 : 1]))(look.x).x;
    // Each solid is flattened along the sunbeams, and the greatest height on a beam stays.
    const caster = veil(
      vec4(stage.onLightMap(stage.shadowOf(place)), 0.5, 1),
      vec3(varying(position.z.mul(casts)), 0, 0),
      float(0),
    );
    caster.blendEquation = MaxEquation;

    const falloff = vec2(look.y, look.z).length().oneMinus().max(0);
    const strength = falloff.mul(falloff).mul(position.z);
    const channels = vec3(0, is(look.x, Glow.lamplight).mul(1.5), is(look.x, Glow.shade).mul(2));
    const glow = veil(vec4(stage.onLightMap(place.xy), 0.5, 1), channels.mul(strength), float(0));
    for (const material of [caster, glow]) {
      material.blendDst = OneFactor;
      material.depthTest = false;
    }
    this.casters = meshOf(caster, 0);
    this.glows = meshOf(glow, 1);
    this.scene.add(this.casters, this.glows);
  }

  update(renderer: WebGPURenderer, rig: Rig): void {
    const { stage } = this;
    if (rig.metresPerPixel > 2 * REACH.coarse) {
      // From so far it is not drawn, and what it holds from a nearer view must fall on no street.
      stage.lightCentre.value.set(NOWHERE_M, NOWHERE_M);
      stage.lightReach.value = 1000;
      return;
    }
    const box = rig.groundBox(Math.max(2.2 * rig.distance, 150));
    const wanted = 0.6 * Math.max(box.maxX - box.minX, box.maxY - box.minY) + 30;
    const reach = 2 ** (Math.ceil(3 * Math.log2(wanted)) / 3);
    // It moves by whole texels, so shadows do not crawl.
    const step = (128 * reach) / LIGHT_MAP_SIZE;
    const snap = (value: number): number => Math.round(value / step) * step;
    const frame = new Vector3(snap((box.minX + box.maxX) / 2), snap((box.minY + box.maxY) / 2), reach);
    stage.lightCentre.value.set(frame.x - rig.origin.x, frame.y - rig.origin.y);
    stage.lightReach.value = reach;
    if (this.sun.distanceTo(stage.sun.value) > SUN_STEP || !this.frame.equals(frame)) this.stale = true;
    if (!this.stale) return;

    this.stale = false;
    this.frame.copy(frame);
    this.sun.copy(stage.sun.value);
    stage.aimShadows();
    renderer.setRenderTarget(stage.lightMap);
    renderer.setClearColor(0, 0);
    renderer.render(this.scene, rig.camera);
    renderer.setRenderTarget(null);
  }
}
