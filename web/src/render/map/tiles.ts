import type { Rig } from "../camera/rig";
import type { Arena, Piece } from "./arena";
import { addBody, addFootprint } from "./blocks";
import type { Tile } from "./city_map";
import { readShapes } from "./read_shapes";
import { ShapeSet } from "./shapes";

/** Metres a pixel up to which each part of a tile is drawn: footprints, walls and paths, and all else. */
export const REACH = { footprints: 14, coarse: 4.5, fine: 1.7 } as const;
const PARTS: { reach: number; build: (set: ShapeSet, tile: Tile) => void }[] = [
  { reach: REACH.footprints, build: (set, tile) => readShapes(set, tile.blocks, addFootprint) },
  {
    reach: REACH.coarse,
    build: (set, tile) => {
      readShapes(set, tile.blocks, addBody);
      readShapes(set, tile.coarse);
    },
  },
  { reach: REACH.fine, build: (set, tile) => readShapes(set, tile.fine) },
];
const KINDS = ["flat", "solid", "glow"] as const;
type Kind = (typeof KINDS)[number];

/** The furthest tiles in view are left out beyond this many vertices. */
const MOST_SHOWN = 2_500_000;
/** Tiles out of view are forgotten when they come to this many. */
const MOST_SPARE = 1_000_000;
/** Tiles this far outside the view may cast shadows into it. */
const MARGIN = 40;

type Pieces = Record<Kind, Piece>;
const verticesOf = (pieces: Pieces): number => pieces.flat.count + pieces.solid.count + pieces.glow.count;

/** Builds the tiles that the camera sees, nearest first, and keeps them in the arenas. */
export class Tiles {
  private tiles: Tile[] = [];
  /** By `PARTS.length` times the tile, plus the part. */
  private built = new Map<number, Pieces>();
  private wanted: number[] = [];
  private shown = new Set<number>();
  private extra: Pieces | null = null;
  private stale = false;
  /** All that is wanted is shown. */
  complete = true;

  constructor(private readonly arenas: Record<Kind, Arena>) {}

  setTiles(tiles: Tile[]): void {
    this.tiles = tiles;
    this.wanted = [];
    this.shown.clear();
    this.forgetUnshown();
    this.stale = true;
  }

  /** Shapes that are shown wherever the camera is. */
  setExtra(set: ShapeSet | null): void {
    this.extra = set && this.store(set);
    this.stale = true;
  }

  look(rig: Rig): void {
    const view = rig.groundBox();
    const found: { key: number; order: number }[] = [];
    if (rig.eye.z * rig.pixelAngle < 2 * REACH.footprints) {
      this.tiles.forEach((tile, index) => {
        const margin = MARGIN + 3 * tile.top;
        if (tile.minX > view.maxX + margin || tile.maxX < view.minX - margin) return;
        if (tile.minY > view.maxY + margin || tile.maxY < view.minY - margin) return;
        const depth = rig.depthOf(tile, tile.top, MARGIN);
        PARTS.forEach(({ reach }, part) => {
          if (depth * rig.pixelAngle >= reach || (part === 0 && tile.blocks.length === 0)) return;
          found.push({ key: index * PARTS.length + part, order: depth + part });
        });
      });
    }
    this.wanted = found.sort((a, b) => a.order - b.order).map(({ key }) => key);
    this.complete = false;
  }

  /** Builds for about that long. Returns whether what is shown has changed. */
  work(budgetMs: number): boolean {
    if (this.complete && !this.stale) return false;
    const deadline = performance.now() + budgetMs;
    const shown = new Set<number>();
    let vertices = 0;
    this.complete = true;
    for (const key of this.wanted) {
      if (vertices > MOST_SHOWN) break;
      const pieces = this.built.get(key) ?? (performance.now() < deadline ? this.build(key) : null);
      if (pieces) {
        shown.add(key);
        vertices += verticesOf(pieces);
      } else {
        this.complete = false;
      }
    }
    if (!this.stale && shown.size === this.shown.size && [...shown].every((key) => this.shown.has(key))) {
      return false;
    }
    this.shown = shown;
    this.stale = false;
    const held = KINDS.reduce((sum, kind) => sum + this.arenas[kind].used, 0);
    if (held - vertices > MOST_SPARE) this.forgetUnshown();
    for (const kind of KINDS) this.arenas[kind].show(this.shownPieces(kind));
    return true;
  }

  private build(key: number): Pieces {
    const set = new ShapeSet();
    PARTS[key % PARTS.length].build(set, this.tiles[Math.floor(key / PARTS.length)]);
    const pieces = this.store(set);
    this.built.set(key, pieces);
    return pieces;
  }

  private store(set: ShapeSet): Pieces {
    const { flat, solid, glow } = this.arenas;
    return { flat: flat.add(set.flat), solid: solid.add(set.solid), glow: glow.add(set.glow) };
  }

  private shownPieces(kind: Kind): Piece[] {
    const all = [this.extra, ...[...this.shown].map((key) => this.built.get(key))];
    return all.flatMap((pieces) => (pieces ? [pieces[kind]] : []));
  }

  private forgetUnshown(): void {
    this.built = new Map([...this.built].filter(([key]) => this.shown.has(key)));
    for (const kind of KINDS) this.arenas[kind].keepOnly(this.shownPieces(kind));
  }
}
