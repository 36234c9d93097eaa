import { Band, deckFoot } from "./bands";
import { Paint } from "./paints";
import type { Line } from "./reader";
import { circle, Glow, type Shapes, type ShapeSet } from "./shapes";

export interface Prop {
  kind: number;
  x: number;
  y: number;
  z: number;
  /** Radians anticlockwise from east. */
  heading: number;
  size: number;
  detail: number;
}

/** Takes points as metres ahead of a prop, to its left and above it. */
function placed({ x, y, z, heading }: Prop, local: Line): Line {
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
  const line: Line = [];
  for (let k = 0; k < local.length; k += 3) {
    const [ahead, left] = [local[k], local[k + 1]];
    line.push(x + ahead * cos - left * sin, y + ahead * sin + left * cos, z + local[k + 2]);
  }
  return line;
}

function rectangle(back: number, front: number, half: number, z: number): Line {
  return [back, -half, z, front, -half, z, front, half, z, back, half, z];
}

type Extent = [back: number, front: number, half: number, low: number, high: number];

function addBox(shapes: Shapes, prop: Prop, [back, front, half, low, high]: Extent, paint: number): void {
  const top = placed(prop, rectangle(back, front, half, high));
  shapes.sides(placed(prop, rectangle(back, front, half, low)), top, paint);
  shapes.fan(top, paint);
}

function addPole(shapes: Shapes, { x, y, z }: Prop, radius: number, height: number, paint: number): void {
  shapes.sides(circle(x, y, z, radius, 4), circle(x, y, z + height, radius * 0.65, 4), paint);
}

/** A pool's vertices hold its brightness in place of a height. */
function addPool(glow: Shapes, [x, y]: Line, radius: number, brightness: number): void {
  const corner = (u: number, v: number): number =>
    glow.vertex(x + u * radius, y + v * radius, brightness, Glow.lamplight, u, v);
  glow.quad(corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1));
}

/** For each bit of the engine's `Arrows`: the way from the foot of the shaft to the foot of the head. */
const ARROW_BRANCHES: Line[] = [
  [-2.2, 0, 0, 0.5, 0, 0, 0.85, 0.2, 0, 0.85, 0.55, 0, 0.5, 0.75, 0, 0.1, 0.75, 0],
  [-2.2, 0, 0, -0.7, 0, 0, -0.25, 0.2, 0, -0.05, 0.55, 0],
  [-2.2, 0, 0, -0.6, 0, 0, 0.3, 0.5, 0],
  [-2.2, 0, 0, 0.9, 0, 0],
  [-2.2, 0, 0, -0.6, 0, 0, 0.3, -0.5, 0],
  [-2.2, 0, 0, -0.7, 0, 0, -0.25, -0.2, 0, -0.05, -0.55, 0],
];
const TURNS_BACK_RIGHT = 64;

function addArrow({ flat }: ShapeSet, prop: Prop): void {
  ARROW_BRANCHES.forEach((branch, bit) => {
    if (!(prop.detail & (1 << bit))) return;
    const mirrored = bit === 0 && prop.detail & TURNS_BACK_RIGHT;
    const line = placed(prop, mirrored ? branch.map((value, k) => (k % 3 === 1 ? -value : value)) : branch);
    new Band(line).paint(flat, { paint: Paint.stopLine, left: 0, width: 0.18, from: 0, short: -0.02 });
    const [fromX, fromY, , x, y, z] = line.slice(-6);
    const head = { ...prop, x, y, z, heading: Math.atan2(y - fromY, x - fromX) };
    const length = bit === 1 || bit === 5 ? 0.7 : 1.2;
    flat.fan(placed(head, [0, -0.38, 0, length, 0, 0, 0, 0.38, 0]), Paint.stopLine);
  });
}

const LEAVES = [Paint.leaf, Paint.darkLeaf, Paint.paleLeaf, Paint.leaf];
/** Height and radius, in crown radii. */
const CROWN = [
  [0.75, 0.55],
  [1.25, 1],
  [1.95, 0.85],
  [2.4, 0.38],
];

function addTree({ solid }: ShapeSet, prop: Prop): void {
  const { x, y, z, size, detail } = prop;
  const paint = LEAVES[detail % LEAVES.length];
  const rings = CROWN.map(([up, out], k) => circle(x, y, z + up * size, out * size, 7, detail + k * 0.3));
  addPole(solid, prop, size * 0.11, size * 0.8, Paint.bark);
  for (let k = 1; k < rings.length; k++) solid.sides(rings[k - 1], rings[k], paint);
  solid.fan(rings[rings.length - 1], paint);
}

function addStreetLamp({ solid, glow }: ShapeSet, prop: Prop): void {
  addPole(solid, prop, 0.08, 7, Paint.pole);
  addBox(solid, prop, [0, 1.1, 0.035, 6.93, 7], Paint.pole);
  addBox(solid, prop, [1.1, 1.7, 0.13, 6.88, 7.02], Paint.lantern);
  addPool(glow, placed(prop, [3.5, 0, 0]), prop.size, 0.8);
}

function addPathLamp({ solid, glow }: ShapeSet, prop: Prop): void {
  addPole(solid, prop, 0.06, 3.4, Paint.pole);
  addBox(solid, prop, [-0.14, 0.14, 0.14, 3.4, 3.75], Paint.lantern);
  addPool(glow, placed(prop, [0, 0, 0]), prop.size, 0.5);
}

function addJunctionLight({ glow }: ShapeSet, { x, y, size }: Prop): void {
  addPool(glow, [x, y], size, 0.8);
}

function addPier({ solid }: ShapeSet, prop: Prop): void {
  addBox(solid, prop, [-0.45, 0.45, prop.size / 2, -prop.z, deckFoot(prop.z) - prop.z], Paint.deck);
}

/** A dark leaf under a pale lintel. The wall is 5 cm behind it. */
function addDoor({ solid }: ShapeSet, prop: Prop): void {
  addBox(solid, prop, [-0.1, 0.03, prop.size / 2, 0, 2.2], Paint.casing);
  addBox(solid, prop, [-0.1, 0.3, prop.size / 2 + 0.2, 2.2, 2.35], Paint.lantern);
}

/** A light's vertices hold its signal and its group. */
function addLight(shapes: Shapes, prop: Prop, ring: Line, paint: number): void {
  shapes.fan(placed(prop, ring), paint, Math.floor(prop.detail / 64), prop.detail % 64);
}

function addSignalBar({ flat }: ShapeSet, prop: Prop): void {
  addLight(flat, prop, rectangle(-0.2, 0.25, prop.size / 2, 0), Paint.signalBar);
}

function addHead(solid: Shapes, prop: Prop, top: number, radius: number, lights: number[]): void {
  const pitch = radius * 2.4;
  const low = top - pitch * lights.length;
  addPole(solid, prop, 0.07, low, Paint.pole);
  addBox(solid, prop, [-0.12, 0.12, pitch * 0.58, low - 0.03, top + 0.03], Paint.casing);
  lights.forEach((paint, k) => {
    const disc = circle(0, 0, 0, radius, 8);
    const ring: Line = [];
    for (let p = 0; p < disc.length; p += 3)
      ring.push(-0.14, -disc[p], top - pitch * (k + 0.5) + disc[p + 1]);
    addLight(solid, prop, ring, paint);
  });
}

function addSignalHead({ solid }: ShapeSet, prop: Prop): void {
  addHead(solid, prop, 4, 0.17, [Paint.redLight, Paint.amberLight, Paint.greenLight]);
}

function addWalkSignal({ solid }: ShapeSet, prop: Prop): void {
  addHead(solid, prop, 2.8, 0.12, [Paint.redLight, Paint.greenLight]);
}

/** In the order of `PropKind` in src/scene/map/drawing.hpp. */
const MAKERS = [
  addArrow,
  addTree,
  addStreetLamp,
  addPathLamp,
  addPier,
  addSignalBar,
  addSignalHead,
  addWalkSignal,
  addJunctionLight,
  addDoor,
];

export function addProp(set: ShapeSet, prop: Prop): void {
  MAKERS[prop.kind](set, prop);
}

export const PropKind = {
  tree: MAKERS.indexOf(addTree),
  streetLamp: MAKERS.indexOf(addStreetLamp),
  pier: MAKERS.indexOf(addPier),
} as const;
