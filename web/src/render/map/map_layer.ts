import { uniform } from "three/tsl";
import { type BufferGeometry, type Mesh, Vector3, Vector4 } from "three/webgpu";
import { type Layer, LAYER_KINDS, type LayerKind } from "../../protocol/layers";
import { meshOf, Order, replaceGeometry, square } from "../geometry";
import type { LightMap } from "../shading/light_map";
import { rgbOf } from "../shading/nodes";
import type { Stage } from "../shading/stage";
import type { Box } from "../types";
import { Arena, geometryOfShapes } from "./arena";
import { type CityMap, Rank } from "./city_map";
import { flatMaterial, groundMaterial, landMaterial, solidMaterial } from "./materials";
import { GROUND } from "./paints";
import { readShapes } from "./read_shapes";
import { LayerPaint, streetsMaterial } from "./ribbon_materials";
import { ribbonsOf } from "./ribbons";
import { ShapeSet, VERTEX_FLOATS } from "./shapes";
import { SignalLights } from "./signal_lights";
import { Tiles } from "./tiles";

/** The middle and half the size of a box round the streets and the land's vertices. */
function extentOf(bulk: Box, vertices: number[]): Vector4 {
  let { minX, minY, maxX, maxY } = bulk;
  for (let k = 0; k < vertices.length; k += VERTEX_FLOATS) {
    [minX, maxX] = [Math.min(minX, vertices[k]), Math.max(maxX, vertices[k])];
    [minY, maxY] = [Math.min(minY, vertices[k + 1]), Math.max(maxY, vertices[k + 1])];
  }
  return new Vector4(minX + maxX, minY + maxY, maxX - minX, maxY - minY).multiplyScalar(0.5);
}

/** All that stands still, and the layer of figures on it. */
export class MapLayer {
  readonly signals = new SignalLights();
  readonly tiles: Tiles;
  readonly meshes: Mesh[];
  private readonly groundColour = uniform(new Vector3(...rgbOf(GROUND)));
  private readonly extent = uniform(new Vector4());
  private readonly land: Mesh;
  private readonly streets: Mesh;
  private readonly figures: Mesh;
  private readonly paint: LayerPaint;
  private map: CityMap | null = null;
  private walkways: BufferGeometry | null = null;
  private chosen: LayerKind | null = null;
  private readonly latest = new Map<LayerKind, Uint8Array>();

  constructor(
    private readonly stage: Stage,
    lightMap: LightMap,
  ) {
    const ground = meshOf(groundMaterial(stage, this.groundColour), Order.ground, square());
    this.land = meshOf(landMaterial(stage, this.extent), Order.land);
    this.streets = meshOf(streetsMaterial(stage), Order.lines);
    this.paint = new LayerPaint(stage);
    this.figures = meshOf(this.paint.material, Order.layer);
    const flats = meshOf(flatMaterial(stage, this.signals), Order.flats);
    const solids = meshOf(solidMaterial(stage, this.signals), Order.solids);
    this.tiles = new Tiles({
      flat: new Arena([flats]),
      solid: new Arena([solids, lightMap.casters]),
      glow: new Arena([lightMap.glows]),
    });
    this.meshes = [ground, this.land, this.streets, this.figures, flats, solids];
  }

  setMap(map: CityMap): void {
    this.map = map;
    this.walkways?.dispose();
    this.walkways = null;
    this.latest.clear();
    const set = new ShapeSet();
    readShapes(set, map.land);

    this.extent.value.copy(extentOf(map.bulk, set.flat.vertices));
    replaceGeometry(this.land, geometryOfShapes(set.flat));
    replaceGeometry(
      this.streets,
      ribbonsOf([...map.streets, ...map.tracks], (link) => link.rank < Rank.tramway),
    );
    this.paint.forwardSide.value = map.drivesOnLeft ? 1 : -1;
    this.signals.reset(map.signalCount);
    this.tiles.setTiles(map.tiles);
    this.showLayer(this.chosen);
  }

  setGround(colour: string): void {
    this.groundColour.value.set(...rgbOf(colour));
  }

  setValues({ kind, values }: Layer): void {
    this.latest.set(kind, values);
    if (kind === (this.chosen ?? "speed")) this.paint.setValues(values);
  }

  showLayer(chosen: LayerKind | null): void {
    this.chosen = chosen;
    const kind = chosen ?? "speed";
    this.paint.kind.value = LAYER_KINDS.indexOf(kind);
    this.stage.muted.value = chosen ? 1 : 0;
    if (!this.map) return;
    if (kind === "density") this.walkways ??= ribbonsOf(this.map.walkways());
    this.figures.geometry = kind === "density" && this.walkways ? this.walkways : this.streets.geometry;
    this.figures.visible = true;
    // No link has more than two values, nor fewer than two triangles.
    this.paint.setValues(this.latest.get(kind) ?? new Uint8Array(this.figures.geometry.drawRange.count / 3));
  }
}
