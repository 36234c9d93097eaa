import {
  cameraPosition,
  Discard,
  float,
  Fn,
  mix,
  renderGroup,
  screenCoordinate,
  texture,
  uniform,
  vec2,
  vec3,
} from "three/tsl";
import { HalfFloatType, MathUtils, RenderTarget, Vector2, Vector3 } from "three/webgpu";
import type { Pilot } from "../camera/pilot";
import { GROUND, TOP_LAYER } from "../map/paints";
import { REACH } from "../map/tiles";
import type { Daylight } from "./daylight";
import { clipOf, type Float, floatOf, ramp, rgb, type Vec2, type Vec3, type Vec4, viewOf } from "./nodes";

export const LIGHT_MAP_SIZE = 2048;
export const LAMPLIGHT = vec3(1, 0.74, 0.42);
/** Shadows are no longer than this many times their casters' height. */
const LONGEST_SHADOW = 3;
/** The greatest radius, in metres, of the hole before a followed agent. */
const WIDEST_HOLE = 14;

const number = () => uniform(0).setGroup(renderGroup);
const pair = () => uniform(new Vector2()).setGroup(renderGroup);
const triple = () => uniform(new Vector3()).setGroup(renderGroup);

/** What all shaders share: the view, the light and the haze. Places in them are relative to `origin`. */
export class Stage {
  readonly origin = triple();
  readonly pixelAngle = number();
  readonly horizon = number();
  /** How much the ground's inverse depth changes over a tenth of a pixel. */
  readonly slant = number();
  /** From the eye to the centre of the view. */
  readonly distance = number();
  /** Metres a pixel at the centre of the view. */
  readonly scale = number();
  readonly sun = triple();
  /** From the foot of a pole a metre high to the tip of its shadow. */
  readonly shadowStep = pair();
  readonly sunlight = triple();
  readonly skylight = triple();
  readonly haze = triple();
  readonly night = number();
  /** The radius of the hole through which a followed agent is seen, over its depth; 0 for no hole. */
  readonly peephole = number();
  /** That agent's height. */
  readonly lift = number();
  /** 1 while a layer is chosen: the rest of the map then steps back. */
  readonly muted = number();

  /** Red is the height below which a sunbeam is in shadow, green is lamplight and blue is shade by walls. */
  readonly lightMap = new RenderTarget(LIGHT_MAP_SIZE, LIGHT_MAP_SIZE, {
    type: HalfFloatType,
    depthBuffer: false,
  });
  readonly lightCentre = pair();
  /** Half the light map's side, in metres. */
  readonly lightReach = number();

  setView({ rig, subject }: Pilot): void {
    this.peephole.value = Math.min((subject?.hole ?? 0) * rig.state.span, WIDEST_HOLE) / rig.distance;
    this.lift.value = subject?.z ?? 0;
    this.slant.value = (0.1 * rig.pixelAngle * Math.tan(MathUtils.degToRad(rig.state.tilt))) / rig.distance;
    this.origin.value.copy(rig.origin);
    this.pixelAngle.value = rig.pixelAngle;
    this.horizon.value = rig.horizon;
    this.distance.value = rig.distance;
    this.scale.value = rig.metresPerPixel;
  }

  setDaylight({ sun, sunlight, skylight, haze, night }: Daylight): void {
    this.sun.value.copy(sun);
    this.sunlight.value.copy(sunlight);
    this.skylight.value.copy(skylight);
    this.haze.value.copy(haze);
    this.night.value = night;
  }

  aimShadows(): void {
    const { x, y, z } = this.sun.value;
    this.shadowStep.value.set(-x, -y).divideScalar(Math.max(z, 1 / LONGEST_SHADOW));
  }

  /**
   * Lower layers are pushed away along the line of sight. That leaves them where they are on the screen, and
   * lets the depth buffer sort both what lies at one height and what passes over or under it. Seen at a slant,
   * depth changes fast from pixel to pixel, and layers must lie further apart.
   */
  clipOnLayer(place: Vec3, layer: Float | number): Vec4 {
    const view = viewOf(place);
    const push = float(TOP_LAYER).sub(layer).mul(view.z.negate().mul(this.slant).add(1e-4));
    return clipOf(view.div(push.min(0.5).oneMinus()));
  }

  /** Metres a pixel, at a place in the camera's space. */
  scaleAt(view: Vec3): Float {
    return view.z.negate().max(0.1).mul(this.pixelAngle);
  }

  /** From -1 to 1 over the light map. */
  onLightMap(ground: Vec2): Vec2 {
    return ground.sub(this.lightCentre).div(this.lightReach);
  }

  /** Where a place's shadow falls. */
  shadowOf(place: Vec3): Vec2 {
    return place.xy.add(this.shadowStep.mul(place.z));
  }

  /** Of the face that is being drawn, towards the eye. */
  faceNormal(place: Vec3): Vec3 {
    const normal = place.dFdx().normalize().cross(place.dFdy().normalize()).normalize();
    return normal.mul(normal.dot(cameraPosition.sub(place)).sign());
  }

  /**
   * The light on a surface. `lit` is 1 on streets, which glow at night beyond the reach of single lamps.
   * Whatever is underground takes the light of the ground that it is seen through.
   */
  lightOn(place: Vec3, normal: Vec3, scale: Float, lit: Float | number): Vec3 {
    const buried = place.z.min(0);
    const seen = mix(place, cameraPosition, buried.div(buried.sub(cameraPosition.z.max(0.5))));
    // A wall takes the light of the ground before it: its own foot is an edge in the map, and would streak it.
    const near = this.onLightMap(seen.xy.add(normal.xy.mul(0.9)));
    const ground = texture(this.lightMap.texture, near.mul(vec2(0.5, -0.5)).add(0.5));
    const mapped = this.within(near);

    // Level ground gets all of `sunlight`, however low the sun.
    const facing = normal.dot(this.sun).div(this.sun.z.max(0.3).add(normal.z.oneMinus().mul(0.3)));
    const sun = facing
      .max(normal.z.step(0.985))
      .clamp(0, 1.3)
      .mul(this.sunShare(seen, normal, scale));
    const bounce = normal.z.oneMinus().mul(0.33);
    const shade = ground.z
      .min(1)
      .mul(mapped)
      .mul(ramp(seen.z, 4, 0))
      .mul(0.16)
      .oneMinus();
    const sky = normal.z.mul(0.07).add(normal.x.mul(0.045)).sub(normal.y.mul(0.035)).add(0.93);

    const lamps = ground.y.div(ground.y.mul(0.5).add(0.62));
    const singly = mapped.mul(ramp(scale, REACH.fine, REACH.fine * 0.6));
    const height = mix(
      ramp(seen.z, 11, 2).mul(0.6),
      float(1),
      floatOf(lit).max(ramp(seen.z, 0.5, 0.1).mul(0.55)),
    );
    const lamp = mix(floatOf(lit).mul(0.55), lamps.mul(height).add(floatOf(lit).mul(0.1)), singly)
      .mul(this.night)
      .mul(this.skylight.y.oneMinus().mul(1.3).min(1));
    return this.skylight
      .mul(sky)
      .add(this.sunlight.mul(sun.max(bounce)))
      .add(LAMPLIGHT.mul(lamp))
      .mul(shade);
  }

  /** Leaves a hole in whatever stands between the eye and the agent that it follows. */
  cutAway(colour: Vec3, place: Vec3): Vec3 {
    return Fn(() => {
      const shown = colour.toVar();
      const view = viewOf(place);
      const grain = screenCoordinate.xy.dot(vec2(0.7549, 0.5698)).fract();
      const inside = view.xy
        .length()
        .lessThan(view.z.negate().mul(this.peephole).mul(grain.mul(0.15).add(0.85)));
      const before = view.z
        .negate()
        .lessThan(this.distance)
        .and(place.z.greaterThan(this.lift.add(2.8)));
      Discard(inside.and(before));
      return shown;
    })();
  }

  /** What is underground shows faintly through the ground, until the view goes down to it. */
  sunk(colour: Vec3, z: Float, most = 0.74): Vec3 {
    return mix(
      colour,
      rgb(GROUND),
      ramp(z, -0.2, -3)
        .mul(ramp(this.lift, -3, 0).mul(0.7).add(0.3))
        .mul(most),
    );
  }

  mute(colour: Vec3, scale: Float): Vec3 {
    const grey = mix(vec3(colour.dot(vec3(0.3, 0.5, 0.2))), rgb(GROUND), 0.35);
    return mix(colour, grey, this.muted.mul(ramp(scale, 0.05, 0.4)).mul(0.75));
  }

  /** From 1 where the air is clear to 0 at the horizon. */
  clearness(scale: Float): Float {
    return ramp(scale.div(this.pixelAngle), this.horizon, this.horizon.mul(0.18).max(this.distance));
  }

  hazed(colour: Vec3, scale: Float): Vec3 {
    return mix(this.haze, colour, this.clearness(scale));
  }

  private within(onMap: Vec2): Float {
    return ramp(onMap.x.abs().max(onMap.y.abs()), 1, 0.92);
  }

  /** Four comparisons, blended, give a shadow a smooth edge. */
  private sunShare(place: Vec3, normal: Vec3, scale: Float): Float {
    const texel = this.lightReach.mul(2 / LIGHT_MAP_SIZE);
    const clear = place.add(normal.mul(texel.mul(1.6).add(0.12)));
    const onMap = this.onLightMap(this.shadowOf(clear));
    const grid = onMap.mul(vec2(0.5, -0.5)).add(0.5).mul(LIGHT_MAP_SIZE).sub(0.5);
    const open = (across: number, down: number): Float => {
      const at = grid
        .floor()
        .add(vec2(across + 0.5, down + 0.5))
        .div(LIGHT_MAP_SIZE);
      return clear.z.mul(1.002).add(0.1).step(texture(this.lightMap.texture, at).x);
    };
    const share = grid.fract();
    const blended = mix(mix(open(0, 0), open(1, 0), share.x), mix(open(0, 1), open(1, 1), share.x), share.y);
    // From afar, shadows would blur the street plan.
    return mix(
      float(1),
      blended,
      this.within(onMap).mul(
        ramp(scale, 1.2, 0.3)
          .mul(0.5)
          .add(ramp(scale, REACH.coarse * 0.7, 1).mul(0.5)),
      ),
    );
  }
}
