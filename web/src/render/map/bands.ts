import { Paint } from "./paints";
import type { Line } from "./reader";
import { circle, mitres, type Shapes, type ShapeSet, withHeight } from "./shapes";

/** Paint along a line: `left` is its middle's offset, and it stops `short` of the line's end. */
export interface Stripe {
  paint: number;
  left: number;
  width: number;
  from: number;
  short: number;
}

const DECK_DEPTH = 0.9;
const PARAPET = { width: 0.3, height: 0.85 };
/** A deck lower than this reaches the ground, as an embankment. */
const LEAST_CLEARANCE = 2.6;
/** A mitre longer than this belongs to a corner of over 50°. */
const SHARP = 1.1;

export const deckTop = (z: number): number => z - 0.04;
export const deckFoot = (z: number): number => (z < LEAST_CLEARANCE ? Math.min(z, 0) : z - DECK_DEPTH);

/** A line, measured once for all its stripes. */
export class Band {
  private readonly steps: number[];
  private readonly along = [0];

  constructor(private readonly line: Line) {
    this.steps = mitres(line, false);
    for (let k = 3; k < line.length; k += 3) {
      const [dx, dy] = [line[k] - line[k - 3], line[k + 1] - line[k - 2]];
      this.along.push(this.along[k / 3 - 1] + Math.sqrt(dx * dx + dy * dy));
    }
  }

  /** The points of a stripe's two edges, right then left, each as x, y, z and its distance along. */
  private edges({ left, width, from, short }: Stripe): number[] {
    const { line, steps, along } = this;
    const last = along.length - 1;
    const to = along[last] - short;
    const edges: number[] = [];
    const add = (piece: number, distance: number): void => {
      const t = (distance - along[piece]) / (along[piece + 1] - along[piece] || 1);
      const share = Math.min(Math.max(t, 0), 1);
      const [p, s] = [3 * piece, 2 * piece];
      const x = line[p] + (line[p + 3] - line[p]) * t;
      const y = line[p + 1] + (line[p + 4] - line[p + 1]) * t;
      const z = line[p + 2] + (line[p + 5] - line[p + 2]) * share;
      const stepX = steps[s] + (steps[s + 2] - steps[s]) * share;
      const stepY = steps[s + 1] + (steps[s + 3] - steps[s + 1]) * share;
      const [near, far] = [left - width / 2, left + width / 2];
      edges.push(x + stepX * near, y + stepY * near, z, distance - from);
      edges.push(x + stepX * far, y + stepY * far, z, distance - from);
    };
    if (to <= from) return edges;
    let piece = 0;
    while (piece < last - 1 && along[piece + 1] <= from) piece++;
    add(piece, from);
    for (; piece < last - 1 && along[piece + 1] < to; piece++) add(piece, along[piece + 1]);
    add(piece, to);
    return edges;
  }

  paint(shapes: Shapes, stripe: Stripe): void {
    const edges = this.edges(stripe);
    const slant = stripe.paint === Paint.hatching ? stripe.width : 0;
    for (let k = 0; k < edges.length; k += 8) {
      const right = shapes.vertex(edges[k], edges[k + 1], edges[k + 2], stripe.paint, edges[k + 3]);
      shapes.vertex(edges[k + 4], edges[k + 5], edges[k + 6], stripe.paint, edges[k + 7] + slant);
      if (k > 0) shapes.quad(right - 2, right, right + 1, right - 1);
    }
  }

  /** A body with a top and two sides, whose heights follow the line's. */
  beam(shapes: Shapes, stripe: Stripe, foot: (z: number) => number, top: (z: number) => number): void {
    const edges = this.edges(stripe);
    const first = shapes.count;
    for (let k = 0; k < edges.length; k += 8) {
      const [z, u] = [edges[k + 2], edges[k + 3]];
      const here = shapes.vertex(edges[k], edges[k + 1], foot(z), stripe.paint, u);
      shapes.vertex(edges[k], edges[k + 1], top(z), stripe.paint, u);
      shapes.vertex(edges[k + 4], edges[k + 5], top(z), stripe.paint, u);
      shapes.vertex(edges[k + 4], edges[k + 5], foot(z), stripe.paint, u);
      if (k === 0) continue;
      for (let face = here; face < here + 3; face++) shapes.quad(face - 4, face, face + 1, face - 3);
    }
    if (edges.length === 0) return;
    const end = shapes.count - 4;
    shapes.quad(first, first + 1, first + 2, first + 3);
    shapes.quad(end + 3, end + 2, end + 1, end);
  }

  /** The line in parts that have no sharp corner. */
  split(): Line[] {
    const parts: Line[] = [];
    let start = 0;
    for (let k = 1; k < this.along.length - 1; k++) {
      if (this.steps[2 * k] ** 2 + this.steps[2 * k + 1] ** 2 < SHARP ** 2) continue;
      parts.push(this.line.slice(3 * start, 3 * k + 3));
      start = k;
    }
    parts.push(this.line.slice(3 * start));
    return parts;
  }
}

function addDisc(shapes: Shapes, line: Line, k: number, { width, paint }: Stripe): void {
  const corners = width < 1 ? 6 : width < 3 ? 10 : 14;
  shapes.fan(circle(line[k], line[k + 1], line[k + 2], width / 2, corners), paint);
}

function addParapets(shapes: Shapes, band: Band, deck: Stripe): void {
  for (const side of [-1, 1]) {
    const left = deck.left + (side * (deck.width - PARAPET.width)) / 2;
    const parapet = { ...deck, paint: Paint.parapet, left, width: PARAPET.width };
    band.beam(shapes, parapet, deckTop, (z) => z + Math.min(PARAPET.height, z / 2));
  }
}

export function addBand(set: ShapeSet, line: Line, stripes: Stripe[], round: boolean): void {
  if (line.length < 6) return;
  const band = new Band(line);
  const parts = round ? band.split() : [];
  for (const stripe of stripes) {
    if (stripe.paint === Paint.deck) {
      band.beam(set.solid, stripe, deckFoot, deckTop);
      if (stripes.some(({ paint }) => paint === Paint.asphalt)) addParapets(set.solid, band, stripe);
    } else if (round && stripe.left === 0 && stripe.from === 0 && stripe.short === 0) {
      for (const part of parts) {
        (parts.length === 1 ? band : new Band(part)).paint(set.flat, stripe);
        addDisc(set.flat, part, 0, stripe);
      }
      addDisc(set.flat, line, line.length - 3, stripe);
    } else {
      band.paint(set.flat, stripe);
    }
  }
}

export function addSurface(set: ShapeSet, rings: Line[], paint: number): void {
  if (paint !== Paint.deck) {
    set.flat.polygon(rings, paint);
    return;
  }
  const tops = rings.map((ring) => withHeight(ring, deckTop));
  set.solid.polygon(tops, paint);
  rings.forEach((ring, k) => set.solid.sides(withHeight(ring, deckFoot), tops[k], paint));
}
