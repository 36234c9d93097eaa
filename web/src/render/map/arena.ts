import type { BufferGeometry, InterleavedBufferAttribute, Mesh } from "three/webgpu";
import { geometryOf, replaceGeometry } from "../geometry";
import { type Shapes, VERTEX_FLOATS } from "./shapes";

const SHAPE_LAYOUT = { position: 3, look: 3 };

export function geometryOfShapes({ vertices, indices }: Shapes): BufferGeometry {
  return geometryOf(SHAPE_LAYOUT, new Float32Array(vertices), new Uint32Array(indices));
}

/** Triangles that have a place in an arena. */
export interface Piece {
  first: number;
  count: number;
  indices: Uint32Array;
}

/**
 * One vertex buffer for the pieces of many tiles, so that they take one draw call. A piece is uploaded once,
 * and a change of view rewrites only the indices.
 */
export class Arena {
  private vertices = new Float32Array(0);
  private indices = new Uint32Array(0);
  private replaced = false;
  private uploaded = 0;
  /** Vertices held, whether they are shown or not. */
  used = 0;

  /** The meshes share the geometry. */
  constructor(private readonly meshes: Mesh[]) {}

  add(shapes: Shapes): Piece {
    const end = (this.used + shapes.count) * VERTEX_FLOATS;
    if (end > this.vertices.length) {
      const larger = new Float32Array(Math.max(2 * end, VERTEX_FLOATS << 15));
      larger.set(this.vertices);
      this.vertices = larger;
      this.replaced = true;
    }
    const piece = { first: this.used, count: shapes.count, indices: new Uint32Array(shapes.indices) };
    this.vertices.set(shapes.vertices, this.used * VERTEX_FLOATS);
    for (let k = 0; k < piece.indices.length; k++) piece.indices[k] += piece.first;
    this.used += piece.count;
    return piece;
  }

  /** Forgets all other pieces, and closes the gaps. */
  keepOnly(pieces: Piece[]): void {
    this.used = this.uploaded = 0;
    for (const piece of [...pieces].sort((a, b) => a.first - b.first)) {
      const from = piece.first * VERTEX_FLOATS;
      this.vertices.copyWithin(this.used * VERTEX_FLOATS, from, from + piece.count * VERTEX_FLOATS);
      for (let k = 0; k < piece.indices.length; k++) piece.indices[k] -= piece.first - this.used;
      piece.first = this.used;
      this.used += piece.count;
    }
  }

  show(pieces: Piece[]): void {
    const total = pieces.reduce((sum, piece) => sum + piece.indices.length, 0);
    if (total > this.indices.length) {
      this.indices = new Uint32Array(2 * total);
      this.replaced = true;
    }
    let filled = 0;
    for (const piece of pieces) {
      this.indices.set(piece.indices, filled);
      filled += piece.indices.length;
    }
    if (this.replaced) {
      const geometry = geometryOf(SHAPE_LAYOUT, this.vertices, this.indices);
      for (const mesh of this.meshes) replaceGeometry(mesh, geometry);
    } else if (total > 0) {
      this.upload(total);
    }
    if (this.replaced || total > 0) this.uploaded = this.used;
    this.replaced = false;
    this.meshes[0].geometry.setDrawRange(0, total);
    for (const mesh of this.meshes) mesh.visible = total > 0;
  }

  private upload(indexCount: number): void {
    const { geometry } = this.meshes[0];
    const { index } = geometry;
    if (!index) return;
    index.addUpdateRange(0, indexCount);
    index.needsUpdate = true;
    if (this.used === this.uploaded) return;
    const { data } = geometry.getAttribute("position") as InterleavedBufferAttribute;
    data.addUpdateRange(this.uploaded * VERTEX_FLOATS, (this.used - this.uploaded) * VERTEX_FLOATS);
    data.needsUpdate = true;
  }
}
