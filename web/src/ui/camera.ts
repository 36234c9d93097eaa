import type { Shell } from "../app/shell";
import type { CameraState } from "../render";
import { button, element, outsideLink, setText } from "./dom";
import { icon } from "./icons";
import { distanceText } from "./words";

const TILTED_DEG = 55;
const LONGEST_SCALE_PX = 90;

/** For those with no wheel, second button or second finger. */
export function cameraButtons({ view, viewEvents, keys }: Shell): HTMLElement[] {
  const glide = (camera: Partial<CameraState>): void => view.setCamera(camera, true);
  const isTilted = (): boolean => view.camera().tilt > 5;
  const needle = icon("north", "south");
  const tilt = button("Tilt, or look straight down", () => glide({ tilt: isTilted() ? 0 : TILTED_DEG }));
  const zooms = [
    button("Zoom in", () => glide({ span: view.camera().span / 2 }), icon("plus")),
    button("Zoom out", () => glide({ span: view.camera().span * 2 }), icon("minus")),
  ];
  keys.add("0", "Show the whole map", () => glide(view.fit()));
  viewEvents.on("camera", ({ bearing }) => {
    needle.style.rotate = `${Math.round(-bearing)}deg`;
    setText(tilt, isTilted() ? "2D" : "3D");
  });
  return [
    element("div", { class: "card zoom" }, ...zooms),
    element(
      "div",
      { class: "card" },
      button("Turn north up", () => glide({ bearing: 0 }), needle),
      tilt,
      button("Show the whole map", () => glide(view.fit()), icon("whole")),
    ),
  ];
}

/** The scale at the centre of the view, and the map's credit. */
export function mapNotes({ hello, viewEvents }: Shell): HTMLElement {
  const scale = element("span", { class: "scale" });
  viewEvents.on("camera", ({ span }) => {
    const perPixel = span / Math.min(innerWidth, innerHeight);
    const decade = 10 ** Math.floor(Math.log10(LONGEST_SCALE_PX * perPixel));
    const metres = decade * ([5, 2].find((step) => step * decade <= LONGEST_SCALE_PX * perPixel) ?? 1);
    scale.style.width = `${Math.round(metres / perPixel)}px`;
    setText(scale, metres < 1 ? `${Math.round(100 * metres)} cm` : distanceText(metres));
  });
  const credit = outsideLink("https://www.openstreetmap.org/copyright", "© OpenStreetMap contributors");
  return element("footer", { class: "notes" }, scale, hello.fromOsm && credit);
}
