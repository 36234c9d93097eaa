import { Box3, Frustum, MathUtils, Matrix4, PerspectiveCamera, Vector3 } from "three/webgpu";
import type { Region } from "../../protocol/frame";
import type { Box, CameraState } from "../types";

export const LENS = { map: 35, chase: 55 } as const;
const LEAST_SPAN = 6;
const MOST_SPAN = 200_000;
const MOST_TILT = 76;
/** Agents have bodies up to this many metres a pixel. */
const BODY_REACH = 0.7;

export function clamped(state: CameraState): CameraState {
  return {
    x: MathUtils.clamp(state.x, -500_000, 500_000),
    y: MathUtils.clamp(state.y, -500_000, 500_000),
    span: MathUtils.clamp(state.span, LEAST_SPAN, MOST_SPAN),
    bearing: MathUtils.euclideanModulo(state.bearing, 360),
    tilt: MathUtils.clamp(state.tilt, 0, MOST_TILT),
  };
}

/**
 * The camera and its geometry. Shaders take `origin` off every place before anything else, and `camera` stands
 * relative to it, so that nothing trembles far from the map's centre.
 */
export class Rig {
  readonly camera = new PerspectiveCamera();
  readonly origin = new Vector3();
  readonly eye = new Vector3();
  state: CameraState = { x: 0, y: 0, span: 500, bearing: 0, tilt: 0 };
  /** The height of the place at the centre. */
  lift = 0;
  /** The vertical field of view, in degrees. */
  lens: number = LENS.map;
  width = 1;
  height = 1;
  /** From the eye to the place at the centre. */
  distance = 1;
  /** Metres a pixel, for each metre of depth. */
  pixelAngle = 1;
  /** The depth at which all is lost in haze. */
  horizon = 1;
  private readonly right = new Vector3();
  private readonly up = new Vector3();
  private readonly ahead = new Vector3();
  private readonly frustum = new Frustum();
  private readonly matrix = new Matrix4();
  private readonly box = new Box3();

  get metresPerPixel(): number {
    return this.state.span / Math.min(this.width, this.height);
  }

  /** Call it after any change. */
  place(): void {
    const { camera, state, right, up, ahead } = this;
    const [bearing, tilt] = [MathUtils.degToRad(state.bearing), MathUtils.degToRad(state.tilt)];
    this.pixelAngle = (2 * Math.tan(MathUtils.degToRad(this.lens) / 2)) / this.height;
    this.distance = this.metresPerPixel / this.pixelAngle;
    this.horizon = Math.max(6 * this.distance, 900);
    right.set(Math.cos(bearing), -Math.sin(bearing), 0);
    ahead.set(Math.sin(bearing) * Math.sin(tilt), Math.cos(bearing) * Math.sin(tilt), -Math.cos(tilt));
    up.crossVectors(right, ahead);
    this.eye.set(state.x, state.y, this.lift).addScaledVector(ahead, -this.distance);
    this.origin.set(Math.round(state.x / 64) * 64, Math.round(state.y / 64) * 64, 0);

    camera.position.subVectors(this.eye, this.origin);
    camera.quaternion.setFromRotationMatrix(this.matrix.makeBasis(right, up, ahead.clone().negate()));
    camera.fov = this.lens;
    camera.aspect = this.width / this.height;
    camera.near = this.distance / 8;
    camera.far = this.horizon * 1.02;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    this.matrix.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    this.frustum.setFromProjectionMatrix(this.matrix, camera.coordinateSystem);
  }

  /** Where the ray through a pixel is at a height, or else where it has gone `farthest` deep. */
  ground(left: number, top: number, z = 0, farthest = this.horizon): Vector3 {
    const ray = this.ahead
      .clone()
      .addScaledVector(this.right, (left - this.width / 2) * this.pixelAngle)
      .addScaledVector(this.up, (this.height / 2 - top) * this.pixelAngle);
    const depth = (z - this.eye.z) / ray.z;
    return ray.multiplyScalar(depth > 0 ? Math.min(depth, farthest) : farthest).add(this.eye);
  }

  /** The depth is not positive behind the eye. */
  project(x: number, y: number, z: number): { left: number; top: number; depth: number } {
    const { right, up, ahead, eye } = this;
    const [dx, dy, dz] = [x - eye.x, y - eye.y, z - eye.z];
    const depth = dx * ahead.x + dy * ahead.y + dz * ahead.z;
    const metres = depth * this.pixelAngle;
    return {
      left: this.width / 2 + (dx * right.x + dy * right.y) / metres,
      top: this.height / 2 - (dx * up.x + dy * up.y + dz * up.z) / metres,
      depth,
    };
  }

  /** Round the ground in view, as far as that depth. */
  groundBox(farthest = this.horizon): Box {
    const corners = [0, this.width].flatMap((left) =>
      [0, this.height].map((top) => this.ground(left, top, Math.min(this.lift, 0), farthest)),
    );
    const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
    return { minX: Math.min(...xs), minY: Math.min(...ys), maxX: Math.max(...xs), maxY: Math.max(...ys) };
  }

  /** The least depth of a piece of ground; infinite if nothing within `margin` of it is in view. */
  depthOf({ minX, minY, maxX, maxY }: Box, top: number, margin: number): number {
    const { box, origin, ahead } = this;
    box.min.set(minX - margin, minY - margin, -25).sub(origin);
    box.max.set(maxX + margin, maxY + margin, top + 10).sub(origin);
    if (!this.frustum.intersectsBox(box)) return Infinity;
    return Math.max(0, this.project(ahead.x > 0 ? minX : maxX, ahead.y > 0 ? minY : maxY, 0).depth);
  }

  region(): Region {
    // With a margin, so that agents are there already when the view moves on or their bodies reach into it.
    const margin = 15 + 0.1 * this.state.span;
    const { minX, minY, maxX, maxY } = this.groundBox();
    const reach = Math.max(400, 0.7 * this.metresPerPixel * Math.hypot(this.width, this.height));
    return {
      minX: minX - margin,
      minY: minY - margin,
      maxX: maxX + margin,
      maxY: maxY + margin,
      focusX: this.state.x,
      focusY: this.state.y,
      bodyRadius: this.metresPerPixel < BODY_REACH ? reach : 0,
    };
  }
}
