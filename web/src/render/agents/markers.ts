import { attribute, float, mix, varying, vec3 } from "three/tsl";
import type { NodeMaterial } from "three/webgpu";
import { clipOf, type Float, ramp, veil, type Vec3, viewOf } from "../shading/nodes";
import type { Stage } from "../shading/stage";
import { type BodyClock, instance } from "./instance";

const RIM_PIXELS = 1.5;

/** A disc that faces the camera and shows through all else. `radius` is in pixels. */
function disc(centre: Vec3, scale: Float, radius: Float, [fill, rim]: Vec3[], strength: Float): NodeMaterial {
  const offset = attribute("position", "vec3").xy.mul(radius.add(1)).mul(strength.step(0.01));
  const inside = varying(radius).sub(varying(offset).length());
  const cover = inside.add(0.5).clamp(0, 1).mul(varying(strength));
  const colour = mix(varying(rim), varying(fill), ramp(inside, RIM_PIXELS - 0.5, RIM_PIXELS + 0.5));
  const material = veil(clipOf(viewOf(centre).add(vec3(offset.mul(scale), 0))), colour.mul(cover), cover);
  material.depthTest = false;
  return material;
}

/** From afar, a bus, tram or train is a disc in its line's colour, at its front. */
export function vehicleMarkerMaterial(stage: Stage, clock: BodyClock): NodeMaterial {
  const { centre, scale, lineColour, ends } = instance(stage, clock);
  const radius = mix(float(6), float(4), ramp(scale, 2, 14));
  const strength = ramp(scale, 0.6, 1).mul(ends.x).mul(stage.clearness(scale));
  return disc(centre, scale, radius, [lineColour, vec3(1)], strength);
}

/** A stop is a ring, until there are more than `upTo` metres to a pixel. */
export function stopMarkerMaterial(stage: Stage, clock: BodyClock, upTo: number): NodeMaterial {
  const { centre, scale, lineColour } = instance(stage, clock);
  const radius = mix(float(4.5), float(3), ramp(scale, 0.5, upTo));
  const strength = ramp(scale, 0.12, 0.2)
    .mul(ramp(scale, upTo, 0.7 * upTo))
    .mul(stage.clearness(scale));
  return disc(centre, scale, radius, [vec3(1), lineColour], strength);
}
