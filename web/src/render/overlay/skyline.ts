import type { Vector3 } from "three/webgpu";
import type { Block } from "../map/blocks";
import type { Tile } from "../map/city_map";
import { readShapes } from "../map/read_shapes";
import { holds, ShapeSet } from "../map/shapes";
import type { Box } from "../types";

const MOST_TILES_KEPT = 64;
/** Metres of height between the places tried on a line of sight. */
const RISE = 3;
const FINE_RISE = 0.25;

interface Hit {
  x: number;
  y: number;
  up: number;
}

function boxOf({ rings: [ring] }: Block): Box {
  const [xs, ys] = [0, 1].map((axis) => ring.filter((_, k) => k % 3 === axis));
  return { minX: Math.min(...xs), minY: Math.min(...ys), maxX: Math.max(...xs), maxY: Math.max(...ys) };
}

export const meet = (a: Box, b: Box): boolean =>
  a.minX <= b.maxX && b.minX <= a.maxX && a.minY <= b.maxY && b.minY <= a.maxY;

/** Tells whether a building stands between the eye and a place. */
export class Skyline {
  private readonly kept = new Map<Tile, (Block & Box)[]>();
  private near: Tile[] = [];

  constructor(private readonly tiles: Tile[]) {}

  /** Only the buildings in this box count from now on. */
  attend(box: Box): void {
    this.near = this.tiles.filter((tile) => tile.blocks.length > 0 && meet(tile, box));
    if (this.kept.size > MOST_TILES_KEPT) this.kept.clear();
  }

  hides(x: number, y: number, z: number, eye: Vector3): boolean {
    return this.hits(x, y, z, eye, RISE).next().done !== true;
  }

  /** A place in the nearest building that stands between the eye and a place on the ground. */
  firstHit(x: number, y: number, eye: Vector3): { x: number; y: number } | undefined {
    return [...this.hits(x, y, 0, eye, FINE_RISE)].sort((a, b) => b.up - a.up).at(0);
  }

  /** For each building on a line of sight, the highest of the places tried that is in it. */
  private *hits(x: number, y: number, z: number, eye: Vector3, rise: number): Generator<Hit, void> {
    const [east, north] = [(eye.x - x) / (eye.z - z), (eye.y - y) / (eye.z - z)];
    const under = (height: number): Box => {
      const [toX, toY] = [x + east * (height - z), y + north * (height - z)];
      return {
        minX: Math.min(x, toX),
        minY: Math.min(y, toY),
        maxX: Math.max(x, toX),
        maxY: Math.max(y, toY),
      };
    };
    for (const tile of this.near) {
      const sight = under(Math.min(tile.top, eye.z));
      if (!meet(tile, sight)) continue;
      for (const block of this.blocksOf(tile)) {
        if (!meet(block, sight)) continue;
        for (let up = Math.min(block.height, eye.z) - z; up > 0; up -= rise) {
          const hit = { x: x + east * up, y: y + north * up, up };
          if (block.rings.filter((ring) => holds(ring, hit.x, hit.y)).length !== 1) continue;
          yield hit;
          break;
        }
      }
    }
  }

  private blocksOf(tile: Tile): (Block & Box)[] {
    const blocks = this.kept.get(tile) ?? [];
    if (blocks.length === 0)
      readShapes(new ShapeSet(), tile.blocks, (_, block) => blocks.push({ ...block, ...boxOf(block) }));
    this.kept.set(tile, blocks);
    return blocks;
  }
}
