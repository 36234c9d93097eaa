import { AGENT_IDS, type Bodies, Joined, Kind, MOST_BODIES } from "../../protocol/frame";
import { floatsOf } from "../geometry";
import { scatter } from "../map/shapes";

/**
 * `start` and `finish` hold x, y, z and heading. `motion` holds the metres travelled at each, speed and
 * flags. `build` holds length, width, a number from 0 to 1 that chooses its looks, and its slope. For a
 * bus, tram or train, that number is its colour as 0xRRGGBB, and its flags have `JOINED` too.
 */
export const BODY_LAYOUT = { start: 4, finish: 4, motion: 4, build: 4 };
export const BODY_FLOATS = floatsOf(BODY_LAYOUT);
export const KIND_COUNT = 7;
/** The flags that stand for `Joined`. */
export const JOINED = { front: 256, rear: 512 } as const;
/** A body that has gone further between frames jumps, for a straight line would lead through houses. */
const LONGEST_GLIDE = 45;

export interface Pose {
  x: number;
  y: number;
  z: number;
  heading: number;
  speed: number;
  length: number;
  width: number;
}

/** One frame's bodies, sorted by kind. */
class Records {
  readonly floats = new Float32Array(MOST_BODIES * BODY_FLOATS);
  readonly ids = new Uint32Array(MOST_BODIES);
  /** Where each kind starts, and then the count of all. */
  readonly firsts = new Array<number>(KIND_COUNT + 1).fill(0);
  /** By id. What it says holds only if `ids` agrees. */
  slots = new Uint16Array(1024);
  /** The same for the few, large ids that are not agents'. */
  readonly otherSlots = new Map<number, number>();

  /** Where a body's floats start, or -1. */
  find(id: number): number {
    const slot = id < this.slots.length ? this.slots[id] : (this.otherSlots.get(id) ?? 0);
    return slot < this.firsts[KIND_COUNT] && this.ids[slot] === id ? slot * BODY_FLOATS : -1;
  }

  enter(id: number, slot: number): void {
    this.ids[slot] = id;
    if (id >= AGENT_IDS) return void this.otherSlots.set(id, slot);
    if (id >= this.slots.length) {
      const larger = new Uint16Array(Math.min(2 * id, AGENT_IDS));
      larger.set(this.slots);
      this.slots = larger;
    }
    this.slots[id] = slot;
  }
}

/**
 * Gives each body a move from where it is shown to where the newest frame has it. So it never jumps, however
 * unevenly frames come.
 */
export class BodyTracker {
  now = new Records();
  private before = new Records();

  /** `progress` is how far the last moves had come, from 0 to 1. */
  take(bodies: Bodies, progress: number): void {
    [this.now, this.before] = [this.before, this.now];
    const { now } = this;
    const count = Math.min(bodies.count, MOST_BODIES);
    const kindOf = (k: number): number => Math.min(bodies.kind[k], KIND_COUNT - 1);
    now.firsts.fill(0);
    now.otherSlots.clear();
    for (let k = 0; k < count; k++) now.firsts[kindOf(k) + 1]++;
    for (let kind = 0; kind < KIND_COUNT; kind++) now.firsts[kind + 1] += now.firsts[kind];
    const next = [...now.firsts];
    for (let k = 0; k < count; k++) {
      const slot = next[kindOf(k)]++;
      now.enter(bodies.id[k], slot);
      this.write(bodies, k, slot * BODY_FLOATS, progress);
    }
  }

  private write(bodies: Bodies, k: number, at: number, progress: number): void {
    const out = this.now.floats;
    const old = this.before.floats;
    out[at] = out[at + 4] = bodies.x[k];
    out[at + 1] = out[at + 5] = bodies.y[k];
    out[at + 2] = out[at + 6] = bodies.z[k];
    out[at + 3] = out[at + 7] = bodies.heading[k];
    out[at + 8] = out[at + 9] = bodies.travelled[k];
    out[at + 10] = bodies.speed[k];
    out[at + 11] = bodies.flags[k];
    out[at + 12] = bodies.lengthCm[k] / 100;
    out[at + 13] = bodies.widthCm[k] / 100;
    out[at + 15] = 0;

    const was = this.before.find(bodies.id[k]);
    const look = bodies.look[k];
    if (bodies.kind[k] < Kind.bus) {
      out[at + 14] = scatter(look, 0);
    } else {
      out[at + 14] = look & 0xffffff;
      out[at + 11] += (look & Joined.front ? JOINED.front : 0) + (look & Joined.rear ? JOINED.rear : 0);
    }
    if (was < 0) return;
    const east = out[at] - old[was + 4];
    const north = out[at + 1] - old[was + 5];
    const gone = Math.sqrt(east * east + north * north);
    if (gone > LONGEST_GLIDE) return;
    const slope = gone > 0.2 ? (out[at + 2] - old[was + 6]) / gone : old[was + 15];
    out[at + 15] = Math.max(-0.3, Math.min(0.3, (slope + old[was + 15]) / 2));
    for (let n = 0; n < 4; n++) out[at + n] = old[was + n] + (old[was + 4 + n] - old[was + n]) * progress;
    out[at + 3] += 2 * Math.PI * Math.round((out[at + 7] - out[at + 3]) / (2 * Math.PI));
    out[at + 8] = old[was + 8] + (old[was + 9] - old[was + 8]) * progress;
  }

  poseOf(id: number, progress: number): Pose | null {
    const at = this.now.find(id);
    if (at < 0) return null;
    const { floats } = this.now;
    const [x, y, z, heading] = [at, at + 1, at + 2, at + 3].map(
      (n) => floats[n] + (floats[n + 4] - floats[n]) * progress,
    );
    return { x, y, z, heading, speed: floats[at + 10], length: floats[at + 12], width: floats[at + 13] };
  }

  ids(): Uint32Array {
    return this.now.ids.subarray(0, this.now.firsts[KIND_COUNT]);
  }
}
