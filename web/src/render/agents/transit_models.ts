import { Shapes } from "../map/shapes";
import { addLights, addWheels, box, loft, marked, type Model, type Section } from "./lofting";
import { Part } from "./parts";

/** Heights in metres. */
interface Coach {
  length: number;
  width: number;
  floor: number;
  sill: number;
  lintel: number;
  top: number;
  /** How far a cab's roof lies behind its nose. */
  slope: number;
  windows: number;
}

/** A body in its line's colour, with a band of windows. The roof has the colour too, since most look down on it. */
function coach({ length, width, floor, sill, lintel, top, slope, windows }: Coach): Shapes {
  const shapes = new Shapes();
  const [end, half] = [length / 2 - 0.12, width / 2];
  const ring = (z: number, inset = 0): Section => [z, inset - end, end - inset, half - inset, 0.25];
  const rise = (z: number): number => Math.max(0, z - sill) / (top - sill);
  marked(
    shapes,
    (x, z) => [Math.sign(x) * slope * rise(z), 0],
    () =>
      loft(
        shapes,
        [ring(floor, 0.04), ring(floor + 0.25), ring(sill), ring(lintel), ring(top - 0.12), ring(top, 0.16)],
        [Part.rubber, Part.line, Part.glass, Part.roof, Part.line],
      ),
  );
  const reach = end - slope - 0.4;
  for (let k = 0; k <= windows; k++) {
    const x = reach * ((2 * k) / windows - 1);
    box(shapes, [sill, lintel], [x - 0.07, x + 0.07], half + 0.01, Part.line);
  }
  box(shapes, [top, top + 0.2], [-0.16 * length, 0.1 * length], 0.45 * half, Part.roof);
  addLights(shapes, end + 0.04, half, floor + 0.6, floor + 0.65);
  return shapes;
}

/** It reaches into the next section, which hides the gap on a bend. At a cab it draws back out of sight. */
function addBellows(shapes: Shapes, { length, width, floor, top, slope }: Coach): void {
  for (const end of [-1, 1]) {
    const [near, far] = [end * (length / 2 - 0.3), end * (length / 2 + 0.3)];
    marked(
      shapes,
      () => [end * (slope + 1), 0],
      () =>
        box(
          shapes,
          [floor + 0.1, top - 0.15],
          end > 0 ? [near, far] : [far, near],
          width / 2 - 0.2,
          Part.rubber,
        ),
    );
  }
}

function section(size: Coach): Model {
  const shapes = coach(size);
  addBellows(shapes, size);
  return { shapes, length: size.length, width: size.width };
}

export function bus(): Model {
  const size = {
    length: 12,
    width: 2.45,
    floor: 0.28,
    sill: 1.25,
    lintel: 2.45,
    top: 3,
    slope: 0.2,
    windows: 7,
  };
  const shapes = coach(size);
  addWheels(shapes, [-2.7, 3.3], 0.48, 1.24);
  return { shapes, length: size.length, width: size.width };
}

export const tram = (): Model =>
  section({ length: 9, width: 2.4, floor: 0.12, sill: 1.1, lintel: 2.5, top: 3.2, slope: 0.7, windows: 4 });

export const train = (): Model =>
  section({ length: 15, width: 2.8, floor: 0.35, sill: 1.9, lintel: 2.85, top: 3.7, slope: 1.5, windows: 6 });

/** A pole with a sign in its line's colour. x is along the kerb. */
export function stopSign(): Model {
  const shapes = new Shapes();
  box(shapes, [0, 2.4], [-0.05, 0.05], 0.05, Part.steel);
  box(shapes, [1.2, 1.9], [-0.07, 0.07], 0.22, Part.roof);
  box(shapes, [2.4, 2.62], [-0.14, 0.14], 0.36, Part.roof);
  box(shapes, [2.62, 3.25], [-0.14, 0.14], 0.36, Part.line);
  return { shapes, length: 0.5, width: 0.5 };
}
