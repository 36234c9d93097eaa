import type { CityView, CityViewOptions } from "./types";

export type * from "./types";

/** Fills `host`, which must be positioned, with the picture. Rejects if neither backend can start. */
export function createCityView(host: HTMLElement, options: CityViewOptions = {}): Promise<CityView> {
  return Promise.reject(new Error(`No ${options.backend ?? "graphics"} renderer for ${host.id}`));
}
