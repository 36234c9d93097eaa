import { attribute, mix, uniform, varying, vec3 } from "three/tsl";
import { type Mesh, Vector4 } from "three/webgpu";
import type { Pose } from "../agents/bodies";
import type { Rig } from "../camera/rig";
import { meshOf, Order, replaceGeometry, square } from "../geometry";
import type { CityMap, Link } from "../map/city_map";
import type { Line } from "../map/reader";
import { highlightMaterial } from "../map/ribbon_materials";
import { ribbonsOf } from "../map/ribbons";
import { clipOf, ramp, rgb, veil, viewOf } from "../shading/nodes";
import type { Stage } from "../shading/stage";
import type { Target } from "../types";

const ACCENT = "#1a73ff";

const linkOf = (line: Line, width: number): Link => ({ line, width, rank: 0, forward: -1, backward: -1 });

/** The selected streets and junctions, a ring round the selected agent, and its route. */
export class Highlights {
  readonly meshes: Mesh[];
  agent: number | null = null;
  private marked: Pose | null = null;
  private readonly places: Mesh;
  private readonly route: Mesh;
  private readonly ring: Mesh;
  /** The ring's centre and radius. */
  private readonly circle = uniform(new Vector4());

  constructor(stage: Stage) {
    this.places = meshOf(highlightMaterial(stage, ACCENT, 6, 0.25), Order.route);
    this.route = meshOf(highlightMaterial(stage, ACCENT, 6, 0.8), Order.route);

    const corner = attribute("position", "vec3");
    const centre = this.circle.xyz;
    const pixels = varying(this.circle.w.div(stage.scaleAt(viewOf(centre))));
    const fromEdge = varying(corner.xy).length().oneMinus().mul(pixels);
    const cover = ramp(fromEdge, 0, 1).mul(ramp(fromEdge, 5.5, 4.5).mul(0.9).add(0.1));
    const colour = mix(vec3(1), rgb(ACCENT), ramp(fromEdge, 1.3, 2.3));
    const material = veil(clipOf(viewOf(centre.add(corner.mul(this.circle.w)))), colour.mul(cover), cover);
    material.depthTest = false;

    this.ring = meshOf(material, Order.marker, square());
    this.meshes = [this.places, this.route, this.ring];
  }

  select(targets: readonly Target[], map: CityMap | null): void {
    this.agent = targets.find(({ kind }) => kind === "agent")?.id ?? null;
    this.marked = null;
    const links = targets.flatMap(({ kind, id }) => {
      const street = kind === "street" ? map?.streets.at(id) : undefined;
      if (street) return [linkOf(street.line.slice(3, -3), street.width + 1)];
      const outline = kind === "junction" ? map?.outlines.at(id) : undefined;
      return outline ? [linkOf([...outline, ...outline.slice(0, 6)], 0)] : [];
    });
    replaceGeometry(this.places, ribbonsOf(links));
  }

  mark(outlines: readonly number[][], place: readonly [number, number] | null): void {
    this.marked = place && { x: place[0], y: place[1], z: 0, heading: 0, speed: 0, length: 4, width: 4 };
    if (outlines.length > 0)
      replaceGeometry(
        this.places,
        ribbonsOf(outlines.map((ring) => linkOf([...ring, ...ring.slice(0, 6)], 0))),
      );
  }

  setRoute(points: Float32Array | null): void {
    replaceGeometry(this.route, ribbonsOf(points ? [linkOf([...points], 0)] : []));
  }

  /** `seen` is the selected agent's pose. */
  update(rig: Rig, seen: Pose | null): void {
    const pose = seen ?? this.marked;
    this.ring.visible = pose !== null;
    if (!pose) return;
    const least = 13 * rig.project(pose.x, pose.y, pose.z).depth * rig.pixelAngle;
    this.circle.value.set(
      pose.x - rig.origin.x,
      pose.y - rig.origin.y,
      pose.z,
      Math.max(0.6 * pose.length + 0.7, least),
    );
  }
}
