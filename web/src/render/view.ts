import type { WebGPURenderer } from "three/webgpu";
import type { Bodies, Frame, Region } from "../protocol/frame";
import type { Layer, LayerKind } from "../protocol/layers";
import { pressKey } from "./camera/keys";
import { openingView } from "./camera/opening";
import { Pilot } from "./camera/pilot";
import { Pointers } from "./camera/pointers";
import { clamped, Rig } from "./camera/rig";
import { type CityMap, decodeMap } from "./map/city_map";
import { GROUND, LAWN } from "./map/paints";
import { pick } from "./overlay/pick";
import { Picture } from "./picture";
import { courseShapes } from "./race/course";
import type {
  Backend,
  Box,
  CameraState,
  CityView,
  CityViewOptions,
  Course,
  DrawStats,
  Picked,
  Target,
} from "./types";

/** More device pixels than this to a CSS pixel cost much and show little. */
const MOST_PIXEL_RATIO = 2;
const NO_MAP: Box = { minX: -250, minY: -250, maxX: 250, maxY: 250 };

/** Joins the picture to its host element and to the page's calls. */
export class View implements CityView {
  private readonly rig = new Rig();
  private readonly pilot = new Pilot(this.rig, () => this.options.onFollowEnd?.());
  private readonly picture: Picture;
  private readonly listening = new AbortController();
  private readonly resizes = new ResizeObserver(() => this.resize());
  private map: CityMap | null = null;
  private keysEnabled = true;
  private waiting: (() => void)[] = [];
  private last: DrawStats = { pictures: 0, drawCalls: 0, triangles: 0, scriptMs: 0 };
  private lastTickMs = performance.now();
  private intakeMs = 0;

  constructor(
    private readonly host: HTMLElement,
    private readonly renderer: WebGPURenderer,
    readonly backend: Backend,
    private readonly options: CityViewOptions,
  ) {
    this.picture = new Picture(renderer, this.pilot);
    if (options.covers) this.picture.labels.covers = options.covers;
    const canvas = renderer.domElement;
    canvas.style.cssText = "position:absolute;inset:0;width:100%;height:100%";
    host.prepend(canvas, this.picture.labels.element);
    const { signal } = this.listening;
    new Pointers(canvas, this.pilot, (left, top) => options.onPick?.(this.pick(left, top)), signal);
    const onKey = (event: KeyboardEvent): void => {
      if (this.keysEnabled) pressKey(this.pilot, event);
    };
    window.addEventListener("keydown", onKey, { signal });
    document.fonts.addEventListener("loadingdone", () => this.picture.labels.restart(), { signal });
    this.rig.camera.coordinateSystem = renderer.coordinateSystem;
    this.resize();
    this.resizes.observe(host);
    void renderer.setAnimationLoop(() => this.tick());
  }

  setMap(bytes: Uint8Array): void {
    this.map = decodeMap(bytes);
    // The built-in town lies at 0° N, where shadows would be dull.
    if (this.map.latitude !== 0) this.picture.latitude = this.map.latitude;
    this.picture.map.setMap(this.map);
    this.picture.labels.setMap(this.map);
    this.pilot.moved = this.picture.dirty = true;
  }

  setFrame(frame: Frame): void {
    const startMs = performance.now();
    this.changed().agents.take(frame, startMs);
    this.picture.map.signals.set(frame.signals);
    this.intakeMs += performance.now() - startMs;
  }

  setParked(cars: Bodies): void {
    this.changed().parked.take(cars);
  }

  setStops(stops: Bodies): void {
    this.changed().stops.take(stops);
  }

  setLayerValues(layer: Layer): void {
    this.changed().map.setValues(layer);
  }

  showLayer(kind: LayerKind | null): void {
    this.changed().map.showLayer(kind);
  }

  camera(): CameraState {
    return { ...this.rig.state };
  }

  setCamera(camera: Partial<CameraState>, glide = false): void {
    this.pilot.set(camera, glide);
  }

  fit({ minX, minY, maxX, maxY }: Box = this.map?.bulk ?? NO_MAP): CameraState {
    const { width, height } = this.rig;
    const metresPerPixel = 1.08 * Math.max((maxX - minX) / width, (maxY - minY) / height);
    const span = Math.max(60, metresPerPixel * Math.min(width, height));
    return clamped({ x: (minX + maxX) / 2, y: (minY + maxY) / 2, span, bearing: 0, tilt: 0 });
  }

  opening(): CameraState {
    return openingView(this.map, this.rig.width, this.rig.height);
  }

  region(): Region {
    return this.rig.region();
  }

  follow(agents: number | readonly number[] | null, style: "centre" | "chase" = "centre"): void {
    this.pilot.follow(typeof agents === "number" ? [agents] : (agents ?? []), style === "chase");
  }

  setKeysEnabled(enabled: boolean): void {
    this.keysEnabled = enabled;
  }

  pick(left: number, top: number): Picked {
    return pick(this.rig, this.map, this.picture, left, top);
  }

  project(x: number, y: number, z = 0): { left: number; top: number } | null {
    const { left, top, depth } = this.rig.project(x, y, z);
    return depth > 0 ? { left, top } : null;
  }

  select(targets: readonly Target[]): void {
    this.changed().highlights.select(targets, this.map);
  }

  mark(outlines: readonly number[][], place: readonly [number, number] | null): void {
    this.changed().highlights.mark(outlines, place);
  }

  setRoute(points: Float32Array | null): void {
    this.changed().highlights.setRoute(points);
  }

  setCourse(course: Course | null): void {
    const { map, skids } = this.changed();
    map.tiles.setExtra(course && courseShapes(course));
    map.setGround(course && !course.onStreets ? LAWN : GROUND);
    skids.clear();
  }

  setSkid(agent: number, strength: number): void {
    this.picture.skids.set(agent, strength);
  }

  setLightTime(seconds: number | null): void {
    this.changed().lightTime = seconds;
  }

  settled(): Promise<void> {
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  stats(): DrawStats {
    return this.last;
  }

  dispose(): void {
    this.listening.abort();
    this.resizes.disconnect();
    this.renderer.domElement.remove();
    this.picture.labels.element.remove();
    void this.renderer.dispose();
  }

  private changed(): Picture {
    this.picture.dirty = true;
    return this.picture;
  }

  private resize(): void {
    const { rig, host } = this;
    [rig.width, rig.height] = [Math.max(1, host.clientWidth), Math.max(1, host.clientHeight)];
    this.renderer.setDrawingBufferSize(rig.width, rig.height, Math.min(devicePixelRatio, MOST_PIXEL_RATIO));
    rig.place();
    this.pilot.moved = true;
  }

  private tick(): void {
    const startMs = performance.now();
    const { drawn, moved } = this.picture.advance(startMs, startMs - this.lastTickMs);
    this.lastTickMs = startMs;
    if (drawn) {
      const { drawCalls, triangles } = this.renderer.info.render;
      const scriptMs = performance.now() - startMs + this.intakeMs;
      this.last = { pictures: this.last.pictures + 1, drawCalls, triangles, scriptMs };
      this.intakeMs = 0;
    }
    if (moved) this.options.onCamera?.(this.camera(), this.region());
    if (this.picture.settled) for (const resolve of this.waiting.splice(0)) resolve();
  }
}
