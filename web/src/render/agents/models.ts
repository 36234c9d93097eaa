import { Shapes } from "../map/shapes";
import { addLights, addWheels, box, loft, marked, type Model, type Section } from "./lofting";
import { Part } from "./parts";
import { bus, train, tram } from "./transit_models";

function car(): Model {
  const shapes = new Shapes();
  const body: Section[] = [
    [0.2, -2.12, 2.12, 0.85, 0.2],
    [0.34, -2.2, 2.2, 0.89, 0.22],
    [0.7, -2.2, 2.18, 0.9, 0.24],
    [0.88, -2.12, 1.8, 0.83, 0.2],
  ];
  const cabin: Section[] = [
    [0.88, -1.5, 1.05, 0.8, 0.14],
    [1.36, -0.95, 0.38, 0.66, 0.1],
    [1.42, -0.85, 0.22, 0.58, 0.1],
  ];
  loft(shapes, body, [Part.rubber, Part.paint]);
  marked(
    shapes,
    (x) => [x < -0.6 ? 0.6 : 0, 0],
    () => loft(shapes, cabin, [Part.glass, Part.paint]),
  );
  loft(
    shapes,
    [
      [0.88, -0.32, -0.18, 0.81],
      [1.37, -0.3, -0.2, 0.67],
    ],
    [Part.paint],
  );
  box(shapes, [0.92, 1.02], [0.68, 0.8], 0.99, Part.paint);
  addWheels(shapes, [-1.33, 1.35], 0.33, 0.91);
  addLights(shapes, 2.2, 0.9, 0.77, 0.89);
  return { shapes, length: 4.4, width: 1.8 };
}

function van(): Model {
  const shapes = new Shapes();
  const body: Section[] = [
    [0.25, -2.65, 2.62, 0.94, 0.15],
    [0.45, -2.7, 2.7, 0.98, 0.16],
    [0.95, -2.68, 2.66, 0.98, 0.18],
    [1.2, -2.62, 2.1, 0.96, 0.14],
  ];
  loft(shapes, body, [Part.rubber, Part.livery]);
  loft(
    shapes,
    [
      [1.2, 0.5, 2.05, 0.94, 0.14],
      [1.85, 0.5, 1.45, 0.87, 0.12],
      [2.1, 0.5, 1.1, 0.8, 0.1],
    ],
    [Part.glass, Part.livery],
  );
  loft(
    shapes,
    [
      [1.2, -2.62, 0.8, 0.96, 0.06],
      [2.05, -2.56, 0.8, 0.9, 0.06],
      [2.18, -2.48, 0.72, 0.8, 0.06],
    ],
    [Part.livery],
  );
  box(shapes, [1.25, 1.45], [1.6, 1.7], 1.1, Part.rubber);
  addWheels(shapes, [-1.6, 1.75], 0.37, 0.99);
  addLights(shapes, 2.7, 1, 1.02, 1.22);
  return { shapes, length: 5.4, width: 1.96 };
}

function lorry(): Model {
  const shapes = new Shapes();
  const cab: Section[] = [
    [0.4, 2.6, 4.5, 1.17, 0.15],
    [0.75, 2.6, 4.5, 1.17, 0.15],
    [1.7, 2.6, 4.46, 1.17, 0.15],
    [2.5, 2.6, 4.25, 1.12, 0.15],
    [2.95, 2.6, 3.8, 1, 0.15],
  ];
  loft(shapes, cab, [Part.rubber, Part.livery, Part.glass, Part.livery]);
  box(shapes, [1.7, 2.52], [2.58, 3.2], 1.18, Part.livery);
  box(shapes, [0.55, 1.1], [-4.45, 2.7], 1, Part.rubber);
  loft(
    shapes,
    [
      [1.1, -4.32, 2.42, 1.2],
      [3.35, -4.32, 2.42, 1.2],
      [3.43, -4.25, 2.35, 1.13],
    ],
    [Part.cargo],
  );
  addWheels(shapes, [-3, -1.9, 3.3], 0.5, 1.2);
  addLights(shapes, 4.52, 1.25, 1.05, 1.08);
  return { shapes, length: 9, width: 2.4 };
}

function person(): Model {
  const shapes = new Shapes();
  const trunk: Section[] = [
    [0.82, -0.1, 0.1, 0.17, 0.05],
    [1.36, -0.12, 0.12, 0.22, 0.06],
    [1.45, -0.07, 0.07, 0.15, 0.04],
  ];
  const head: Section[] = [
    [1.44, -0.05, 0.08, 0.055, 0.03],
    [1.56, -0.1, 0.12, 0.1, 0.055],
    [1.66, -0.11, 0.12, 0.105, 0.06],
    [1.74, -0.07, 0.06, 0.06, 0.035],
  ];
  loft(shapes, trunk, [Part.coat]);
  loft(shapes, head, [Part.skin, Part.skin, Part.hair]);
  box(shapes, [1.52, 1.68], [-0.12, -0.01], 0.09, Part.hair);
  for (const side of [-1, 1]) {
    const leg: Section[] = [
      [0, -0.06, 0.14, 0.05],
      [0.09, -0.055, 0.055, 0.05],
      [0.88, -0.085, 0.085, 0.08],
    ];
    const arm: Section[] = [
      [0.76, -0.035, 0.035, 0.03],
      [0.9, -0.045, 0.045, 0.04],
      [1.4, -0.06, 0.06, 0.05],
    ];
    marked(
      shapes,
      () => [side, 0.88],
      () => loft(shapes, leg, [Part.rubber, Part.trousers], side * 0.088),
    );
    marked(
      shapes,
      () => [-side * 1.15, 1.38],
      () => loft(shapes, arm, [Part.skin, Part.coat], side * 0.255),
    );
  }
  return { shapes, length: 0.4, width: 0.4 };
}

/** By kind. */
export const MODELS = [person, car, van, lorry, bus, tram, train];
