import type { Line } from "../map/reader";
import { circle, type Shapes, VERTEX_FLOATS } from "../map/shapes";
import { Part } from "./parts";

/**
 * x is ahead and y to the left. A vertex holds its part in place of a paint, and then two numbers. In a
 * vehicle, the first is how far back it may slide, which turns a saloon into an estate. In a section of a
 * tram or train, it is how far it draws back where that end is a cab. In a person, they are
 * how it swings with the stride and the height that it swings from.
 */
export interface Model {
  shapes: Shapes;
  length: number;
  width: number;
}

/** A level ring with cut corners: its height, back, front, half width and the cut. */
export type Section = [z: number, back: number, front: number, half: number, cut?: number];

function ringOf([z, back, front, half, cut = 0]: Section, left = 0): Line {
  const corners =
    cut === 0
      ? [back, -half, front, -half, front, half, back, half]
      : [back, cut - half, back + cut, -half, front - cut, -half, front, cut - half].concat([
          front,
          half - cut,
          front - cut,
          half,
          back + cut,
          half,
          back,
          half - cut,
        ]);
  return corners.flatMap((value, k) => (k % 2 === 0 ? [value] : [value + left, z]));
}

/** Skins sections from the lowest up. `parts` has one for each gap between them, and the last is the top's. */
export function loft(shapes: Shapes, sections: Section[], parts: number[], left = 0): void {
  const rings = sections.map((section) => ringOf(section, left));
  const partAt = (k: number): number => parts[Math.min(k, parts.length - 1)];
  for (let k = 1; k < rings.length; k++) shapes.sides(rings[k - 1], rings[k], partAt(k - 1));
  shapes.fan(rings[rings.length - 1], partAt(rings.length - 1));
}

export function box(
  shapes: Shapes,
  [low, high]: number[],
  [back, front]: number[],
  half: number,
  part: number,
  left = 0,
): void {
  loft(
    shapes,
    [
      [low, back, front, half],
      [high, back, front, half],
    ],
    [part],
    left,
  );
}

/** Sets the two numbers of the vertices that `build` adds. */
export function marked(
  shapes: Shapes,
  numbers: (x: number, z: number) => [number, number],
  build: () => void,
): void {
  const first = shapes.vertices.length;
  build();
  for (let at = first; at < shapes.vertices.length; at += VERTEX_FLOATS) {
    shapes.vertices.splice(at + 4, 2, ...numbers(shapes.vertices[at], shapes.vertices[at + 2]));
  }
}

export function addWheels(shapes: Shapes, axles: number[], radius: number, half: number): void {
  const disc = (x: number, y: number, size: number): Line => {
    const flat = circle(x, radius, y, size, 10);
    return flat.map((value, k) => (k % 3 === 0 ? value : flat[k % 3 === 1 ? k + 1 : k - 1]));
  };
  for (const x of axles) {
    for (const side of [-1, 1]) {
      shapes.sides(disc(x, side * (half - 0.25), radius), disc(x, side * half, radius), Part.rubber);
      shapes.fan(disc(x, side * half, radius), Part.rubber);
      shapes.fan(disc(x, side * (half + 0.01), radius * 0.55), Part.hub);
    }
  }
}

/** They stand proud of the body, so that they show from above too. */
export function addLights(shapes: Shapes, end: number, half: number, front: number, rear: number): void {
  for (const side of [-1, 1]) {
    const indicator = side > 0 ? Part.leftIndicator : Part.rightIndicator;
    box(shapes, [front - 0.16, front], [end - 0.24, end + 0.01], 0.17, Part.headlight, side * (half - 0.42));
    box(shapes, [front - 0.14, front], [end - 0.42, end - 0.1], 0.1, indicator, side * (half - 0.14));
    box(shapes, [rear - 0.17, rear], [-end - 0.02, 0.2 - end], 0.2, Part.tailLight, side * (half - 0.44));
    box(shapes, [rear - 0.16, rear], [0.04 - end, 0.36 - end], 0.1, indicator, side * (half - 0.13));
  }
}
