import type { AgentLayer } from "../agents/agent_layer";
import type { Pose } from "../agents/bodies";
import type { ParkedLayer } from "../agents/parked_layer";
import { STOPS_SHOWN_UP_TO, type StopLayer } from "../agents/stop_layer";
import type { Rig } from "../camera/rig";
import type { CityMap } from "../map/city_map";
import { holds } from "../map/shapes";
import type { Picked, Target } from "../types";
import { Skyline } from "./skyline";

/** Pixels by which a click may miss. */
const REACH = { body: 9, parked: 2, stop: 7, dot: 4, street: 6 } as const;
/** From further off, dots are too thick for a click to mean one. */
const DOTS_PICKED_UP_TO = 2.5;

/** How far a point is from a piece of line. */
function offPiece(x: number, y: number, [fromX, fromY, toX, toY]: number[]): number {
  const [dx, dy] = [toX - fromX, toY - fromY];
  const share = Math.min(Math.max(((x - fromX) * dx + (y - fromY) * dy) / (dx * dx + dy * dy || 1), 0), 1);
  return Math.hypot(x - fromX - dx * share, y - fromY - dy * share);
}

/** A vehicle is a rod from tail to nose, and a person one from foot to head. */
function pixelsOffBody(rig: Rig, left: number, top: number, pose: Pose): number {
  const upright = pose.length < 1.5;
  const reach = upright ? 0 : (pose.length - pose.width) / 2;
  const [from, to] = [-1, 1].map((end) =>
    rig.project(
      pose.x + end * reach * Math.cos(pose.heading),
      pose.y + end * reach * Math.sin(pose.heading),
      pose.z + 0.9 + (upright ? 0.7 * end : 0),
    ),
  );
  if (from.depth <= 0 || to.depth <= 0) return Infinity;
  const pixels = offPiece(left, top, [from.left, from.top, to.left, to.top]);
  return pixels - pose.width / 2 / (from.depth * rig.pixelAngle);
}

/** The id of the nearest within `reach` pixels. */
function pickBody(
  rig: Rig,
  layer: AgentLayer | ParkedLayer | StopLayer,
  left: number,
  top: number,
  reach: number,
): number | null {
  let best: number | null = null;
  for (const id of layer.tracker.ids()) {
    const pose = layer.poseOf(id);
    const pixels = pose ? pixelsOffBody(rig, left, top, pose) : Infinity;
    if (pixels < reach) [best, reach] = [id, pixels];
  }
  return best;
}

function pickBuilding(rig: Rig, map: CityMap | null, x: number, y: number): Picked["building"] {
  const { eye } = rig;
  const skyline = new Skyline(map?.tiles ?? []);
  const [minX, maxX, minY, maxY] = [
    Math.min(x, eye.x),
    Math.max(x, eye.x),
    Math.min(y, eye.y),
    Math.max(y, eye.y),
  ];
  skyline.attend({ minX, minY, maxX, maxY });
  return skyline.firstHit(x, y, eye);
}

/** The highest street or junction that the ray meets, or else the nearest street. */
function pickPlace(rig: Rig, map: CityMap, left: number, top: number): Target | null {
  const ground = rig.ground(left, top);
  const rise = rig.eye.clone().sub(ground);
  rise.divideScalar(rise.z);
  const slack = REACH.street * rig.project(ground.x, ground.y, 0).depth * rig.pixelAngle;
  let best: Target | null = null;
  let highest = -Infinity;
  const offer = (target: Target, score: number): void => {
    if (score > highest) [best, highest] = [target, score];
  };
  map.outlines.forEach((ring, id) => {
    const z = ring[2];
    if (holds(ring, ground.x + rise.x * z, ground.y + rise.y * z)) offer({ kind: "junction", id }, z + 1);
  });
  map.streets.forEach(({ line, width }, id) => {
    for (let k = 0; k + 3 < line.length; k += 3) {
      const z = (line[k + 2] + line[k + 5]) / 2;
      const [x, y] = [ground.x + rise.x * z, ground.y + rise.y * z];
      const reach = width / 2 + slack;
      if (x < Math.min(line[k], line[k + 3]) - reach || x > Math.max(line[k], line[k + 3]) + reach) continue;
      const metres = offPiece(x, y, [line[k], line[k + 1], line[k + 3], line[k + 4]]);
      if (metres < reach) offer({ kind: "street", id }, (metres < width / 2 ? z : -1000) - metres / reach);
    }
  });
  return best;
}

export function pick(
  rig: Rig,
  map: CityMap | null,
  { agents, parked, stops }: { agents: AgentLayer; parked: ParkedLayer; stops: StopLayer },
  left: number,
  top: number,
): Picked {
  const { x, y } = rig.ground(left, top);
  const building = pickBuilding(rig, map, x, y);
  const stop = rig.metresPerPixel < STOPS_SHOWN_UP_TO ? pickBody(rig, stops, left, top, REACH.stop) : null;
  const agent = pickBody(rig, agents, left, top, stop === null ? REACH.body : 0);
  if (stop !== null && (agent === null || !agents.isTransit(agent)))
    return { target: { kind: "stop", id: stop }, x, y, dot: false };
  const pose = agent === null ? null : agents.poseOf(agent);
  // One who is hidden behind a building gives way to it, but a tunnel's traffic shows through.
  const hidden =
    building &&
    pose &&
    pose.z > -1 &&
    !agents.isTransit(agent ?? -1) &&
    pickBuilding(rig, map, pose.x, pose.y)
      ? building
      : undefined;
  if (agent !== null) return { target: { kind: "agent", id: agent }, x, y, dot: false, building: hidden };
  const car = building ? null : pickBody(rig, parked, left, top, REACH.parked);
  if (car !== null) return { target: { kind: "car", id: car }, x, y, dot: false };
  const dot = rig.metresPerPixel < DOTS_PICKED_UP_TO ? agents.dots.near(rig, left, top, REACH.dot) : null;
  if (dot) return { target: null, ...dot, dot: true };
  return { target: map && pickPlace(rig, map, left, top), x, y, dot: false, building };
}
