import { Color, LinearSRGBColorSpace, MathUtils, Scene, type WebGPURenderer } from "three/webgpu";
import { AgentLayer } from "./agents/agent_layer";
import { ParkedLayer } from "./agents/parked_layer";
import { StopLayer } from "./agents/stop_layer";
import type { Pilot } from "./camera/pilot";
import { MapLayer } from "./map/map_layer";
import { Highlights } from "./overlay/highlights";
import { Labels } from "./overlay/labels";
import { Skids } from "./race/skids";
import { daylightAt } from "./shading/daylight";
import { LightMap } from "./shading/light_map";
import { skyMesh } from "./shading/sky";
import { Stage } from "./shading/stage";

/** The share of the time between pictures that may go to building tiles, besides idle time. */
const TILES_SHARE = 0.1;
const MOST_TILE_MS = 200;
const MORNING = 9 * 3600;

/** Everything that is drawn, and the steps of one picture. */
export class Picture {
  private readonly stage = new Stage();
  private readonly lightMap = new LightMap(this.stage);
  private readonly scene = new Scene();
  private readonly haze = new Color();
  private readonly sky = skyMesh(this.stage);
  readonly map = new MapLayer(this.stage, this.lightMap);
  readonly agents = new AgentLayer(this.stage);
  readonly parked = new ParkedLayer(this.stage);
  readonly stops = new StopLayer(this.stage);
  readonly highlights = new Highlights(this.stage);
  readonly skids = new Skids(this.stage);
  readonly labels = new Labels();
  private awaitsIdle = false;
  latitude = 48;
  lightTime: number | null = null;
  /** Something was set that the last picture does not show. */
  dirty = true;

  constructor(
    private readonly renderer: WebGPURenderer,
    private readonly pilot: Pilot,
  ) {
    this.scene.add(
      this.sky,
      ...this.map.meshes,
      ...this.agents.meshes,
      ...this.parked.meshes,
      ...this.stops.meshes,
      ...this.highlights.meshes,
      this.skids.mesh,
    );
    this.scene.matrixWorldAutoUpdate = false;
  }

  get settled(): boolean {
    const stepping = this.agents.moving && !this.agents.running;
    const naming = this.labels.stale && !(this.agents.running && this.pilot.followed.length > 0);
    return !this.dirty && !this.pilot.gliding && !stepping && !naming && this.map.tiles.settled;
  }

  /** Draws if anything has changed, and says what did. */
  advance(nowMs: number, sinceMs: number): { drawn: boolean; moved: boolean } {
    const { pilot, agents, map } = this;
    this.dirty ||= agents.moving;
    agents.advance(nowMs);
    pilot.advance(
      sinceMs / 1000,
      pilot.followed.flatMap((id) => agents.poseOf(id) ?? []),
    );
    const { moved } = pilot;
    pilot.moved = false;
    if (moved) map.tiles.look(pilot.rig);
    map.tiles.build(nowMs + Math.min(sinceMs * TILES_SHARE, MOST_TILE_MS));
    if (map.tiles.show(nowMs)) this.dirty = this.lightMap.stale = true;
    this.buildWhenIdle();
    this.labels.update(pilot.rig, moved, nowMs);
    const drawn = this.dirty || moved;
    if (drawn) this.draw();
    return { drawn, moved };
  }

  private buildWhenIdle(): void {
    if (this.awaitsIdle || this.map.tiles.settled || !("requestIdleCallback" in window)) return;
    this.awaitsIdle = true;
    requestIdleCallback((idle) => {
      this.awaitsIdle = false;
      this.map.tiles.build(performance.now() + idle.timeRemaining() - 1);
    });
  }

  private draw(): void {
    const { renderer, stage, agents, highlights } = this;
    const { rig } = this.pilot;
    this.dirty = false;
    const daylight = daylightAt(this.lightTime ?? agents.time ?? MORNING, this.latitude);
    stage.setView(this.pilot);
    // From afar the night is darker, so that the streets shine.
    daylight.skylight.multiplyScalar(
      1 - 0.45 * daylight.night * MathUtils.smoothstep(rig.metresPerPixel, 0.4, 4),
    );
    stage.setDaylight(daylight);
    this.labels.setNight(daylight.skylight.y < 0.47);
    this.sky.visible = rig.state.tilt + rig.lens / 2 > 90;
    agents.place(rig.origin);
    highlights.update(rig, highlights.agent === null ? null : agents.poseOf(highlights.agent));
    this.skids.update((id) => agents.poseOf(id));

    renderer.info.reset();
    this.lightMap.update(renderer, rig);
    const { x, y, z } = daylight.haze;
    renderer.setClearColor(this.haze.setRGB(x, y, z, LinearSRGBColorSpace), 1);
    renderer.render(this.scene, rig.camera);
  }
}
