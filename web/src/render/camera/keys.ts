import { MathUtils } from "three/webgpu";
import type { CameraState } from "../types";
import type { Pilot } from "./pilot";

type Move = (aim: CameraState, amount: number) => Partial<CameraState>;

function pan(degrees: number): Move {
  return ({ x, y, span, bearing }, amount) => {
    const angle = MathUtils.degToRad(bearing + degrees);
    return { x: x + Math.sin(angle) * span * 0.15 * amount, y: y + Math.cos(angle) * span * 0.15 * amount };
  };
}
const zoomIn: Move = ({ span }, amount) => ({ span: span / 1.5 ** amount });

const MOVES = new Map<string, Move>([
  ["arrowup", pan(0)],
  ["arrowright", pan(90)],
  ["arrowdown", pan(180)],
  ["arrowleft", pan(270)],
  ["+", zoomIn],
  ["=", zoomIn],
  ["-", (aim, amount) => zoomIn(aim, -amount)],
  ["q", ({ bearing }, amount) => ({ bearing: bearing - 15 * amount })],
  ["e", ({ bearing }, amount) => ({ bearing: bearing + 15 * amount })],
  ["r", ({ tilt }, amount) => ({ tilt: tilt + 10 * amount })],
  ["f", ({ tilt }, amount) => ({ tilt: tilt - 10 * amount })],
  ["n", () => ({ bearing: 0 })],
]);

/** Moves the camera for one of its keys, unless a control or the browser has a use for it. */
export function pressKey(pilot: Pilot, event: KeyboardEvent): void {
  const move = MOVES.get(event.key.toLowerCase());
  if (!move || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target instanceof Element && event.target.closest("input, select, textarea")) return;
  event.preventDefault();
  pilot.set(move(pilot.aim, event.repeat ? 0.3 : 1), true);
}
