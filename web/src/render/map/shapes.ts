import { Earcut } from "three/src/extras/Earcut.js";
import type { Line } from "./reader";

/** x, y, z, paint, and two numbers whose meaning depends on the paint. */
export const VERTEX_FLOATS = 6;

/** Triangles in the making. They face the side from which they run anticlockwise. */
export class Shapes {
  readonly vertices: number[] = [];
  readonly indices: number[] = [];

  get count(): number {
    return this.vertices.length / VERTEX_FLOATS;
  }

  vertex(x: number, y: number, z: number, paint: number, u = 0, v = 0): number {
    return this.vertices.push(x, y, z, paint, u, v) / VERTEX_FLOATS - 1;
  }

  quad(a: number, b: number, c: number, d: number): void {
    this.indices.push(a, b, c, a, c, d);
  }

  /** The first ring is the outer one. */
  polygon(rings: Line[], paint: number, lift = 0, triangles = triangulate(rings)): void {
    const first = this.count;
    for (const ring of rings) {
      for (let k = 0; k < ring.length; k += 3) this.vertex(ring[k], ring[k + 1], ring[k + 2] + lift, paint);
    }
    for (const index of triangles) this.indices.push(first + index);
  }

  /** The faces between two rings with as many points, which run anticlockwise. The second is the upper. */
  sides(lower: Line, upper: Line, paint: number): void {
    const first = this.count;
    const points = lower.length / 3;
    for (let k = 0; k < lower.length; k += 3) {
      this.vertex(lower[k], lower[k + 1], lower[k + 2], paint);
      this.vertex(upper[k], upper[k + 1], upper[k + 2], paint);
    }
    for (let k = 0; k < points; k++) {
      const [here, next] = [first + 2 * k, first + 2 * ((k + 1) % points)];
      this.quad(here, next, next + 1, here + 1);
    }
  }

  /** A convex ring. */
  fan(ring: Line, paint: number, u = 0, v = 0): void {
    const first = this.count;
    for (let k = 0; k < ring.length; k += 3) this.vertex(ring[k], ring[k + 1], ring[k + 2], paint, u, v);
    for (let k = first + 2; k < this.count; k++) this.indices.push(first, k - 1, k);
  }
}

/** The three kinds of triangle, each of which takes one draw call. */
export class ShapeSet {
  /** What lies on the ground. */
  readonly flat = new Shapes();
  /** What stands up and casts a shadow. */
  readonly solid = new Shapes();
  /** Lamplight, and the shade at the foot of walls: drawn only into the light map. */
  readonly glow = new Shapes();
}

/** The paints of `ShapeSet.glow`. Its other two numbers are a place in the unit circle. */
export const Glow = { lamplight: 0, shade: 1 } as const;

export function triangulate(rings: Line[]): number[] {
  const holes: number[] = [];
  let points = 0;
  for (const ring of rings) holes.push((points += ring.length / 3));
  holes.pop();
  return Earcut.triangulate(rings.length === 1 ? rings[0] : rings.flat(), holes, 3);
}

export function circle(x: number, y: number, z: number, radius: number, corners: number, turn = 0): Line {
  const ring: Line = [];
  for (let k = 0; k < corners; k++) {
    const angle = turn + (2 * Math.PI * k) / corners;
    ring.push(x + radius * Math.cos(angle), y + radius * Math.sin(angle), z);
  }
  return ring;
}

export function withHeight(line: Line, height: (z: number) => number): Line {
  return line.map((value, k) => (k % 3 === 2 ? height(value) : value));
}

/** For each point, the x and y of a step that moves both of its edges a metre to the left. */
export function mitres(line: Line, closed: boolean, longest = 2): number[] {
  const count = line.length / 3;
  const normals: number[] = [];
  for (let k = 0; k < count; k++) {
    const next = 3 * ((k + 1) % count);
    const dx = line[next] - line[3 * k];
    const dy = line[next + 1] - line[3 * k + 1];
    const length = Math.sqrt(dx * dx + dy * dy) || 1;
    normals.push(-dy / length, dx / length);
  }
  const steps: number[] = [];
  for (let k = 0; k < count; k++) {
    const before = 2 * (closed ? (k + count - 1) % count : Math.max(k - 1, 0));
    const after = 2 * (closed ? k : Math.min(k, count - 2));
    const x = normals[before] + normals[after];
    const y = normals[before + 1] + normals[after + 1];
    const length = Math.sqrt(x * x + y * y) || 1;
    // Beside an edge of no length, the sum is the other edge's normal alone.
    const reach = Math.abs(length - 1) < 1e-9 ? 1 : Math.min(2 / length, longest);
    steps.push((x / length) * reach, (y / length) * reach);
  }
  return steps;
}

/** A number from 0 to 1 that depends on the two alone. */
export function scatter(a: number, b: number): number {
  let bits = Math.imul(Math.round(a) ^ 0x9e3779b9, 0x85ebca6b) ^ Math.imul(Math.round(b), 0xc2b2ae35);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 12), 0x297a2d39);
  return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
}

export function holds(ring: Line, x: number, y: number): boolean {
  let inside = false;
  for (let k = 0, j = ring.length - 3; k < ring.length; j = k, k += 3) {
    if (ring[k + 1] > y === ring[j + 1] > y) continue;
    if (x < ring[k] + ((ring[j] - ring[k]) * (y - ring[k + 1])) / (ring[j + 1] - ring[k + 1]))
      inside = !inside;
  }
  return inside;
}
