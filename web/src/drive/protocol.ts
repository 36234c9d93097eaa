/** What the page and the engine say to each other about driving. src/scene/drive holds the engine's half. */

export interface Controls {
  /** From -1 to 1; positive to the left. */
  steer: number;
  /** From 0 to 1, as is the brake. */
  throttle: number;
  brake: number;
  handbrake: boolean;
}

export interface CourseMessage {
  name: string;
  length: number;
  onStreets: boolean;
  /** For each: x, y, z, and the metres to the left and the right barrier. */
  stations: number[];
}

export interface Standing {
  place: number;
  /** Metres since the start line, over all laps. */
  along: number;
  /** Seconds since the start. */
  lapEnds: number[];
  finished: boolean;
  wrongWay: boolean;
}

export interface RaceStatus {
  stage: "waiting" | "running" | "paused" | "ended";
  /** Seconds since the start; negative in the countdown. */
  time: number;
  laps: number;
  /** They have the first cars. */
  players: number;
  replay: boolean;
  /** A replay has ended at another hash than it recorded. */
  strayed: boolean;
  collisions: number;
  hash: string;
  /** By body id. */
  cars: Standing[];
}

/** Of an agent's details, for a car that has left the traffic. */
export interface FreeDetails {
  fate: "driven" | "shaken" | "rejoining" | "wrecked";
  /** When a wreck will be taken away. */
  cleared?: number;
}

export interface DriveMessages {
  /** The car that this page drives in a city. */
  wheel: { id: number | null };
  /** The id and the strength of every body that skids. */
  skids: { bodies: [number, number][] };
  /** Comes each time that the cars line up. */
  course: CourseMessage;
  race: RaceStatus;
  /** Answers "save". */
  saved: { text: string };
}

export interface DriveCommands {
  /** They hold from the engine's next frame. */
  controls: Controls & { player: number };
  take: { id: number };
  handBack: object;
  start: { players: number };
  /** With no file, of the race so far. */
  replay: { name: string; text: string } | object;
  save: object;
}
