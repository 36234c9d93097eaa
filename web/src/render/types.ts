import type { Bodies, Frame, Region } from "../protocol/frame";
import type { Layer, LayerKind } from "../protocol/layers";

export type Backend = "webgpu" | "webgl2";

/** Places are metres east (x) and north (y) in the map's projection. */
export interface CameraState {
  /** The place on the ground at the centre of the view. */
  x: number;
  y: number;
  /** Metres across the view's shorter side, at its centre. */
  span: number;
  /** Degrees clockwise from north to the top of the view. */
  bearing: number;
  /** Degrees from straight down. */
  tilt: number;
}

export interface Box {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

/** An agent's id, or an index into the network's streets or junctions, a population's tables or the stops. */
export interface Target {
  kind: "agent" | "street" | "junction" | "person" | "car" | "place" | "lot" | "stop" | "rider";
  id: number;
}

/** What lies under a point of the screen. */
export interface Picked {
  /** Null on bare ground, and for a dot, which has no id. */
  target: Target | null;
  /** The dot's place if `dot`, and otherwise the ground's. */
  x: number;
  y: number;
  dot: boolean;
  /** A place in the building that is seen there, in front of any street. */
  building?: { x: number; y: number };
}

/** A closed race track. */
export interface Course {
  /** For each station from the start line on: x, y, z, and the metres to the left and the right barrier. */
  stations: Float32Array;
  /** Otherwise it lies on grass. */
  onStreets: boolean;
}

export interface CityViewOptions {
  /** Left out, it is WebGPU where the browser has it. */
  backend?: Backend;
  /** The camera has moved or the view was resized. It comes at most once for each picture drawn. */
  onCamera?: (camera: CameraState, region: Region) => void;
  /** A click or tap that was no drag. */
  onPick?: (picked: Picked) => void;
  /** The user has panned away from the agent that was followed. */
  onFollowEnd?: () => void;
  /** Elements that lie over the picture. Names keep out from under them. */
  covers?: () => Iterable<Element>;
  /** The graphics device is gone, and nothing more will be drawn. */
  onLost?: (reason: string) => void;
}

export interface DrawStats {
  /** Pictures drawn so far. */
  pictures: number;
  /** Of the last picture. */
  drawCalls: number;
  triangles: number;
  /** Milliseconds of script for the last picture, with the frames taken in since the one before. */
  scriptMs: number;
}

/**
 * The picture of a city. It draws only when something has changed, so a paused city costs nothing. It takes
 * the mouse, touch, and these keys: arrows, + and -, Q and E (turn), R and F (tilt), N (north up).
 */
export interface CityView {
  readonly backend: Backend;
  /** Takes what `map_bytes` wrote, and keeps it. The camera stays where it is. */
  setMap(bytes: Uint8Array): void;
  /** Keeps the frame's arrays until the next but one. */
  setFrame(frame: Frame): void;
  /** In place of those before. */
  setParked(cars: Bodies): void;
  /** Likewise. */
  setStops(stops: Bodies): void;
  /** With no layer shown, streets still show their speed from afar, so speed values are always of use. */
  setLayerValues(layer: Layer): void;
  showLayer(kind: LayerKind | null): void;

  camera(): CameraState;
  /** Stops following if it gives a place. Values beyond the camera's limits are clamped. */
  setCamera(camera: Partial<CameraState>, glide?: boolean): void;
  /** A camera that shows a box from above; by default the bulk of the map. */
  fit(box?: Box): CameraState;
  /** A tilted view of a busy place, to open on. */
  opening(): CameraState;
  region(): Region;
  /** Keeps an agent at the centre, or the middle of several. A chase also turns with them, from low behind. */
  follow(agents: number | readonly number[] | null, style?: "centre" | "chase"): void;
  /** Off while the keys are wanted for something else. */
  setKeysEnabled(enabled: boolean): void;

  /** In CSS pixels from the host's top left corner. */
  pick(left: number, top: number): Picked;
  /** Where a place is on the screen; null if it is behind the camera. */
  project(x: number, y: number, z?: number): { left: number; top: number } | null;
  /** Highlights these, in place of those before. */
  select(targets: readonly Target[]): void;
  /** Highlights some outlines, and a place while no selected agent is seen, until the next `select`. */
  mark(outlines: readonly number[][], place: readonly [number, number] | null): void;
  /** x, y and z of each point in turn. */
  setRoute(points: Float32Array | null): void;
  /** Draws a race track, over the map or with none. */
  setCourse(course: Course | null): void;
  /** How hard a body's tyres mark the road from now on, from 0 to 1. */
  setSkid(agent: number, strength: number): void;
  /** Lights the city as at this many seconds after midnight; with null, by the frames' time. */
  setLightTime(seconds: number | null): void;

  /** Resolves once the picture shows all that was set, with every tile in view. */
  settled(): Promise<void>;
  stats(): DrawStats;
  dispose(): void;
}
