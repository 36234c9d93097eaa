import { LinearSRGBColorSpace, WebGPURenderer } from "three/webgpu";
import type { CityView, CityViewOptions } from "./types";
import { View } from "./view";

export type * from "./types";

/** Fills `host`, which must be positioned, with the picture. Rejects if neither backend can start. */
export async function createCityView(host: HTMLElement, options: CityViewOptions = {}): Promise<CityView> {
  const renderer = new WebGPURenderer({
    antialias: true,
    alpha: false,
    forceWebGL: options.backend === "webgl2",
  });
  // The shaders write sRGB themselves, so three.js is told that there is nothing to convert.
  renderer.outputColorSpace = LinearSRGBColorSpace;
  renderer.info.autoReset = false;
  await renderer.init();
  const report = renderer.onDeviceLost.bind(renderer);
  renderer.onDeviceLost = (info) => {
    report(info);
    options.onLost?.(info.message);
  };
  return new View(host, renderer, "isWebGPUBackend" in renderer.backend ? "webgpu" : "webgl2", options);
}
