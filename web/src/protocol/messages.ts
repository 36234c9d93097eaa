/** All that the page and the engine say to each other. src/scene/live holds the engine's half. */
import type { EditCommands, EditMessages } from "../edit/protocol";
import type { DriveCommands, DriveMessages, FreeDetails } from "../drive/protocol";
import type { DayDetails, Fill } from "./days";
import type { Bodies, Frame, Region } from "./frame";
import type { Layer, LayerKind } from "./layers";
import type { RiderDetails, RunDetails, StopDetails } from "./transit";

/** As `kProtocol` in the engine. */
export const PROTOCOL = 2;

export interface LonLat {
  lon: number;
  lat: number;
}

/** The first message of every connection. Times are simulated seconds since the first midnight. */
export interface Hello {
  protocol: number;
  session: string;
  title: string;
  fromOsm: boolean;
  /** Changes when the map does. */
  map: string;
  origin: LonLat;
  seed: string;
  /** Whether people live here, with homes and parked cars. */
  population?: boolean;
  start: number;
  end: number;
}

export interface Status {
  paused: boolean;
  finished: boolean;
  /** As asked for; null is as fast as possible. */
  speed: number | null;
  hurriesTo?: number;
  /** Given while the clock stands. */
  hash?: string;
  vehicles: number;
  people: number;
  standing: number;
  speedKmh: number;
  trips: { total: number; arrived: number; underWay: number; unroutable: number };
  /** These two come with a population. */
  indoors?: number;
  parked?: number;
  /** Comes with a timetable. */
  riders?: { waiting: number; riding: number };
}

/** The run so far, evenly spaced in time. */
export type History = Record<"time" | "vehicles" | "people" | "standing" | "speedKmh", number[]>;

export interface Place {
  name: string;
  kind: "street" | "footway" | "square" | "park" | "water";
  /** West, south, east and north. */
  box: [number, number, number, number];
  streets: number[];
}

export type Wait =
  | "none"
  | "red_light"
  | "stop_sign"
  | "gives_way"
  | "junction_taken"
  | "no_room"
  | "people"
  | "lane_change"
  | "deadlock"
  | "traffic"
  | "crowd";

export interface AgentNow {
  body: "person" | "car" | "van" | "lorry" | "bus" | "tram" | "train";
  street: string;
  speedKmh: number;
  travelled: number;
  /** In a queue: what its first vehicle waits for. */
  wait: Wait;
  queuedAhead: number;
  waited: number;
  /** x, y and z of each point in turn. */
  route: number[];
  /** A wanderer has none. */
  goal?: { street: string; distance: number };
}

export interface AgentDetails {
  kind: "agent";
  id: number;
  name: string;
  departs?: number;
  /** As in trips.csv. */
  status?: string;
  /** Left out for one who is not on the street. */
  now?: AgentNow;
  free?: FreeDetails;
  run?: RunDetails;
}

/** One direction of a street. Headings are degrees clockwise from north. */
export interface RoadDetails {
  heading: number;
  lanes: number;
  limitKmh: number;
  vehicles: number;
  standing: number;
  flow: number;
  speedKmh?: number;
}

export interface Strip {
  kind:
    | "lane"
    | "bus"
    | "centre_turn"
    | "cycle"
    | "parking"
    | "shoulder"
    | "buffer"
    | "sidewalk"
    | "verge"
    | "footway"
    | "track";
  direction: "forward" | "backward" | "both";
  width: number;
}

export interface StreetDetails {
  kind: "street";
  id: number;
  name: string;
  class: string;
  way: number;
  length: number;
  heading: number;
  /** From left to right, looking along `heading`. */
  strips: Strip[];
  roads: RoadDetails[];
  people: number;
  /** The public spaces that it leads to, if there is a population. */
  parking?: Fill;
}

export interface Approach extends RoadDetails {
  street: string;
  faces?: "green" | "amber" | "red" | "stop" | "give_way";
}

export interface SignalDetails {
  phase: number;
  stage: "green" | "amber" | "clearance";
  elapsed?: number;
  /** `green` goes by approach. */
  phases: { shortest: number; longest: number; people: boolean; green: boolean[] }[];
}

export interface JunctionDetails {
  kind: "junction";
  id: number;
  control: "priority" | "signal" | "all_way_stop" | "mini_roundabout" | "narrows" | "dead_end";
  node: number;
  crossings: number;
  streets: string[];
  approaches: Approach[];
  signal?: SignalDetails;
}

export type Details =
  AgentDetails | StreetDetails | JunctionDetails | DayDetails | StopDetails | RiderDetails;

/** What the engine sends, by type. */
export interface Messages extends DriveMessages, EditMessages {
  hello: Hello;
  map: Uint8Array;
  frame: Frame;
  /** The parked cars within `Region.bodyRadius`, whenever they change. Their ids are those of "car". */
  parked: Bodies;
  /** The stops in view, whenever they change. Each has the kind and colour of its busiest line. */
  stops: Bodies;
  layer: Layer;
  status: Status;
  history: History;
  places: { places: Place[] };
  details: Details & { ticket?: number };
  /** The answer to a command that made no sense. */
  refusal: { message: string };
}

/** What the page sends, by type. */
export interface Commands extends DriveCommands, EditCommands {
  /** Frames start with the first. */
  region: Region;
  /** One for each frame. The engine keeps only a few ahead. */
  ack: object;
  map: object;
  places: object;
  layer: { layer: LayerKind };
  /**
   * "nearest" asks for the agent by a point, and "spot" for the building, car park or place there. An agent of a
   * population is answered as its person. The details repeat the ticket.
   */
  select: { ticket?: number } & (
    | { kind: Details["kind"]; id: number }
    | { kind: "nearest"; x: number; y: number }
    | { kind: "spot"; x: number; y: number; reach: number }
    | { kind: "none" }
  );
  pause: { paused: boolean };
  speed: { speed: number | null };
  /** A tick of a city, or some frames of a race. */
  step: { frames?: number };
  goto: { time: number };
}
