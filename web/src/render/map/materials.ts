import { attribute, cameraPosition, float, hash, mix, varying, vec2, vec3, vec4 } from "three/tsl";
import { FrontSide, type NodeMaterial, type UniformNode, type Vector3 } from "three/webgpu";
import {
  clipOf,
  dashes,
  type Float,
  is,
  opaque,
  ramp,
  rgb,
  rgbOf,
  table,
  type Vec3,
  type Vec4,
  viewOf,
} from "../shading/nodes";
import type { Stage } from "../shading/stage";
import { Finish, GROUND, PAINTS, TOP_LAYER } from "./paints";
import type { SignalLights } from "./signal_lights";
import { REACH } from "./tiles";

const UP = vec3(0, 0, 1);
const STOREY = 3.1;
const SIGNAL_COLOURS = ["#ff3b30", "#ffb81f", "#25e07c"].map(rgb);

/** A vertex of `Shapes`, and its paint, as a fragment sees them. */
function painted(stage: Stage, signals: SignalLights) {
  const look = attribute("look", "vec3");
  const place = attribute("position", "vec3").sub(stage.origin);
  const view = viewOf(place);
  const top = table(PAINTS.map((paint) => [...rgbOf(paint.colour), paint.layer ?? TOP_LAYER]))(look.x);
  const under = table(PAINTS.map((paint) => [...rgbOf(paint.under ?? paint.colour), paint.fade ?? 1e4]))(
    look.x,
  );
  const rest = table(
    PAINTS.map((paint) => [...(paint.dash ?? [1, 1]), paint.finish ?? 0, paint.lit ? 1 : 0]),
  )(look.x);

  const lights = signals.of(look.y.mul(rest.z.step(Finish.red - 0.5)), look.z);
  const shows = vec3(is(rest.z, Finish.red), is(rest.z, Finish.amber), is(rest.z, Finish.green));
  const lit = lights.mul(shows.add(is(rest.z, Finish.signal)));
  const signal = SIGNAL_COLOURS[0]
    .mul(lit.x)
    .add(SIGNAL_COLOURS[1].mul(lit.y))
    .add(SIGNAL_COLOURS[2].mul(lit.z));

  const at = varying(vec4(place, view.z.negate().mul(stage.pixelAngle)));
  const [above, below, style, uv] = [varying(top.xyz), varying(under), varying(rest), varying(look.yz)];
  const fading = ramp(at.w, below.w, below.w.mul(0.3));
  return {
    clip: stage.clipOnLayer(place, top.w),
    place: at.xyz,
    scale: at.w,
    uv,
    colour: mix(below.xyz, above, dashes(uv.x.div(style.x), style.y).mul(fading)),
    finish: style.z,
    lit: style.w,
    signal: varying(vec4(signal, lit.x.add(lit.y).add(lit.z))),
  };
}

/** The ground is a square round the eye. It leaves no depth, so tunnels show through it. */
export function groundMaterial(stage: Stage, colour: UniformNode<"vec3", Vector3>): NodeMaterial {
  const corner = attribute("position", "vec3").xy.mul(stage.horizon.mul(4));
  const place = vec3(corner.add(cameraPosition.xy), 0);
  const at = varying(place);
  const scale = stage.scaleAt(viewOf(at));
  const material = opaque(
    clipOf(viewOf(place)),
    stage.hazed(colour.mul(stage.lightOn(at, UP, scale, 0)), scale),
  );
  material.depthTest = material.depthWrite = false;
  return material;
}

export function flatMaterial(stage: Stage, signals: SignalLights): NodeMaterial {
  const { clip, place, scale, colour, finish, lit, signal } = painted(stage, signals);
  const joints = dashes(place.x.div(2), float(0.025)).max(dashes(place.y.div(2), float(0.025)));
  const surface = colour.mul(joints.mul(is(finish, Finish.paved)).mul(0.13).oneMinus());
  const open = ramp(place.z, -3, -0.2);
  const light = stage.lightOn(place, UP, scale, lit.mul(open));
  const shown = mix(
    stage.sunk(surface, place.z).mul(light),
    signal.xyz,
    signal.w.mul(open.mul(0.6).add(0.4)),
  );
  return opaque(clip, stage.cutAway(stage.hazed(shown, scale), place));
}

/**
 * Parks and water leave no depth either. They fade out towards the edges of `extent`, which holds its middle and
 * half its size, so that the sea does not end in a wall where the map does.
 */
export function landMaterial(stage: Stage, extent: Vec4): NodeMaterial {
  const place = attribute("position", "vec3").sub(stage.origin);
  const paint = table(PAINTS.map(({ colour }) => rgbOf(colour)))(attribute("look", "vec3").x);
  const at = varying(place);
  const scale = stage.scaleAt(viewOf(at));
  const room = extent.zw.sub(at.xy.add(stage.origin.xy).sub(extent.xy).abs()).div(extent.z.min(extent.w));
  const colour = mix(
    rgb(GROUND),
    stage.mute(varying(paint.xyz), scale),
    ramp(room.x, 0, 0.07).mul(ramp(room.y, 0, 0.07)),
  );
  const material = opaque(
    clipOf(viewOf(place)),
    stage.hazed(colour.mul(stage.lightOn(at, UP, scale, 0)), scale),
  );
  material.depthTest = material.depthWrite = false;
  return material;
}

/** How much of a pixel is window, and how much light comes from it. */
function windows(bay: Float, eaves: Float, z: Float, night: Float): { glass: Float; light: Vec3 } {
  const storeys = eaves.div(STOREY).add(0.15).floor();
  const storey = z.div(eaves.max(0.1)).mul(storeys);
  const street = storey.step(1).oneMinus();
  const wide = mix(float(0.42), float(0.66), street.max(eaves.step(27)));
  const glass = dashes(bay.sub(wide.oneMinus().mul(0.5)), wide)
    .mul(dashes(storey.sub(mix(float(0.28), float(0.14), street)), mix(float(0.48), float(0.6), street)))
    .mul(storeys.min(1));
  const room = hash(vec2(bay, storey).floor().dot(vec2(1, 1013)));
  // From afar, single rooms would twinkle.
  const blur = ramp(bay.fwidth().max(storey.fwidth()), 0.6, 1.6);
  const occupied = mix(room.step(mix(float(0.62), float(0.45), street)), float(0.36), blur);
  const tint = mix(vec3(1, 0.72, 0.36), vec3(1, 0.9, 0.68), room.mul(17).fract());
  return { glass, light: tint.mul(glass).mul(occupied).mul(night).mul(0.92) };
}

export function solidMaterial(stage: Stage, signals: SignalLights): NodeMaterial {
  const { clip, place, scale, uv, colour, finish, lit, signal } = painted(stage, signals);
  const wall = is(finish, Finish.wall);
  const { glass, light } = windows(uv.x, uv.y.mul(wall), place.z, stage.night);
  const far = is(finish, Finish.roof)
    .add(wall)
    .mul(ramp(scale, 0.6, REACH.coarse * 0.85));
  const plain = mix(rgb("#d2cbc2"), rgb(GROUND), ramp(scale, REACH.footprints * 0.5, REACH.footprints));
  const surface = stage.mute(mix(mix(colour, rgb("#6c7f92"), glass.mul(0.62)), plain, far), scale);
  const shaded = stage.sunk(surface, place.z).mul(stage.lightOn(place, stage.faceNormal(place), scale, lit));
  const glowing = shaded
    .mul(light.x.oneMinus().mul(0.8).add(0.2))
    .add(light)
    .add(vec3(1, 0.9, 0.65).mul(is(finish, Finish.lamp)).mul(stage.night));
  const material = opaque(clip, stage.cutAway(stage.hazed(mix(glowing, signal.xyz, signal.w), scale), place));
  material.side = FrontSide;
  return material;
}
