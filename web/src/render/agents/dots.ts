import { float, mix, uint, uniform, varying, vec2, vec3, vertexIndex } from "three/tsl";
import { BufferGeometry, type Mesh, type Node, Vector2, type Vector3 } from "three/webgpu";
import { DOT_SPEED_UNIT, type Dots, Kind } from "../../protocol/frame";
import type { Rig } from "../camera/rig";
import { meshOf, Order } from "../geometry";
import { clipOf, type Float, is, ramp, rgb, veil, viewOf } from "../shading/nodes";
import type { Stage } from "../shading/stage";
import { WordTexture } from "../shading/word_texture";

/** A dot goes along its velocity for no longer, lest it leave its street. */
const LONGEST_LAG = 1.5;

function field(word: Node<"uint">, shift: number, bits: number): Float {
  return float(word.shiftRight(uint(shift)).bitAnd(uint(2 ** bits - 1)));
}
const signedByte = (word: Node<"uint">, shift: number): Float =>
  field(word, shift, 8).add(128).mod(256).sub(128);

/** Agents from afar: a triangle each, which the shader reads from the frame's own words. */
export class DotLayer {
  readonly mesh: Mesh;
  private readonly texture = new WordTexture(2);
  private readonly corner = uniform(new Vector2());
  private readonly step = uniform(1);
  private readonly lag = uniform(0);
  private dots: Dots | null = null;

  constructor(stage: Stage) {
    const words = this.texture.item(vertexIndex.div(uint(3)).toInt());
    const velocity = vec2(signedByte(words.y, 0), signedByte(words.y, 8)).mul(DOT_SPEED_UNIT);
    const ground = vec2(field(words.x, 0, 16), field(words.x, 16, 16))
      .mul(this.step)
      .add(this.corner);
    const z = signedByte(words.y, 24);
    const walks = is(field(words.y, 16, 8), Kind.person);
    const centre = viewOf(vec3(ground.sub(velocity.mul(this.lag)), z.add(0.7)));
    const scale = stage.scaleAt(centre);

    // Below a pixel across, a dot grows fainter instead of smaller.
    const wanted = mix(float(1.5), float(0.9), walks)
      .mul(float(1.5).div(scale).pow(0.66).min(1.2))
      .max(mix(float(1.2), float(0.3), walks).div(scale));
    const radius = wanted.max(0.7);
    const angle = float(vertexIndex.mod(uint(3))).mul((2 * Math.PI) / 3);
    const offset = vec2(angle.cos(), angle.sin()).mul(radius.add(0.4).mul(2));
    const view = centre.add(vec3(offset.mul(scale), 0)).mul(0.997);

    // Light on asphalt and at night, and dark on the pale lines that streets become from afar.
    const light = stage.night.max(ramp(scale, 2.6, 1.8));
    const vehicle = mix(rgb("#1c2230"), rgb("#fff6dc"), light);
    const braked = mix(rgb("#701022"), rgb("#ff5f4d"), light);
    const person = mix(rgb("#6a45d9"), rgb("#8fc7ff"), stage.night);
    const colour = mix(mix(braked, vehicle, ramp(velocity.length(), 0, 2)), person, walks);
    const strength = wanted
      .div(radius)
      .pow(2)
      .mul(stage.clearness(scale))
      .mul(stage.muted.mul(0.6).oneMinus())
      .mul(ramp(z, -3, 0).mul(0.6).add(0.4));
    const cover = varying(radius).sub(varying(offset).length()).add(0.4).clamp(0, 1).mul(varying(strength));
    const material = veil(clipOf(view), varying(colour).mul(cover), cover);
    this.mesh = meshOf(material, Order.dots, new BufferGeometry());
    this.mesh.visible = false;
  }

  take(dots: Dots): void {
    this.dots = dots;
    this.mesh.visible = dots.count > 0;
    this.mesh.geometry.setDrawRange(0, 3 * dots.count);
    if (dots.count > 0) this.texture.prepare(dots.count).set(dots.words.subarray(0, 2 * dots.count));
  }

  /** `lag` is the simulated seconds by which the picture is behind the frame. */
  update(origin: Vector3, lag: number): void {
    if (!this.dots) return;
    this.corner.value.set(this.dots.originX - origin.x, this.dots.originY - origin.y);
    this.step.value = this.dots.step;
    this.lag.value = Math.min(lag, LONGEST_LAG);
  }

  /** The frame's place for the dot nearest to a pixel, if one is within `reach` pixels. */
  near(rig: Rig, left: number, top: number, reach: number): { x: number; y: number } | null {
    if (!this.dots) return null;
    const { count, originX, originY, step } = this.dots;
    const { words } = this.texture;
    let best = null;
    for (let k = 0; k < 2 * count; k += 2) {
      const [x, y] = [originX + (words[k] & 0xffff) * step, originY + (words[k] >>> 16) * step];
      const seen = rig.project(x, y, (words[k + 1] >> 24) + 0.7);
      if (seen.depth <= 0 || Math.abs(seen.left - left) > reach) continue;
      const pixels = Math.hypot(seen.left - left, seen.top - top);
      if (pixels <= reach) [best, reach] = [{ x, y }, pixels];
    }
    return best;
  }
}
