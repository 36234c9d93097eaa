import { type BufferGeometry, InstancedBufferGeometry, InstancedInterleavedBuffer } from "three/webgpu";
import { MOST_BODIES } from "../../protocol/frame";
import { setAttributes } from "../geometry";
import { BODY_FLOATS, BODY_LAYOUT } from "./bodies";

/** One shape, drawn for a run of the tracker's bodies. */
export class Batch {
  readonly geometry = new InstancedBufferGeometry();
  private readonly buffer = new InstancedInterleavedBuffer(
    new Float32Array(MOST_BODIES * BODY_FLOATS),
    BODY_FLOATS,
  );

  constructor(shape: BufferGeometry) {
    this.geometry.attributes = shape.attributes;
    this.geometry.index = shape.index;
    this.geometry.instanceCount = 0;
    setAttributes(this.geometry, this.buffer, BODY_LAYOUT);
  }

  fill(floats: Float32Array, first: number, end: number): void {
    this.geometry.instanceCount = end - first;
    if (end === first) return;
    this.buffer.array.set(floats.subarray(first * BODY_FLOATS, end * BODY_FLOATS));
    this.buffer.clearUpdateRanges();
    this.buffer.addUpdateRange(0, (end - first) * BODY_FLOATS);
    this.buffer.needsUpdate = true;
  }
}
