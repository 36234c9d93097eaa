import type { Rig } from "../camera/rig";
import type { Arena, Piece } from "./arena";
import { addBody, addFootprint } from "./blocks";
import type { Tile } from "./city_map";
import { readInSteps } from "./read_shapes";
import { ShapeSet } from "./shapes";

/** Metres a pixel up to which each part of a tile is drawn: footprints, walls and paths, and all else. */
export const REACH = { footprints: 14, coarse: 4.5, fine: 1.7 } as const;
const equal = (a: Uint8Array, b: Uint8Array): boolean =>
  a.length === b.length && a.every((byte, k) => byte === b[k]);

interface Part {
  reach: number;
  same: (a: Tile, b: Tile) => boolean;
  build: (set: ShapeSet, tile: Tile) => Generator<void, void>;
}

const PARTS: Part[] = [
  {
    reach: REACH.footprints,
    same: (a, b) => equal(a.blocks, b.blocks),
    build: (set, tile) => readInSteps(set, tile.blocks, addFootprint),
  },
  {
    reach: REACH.coarse,
    same: (a, b) => equal(a.coarse, b.coarse) && equal(a.blocks, b.blocks),
    *build(set, tile) {
      yield* readInSteps(set, tile.blocks, addBody);
      yield* readInSteps(set, tile.coarse);
    },
  },
  {
    reach: REACH.fine,
    same: (a, b) => equal(a.fine, b.fine),
    build: (set, tile) => readInSteps(set, tile.fine),
  },
];
const KINDS = ["flat", "solid", "glow"] as const;
type Kind = (typeof KINDS)[number];

/** The furthest tiles in view are left out beyond this many vertices. */
const MOST_SHOWN = 2_500_000;
/** Tiles out of view are forgotten when they come to this many. */
const MOST_SPARE = 1_000_000;
/** Tiles this far outside the view may cast shadows into it. */
const MARGIN = 40;
/** While tiles are being built, they appear in batches this far apart. */
const SHOW_EVERY_MS = 100;
/** A picture may take this much longer while the tiles that an edit has changed are built again. */
const REPLACING_MS = 60;

type Pieces = Record<Kind, Piece>;
const verticesOf = (pieces?: Pieces): number =>
  pieces ? pieces.flat.count + pieces.solid.count + pieces.glow.count : 0;

/** Builds the tiles that the camera sees, nearest first, and keeps them in the arenas. */
export class Tiles {
  private tiles: Tile[] = [];
  /** By `PARTS.length` times the tile, plus the part. */
  private built = new Map<number, Pieces>();
  private wanted: number[] = [];
  private shown = new Set<number>();
  private extra: Pieces | null = null;
  private job: { key: number; set: ShapeSet; steps: Generator<void, void> } | null = null;
  /** All that is wanted is built. */
  private complete = true;
  /** What is wanted or built may differ from what is shown. */
  private changed = false;
  /** The map or the extra shapes are new. */
  private replaced = false;
  /** The arenas still show an earlier map. */
  private outdated = false;
  private shownAtMs = -Infinity;

  constructor(private readonly arenas: Record<Kind, Arena>) {}

  /** What is shown of a tile that an edit has left alone is kept. The rest stays in view until it is replaced. */
  setTiles(tiles: Tile[]): void {
    const kept = new Map<number, Pieces>();
    for (const key of this.shown) {
      const [index, part] = [Math.floor(key / PARTS.length), key % PARTS.length];
      const pieces = this.built.get(key);
      const now = tiles.findIndex((tile) => PARTS[part].same(tile, this.tiles[index]));
      if (pieces && now >= 0) kept.set(now * PARTS.length + part, pieces);
    }
    this.outdated = this.shown.size > 0;
    this.tiles = tiles;
    this.wanted = [];
    this.built = kept;
    this.shown = new Set(kept.keys());
    this.job = null;
    this.changed = this.replaced = true;
  }

  /** Shapes that are shown wherever the camera is. */
  setExtra(set: ShapeSet | null): void {
    this.extra = set && this.store(set);
    this.changed = this.replaced = true;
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
    this.changed = true;
  }

  /** Builds what is wanted until it is all there, or `performance.now()` passes the deadline. */
  build(untilMs: number): void {
    const deadlineMs = this.outdated ? untilMs + REPLACING_MS : untilMs;
    while (!this.complete) {
      const key = this.job?.key ?? this.affordable().find((each) => !this.built.has(each));
      if (key === undefined) {
        this.complete = true;
        return;
      }
      const set = this.job?.set ?? new ShapeSet();
      const tile = this.tiles[Math.floor(key / PARTS.length)];
      this.job ??= { key, set, steps: PARTS[key % PARTS.length].build(set, tile) };
      do {
        if (performance.now() > deadlineMs) return;
      } while (!this.job.steps.next().done);
      this.built.set(key, this.store(set));
      this.job = null;
      this.changed = true;
    }
  }

  /** Shows what is wanted and built. Returns whether that is other than before. */
  show(nowMs: number): boolean {
    if (!this.changed || (!this.complete && (this.outdated || nowMs - this.shownAtMs < SHOW_EVERY_MS)))
      return false;
    this.changed = this.outdated = false;
    const keys = this.affordable().filter((key) => this.built.has(key));
    // A few tiles that have left the view cost less than new indices do.
    const enough = keys.every((key) => this.shown.has(key)) && keys.length > 0.8 * this.shown.size;
    if (!this.replaced && (enough || keys.length + this.shown.size === 0)) return false;
    this.shown = new Set(keys);
    this.shownAtMs = nowMs;
    this.replaced = false;
    const held = KINDS.reduce((sum, kind) => sum + this.arenas[kind].used, 0);
    const needed = keys.reduce((sum, key) => sum + verticesOf(this.built.get(key)), 0);
    if (held - needed > MOST_SPARE) this.forgetUnshown();
    for (const kind of KINDS) this.arenas[kind].show(this.shownPieces(kind));
    return true;
  }

  /** All that is wanted is shown. */
  get settled(): boolean {
    return this.complete && !this.changed;
  }

  private affordable(): number[] {
    let vertices = 0;
    return this.wanted.filter((key) => (vertices += verticesOf(this.built.get(key))) <= MOST_SHOWN);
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
