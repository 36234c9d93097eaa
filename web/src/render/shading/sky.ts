import {
  attribute,
  cameraProjectionMatrixInverse,
  cameraWorldMatrix,
  mix,
  varying,
  vec3,
  vec4,
} from "three/tsl";
import type { Mesh } from "three/webgpu";
import { meshOf, Order, square } from "../geometry";
import { opaque, ramp } from "./nodes";
import type { Stage } from "./stage";

/** Fills the view with haze that turns blue above the horizon. */
export function skyMesh(stage: Stage): Mesh {
  const clip = vec4(attribute("position", "vec3").xy, 0.5, 1);
  const ray = varying(cameraWorldMatrix.mul(vec4(cameraProjectionMatrixInverse.mul(clip).xyz, 0)).xyz);
  const blue = stage.skylight.mul(vec3(0.72, 0.93, 1.1)).mul(stage.night.mul(0.7).oneMinus());
  const material = opaque(clip, mix(stage.haze, blue, ramp(ray.normalize().z, 0, 0.6).sqrt()));
  material.depthTest = material.depthWrite = false;
  return meshOf(material, Order.sky, square());
}
