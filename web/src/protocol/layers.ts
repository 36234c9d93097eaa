export const LAYER_KINDS = ["speed", "flow", "density", "parking"] as const;
export type LayerKind = (typeof LAYER_KINDS)[number];

/** One figure for the whole map. It comes about once a second. */
export interface Layer {
  kind: LayerKind;
  /**
   * For each of the network's roads (speed, flow, parking) or walkways (density): 0 where there is nobody to measure,
   * and otherwise from 1 at the start of the layer's scale to 255 at its end.
   */
  values: Uint8Array;
}

/** How a layer is coloured and explained. The map and the legend both read it. */
export interface Scale {
  title: string;
  /** sRGB, evenly spaced from the start of the scale to its end. */
  colours: readonly string[];
  /** Evenly spaced too. */
  labels: readonly string[];
}

export const SCALES: Record<LayerKind, Scale> = {
  speed: {
    title: "Speed, as a share of the limit",
    colours: ["#a3123a", "#e8542f", "#f6b73c", "#7cc47f", "#1f9e89"],
    labels: ["0", "25", "50", "75", "100%"],
  },
  // The scale goes with the square root, so that side streets differ from each other.
  flow: {
    title: "Vehicles an hour, each way",
    colours: ["#a9d8ea", "#5ba7dc", "#4a6fd0", "#6b3cb5", "#8c1478"],
    labels: ["0", "150", "600", "1,350", "2,400"],
  },
  // Likewise.
  density: {
    title: "People a square metre",
    colours: ["#ffe9a3", "#fdb44e", "#f2703a", "#cf2f55", "#741a6e"],
    labels: ["0", "0.125", "0.5", "1.1", "2"],
  },
  parking: {
    title: "Public parking spaces taken",
    colours: ["#2a9d8f", "#8ac17a", "#f2cf55", "#ee8438", "#b5173a"],
    labels: ["0", "25", "50", "75", "100%"],
  },
};
