import { float, select, uint, vec3 } from "three/tsl";
import type { Signals } from "../../protocol/frame";
import type { Float, Vec3 } from "../shading/nodes";
import { WordTexture } from "../shading/word_texture";

/** Green and amber at once: the engine has not said. */
const UNKNOWN = 0xffffffff;

/** The state of every signal, for shaders. */
export class SignalLights {
  private readonly texture = new WordTexture(4);
  private count = 0;
  private known = new Uint32Array(0);

  reset(count: number): void {
    this.count = count;
    this.known = new Uint32Array(0);
    this.texture.prepare(count).fill(UNKNOWN);
  }

  set({ count, id, lights }: Signals): void {
    if (count === 0 && this.known.length === 0) return;
    const words = this.texture.prepare(this.count);
    for (const signal of this.known) words.fill(UNKNOWN, 4 * signal, 4 * signal + 4);
    this.known = id.slice(0, count);
    for (let k = 0; k < 4 * count; k++) words[4 * id[k >> 2] + (k & 3)] = lights[k];
  }

  /** Red, amber and green, each 0 or 1. */
  of(signal: Float, group: Float): Vec3 {
    const words = this.texture.item(signal.max(0).toInt());
    const low = group.lessThan(31.5);
    const shift = group.toUint().bitAnd(uint(31));
    const green = float(select(low, words.x, words.y).shiftRight(shift).bitAnd(uint(1)));
    const amber = float(select(low, words.z, words.w).shiftRight(shift).bitAnd(uint(1)));
    return vec3(green.max(amber).oneMinus(), amber.mul(green.oneMinus()), green.mul(amber.oneMinus()));
  }
}
