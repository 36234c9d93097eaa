import { attribute, varying, vec3 } from "three/tsl";
import type { InterleavedBufferAttribute, Mesh } from "three/webgpu";
import type { Pose } from "../agents/bodies";
import { geometryOf, meshOf, Order } from "../geometry";
import { TOP_LAYER } from "../map/paints";
import { veil } from "../shading/nodes";
import type { Stage } from "../shading/stage";

/** Beyond this many, new marks take the place of the oldest. */
const MOST_MARKS = 4096;
const MARK_FLOATS = 16;
const MARK_LENGTH = 0.5;
/** A car that has gone further was put there. */
const LONGEST_MARK = 12;
const HALF_TYRE = 0.12;

/** Marks that the rear tyres of skidding cars leave. */
export class Skids {
  readonly mesh: Mesh;
  private readonly vertices = new Float32Array(MOST_MARKS * MARK_FLOATS);
  private readonly skidding = new Map<number, { strength: number; last: Pose | null }>();
  private laid = 0;

  constructor(stage: Stage) {
    const place = attribute("position", "vec3").sub(stage.origin);
    const cover = varying(attribute("strength", "float").mul(0.55));
    const indices = Uint32Array.from(
      { length: 6 * MOST_MARKS },
      (_, k) => 4 * Math.floor(k / 6) + [0, 1, 2, 2, 1, 3][k % 6],
    );
    const geometry = geometryOf({ position: 3, strength: 1 }, this.vertices, indices);
    this.mesh = meshOf(
      veil(stage.clipOnLayer(place, TOP_LAYER - 0.4), vec3(0.04).mul(cover), cover),
      Order.skids,
      geometry,
    );
    this.clear();
  }

  clear(): void {
    this.laid = 0;
    this.skidding.clear();
    this.mesh.visible = false;
  }

  set(agent: number, strength: number): void {
    if (strength > 0.02) this.skidding.set(agent, { strength, last: this.skidding.get(agent)?.last ?? null });
    else this.skidding.delete(agent);
  }

  update(poseOf: (agent: number) => Pose | null): void {
    for (const [agent, skid] of this.skidding) {
      const pose = poseOf(agent);
      const gone = pose && skid.last ? Math.hypot(pose.x - skid.last.x, pose.y - skid.last.y) : Infinity;
      if (gone < MARK_LENGTH) continue;
      if (pose && skid.last && gone < LONGEST_MARK) {
        for (const side of [-1, 1]) this.lay(skid.last, pose, side, Math.min(skid.strength, 1));
      }
      skid.last = pose;
    }
  }

  private lay(from: Pose, to: Pose, side: number, strength: number): void {
    const way = Math.atan2(to.y - from.y, to.x - from.x);
    const corners = [from, to].flatMap(({ x, y, z, heading, length, width }) => {
      const [back, out] = [0.3 * length, side * (width / 2 - HALF_TYRE)];
      const tyreX = x - Math.cos(heading) * back - Math.sin(heading) * out;
      const tyreY = y - Math.sin(heading) * back + Math.cos(heading) * out;
      return [-HALF_TYRE, HALF_TYRE].flatMap((left) => [
        tyreX - Math.sin(way) * left,
        tyreY + Math.cos(way) * left,
        z + 0.02,
        strength,
      ]);
    });
    const at = (this.laid++ % MOST_MARKS) * MARK_FLOATS;
    this.vertices.set(corners, at);
    const { data } = this.mesh.geometry.getAttribute("position") as InterleavedBufferAttribute;
    data.addUpdateRange(at, MARK_FLOATS);
    data.needsUpdate = true;
    this.mesh.geometry.setDrawRange(0, 6 * Math.min(this.laid, MOST_MARKS));
    this.mesh.visible = true;
  }
}
