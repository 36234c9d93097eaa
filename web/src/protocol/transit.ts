/** What the engine says of lines, stops and riders. src/scene/live/transit_* write it. */
import type { AgentDetails } from "./messages";

export interface LineLabel {
  name: string;
  kind: "bus" | "tram" | "metro" | "train";
  /** 0xRRGGBB. */
  colour: number;
  destination: string;
}

export interface StopLabel {
  id: number;
  name: string;
}

/** Of a bus, tram or train. */
export interface RunDetails {
  line: LineLabel;
  longName: string;
  atStop: boolean;
  atSignal: boolean;
  delay: number;
  load: number;
  capacity: number;
  /** The stop that it stands at or makes for, and a few more. */
  calls: { stop: StopLabel; due: number }[];
}

export interface StopDetails extends StopLabel {
  kind: "stop";
  /** The feed's `stop_id`. */
  code: string;
  /** Left out if nobody can reach it. */
  at?: [number, number];
  waiting: number;
  /** `vehicle` is given once it is on the map. */
  departures: { line: LineLabel; due: number; delay: number; vehicle?: number }[];
}

/** What is left of a journey by transit, until its last walk starts. */
export interface Journey {
  stage: "plans" | "walks" | "waits" | "rides" | "climbs";
  rides: { line: LineLabel; from: StopLabel; to: StopLabel; due: number }[];
}

/** A trip by transit of a file or a matrix. Its id is the trip's. */
export interface RiderDetails {
  kind: "rider";
  id: number;
  name: string;
  departs: number;
  /** As in trips.csv. */
  status: string;
  journey?: Journey;
  /** The stop that they wait at. */
  at?: [number, number];
  /** Their own body, or the vehicle that they ride in. */
  agent?: AgentDetails;
}
