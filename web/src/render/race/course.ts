import { Band, deckFoot, deckTop } from "../map/bands";
import { Paint } from "../map/paints";
import { addProp, PropKind } from "../map/props";
import type { Line } from "../map/reader";
import { mitres, scatter, ShapeSet } from "../map/shapes";
import type { Course } from "../types";

const STATION_FLOATS = 5;
const BARRIER = { height: 0.8, thickness: 0.35 };
const KERB_WIDTH = 0.9;
/** A bend of a smaller radius has kerbs. */
const KERBED_RADIUS = 90;
const WHOLE = { from: 0, short: 0 };

/** The middle and the two edges, each of which ends where it began. */
interface Lines {
  middle: Line;
  left: Line;
  right: Line;
}

function linesOf(stations: Float32Array): Lines {
  const count = stations.length / STATION_FLOATS;
  const middle = [...stations].filter((_, k) => k % STATION_FLOATS < 3);
  const steps = mitres(middle, true);
  const beside = (field: number, sign: number): Line =>
    Array.from({ length: count + 1 }, (_, n) => {
      const k = n % count;
      const metres = sign * stations[STATION_FLOATS * k + field];
      return [
        middle[3 * k] + steps[2 * k] * metres,
        middle[3 * k + 1] + steps[2 * k + 1] * metres,
        middle[3 * k + 2],
      ];
    }).flat();
  return { middle: [...middle, ...middle.slice(0, 3)], left: beside(3, 1), right: beside(4, -1) };
}

function pointOf(line: Line, k: number, height = (z: number): number => z): Line {
  return [line[3 * k], line[3 * k + 1], height(line[3 * k + 2])];
}

function headingAt(line: Line, k: number): number {
  return Math.atan2(line[3 * k + 4] - line[3 * k + 1], line[3 * k + 3] - line[3 * k]);
}

function addTrack(set: ShapeSet, { left, right }: Lines, onStreets: boolean): void {
  for (let k = 0; 3 * k + 3 < left.length; k++) {
    const corners = (height?: (z: number) => number): Line =>
      [
        pointOf(right, k, height),
        pointOf(right, k + 1, height),
        pointOf(left, k + 1, height),
        pointOf(left, k, height),
      ].flat();
    set.flat.fan(corners(), Paint.track);
    if (onStreets || left[3 * k + 2] < 0.1) continue;
    set.solid.fan(corners(deckTop), Paint.deck);
    set.solid.sides(corners(deckFoot), corners(deckTop), Paint.deck);
  }
}

/** Runs of stations, as first and last, over which the track bends. */
function bendsOf(middle: Line): [number, number][] {
  const bends: [number, number][] = [];
  const last = middle.length / 3 - 1;
  for (let k = 1; k < last; k++) {
    const metres = Math.hypot(middle[3 * k + 3] - middle[3 * k], middle[3 * k + 4] - middle[3 * k + 1]);
    if (Math.abs(Math.sin(headingAt(middle, k) - headingAt(middle, k - 1))) < metres / KERBED_RADIUS)
      continue;
    const open = bends.at(-1);
    if (open && open[1] >= k - 3) open[1] = Math.min(k + 3, last);
    else bends.push([Math.max(k - 3, 0), Math.min(k + 3, last)]);
  }
  return bends;
}

function addEdge(set: ShapeSet, edge: Line, outwards: number, bends: [number, number][]): void {
  const band = new Band(edge);
  const barrier = {
    ...WHOLE,
    paint: Paint.barrier,
    left: (outwards * BARRIER.thickness) / 2,
    width: BARRIER.thickness,
  };
  band.beam(set.solid, barrier, deckTop, (z) => z + BARRIER.height);
  band.paint(set.flat, {
    ...WHOLE,
    paint: Paint.trackLine,
    left: -outwards * (KERB_WIDTH + 0.08),
    width: 0.16,
  });
  for (const [first, last] of bends) {
    const kerb = { ...WHOLE, paint: Paint.trackKerb, left: (-outwards * KERB_WIDTH) / 2, width: KERB_WIDTH };
    new Band(edge.slice(3 * first, 3 * last + 3)).paint(set.flat, kerb);
  }
}

function addStartLine(set: ShapeSet, { left, right }: Lines): void {
  const SQUARE = 0.7;
  const band = new Band([...pointOf(left, 0), ...pointOf(right, 0)]);
  for (let row = -1; row <= 1; row++) {
    const stripe = {
      paint: Paint.chequer,
      left: row * SQUARE,
      width: SQUARE,
      from: Math.abs(row) * SQUARE,
      short: 0,
    };
    band.paint(set.flat, { ...stripe, paint: Paint.trackLine, from: 0 });
    band.paint(set.flat, stripe);
  }
}

/** Lamps, piers and trees, for a track that has no city round it. They also give a driver a sense of speed. */
function addSurroundings(set: ShapeSet, { middle, left, right }: Lines): void {
  const count = middle.length / 3 - 1;
  const isClear = (x: number, y: number, room: number, below = Infinity): boolean =>
    [middle, left, right].every((line) =>
      line.every(
        (value, k) => k % 3 !== 0 || line[k + 2] > below || Math.hypot(value - x, line[k + 1] - y) > room,
      ),
    );
  for (let k = 0; k < count; k += 4) {
    const side = k % 8 === 0 ? 1 : -1;
    const [x, y, z] = pointOf(side > 0 ? left : right, k);
    const heading = headingAt(middle, k) - (side * Math.PI) / 2;
    const out = (metres: number) => ({
      x: x - Math.cos(heading) * metres,
      y: y - Math.sin(heading) * metres,
    });
    const prop = { z, heading, size: 1, detail: k };
    if (k % 12 === 0) addProp(set, { ...prop, ...out(0.3), kind: PropKind.streetLamp, size: 28 });
    if (z > 3 && isClear(x, y, 4, z - 2)) addProp(set, { ...prop, ...out(-0.6), kind: PropKind.pier });
    const tree = out(9 + 45 * scatter(k, 1));
    if (isClear(tree.x, tree.y, 8)) {
      addProp(set, {
        ...prop,
        ...tree,
        z: 0,
        kind: PropKind.tree,
        size: 2.2 + 2 * scatter(k, 2),
        detail: k / 4,
      });
    }
  }
}

export function courseShapes({ stations, onStreets }: Course): ShapeSet {
  const set = new ShapeSet();
  if (stations.length < 3 * STATION_FLOATS) return set;
  const lines = linesOf(stations);
  const bends = bendsOf(lines.middle);
  addTrack(set, lines, onStreets);
  addEdge(set, lines.left, 1, bends);
  addEdge(set, lines.right, -1, bends);
  addStartLine(set, lines);
  if (!onStreets) addSurroundings(set, lines);
  return set;
}
