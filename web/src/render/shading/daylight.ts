import { MathUtils, Vector3 } from "three/webgpu";
import { rgbOf } from "./nodes";

export interface Daylight {
  /** Towards the sun. */
  sun: Vector3;
  sunlight: Vector3;
  skylight: Vector3;
  haze: Vector3;
  /** From 0 by day to 1 when all lamps are lit. */
  night: number;
}

/** A run has no date, so every day is in late April, or late October south of the equator. */
const DECLINATION = MathUtils.degToRad(12);
/** Clocks run ahead of the sun in most places. */
const SOLAR_NOON_H = 12.6;

/** By the sun's elevation in degrees: sunlight on level ground, skylight and haze. */
const SKIES: [number, string, string, string][] = [
  [-12, "#000000", "#343e60", "#121a2e"],
  [-5, "#000000", "#4b5a8a", "#39497a"],
  [0, "#100800", "#7886ad", "#b7a0a8"],
  [4, "#5a3f12", "#a3adc4", "#f0c9a6"],
  [13, "#4c3d1c", "#b7becf", "#eadfd0"],
  [28, "#41392a", "#c0c6d6", "#dfe6ec"],
];

export function daylightAt(seconds: number, latitude: number): Daylight {
  const hourAngle = ((seconds / 3600 - SOLAR_NOON_H) / 12) * Math.PI;
  // Nearer the poles there would be no night.
  const north = MathUtils.degToRad(MathUtils.clamp(latitude, -62, 62));
  const declination = latitude < 0 ? -DECLINATION : DECLINATION;
  const [polar, noon] = [Math.sin(declination), Math.cos(declination) * Math.cos(hourAngle)];
  const sun = new Vector3(
    -Math.cos(declination) * Math.sin(hourAngle),
    Math.cos(north) * polar - Math.sin(north) * noon,
    Math.sin(north) * polar + Math.cos(north) * noon,
  );
  const elevation = MathUtils.radToDeg(Math.asin(sun.z));
  const upper = Math.max(
    1,
    SKIES.findIndex(([degrees], k) => degrees > elevation || k === SKIES.length - 1),
  );
  const [low, high] = [SKIES[upper - 1], SKIES[upper]];
  const share = MathUtils.clamp(MathUtils.inverseLerp(low[0], high[0], elevation), 0, 1);
  const blend = (k: 1 | 2 | 3): Vector3 =>
    new Vector3(...rgbOf(low[k])).lerp(new Vector3(...rgbOf(high[k])), share);
  return {
    sun,
    sunlight: blend(1),
    skylight: blend(2),
    haze: blend(3),
    night: 1 - MathUtils.smoothstep(elevation, -3, 4.5),
  };
}
