import type { Box } from "../types";
import { ENGINE_PAINTS } from "./paints";
import { type Line, readAll, Reader } from "./reader";

const MAP_VERSION = 1;

/** Some of the engine's `WayClass`, and the ranks of areas' labels. */
export const Rank = { tertiary: 4, service: 8, tramway: 12, water: 16, park: 17, square: 18 } as const;

/** A street, walkway or track. A street's line starts and ends at its junctions' centres. */
export interface Link {
  rank: number;
  width: number;
  /** Where its values are in a layer; -1 for a direction that has none. */
  forward: number;
  backward: number;
  line: Line;
}

export interface Label {
  name: number;
  rank: number;
  from: [number, number, number];
  to: [number, number, number];
  /** How far the street may stray from the stretch. */
  error: number;
  width: number;
}

/** Its shapes stay as bytes until they come into view. */
export interface Tile extends Box {
  top: number;
  blocks: Uint8Array;
  coarse: Uint8Array;
  fine: Uint8Array;
}

export interface CityMap {
  latitude: number;
  drivesOnLeft: boolean;
  signalCount: number;
  bulk: Box;
  heart: [number, number];
  land: Uint8Array;
  streets: Link[];
  tracks: Link[];
  /** Decodes them, which only the density layer needs. */
  walkways: () => Link[];
  outlines: Line[];
  names: string[];
  labels: Label[];
  tiles: Tile[];
}

function readLink(reader: Reader): Link {
  return {
    rank: reader.count(),
    width: reader.metres(),
    forward: reader.count() - 1,
    backward: reader.count() - 1,
    line: reader.line(),
  };
}

function readLabel(reader: Reader): Label {
  return {
    name: reader.count(),
    rank: reader.count(),
    from: reader.spot(),
    to: reader.spot(),
    error: reader.metres(),
    width: reader.metres(),
  };
}

function readTile(reader: Reader): Tile {
  const { minX, minY, maxX, maxY } = reader.box();
  const top = reader.metres();
  const [blocks, coarse, fine] = [reader.section(), reader.section(), reader.section()];
  return { minX, minY, maxX, maxY, top, blocks, coarse, fine };
}

function walkwaysIn(bytes: Uint8Array): () => Link[] {
  return () => {
    const links = readAll(bytes, readLink);
    links.forEach((link, id) => (link.forward = id));
    return links;
  };
}

export function decodeMap(bytes: Uint8Array): CityMap {
  const reader = new Reader(bytes);
  if (reader.count() !== MAP_VERSION || reader.count() !== ENGINE_PAINTS) {
    throw new Error("The map comes from another version of Boulevard. Reload the page.");
  }
  const text = new TextDecoder();
  return {
    latitude: reader.metres(),
    drivesOnLeft: reader.count() === 1,
    signalCount: reader.count(),
    bulk: reader.box(),
    heart: reader.place(),
    land: reader.section(),
    streets: readAll(reader.section(), readLink),
    tracks: readAll(reader.section(), readLink),
    walkways: walkwaysIn(reader.section()),
    outlines: readAll(reader.section(), (inner) => inner.line()),
    names: readAll(reader.section(), (inner) => text.decode(inner.section())),
    labels: readAll(reader.section(), readLabel),
    tiles: Array.from({ length: reader.count() }, () => readTile(reader)),
  };
}
