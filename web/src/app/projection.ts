import type { LonLat } from "../protocol/messages";

const EQUATOR_M = 6378137;
const ECCENTRICITY_SQUARED = 0.00669437999014;
const RADIAN = 180 / Math.PI;

const wrapped = (degrees: number): number => degrees - 360 * Math.round(degrees / 360);

/**
 * The engine's transverse Mercator projection to the second order, which is good to a metre within 20 km of the
 * origin. It serves only to put a camera in a link, and each function undoes the other at any distance.
 */
export class Projection {
  readonly #origin: LonLat;
  readonly #meridianM: number;
  readonly #normalM: number;
  readonly #bend: number;

  constructor(origin: LonLat) {
    const flattening = 1 - ECCENTRICITY_SQUARED * Math.sin(origin.lat / RADIAN) ** 2;
    this.#origin = origin;
    this.#normalM = EQUATOR_M / Math.sqrt(flattening);
    this.#meridianM = (this.#normalM * (1 - ECCENTRICITY_SQUARED)) / flattening;
    this.#bend = Math.tan(origin.lat / RADIAN) / (2 * this.#normalM);
  }

  toLonLat(x: number, y: number): LonLat {
    const lon = wrapped(this.#origin.lon + (RADIAN * x) / this.#parallelM(y));
    return { lon, lat: this.#origin.lat + (RADIAN * (y - this.#bend * x * x)) / this.#meridianM };
  }

  toPlane({ lon, lat }: LonLat): { x: number; y: number } {
    const north = ((lat - this.#origin.lat) / RADIAN) * this.#meridianM;
    let [x, y] = [0, north];
    for (let round = 0; round < 3; round++) {
      x = (wrapped(lon - this.#origin.lon) / RADIAN) * this.#parallelM(y);
      y = north + this.#bend * x * x;
    }
    return { x, y };
  }

  #parallelM(y: number): number {
    return this.#normalM * Math.cos(this.#origin.lat / RADIAN + y / this.#meridianM);
  }
}
