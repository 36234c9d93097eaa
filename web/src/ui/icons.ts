import { svg } from "./dom";

/** Strokes on a grid of 24. */
const PATHS = {
  play: "M8 5.5v13l10.5-6.5z",
  pause: "M7 5.5h3v13H7zM14 5.5h3v13h-3z",
  step: "M6.5 6.5v11l8-5.5zM18 6v12",
  again: "M5 12a7 7 0 1 0 2.2-5.1M6.5 3.5v4h4",
  pencil: "M5 19l1-4.5L16 4.5l3.5 3.5-10 10zM13.5 7l3.5 3.5",
  search: "M10.5 4.5a6 6 0 1 0 0 12 6 6 0 0 0 0-12zM15 15l5 5",
  close: "M6.5 6.5l11 11M17.5 6.5l-11 11",
  plus: "M12 5.5v13M5.5 12h13",
  minus: "M5.5 12h13",
  whole: "M4.5 9V4.5H9M15 4.5h4.5V9M19.5 15v4.5H15M9 19.5H4.5V15",
  north: "M12 3.5l4 8.5H8z",
  south: "M12 20.5l4-8.5H8z",
  help: "M8.5 9a3.5 3.5 0 1 1 5.3 3c-1.2.7-1.8 1.3-1.8 2.7M12 18.5v.1",
  follow: "M12 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12zM12 2.5V6M12 18v3.5M2.5 12H6M18 12h3.5M12 12v.1",
  outside: "M10 6H5.5v12.5H18V14M14 4.5h5.5V10M19.5 4.5L11 13",
  arrow: "M12 19V5M6.5 10.5L12 5l5.5 5.5",
  clock: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM12 8v4.3l3 1.7",
  day: "M12 8.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7zM12 3v2M12 19v2M3 12h2M19 12h2M5.6 5.6L7 7M17 17l1.4 1.4M5.6 18.4L7 17M17 7l1.4-1.4",
  night: "M19.5 14.5a8 8 0 1 1-10-10 7 7 0 0 0 10 10z",
  person:
    "M13 3.2a1.4 1.4 0 1 0 0 2.8 1.4 1.4 0 0 0 0-2.8zM8 13l1-3.5 3.5-1 2 3 2.5 1.5M12.5 8.5l-1 6 3 2.5.5 4M11.5 14.5l-1 3.5-2.5 3",
  vehicle: "M4 17v-5l2.2-5.5h11.6L20 12v5zM4 12h16M6.5 17v2M17.5 17v2M7.5 14.5h.1M16.5 14.5h.1",
  transit: "M6 18V6a2 2 0 0 1 2-2h8a2 2 0 0 1 2 2v12zM6 12.5h12M8 18v2M16 18v2M9 15.3h.1M15 15.3h.1",
  building: "M5.5 20V4.5h13V20zM10.5 20v-4.5h3V20M9 8.5h.1M15 8.5h.1M9 12h.1M15 12h.1",
  parking: "M8.5 19.5v-15H13a4.2 4.2 0 0 1 0 8.4H8.5",
  street: "M8.5 4L5 20M15.5 4L19 20M12 5v2M12 10.5v3M12 17v3",
  junction: "M9 3.5V9H3.5M15 3.5V9h5.5M20.5 15H15v5.5M9 20.5V15H3.5",
} as const;

export type IconName = keyof typeof PATHS;

export function icon(...names: IconName[]): SVGSVGElement {
  const paths = names.map((name) => svg("path", { d: PATHS[name], class: `stroke-${name}` }));
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, ...paths);
}

/** Points along a compass heading. It turns with the map wherever `--bearing` is set. */
export function arrow(degrees: number): SVGSVGElement {
  const node = icon("arrow");
  node.style.rotate = `calc(${degrees}deg - var(--bearing, 0deg))`;
  return node;
}
