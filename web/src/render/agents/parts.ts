/** The colours that each part of a body may have. A colour that is listed twice is twice as common. */
const COLOURS = {
  paint: [
    ...["#f4f4f2", "#f4f4f2", "#e9e4d6", "#c3c8ce", "#c3c8ce", "#9aa3ad", "#2b2e35", "#363c47"],
    ...["#c8352e", "#d9483b", "#8f2430", "#2a5fb0", "#3f86c9", "#1f3d73", "#8fbcd9", "#2f7d62"],
    ...["#e9b630", "#e57f2c", "#55a9a0", "#b9a27f"],
  ],
  livery: ["#f6f6f4", "#f6f6f4", "#f6f6f4", "#d4d8dc", "#f0c22e", "#2f62ad", "#c43a31", "#3d8560"],
  cargo: ["#f2f1ec", "#f2f1ec", "#dadcdf", "#d9c9a3", "#4f7fb8", "#cf6a3e"],
  glass: ["#27323f"],
  rubber: ["#1d1e21"],
  hub: ["#aeb3b9"],
  headlight: ["#e9edf0"],
  tailLight: ["#7a1a1c"],
  leftIndicator: ["#a8732f"],
  rightIndicator: ["#a8732f"],
  skin: ["#f3d0b5", "#e6b791", "#cf9a6d", "#a36f48", "#724a30"],
  hair: ["#231c19", "#231c19", "#4a3222", "#75502e", "#c9a35e", "#a5a3a0", "#93451f"],
  coat: [
    ...["#e2483d", "#f08a2c", "#f2c438", "#3fa66b", "#23a3ad", "#2f74d0", "#28407f", "#8455c4"],
    ...["#e267a0", "#f5f3ee", "#33363d", "#b8875a"],
  ],
  trousers: ["#27344f", "#3d5a87", "#26272b", "#5d6068", "#b3a283"],
  /** Stands for the colour of the body's line. */
  line: ["#808080"],
  roof: ["#e8e9ea"],
  steel: ["#6d737b"],
  racer: ["#e02a24", "#1f6be0", "#f7cb15", "#1fb254"],
} satisfies Record<string, string[]>;

/** For each part in turn: where its colours start in `ALL_COLOURS`, and how many it has. */
export const COLOUR_RANGES: [number, number][] = [];
export const ALL_COLOURS: string[] = [];
for (const colours of Object.values(COLOURS)) {
  COLOUR_RANGES.push([ALL_COLOURS.length, colours.length]);
  ALL_COLOURS.push(...colours);
}

export const Part = Object.fromEntries(Object.keys(COLOURS).map((name, index) => [name, index])) as Record<
  keyof typeof COLOURS,
  number
>;
