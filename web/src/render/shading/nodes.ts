import { cameraProjectionMatrix, cameraViewMatrix, float, uniformArray, vec3, vec4 } from "three/tsl";
import {
  CustomBlending,
  DoubleSide,
  type Node,
  NodeMaterial,
  OneFactor,
  OneMinusSrcAlphaFactor,
  Vector4,
} from "three/webgpu";

export type Float = Node<"float">;
export type Vec2 = Node<"vec2">;
export type Vec3 = Node<"vec3">;
export type Vec4 = Node<"vec4">;

/** Colours stay in sRGB throughout: a map's paints then show as they were chosen, with no second pass. */
export function rgbOf(hex: string): [number, number, number] {
  const bits = parseInt(hex.slice(1), 16);
  return [(bits >> 16) / 255, ((bits >> 8) & 255) / 255, (bits & 255) / 255];
}

export const floatOf = (value: Float | number): Float => (typeof value === "number" ? float(value) : value);

export const rgb = (hex: string): Vec3 => vec3(...rgbOf(hex));

/** A lookup in rows of up to four numbers. */
export function table(rows: number[][]): (row: Float) => Vec4 {
  const array = uniformArray<"vec4">(
    rows.map((row) => new Vector4().fromArray([...row, 0, 0, 0])),
    "vec4",
  );
  return (row) => array.element(row.add(0.5).toInt());
}

/** 1 where a value is that whole number, and otherwise 0. */
export const is = (value: Float, whole: number): Float => value.sub(whole).abs().step(0.5).oneMinus();

/** From 0 at `from` smoothly to 1 at `to`, which may be the smaller. */
export function ramp(value: Float, from: Float | number, to: Float | number): Float {
  return value.sub(from).div(floatOf(to).sub(from)).smoothstep(0, 1);
}

/** How much of a pixel is covered by dashes that fill `share` of each unit of `along`. */
export function dashes(along: Float, share: Float): Float {
  const blur = along.fwidth().max(0.001);
  const covered = (end: Float): Float => end.floor().mul(share).add(end.fract().min(share));
  const local = along.fract();
  return covered(local.add(blur.mul(0.5)))
    .sub(covered(local.sub(blur.mul(0.5))))
    .div(blur);
}

export const viewOf = (place: Vec3): Vec3 => cameraViewMatrix.mul(vec4(place, 1)).xyz;

export const clipOf = (view: Vec3): Vec4 => cameraProjectionMatrix.mul(vec4(view, 1));

export function opaque(vertex: Vec4, colour: Vec3): NodeMaterial {
  const material = new NodeMaterial();
  material.vertexNode = vertex;
  material.fragmentNode = vec4(colour, 1);
  material.side = DoubleSide;
  material.fog = false;
  return material;
}

/** Covers what is behind it by `cover`, and adds `light`. */
export function veil(vertex: Vec4, light: Vec3, cover: Float): NodeMaterial {
  const material = opaque(vertex, light);
  material.fragmentNode = vec4(light, cover);
  material.blending = CustomBlending;
  material.blendSrc = OneFactor;
  material.blendDst = OneMinusSrcAlphaFactor;
  material.transparent = true;
  material.forceSinglePass = true;
  material.depthWrite = false;
  return material;
}
