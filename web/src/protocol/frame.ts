/**
 * What the engine says about one instant. Places are metres east (x) and north (y) in the map's projection,
 * and z is up. Every array is a view of the message, so decoding costs nothing for each agent.
 */

/** As `AgentKind` in the engine. */
export const Kind = { person: 0, car: 1, van: 2, lorry: 3, bus: 4, tram: 5, train: 6 } as const;

/**
 * Ids from here on are not agents'. Each further section of a tram or train adds this to the id of the one
 * before, and people who wait at stops come last. The engine knows what is meant when one is selected.
 */
export const AGENT_IDS = 2 ** 25;

/** The bits of a `look` that say at which ends a section of a tram or train has another. */
export const Joined = { front: 1 << 24, rear: 1 << 25 } as const;

/** The bits of `Bodies.flags`. */
export const Flag = { brakes: 1, indicatesLeft: 2, indicatesRight: 4, parked: 128 } as const;

/** What the page can see, and so what the engine sends. */
export interface Region {
  /** A box round all the ground that is in view. */
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
  /** Agents in the box and within `bodyRadius` of the focus come as bodies, and the rest as dots. */
  focusX: number;
  focusY: number;
  bodyRadius: number;
}

/** No frame has more. The nearest to the focus are kept, and the others become dots. */
export const MOST_BODIES = 16384;

/** Agents that are near enough to have a shape, in no fixed order. The followed one is always among them,
 * as are all buses, trams and trains in view. */
export interface Bodies {
  count: number;
  /** Lasts for the agent's stay on the street. Ids are small numbers, and fit to index an array. */
  id: Uint32Array;
  /** The body's centre. */
  x: Float32Array;
  y: Float32Array;
  z: Float32Array;
  /** Radians anticlockwise from east, from -π to π. */
  heading: Float32Array;
  /** Metres a second. */
  speed: Float32Array;
  /** Metres so far, which times a stride or a wheel. */
  travelled: Float32Array;
  /**
   * Chooses its colours, and lasts from one stay to the next. For a bus, tram or train it is the line's colour,
   * as 0xRRGGBB, and `Joined`.
   */
  look: Uint32Array;
  lengthCm: Uint16Array;
  widthCm: Uint16Array;
  kind: Uint8Array;
  flags: Uint8Array;
  /** 0 on the ground, negative in tunnels. */
  level: Int8Array;
}

/** Metres a second in one unit of a dot's velocity. */
export const DOT_SPEED_UNIT = 0.5;

/** The other agents in view, two words each, laid out to be copied straight to a texture. */
export interface Dots {
  count: number;
  /**
   * First word: x in the low 16 bits and y in the high, each to be times `step`, plus the origin.
   * Second word, from its low byte: east and north velocity (signed, in `DOT_SPEED_UNIT`), kind, and z in
   * metres (signed).
   */
  words: Uint32Array;
  originX: number;
  originY: number;
  step: number;
}

/** The signals within `Region.bodyRadius`. */
export interface Signals {
  count: number;
  /** Indices into the network's signals. */
  id: Uint32Array;
  /**
   * Four words a signal, with a bit for each `signal_group` of its turns and crossings: green (groups 0-31,
   * then 32-63), and amber (likewise). A group that is in neither is red.
   */
  lights: Uint32Array;
}

export interface Frame {
  /** Simulated seconds since the first midnight. */
  time: number;
  /** Simulated seconds to each real one, as achieved of late; 0 when paused. */
  pace: number;
  /** Real seconds until the next frame is expected, while running. */
  interval: number;
  bodies: Bodies;
  dots: Dots;
  signals: Signals;
}
