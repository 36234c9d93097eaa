import type { Rig } from "../camera/rig";
import { type CityMap, type Label, Rank } from "../map/city_map";
import type { Box } from "../types";
import { isArea, LabelLayout, type Placed, seatOf } from "./label_layout";
import { Skyline } from "./skyline";

/** While the camera moves, names are chosen anew this often. */
const CHOOSE_EVERY_MS = 200;

function fontOf(label: Label, family: string): string {
  if (isArea(label)) return `italic 500 12.5px ${family}`;
  return label.rank <= Rank.tertiary ? `600 12.5px ${family}` : `500 11.5px ${family}`;
}

const INKS = {
  day: { street: "#30343c", water: "#2d6488", park: "#3c6a36", halo: "#fffffff0" },
  night: { street: "#ece7da", water: "#9cc6e6", park: "#a9cf9f", halo: "#0d1220e0" },
};

/** Names are elements over the canvas: sharp at any size, in any script, and never anything but text. */
export class Labels {
  readonly element = document.createElement("div");
  private names: string[] = [];
  private layout: LabelLayout | null = null;
  private placed: Placed[] = [];
  private readonly spans = new Map<string, HTMLElement>();
  private readonly widths = new Map<Label, number>();
  private readonly ruler = document.createElement("canvas").getContext("2d");
  private inks: keyof typeof INKS | null = null;
  private family = "sans-serif";
  private chosenAtMs = -Infinity;
  /** The names were chosen for another view. */
  stale = false;
  covers: () => Iterable<Element> = () => [];

  constructor() {
    this.element.className = "map-names";
    this.element.ariaHidden = "true";
    this.element.style.cssText =
      "position:absolute;inset:0;contain:strict;pointer-events:none;user-select:none;white-space:pre;" +
      "-webkit-text-stroke:3px var(--halo);paint-order:stroke;stroke-linejoin:round";
  }

  setMap(map: CityMap): void {
    this.names = map.names;
    this.layout = new LabelLayout(map.labels, new Skyline(map.tiles), (label) => this.widthOf(label));
    this.restart();
  }

  /** Names take the page's typeface, and are measured anew when a font has loaded. */
  restart(): void {
    this.family = getComputedStyle(this.element).fontFamily;
    this.widths.clear();
    this.placed = [];
    this.spans.clear();
    this.element.replaceChildren();
    this.stale = true;
  }

  setNight(night: boolean): void {
    const inks = night ? "night" : "day";
    if (inks === this.inks) return;
    this.inks = inks;
    for (const [name, colour] of Object.entries(INKS[inks]))
      this.element.style.setProperty(`--${name}`, colour);
  }

  update(rig: Rig, moved: boolean, nowMs: number): void {
    this.stale ||= moved;
    const chooses = this.stale && nowMs - this.chosenAtMs > CHOOSE_EVERY_MS;
    if (chooses) {
      this.stale = false;
      this.chosenAtMs = nowMs;
      this.placed = this.layout?.choose(rig, this.placed, this.coveredBoxes()) ?? [];
      const keys = new Set(this.placed.map(({ key }) => key));
      for (const [key, span] of this.spans) {
        if (!keys.has(key) && this.spans.delete(key)) span.remove();
      }
    }
    if (!moved && !chooses) return;
    for (const { label, share, key } of this.placed) {
      const seat = seatOf(rig, label, share);
      const { style } = this.spans.get(key) ?? this.create(key, label);
      style.transform = seat
        ? `matrix(${seat.across},${seat.down},${-seat.down},${seat.across},${seat.left},${seat.top}) translate(-50%,-50%)`
        : "scale(0)";
    }
  }

  private coveredBoxes(): Box[] {
    const { x, y } = this.element.getBoundingClientRect();
    return [...this.covers()]
      .map((cover) => cover.getBoundingClientRect())
      .map(({ left, top, right, bottom }) => ({
        minX: left - x,
        minY: top - y,
        maxX: right - x,
        maxY: bottom - y,
      }));
  }

  private create(key: string, label: Label): HTMLElement {
    const span = document.createElement("span");
    const ink = label.rank === Rank.water ? "water" : label.rank === Rank.park ? "park" : "street";
    span.textContent = this.textOf(label);
    span.dir = "auto";
    span.style.cssText = `position:absolute;left:0;top:0;transform-origin:0 0;font:${fontOf(label, this.family)};color:var(--${ink})`;
    this.spans.set(key, span);
    return this.element.appendChild(span);
  }

  private textOf(label: Label): string {
    return this.names[label.name].replace(/\s+/g, " ");
  }

  private widthOf(label: Label): number {
    let width = this.widths.get(label);
    if (width === undefined) {
      if (this.ruler) this.ruler.font = fontOf(label, this.family);
      width = this.ruler?.measureText(this.textOf(label)).width ?? Infinity;
      this.widths.set(label, width);
    }
    return width;
  }
}
