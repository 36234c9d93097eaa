/** What a solid's shader does with it, beyond lighting it. */
export const Finish = {
  plain: 0,
  wall: 1,
  roof: 2,
  paved: 3,
  lamp: 4,
  red: 5,
  amber: 6,
  green: 7,
  signal: 8,
} as const;

export interface PaintStyle {
  colour: string;
  /** Where surfaces lie at one height, the higher layer shows. Things that stand up are on `TOP_LAYER`. */
  layer?: number;
  /** What shows between dashes, and what the paint fades to. */
  under?: string;
  /** The length of a dash and its gap, in metres, and the dash's share of that. */
  dash?: [number, number];
  /** Metres a pixel at which it has faded. */
  fade?: number;
  finish?: number;
  /** It glows with street lighting where the lamps themselves are too far off to be drawn. */
  lit?: boolean;
  /** Too thin for the light map to give it a clean shadow. */
  thin?: boolean;
}

export const TOP_LAYER = 18;
export const GROUND = "#e5e4d9";
export const LAWN = "#b3d39c";
export const ASPHALT = "#6e727a";
const PAVEMENT = "#d0d0cf";
const BALLAST = "#c2beb6";
const WHITE = "#f3f2ee";
const YELLOW = "#ecc75a";

const marking = { layer: 13, under: ASPHALT, fade: 1.1, lit: true };
const wall = (colour: string): PaintStyle => ({ colour, finish: Finish.wall });
const roof = (colour: string): PaintStyle => ({ colour, finish: Finish.roof });

/** Up to `rail`, in the order of `Paint` in src/scene/map/drawing.hpp. */
const STYLES = {
  park: { colour: LAWN, layer: 0 },
  water: { colour: "#92c1dc", layer: 0 },
  shore: { colour: "#7aa9c6", layer: 0, under: "#92c1dc", fade: 1.7 },
  deck: { colour: "#b5b0a7", layer: 0 },
  ballast: { colour: BALLAST, layer: 1 },
  sleepers: { colour: "#8d8275", layer: 2, under: BALLAST, dash: [0.65, 0.4], fade: 1.5 },
  square: { colour: "#ddd6ca", layer: 3, lit: true, finish: Finish.paved },
  pavement: { colour: PAVEMENT, layer: 5, lit: true },
  footway: { colour: "#f3efe4", layer: 4 },
  steps: { colour: "#a99d8a", layer: 5.5, under: "#e6ddca", dash: [0.6, 0.35] },
  kerb: { colour: "#f0eee9", layer: 6, under: PAVEMENT, fade: 0.9, lit: true },
  tunnelEdge: { colour: "#16181c", layer: 6.5, under: GROUND, dash: [3, 0.6], fade: 2 },
  asphalt: { colour: ASPHALT, layer: 9, lit: true },
  busLane: { ...marking, colour: "#936762", layer: 10, fade: 2 },
  cycleLane: { ...marking, colour: "#668f7c", layer: 10, fade: 2 },
  parking: { colour: "#d5d5d2", layer: 10, under: "#7f838a", dash: [6, 0.021], lit: true },
  hatching: { ...marking, colour: "#d5d5d2", layer: 10, dash: [1.6, 0.2] },
  islandKerb: { colour: "#f0eee9", layer: 11, lit: true },
  island: { colour: PAVEMENT, layer: 12, lit: true },
  lawn: { colour: LAWN, layer: 12 },
  line: { ...marking, colour: WHITE },
  dashes: { ...marking, colour: WHITE, dash: [6, 0.42] },
  yellowLine: { ...marking, colour: YELLOW },
  yellowDashes: { ...marking, colour: YELLOW, dash: [6, 0.42] },
  stopLine: { ...marking, colour: WHITE, layer: 13.5, fade: 1.7 },
  giveWay: { ...marking, colour: WHITE, layer: 13.5, dash: [0.9, 0.6] },
  zebra: { ...marking, colour: WHITE, layer: 13.5, dash: [1, 0.5], fade: 2 },
  rail: { colour: "#3f4045", layer: 14, under: "#8a8884", fade: 1.5 },

  signalBar: { colour: "#55585f", layer: 14.5, finish: Finish.signal },
  track: { colour: "#5b5f67", layer: 15, lit: true },
  trackLine: { colour: WHITE, layer: 16, lit: true },
  trackKerb: { colour: "#d6392f", layer: 16, under: WHITE, dash: [3, 0.5], lit: true },
  chequer: { colour: "#1b1c20", layer: 17, under: WHITE, dash: [1.4, 0.5], lit: true },
  barrier: { colour: "#2f63b8", under: "#eceeef", dash: [12, 0.5], lit: true },

  cream: wall("#efe4cf"),
  ochre: wall("#ebd3ae"),
  rose: wall("#e6c8b8"),
  chalk: wall("#f1eee7"),
  stone: wall("#dcd8cf"),
  steel: wall("#ccd5db"),
  tile: roof("#c4927f"),
  clay: roof("#d0a790"),
  slate: roof("#989fab"),
  gravel: roof("#bfb8ae"),
  zinc: roof("#b0b6bc"),
  coping: roof("#efece5"),
  parapet: { colour: "#e6e3dc" },
  leaf: { colour: "#7fae68" },
  darkLeaf: { colour: "#679b62" },
  paleLeaf: { colour: "#9bbd6c" },
  bark: { colour: "#7d6a58" },
  pole: { colour: "#6f757d", thin: true },
  casing: { colour: "#24272c", thin: true },
  lantern: { colour: "#d9dadb", finish: Finish.lamp, thin: true },
  redLight: { colour: "#3d2424", finish: Finish.red, thin: true },
  amberLight: { colour: "#3d3422", finish: Finish.amber, thin: true },
  greenLight: { colour: "#20382c", finish: Finish.green, thin: true },
} satisfies Record<string, PaintStyle>;

export const PAINTS: readonly PaintStyle[] = Object.values(STYLES);
export const Paint = Object.fromEntries(Object.keys(STYLES).map((name, index) => [name, index])) as Record<
  keyof typeof STYLES,
  number
>;
export const ENGINE_PAINTS = Paint.rail + 1;
