import { Paint } from "./paints";
import type { Line } from "./reader";
import { circle, Glow, mitres, scatter, type Shapes, type ShapeSet, triangulate, withHeight } from "./shapes";

export interface Block {
  /** The engine's `BuildingUse`. */
  use: number;
  height: number;
  rings: Line[];
}

const Use = { unknown: 0, home: 1, work: 2, parking: 6 } as const;
/** A building this tall has its walls even from afar. */
const TOWER = 45;
const BAY = 2.9;
const WARM_WALLS = [Paint.cream, Paint.cream, Paint.ochre, Paint.rose, Paint.chalk];
const COOL_WALLS = [Paint.chalk, Paint.stone, Paint.steel, Paint.cream];
const PITCHED_ROOFS = [Paint.tile, Paint.clay, Paint.clay, Paint.slate];
const FLAT_ROOFS = [Paint.gravel, Paint.gravel, Paint.zinc];

function areaOf(ring: Line): number {
  let twice = 0;
  for (let k = 3; k + 3 < ring.length; k += 3) twice += crossAt(ring, 0, k, k + 3);
  return twice / 2;
}

function crossAt(points: Line, a: number, b: number, c: number): number {
  return (
    (points[b] - points[a]) * (points[c + 1] - points[a + 1]) -
    (points[b + 1] - points[a + 1]) * (points[c] - points[a])
  );
}

function perimeterOf(ring: Line): number {
  let sum = 0;
  for (let k = 0; k < ring.length; k += 3) {
    const next = (k + 3) % ring.length;
    sum += Math.hypot(ring[next] - ring[k], ring[next + 1] - ring[k + 1]);
  }
  return sum;
}

/** Maps give no colours and no roofs, so a building's look comes from its use, its size and its place. */
function lookOf({ use, height, rings }: Block) {
  const chance = scatter(rings[0][0] * 10, rings[0][1] * 10);
  const choose = (paints: number[], salt: number): number =>
    paints[Math.floor(chance * salt * paints.length) % paints.length];
  const area = rings.reduce((sum, ring) => sum + areaOf(ring), 0);
  const halfDepth = area / rings.reduce((sum, ring) => sum + perimeterOf(ring), 0);
  const pitched = use <= Use.home && height < 27 && height > 4 && halfDepth < 8;
  const rise = pitched ? Math.min(2.4, height * 0.25, halfDepth * 0.6) : Math.min(0.15, height / 2);
  return {
    chance,
    pitched,
    inset: pitched ? Math.min(4.5, halfDepth * 0.97) : 0.5,
    eaves: height - rise,
    wall: choose(pitched || use === Use.home ? WARM_WALLS : COOL_WALLS, 1),
    roof: choose(pitched ? PITCHED_ROOFS : FLAT_ROOFS, 37),
  };
}

function moved(ring: Line, by: number, z: number): Line {
  const steps = mitres(ring, true, 3);
  return ring.map((value, k) => (k % 3 === 2 ? z : value + by * steps[2 * Math.floor(k / 3) + (k % 3)]));
}

/** Draws together the ends of each edge that moving inwards has turned round. False if that does not settle. */
function closeUp(ring: Line, inner: Line): boolean {
  for (let pass = 0; pass < 6; pass++) {
    let settled = true;
    for (let k = 0; k < ring.length; k += 3) {
      const next = (k + 3) % ring.length;
      const [x, y, nextX, nextY] = [inner[k], inner[k + 1], inner[next], inner[next + 1]];
      if ((ring[next] - ring[k]) * (nextX - x) + (ring[next + 1] - ring[k + 1]) * (nextY - y) >= 0) continue;
      settled = false;
      for (let n = 0; n < inner.length; n += 3) {
        const joins =
          (inner[n] === x && inner[n + 1] === y) || (inner[n] === nextX && inner[n + 1] === nextY);
        if (joins) [inner[n], inner[n + 1]] = [(x + nextX) / 2, (y + nextY) / 2];
      }
    }
    if (settled) return true;
  }
  return false;
}

/** The rings moved inwards, with their triangles; null if that makes them cross. */
function shrunk(rings: Line[], by: number, z: number): { inner: Line[]; triangles: number[] } | null {
  const inner = rings.map((ring) => moved(ring, by, z));
  if (!rings.every((ring, k) => closeUp(ring, inner[k]))) return null;
  const triangles = triangulate(inner);
  const points = inner.flat();
  let surplus = -inner.reduce((sum, ring) => sum + areaOf(ring), 0);
  for (let k = 0; k < triangles.length; k += 3) {
    surplus += Math.abs(crossAt(points, 3 * triangles[k], 3 * triangles[k + 1], 3 * triangles[k + 2])) / 2;
  }
  return Math.abs(surplus) < 0.3 ? { inner, triangles } : null;
}

/** Each wall has a whole number of bays. Its vertices hold the bay, and the height that windows may reach. */
function addWalls(shapes: Shapes, block: Block, look: ReturnType<typeof lookOf>): void {
  let bay = Math.floor(look.chance * 500);
  for (const ring of block.rings) {
    for (let k = 0; k < ring.length; k += 3) {
      const next = (k + 3) % ring.length;
      const bays = Math.floor(Math.hypot(ring[next] - ring[k], ring[next + 1] - ring[k + 1]) / BAY + 0.2);
      const glazed = bays > 0 && block.use !== Use.parking ? look.eaves : 0;
      shapes.quad(
        shapes.vertex(ring[k], ring[k + 1], 0, look.wall, bay, glazed),
        shapes.vertex(ring[next], ring[next + 1], 0, look.wall, bay + bays, glazed),
        shapes.vertex(ring[next], ring[next + 1], look.eaves, look.wall, bay + bays, glazed),
        shapes.vertex(ring[k], ring[k + 1], look.eaves, look.wall, bay, glazed),
      );
      bay += bays;
    }
  }
}

function addShade(glow: Shapes, ring: Line, reach: number): void {
  const outer = moved(ring, -reach, 0);
  const first = glow.count;
  for (let k = 0; k < ring.length; k += 3) {
    const here = glow.vertex(ring[k], ring[k + 1], 1, Glow.shade, 0.3);
    glow.vertex(outer[k], outer[k + 1], 1, Glow.shade, 1);
    const next = k + 3 < ring.length ? here + 2 : first;
    glow.quad(here, here + 1, next + 1, next);
  }
}

/** A small box on a flat roof, in the largest circle that one of the roof's triangles holds. */
function addStairHead(shapes: Shapes, points: Line, triangles: number[]): void {
  let best = { radius: 2.5, ring: [] as Line };
  for (let k = 0; k < triangles.length; k += 3) {
    const corners = triangles.slice(k, k + 3).map((index) => 3 * index);
    const sides = corners.map((_, n) => {
      const [from, to] = [corners[(n + 1) % 3], corners[(n + 2) % 3]];
      return Math.hypot(points[to] - points[from], points[to + 1] - points[from + 1]);
    });
    const round = sides[0] + sides[1] + sides[2];
    const radius = Math.abs(crossAt(points, corners[0], corners[1], corners[2])) / round;
    if (radius <= best.radius) continue;
    const [x, y] = [0, 1].map(
      (axis) => corners.reduce((sum, at, n) => sum + sides[n] * points[at + axis], 0) / round,
    );
    const turn = Math.atan2(points[4] - points[1], points[3] - points[0]) + Math.PI / 4;
    best = { radius, ring: circle(x, y, points[2], Math.min(0.55 * radius, 3.6), 4, turn) };
  }
  const top = withHeight(best.ring, (z) => z + 2);
  shapes.sides(best.ring, top, Paint.coping);
  shapes.fan(top, Paint.zinc);
}

/** What shows from afar. */
export function addFootprint(set: ShapeSet, block: Block): void {
  const look = lookOf(block);
  set.solid.polygon(block.rings, look.roof, look.eaves);
  if (block.height >= TOWER) addWalls(set.solid, block, look);
}

/** The rest: walls, and a hipped roof or a coping where the outline has room for one. */
export function addBody(set: ShapeSet, block: Block): void {
  const look = lookOf(block);
  if (block.height < TOWER) addWalls(set.solid, block, look);
  for (const ring of block.rings) addShade(set.glow, ring, Math.min(4, block.height * 0.4));
  for (let inset = look.inset; inset > 0.4; inset /= 2) {
    const top = shrunk(block.rings, inset, look.eaves + ((block.height - look.eaves) * inset) / look.inset);
    if (!top) continue;
    block.rings.forEach((ring, k) => {
      const eaves = withHeight(ring, () => look.eaves + 0.02);
      set.solid.sides(eaves, top.inner[k], look.pitched ? look.roof : Paint.coping);
    });
    set.solid.polygon(top.inner, look.roof, 0, top.triangles);
    if (!look.pitched && block.height > 9) addStairHead(set.solid, top.inner.flat(), top.triangles);
    return;
  }
}
