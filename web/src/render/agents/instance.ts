import { attribute, mix, vec2, vec3, vec4 } from "three/tsl";
import { Flag } from "../../protocol/frame";
import { type Float, type Vec2, type Vec3, viewOf } from "../shading/nodes";
import type { Stage } from "../shading/stage";
import { JOINED } from "./bodies";

export interface BodyClock {
  /** How far bodies have come from `start` to `finish`, from 0 to 1. */
  progress: Float;
  /** 1 while indicators are lit. */
  blink: Float;
}

/** One body of `BODY_LAYOUT`, as a shader reads it. Its flags are 0 or 1. */
export interface Instance extends Record<"brakes" | "left" | "right" | "wreck" | "racer", Float> {
  centre: Vec3;
  /** Metres to a pixel there. */
  scale: Float;
  travelled: Float;
  speed: Float;
  size: Vec2;
  /** From 0 to 1, and unrelated from one salt to another. */
  chance: (salt: Float) => Float;
  /** 1 for a vehicle whose lamps are on at night. */
  running: Float;
  /** Only a bus, tram, train or stop has one. */
  lineColour: Vec3;
  /** For the front and the rear: 1 unless another section is joined to it. */
  ends: Vec2;
  placed: (point: Vec3) => Vec3;
}

const WRECK = 8;
/** Three bits from here hold a race car's number, from 1. */
const RACER = 16;

export function instance(stage: Stage, { progress, blink }: BodyClock): Instance {
  const origin = vec4(stage.origin, 0);
  const pose = mix(attribute("start", "vec4").sub(origin), attribute("finish", "vec4").sub(origin), progress);
  const motion = attribute("motion", "vec4");
  const build = attribute("build", "vec4");
  const flag = (bit: number): Float => motion.w.div(bit).floor().mod(2);
  const [cos, sin] = [pose.w.cos(), pose.w.sin()];
  return {
    centre: pose.xyz,
    scale: stage.scaleAt(viewOf(pose.xyz)),
    travelled: mix(motion.x, motion.y, progress),
    speed: motion.z,
    size: build.xy,
    chance: (salt: Float): Float => build.z.mul(salt.mul(37.7).add(1)).fract(),
    brakes: flag(Flag.brakes),
    left: flag(Flag.indicatesLeft).max(flag(WRECK)).mul(blink),
    right: flag(Flag.indicatesRight).max(flag(WRECK)).mul(blink),
    wreck: flag(WRECK),
    running: flag(WRECK).max(flag(Flag.parked)).oneMinus(),
    racer: motion.w.div(RACER).floor().mod(8),
    lineColour: vec3(build.z.div(65536).floor(), build.z.div(256).floor().mod(256), build.z.mod(256)).div(
      255,
    ),
    ends: vec2(flag(JOINED.front), flag(JOINED.rear)).oneMinus(),
    placed: ({ x, y, z }: Vec3): Vec3 =>
      pose.xyz.add(vec3(x.mul(cos).sub(y.mul(sin)), x.mul(sin).add(y.mul(cos)), z.add(x.mul(build.w)))),
  };
}
