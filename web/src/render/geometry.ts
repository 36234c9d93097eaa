import {
  BufferAttribute,
  BufferGeometry,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  type Material,
  Mesh,
} from "three/webgpu";

/** Attributes' names, and the floats in each. */
export type Layout = Readonly<Record<string, number>>;

export function floatsOf(layout: Layout): number {
  return Object.values(layout).reduce((sum, size) => sum + size, 0);
}

export function setAttributes(geometry: BufferGeometry, buffer: InterleavedBuffer, layout: Layout): void {
  let offset = 0;
  for (const [name, size] of Object.entries(layout)) {
    geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, size, offset));
    offset += size;
  }
}

export function geometryOf(layout: Layout, vertices: Float32Array, indices: Uint32Array): BufferGeometry {
  const geometry = new BufferGeometry();
  const floats = floatsOf(layout);
  // A buffer of no length cannot be bound.
  setAttributes(
    geometry,
    new InterleavedBuffer(vertices.length ? vertices : new Float32Array(floats), floats),
    layout,
  );
  geometry.setIndex(new BufferAttribute(indices.length ? indices : new Uint32Array(3), 1));
  geometry.setDrawRange(0, indices.length);
  return geometry;
}

/** From -1 to 1 in x and y. */
export function square(): BufferGeometry {
  const corners = new Float32Array([-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0]);
  return geometryOf({ position: 3 }, corners, new Uint32Array([0, 1, 2, 0, 2, 3]));
}

/** The order in which things are drawn. */
export const Order = {
  sky: -1,
  ground: 0,
  land: 1,
  solids: 2,
  bodies: 3,
  flats: 4,
  lines: 5,
  layer: 6,
  skids: 7,
  decals: 8,
  route: 9,
  dots: 10,
  stops: 11,
  transit: 12,
  marker: 13,
} as const;

/** Shaders place every vertex, so three.js has nothing to cull or to transform. */
export function meshOf(material: Material, order: number, geometry?: BufferGeometry): Mesh {
  const mesh = new Mesh(geometry, material);
  mesh.visible = geometry !== undefined;
  mesh.frustumCulled = false;
  mesh.matrixAutoUpdate = false;
  mesh.renderOrder = order;
  return mesh;
}

export function replaceGeometry(mesh: Mesh, geometry: BufferGeometry): void {
  mesh.geometry.dispose();
  mesh.geometry = geometry;
  mesh.visible = geometry.drawRange.count > 0;
}
