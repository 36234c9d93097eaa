import { attribute, float, mix, select, uint, uniform, varying, vec2, vec3 } from "three/tsl";
import type { NodeMaterial } from "three/webgpu";
import { LAYER_KINDS, SCALES } from "../../protocol/layers";
import {
  clipOf,
  type Float,
  opaque,
  ramp,
  rgb,
  rgbOf,
  table,
  type Vec3,
  veil,
  viewOf,
} from "../shading/nodes";
import { LAMPLIGHT, type Stage } from "../shading/stage";
import { WordTexture } from "../shading/word_texture";
import { Rank } from "./city_map";
import { ASPHALT, GROUND } from "./paints";
import { REACH } from "./tiles";

/** By rank: the colour from afar, and the least width in pixels. */
const FROM_AFAR: [string, number][] = [
  ["#7d828c", 3],
  ["#7d828c", 2.8],
  ["#8b8f98", 2.4],
  ["#989ba2", 2],
  ["#a4a6ab", 1.6],
  ["#b1b1b2", 1.1],
  ["#b1b1b2", 1.1],
  ["#b9b8b6", 0.9],
  ["#bfbdb8", 0.55],
  ["#c9c5bc", 0.6],
  ["#c9c5bc", 0.6],
  ["#c9c5bc", 0.6],
  ["#a29a94", 0.5],
  ["#9a9088", 0.7],
];

/** A vertex of `ribbonsOf`. */
function ribbon(stage: Stage) {
  const centre = attribute("position", "vec3").sub(stage.origin);
  const data = attribute("ribbon", "vec4");
  const scale = stage.scaleAt(viewOf(centre));
  const afar = table(FROM_AFAR.map(([colour, pixels]) => [...rgbOf(colour), pixels]))(data.z);
  return {
    centre,
    scale,
    side: data.x,
    width: data.y,
    rank: data.z,
    inJunction: data.w,
    colour: afar.xyz,
    // A whole region would be all street if lines did not thin.
    pixels: afar.w.mul(float(7).div(scale).pow(0.4).min(1)),
    widened: (width: Float): Vec3 => centre.add(vec3(attribute("mitre", "vec2").mul(width.mul(0.5)), 0)),
  };
}

/** All streets and tracks. From near they lie hidden under the tiles' asphalt. */
export function streetsMaterial(stage: Stage): NodeMaterial {
  const { scale, width, rank, inJunction, colour, pixels, widened } = ribbon(stage);
  const track = rank.step(Rank.tramway - 0.5);
  const afar = ramp(scale, REACH.fine * 0.6, REACH.fine * 0.95);
  const wanted = width.sub(afar.oneMinus()).max(pixels.mul(scale));
  const drawn = wanted.max(scale);
  const place = widened(drawn.mul(mix(float(1), afar, inJunction.max(track))));
  const paint = mix(rgb(ASPHALT), colour, ramp(scale, REACH.fine * 0.9, 5).max(track));

  const [at, size] = [varying(place), varying(scale)];
  const strength = varying(wanted.div(drawn));
  const lamps = varying(
    track.oneMinus().mul(mix(float(1), ramp(rank, 11, 1).mul(1.5), ramp(scale, REACH.fine, 5))),
  );
  const surface = stage.sunk(mix(rgb(GROUND), varying(paint), strength), at.z);
  const light = stage.lightOn(at, vec3(0, 0, 1), size, lamps.mul(strength).mul(ramp(at.z, -3, -0.2)));
  return opaque(
    stage.clipOnLayer(place, float(8.4).sub(rank.mul(0.11))),
    stage.cutAway(stage.hazed(surface.mul(light), size), at),
  );
}

/** Colours each direction of a street, or each walkway, by a value. Unless chosen, it shows only from afar. */
export class LayerPaint {
  readonly values = new WordTexture(1);
  /** An index into `LAYER_KINDS`. */
  readonly kind = uniform(0);

  /** The side that forward traffic keeps to: 1 is the left, and -1 the right. */
  readonly forwardSide = uniform(-1);
  readonly material: NodeMaterial;

  constructor(stage: Stage) {
    const { scale, side, width, inJunction, pixels, widened } = ribbon(stage);
    const roads = attribute("roads", "vec2");
    const forward = this.valueOf(select(roads.x.lessThan(0), roads.y, roads.x));
    const backward = this.valueOf(select(roads.y.lessThan(0), roads.x, roads.y));
    const least = pixels.mul(1.3).add(stage.muted.add(0.5));
    const drawn = width.mul(0.92).max(least.mul(scale)).mul(forward.max(backward).min(1));
    const place = widened(drawn);

    const sides = varying(vec2(forward, backward));
    const value = select(varying(side).mul(this.forwardSide).greaterThan(0), sides.x, sides.y);
    const size = varying(scale);
    const cover = value
      .step(0.5)
      .mul(mix(ramp(size, 1.3, 2.4), ramp(size, 0.05, 1).mul(0.4).add(0.55), stage.muted))
      .mul(mix(float(1), ramp(size, 0.6, 1.5), varying(inJunction)))
      .mul(ramp(varying(place.z), -3, -0.2).mul(0.5).add(0.5))
      .mul(stage.clearness(size));
    const dusk = mix(vec3(1), LAMPLIGHT.mul(0.2).add(0.7), stage.night);
    this.material = veil(stage.clipOnLayer(place, 15), this.colourOf(value).mul(dusk).mul(cover), cover);
  }

  setValues(values: Uint8Array): void {
    new Uint8Array(this.values.prepare(Math.ceil(values.length / 4)).fill(0).buffer).set(values);
  }

  /** Four values share a word. */
  private valueOf(road: Float): Float {
    const index = road.max(0).toUint();
    const word = this.values.item(index.shiftRight(uint(2)).toInt()).x;
    const value = float(word.shiftRight(index.bitAnd(uint(3)).mul(uint(8))).bitAnd(uint(255)));
    return value.mul(road.step(-0.5));
  }

  private colourOf(value: Float): Vec3 {
    const stops = Math.max(...LAYER_KINDS.map((kind) => SCALES[kind].colours.length));
    const row = table(
      LAYER_KINDS.flatMap((kind) => {
        const { colours } = SCALES[kind];
        const last = colours.length - 1;
        return Array.from({ length: stops + 1 }, (_, k) => [...rgbOf(colours[Math.min(k, last)]), last]);
      }),
    );
    const first = this.kind.mul(stops + 1);
    const along = value.sub(1).max(0).div(254).mul(row(first).w);
    const below = first.add(along.floor());
    return mix(row(below).xyz, row(below.add(1)).xyz, along.fract());
  }
}

/** A line with a white casing, which shows through whatever stands before it. */
export function highlightMaterial(stage: Stage, colour: string, pixels: number, fill: number): NodeMaterial {
  const { scale, side, width, widened } = ribbon(stage);
  const drawn = width.max(scale.mul(pixels));
  const fromEdge = varying(side)
    .abs()
    .oneMinus()
    .mul(varying(drawn.div(scale).mul(0.5)));
  const cover = mix(float(1), float(fill), ramp(fromEdge, 3, 4)).mul(stage.clearness(varying(scale)));
  const paint = mix(vec3(1), rgb(colour), ramp(fromEdge, 0.7, 1.5));
  const material = veil(clipOf(viewOf(widened(drawn))), paint.mul(cover), cover);
  material.depthTest = false;
  return material;
}
