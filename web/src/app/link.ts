/** The view, as the part of the address after "#". docs/viewer.md lists the keys, which users' links keep. */
import { LAYER_KINDS, type LayerKind } from "../protocol/layers";
import type { LonLat } from "../protocol/messages";
import type { Target } from "../render";
import { clockText } from "../ui/words";

export const LIGHTS = ["clock", "day", "night"] as const;
export type Light = (typeof LIGHTS)[number];

export interface Link {
  view?: LonLat & { span: number; bearing: number; tilt: number };
  layer?: LayerKind;
  light?: Light;
  target?: Target;
  /** Null is as fast as possible. */
  speed?: number | null;
  /** The time at which the run stands paused. */
  at?: number;
}

const TARGET_KINDS = [
  "agent",
  "street",
  "junction",
  "person",
  "car",
  "place",
  "lot",
  "stop",
  "rider",
] as const;

function parseView(text: string): Link["view"] {
  const numbers = text.split(",").map((part) => (part.trim() === "" ? NaN : Number(part)));
  if (numbers.length < 2 || !numbers.every(Number.isFinite)) return undefined;
  const [lat, lon, span, bearing, tilt] = [0, 0, 300, 0, 0].map((usual, k) => numbers.at(k) ?? usual);
  return Math.abs(lat) <= 90 && span > 0 ? { lat, lon, span, bearing, tilt } : undefined;
}

function parseTime(text: string): number | undefined {
  const parts = /^(\d+):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?$/.exec(text.trim());
  return parts ? 3600 * Number(parts[1]) + 60 * Number(parts[2]) + Number(parts.at(3) ?? 0) : undefined;
}

/** Whatever it cannot read is left out, so a link that was cut short still opens. */
export function parseLink(hash: string): Link {
  const values = new URLSearchParams(hash.replace(/^#/, "").toLowerCase());
  const value = (key: string): string => values.get(key) ?? "";
  const kind = TARGET_KINDS.find((each) => /^\d{1,9}$/.test(value(each)));
  const speed = Number.parseFloat(value("speed"));
  return {
    view: parseView(value("view")),
    layer: LAYER_KINDS.find((each) => each === value("layer")),
    light: LIGHTS.find((each) => each === value("light")),
    target: kind && { kind, id: Number(value(kind)) },
    speed: value("speed") === "max" ? null : speed > 0 && Number.isFinite(speed) ? speed : undefined,
    at: parseTime(value("at")),
  };
}

export function linkText({ view, layer, light, target, speed, at }: Link): string {
  const rounded = (value: number, decimals: number): number => Number(value.toFixed(decimals));
  const parts = [
    view &&
      `view=${[rounded(view.lat, 6), rounded(view.lon, 6), rounded(view.span, 0), rounded(view.bearing, 0), rounded(view.tilt, 0)].join()}`,
    layer && `layer=${layer}`,
    light && light !== "clock" && `light=${light}`,
    target && `${target.kind}=${target.id}`,
    speed !== undefined && speed !== 1 && `speed=${speed ?? "max"}`,
    at !== undefined && `at=${clockText(at)}.${Math.round(10 * at) % 10}`,
  ];
  return `#${parts.filter(Boolean).join("&")}`;
}
