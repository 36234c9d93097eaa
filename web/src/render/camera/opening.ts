import type { CityMap } from "../map/city_map";
import { circle } from "../map/shapes";
import { Skyline } from "../overlay/skyline";
import type { CameraState } from "../types";
import { Rig } from "./rig";

/** The nearer to north up, the earlier. */
const BEARINGS = [335, 25, 305, 55, 270, 90];
const TILT = 45;

/** Looks at the map's busiest junction, from the side where buildings hide the least of it. */
export function openingView(map: CityMap | null, width: number, height: number): CameraState {
  const [x, y] = map?.heart ?? [0, 0];
  const span = Math.max(70, 0.13 * Math.min(width, height));
  const skyline = new Skyline(map?.tiles ?? []);
  skyline.attend({ minX: x - 300, minY: y - 300, maxX: x + 300, maxY: y + 300 });
  const rim = circle(x, y, 0, 8, 8);
  const views = BEARINGS.map((bearing) => {
    const rig = Object.assign(new Rig(), { width, height, state: { x, y, span, bearing, tilt: TILT } });
    rig.place();
    const hidden = rim.filter((east, k) => k % 3 === 0 && skyline.hides(east, rim[k + 1], 0, rig.eye));
    return { state: rig.state, hidden: hidden.length };
  });
  return views.reduce((best, view) => (view.hidden < best.hidden ? view : best)).state;
}
