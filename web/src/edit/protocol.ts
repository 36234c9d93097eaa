/** What the editor and the engine say to each other. src/scene/edit holds the engine's half. */

/** Metres east and north in the map's projection. */
export interface Point {
  x: number;
  y: number;
}

/** A block by `at`, a stretch by `from` and `to`, or a whole street by its name. */
export interface Where {
  at?: Point;
  from?: Point;
  to?: Point;
  street?: string;
  /** From `from` to `to`, or against that. */
  direction?: "forward" | "backward";
  /** Degrees clockwise from north. */
  bearing?: number;
}

export type Control = "priority" | "signal" | "stop" | "give_way" | "all_way_stop" | "mini_roundabout";

export type EditKind =
  | "close"
  | "one_way"
  | "lanes"
  | "bus_lane"
  | "widen_sidewalk"
  | "remove_parking"
  | "speed_limit"
  | "modal_filter"
  | "crossing"
  | "ban_turn"
  | "control"
  | "signal_timing"
  | "move_stop"
  | "new_street";

/** As in docs/edits.md. Times are seconds since the first midnight. */
export interface Edit extends Where {
  kind: EditKind;
  start?: number;
  end?: number;
  exceptBuses?: boolean;
  exceptAccess?: boolean;
  forward?: number;
  backward?: number;
  width?: number;
  side?: "left" | "right";
  speedKmh?: number;
  crossing?: "unmarked" | "zebra" | "signal";
  control?: Control;
  greens?: number[];
  line?: Point[];
  name?: string;
}

export interface StreetSpot {
  kind: "street";
  at: Point;
  name: string;
}

export interface StopSpot {
  kind: "stop";
  at: Point;
  name: string;
}

export interface Turn {
  from: string;
  to: string;
  heading: number;
  bearing: "through" | "left" | "right" | "back";
  line: Point[];
}

export interface JunctionSpot {
  kind: "junction";
  at: Point;
  streets: string[];
  arms: number;
  control: Control;
  turns: Turn[];
  phases: { serves: string; green: number }[];
}

export type Spot = StreetSpot | StopSpot | JunctionSpot;

export interface Stretch {
  streets: string[];
  length: number;
  lines: Point[][];
  heading: number;
  /** Lanes for cars, along `heading` and against it. */
  forward: number;
  backward: number;
  speedKmh: number;
}

export interface ListedEdit {
  id: number;
  kind: EditKind;
  description: string;
  lines: Point[][];
  /** While it is coming or going, somebody is still on a lane or crossing that is to go. */
  standing: "later" | "coming" | "on" | "going" | "over";
  withdrawn: boolean;
  start?: number;
  end?: number;
  skipped: { line: string; stop: string }[];
}

/** Each command that is answered, with its answer. */
export interface Questions {
  spot: [{ at: Point; reach: number; street?: number; junction?: number }, Spot];
  stretch: [Where, Stretch];
  stops: [object, Point[]];
  edit: [{ edit: Edit }, unknown];
  removeEdit: [{ id: number }, unknown];
  undo: [object, unknown];
  /** A server writes the file. A published page gets its text. */
  saveScenario: [{ name: string }, { path: string } | { text: string }];
}

export type EditCommands = { [Type in keyof Questions]: Questions[Type][0] & { ticket: number } };

export interface EditMessages {
  editAnswer: { ticket: number; answer?: unknown; error?: string };
  /** Sent to a page when it joins, and whenever they change. */
  edits: { edits: ListedEdit[]; canUndo: boolean };
}
