import { attribute, float, mix, select, varying, vec2, vec3, vec4 } from "three/tsl";
import type { NodeMaterial } from "three/webgpu";
import { Kind } from "../../protocol/frame";
import { TOP_LAYER } from "../map/paints";
import {
  clipOf,
  type Float,
  is,
  opaque,
  ramp,
  rgbOf,
  table,
  type Vec3,
  veil,
  viewOf,
} from "../shading/nodes";
import type { Stage } from "../shading/stage";
import { type BodyClock, type Instance, instance } from "./instance";
import type { Model } from "./lofting";
import { ALL_COLOURS, COLOUR_RANGES, Part } from "./parts";

/** What a shape does to its vertices, and where its colours come from. */
export type Style = "walks" | "drives" | "serves";
export const styleOf = (kind: number): Style =>
  kind === Kind.person ? "walks" : kind < Kind.bus ? "drives" : "serves";

/** Metres in two steps. */
const STRIDE = 1.45;

/** People are drawn larger than life where they would be under four pixels wide. */
const personGrowth = (body: Instance): Float => body.scale.mul(8).clamp(1, 2.6);

function walking(body: Instance, point: Vec3, swing: Float, pivot: Float): Vec3 {
  const phase = body.travelled
    .div(STRIDE)
    .add(body.chance(float(20)))
    .fract()
    .mul(2 * Math.PI);
  const stride = body.speed.mul(0.42).min(0.62);
  const angle = phase.sin().mul(stride).mul(swing);
  const below = point.z.sub(pivot);
  const bob = phase.mul(2).cos().sub(1).mul(stride).mul(0.03);
  const swung = vec3(
    point.x.mul(angle.cos()).sub(below.mul(angle.sin())),
    point.y,
    point.x.mul(angle.sin()).add(below.mul(angle.cos())).add(pivot).add(bob),
  );
  return swung.mul(body.chance(float(21)).mul(0.16).add(0.92)).mul(personGrowth(body));
}

function driving(body: Instance, model: Model, point: Vec3, slide: Float): Vec3 {
  const ordinary = body.racer.min(1).oneMinus();
  const estate = body.chance(float(20)).step(0.45).mul(ordinary);
  const tall = body.chance(float(21)).mul(estate).mul(0.17).add(ordinary.mul(0.1)).add(0.88);
  const dent = point
    .dot(vec3(7.1, 11.3, 5.7))
    .add(body.chance(float(22)).mul(6))
    .sin()
    .mul(body.wreck)
    .mul(0.07);
  const shaped = vec3(point.x.sub(slide.mul(estate)), point.y, point.z.mul(tall)).add(
    dent.mul(point.z.min(1)),
  );
  return shaped.mul(vec3(body.size.div(vec2(model.length, model.width)), 1));
}

/** 1 on the half of a section whose end is the vehicle's own. */
const inCab = (body: Instance, point: Vec3): Float => mix(body.ends.y, body.ends.x, point.x.step(0));

/** A cab's windscreen slopes, and only a cab has lamps. */
function serving(body: Instance, model: Model, point: Vec3, part: Float, slope: Float): Vec3 {
  const cab = inCab(body, point);
  const lamps = [Part.headlight, Part.tailLight, Part.leftIndicator, Part.rightIndicator];
  const isLamp = lamps.map((lamp) => is(part, lamp)).reduce((sum, each) => sum.add(each));
  return vec3(point.x.sub(slope.mul(cab)), point.y, point.z)
    .mul(vec3(body.size.div(vec2(model.length, model.width)), 1))
    .mul(isLamp.mul(cab.oneMinus()).oneMinus());
}

function shaped(body: Instance, model: Model, style: Style, point: Vec3, look: Vec3): Vec3 {
  if (style === "walks") return walking(body, point, look.y, look.z);
  return style === "drives"
    ? driving(body, model, point, look.y)
    : serving(body, model, point, look.x, look.y);
}

function liveryOf(body: Instance, part: Float): Vec3 {
  const fixed = table(ALL_COLOURS.map(rgbOf))(table(COLOUR_RANGES)(part).x).xyz;
  return mix(fixed, body.lineColour, is(part, Part.line));
}

function colourOf(body: Instance, part: Float): Vec3 {
  const range = table(COLOUR_RANGES)(part);
  const own = range.x.add(body.chance(part).mul(range.y).floor().min(range.y.sub(1)));
  const races = is(part, Part.paint).mul(body.racer).greaterThan(0.5);
  const index = select(races, body.racer.sub(1).mod(4).add(COLOUR_RANGES[Part.racer][0]), own);
  return mix(table(ALL_COLOURS.map(rgbOf))(index).xyz, vec3(0.16), body.wreck.mul(0.55));
}

/** The light that a part gives, and how much that hides its colour. */
function lampOf(body: Instance, part: Float, night: Float) {
  const dark = night.max(ramp(body.centre.z, -1, -3)).mul(body.running);
  const head = is(part, Part.headlight).mul(dark);
  const tail = is(part, Part.tailLight).mul(body.brakes.max(dark.mul(0.6)));
  const turn = is(part, Part.leftIndicator).mul(body.left).add(is(part, Part.rightIndicator).mul(body.right));
  const light = vec3(1, 0.98, 0.85)
    .mul(head)
    .add(vec3(1, 0.13, 0.1).mul(tail))
    .add(vec3(1, 0.72, 0.08).mul(turn));
  return vec4(light, head.add(tail).add(turn));
}

export function bodyMaterial(stage: Stage, clock: BodyClock, model: Model, style: Style): NodeMaterial {
  const body = instance(stage, clock);
  const [point, look] = [attribute("position", "vec3"), attribute("look", "vec3")];
  const place = body.placed(shaped(body, model, style, point, look));
  const paint = style === "serves" ? liveryOf(body, look.x) : colourOf(body, look.x);

  const [at, scale, lamp] = [varying(place), varying(body.scale), varying(lampOf(body, look.x, stage.night))];
  const colour = stage.sunk(varying(paint), varying(body.centre.z), 0.5);
  // A little light of their own keeps agents in sight between the lamps.
  const light = stage.lightOn(at, stage.faceNormal(at), scale, 0.7).add(stage.night.mul(0.12));
  return opaque(
    clipOf(viewOf(place)),
    stage.hazed(colour.mul(light).mul(lamp.w.oneMinus()).add(lamp.xyz), scale),
  );
}

/** On the ground round each body: its shadow, its headlights' beam and the glow of its other lights. */
export function decalMaterial(stage: Stage, clock: BodyClock): NodeMaterial {
  const body = instance(stage, clock);
  const corner = attribute("position", "vec3");
  const drives = body.size.x.step(1.5);
  const half = mix(vec2(0.2, 0.26).mul(personGrowth(body)), body.size.mul(0.5), drives);
  const beam = stage.night.step(0.01).mul(drives).mul(corner.x.max(0)).mul(13);
  const local = corner.xy.mul(half.add(drives.mul(1.2).add(1))).add(vec2(beam, beam.mul(corner.y).mul(0.12)));
  const place = body.placed(vec3(local, 0.03));
  const ahead = body.placed(vec3(1, 0, 0)).sub(body.centre).xy;
  const fall = stage.shadowStep.clamp(-1.5, 1.5).mul(stage.sunlight.x.mul(2).min(0.5));
  const cast = varying(vec2(fall.dot(ahead), fall.dot(vec2(ahead.y.negate(), ahead.x))));

  const [at, size] = [varying(local), varying(half)];
  const lights = varying(vec4(body.brakes, body.left, body.right, body.running).mul(drives));
  const ends = varying(body.ends);
  const outside = at
    .sub(cast.mul(0.5))
    .abs()
    .sub(size.add(cast.abs().mul(0.5)))
    .add(0.25)
    .max(0)
    .length();
  const shadow = ramp(outside, 0.5, 0.05).mul(0.3);

  const glow = (x: Float, y: Float, radius: number): Float =>
    ramp(at.sub(vec2(x, y)).length(), radius, 0).pow(2);
  const turn = (y: Float): Float =>
    glow(size.x.negate(), y, 1.2)
      .mul(ends.y)
      .add(glow(size.x, y, 1.2).mul(ends.x));
  const along = at.x.sub(size.x);
  const cone = ramp(at.y.abs(), along.max(0).mul(0.19).add(1), along.max(0).mul(0.04).add(0.3))
    .mul(ramp(along, -0.2, 0.8))
    .mul(ramp(along, 14, 0).pow(1.5))
    .mul(ends.x);
  const rear = glow(size.x.negate(), at.y.clamp(-0.5, 0.5), 1.8).mul(
    lights.x.add(stage.night.mul(lights.w).mul(0.35)).mul(ends.y),
  );
  const light = vec3(0.5, 0.47, 0.36)
    .mul(cone.mul(stage.night).mul(lights.w))
    .add(vec3(0.9, 0.06, 0.03).mul(rear.mul(stage.night.mul(0.4).add(0.22))))
    .add(vec3(0.7, 0.42, 0).mul(turn(size.y).mul(lights.y).add(turn(size.y.negate()).mul(lights.z))));
  const strength = varying(stage.clearness(body.scale).mul(ramp(body.centre.z, -3, -0.2).mul(0.7).add(0.3)));
  return veil(stage.clipOnLayer(place, TOP_LAYER - 0.2), light.mul(strength), shadow.mul(strength));
}
