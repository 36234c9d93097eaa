import { MathUtils } from "three/webgpu";
import type { Pilot } from "./pilot";

interface Spot {
  left: number;
  top: number;
}

/** Pixels that a pointer may stray in a click. */
const CLICK_SLACK = 5;
const DEGREES_A_PIXEL = 0.3;

/**
 * A drag pans; with the right or middle button, Ctrl or Shift, it turns and tilts. The wheel and a double
 * click zoom. Two fingers pan, pinch and twist, and tilt when they move up or down side by side.
 */
export class Pointers {
  private readonly held = new Map<number, Spot>();
  private start: Spot[] = [];
  private gesture: "click" | "pan" | "turn" | "undecided" | "pinch" | "tilt" = "click";
  private turns = false;

  constructor(
    private readonly surface: HTMLElement,
    private readonly pilot: Pilot,
    private readonly onClick: (left: number, top: number) => void,
    signal: AbortSignal,
  ) {
    surface.style.touchAction = "none";
    surface.style.cursor = "grab";
    surface.addEventListener("pointerdown", (event) => this.press(event), { signal });
    surface.addEventListener("pointermove", (event) => this.drag(event), { signal });
    surface.addEventListener("pointerup", (event) => this.release(event, true), { signal });
    surface.addEventListener("pointercancel", (event) => this.release(event, false), { signal });
    surface.addEventListener("wheel", (event) => this.wheel(event), { signal, passive: false });
    surface.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
    surface.addEventListener("dblclick", (event) => this.zoom(event, event.shiftKey ? 2 : 0.5), { signal });
  }

  private spotOf(event: MouseEvent): Spot {
    const box = this.surface.getBoundingClientRect();
    return { left: event.clientX - box.left, top: event.clientY - box.top };
  }

  private press(event: PointerEvent): void {
    if (this.held.size === 2) return;
    this.surface.setPointerCapture(event.pointerId);
    this.held.set(event.pointerId, this.spotOf(event));
    this.start = [...this.held.values()];
    this.gesture = this.held.size === 1 ? "click" : "undecided";
    this.turns = event.button !== 0 || event.ctrlKey || event.shiftKey;
  }

  private release(event: PointerEvent, finished: boolean): void {
    if (!this.held.delete(event.pointerId)) return;
    this.surface.style.cursor = "grab";
    if (finished && this.gesture === "click" && !this.turns)
      this.onClick(this.start[0].left, this.start[0].top);
    this.gesture = "pan";
  }

  private drag(event: PointerEvent): void {
    const from = this.held.get(event.pointerId);
    if (!from) return;
    const to = this.spotOf(event);
    if (this.gesture === "click") {
      if (Math.hypot(to.left - from.left, to.top - from.top) < CLICK_SLACK) return;
      this.gesture = this.turns ? "turn" : "pan";
      this.surface.style.cursor = "grabbing";
    }
    const before = [...this.held.values()];
    this.held.set(event.pointerId, to);
    if (this.held.size === 2) this.twoFingers(before, [...this.held.values()]);
    else if (this.gesture === "turn") this.turn(to.left - from.left, to.top - from.top);
    else this.pan(from, to);
  }

  private pan(from: Spot, to: Spot): void {
    const { rig } = this.pilot;
    const [a, b] = [from, to].map(({ left, top }) => rig.ground(left, top, 0, 3 * rig.distance));
    this.pilot.set({ x: rig.state.x + a.x - b.x, y: rig.state.y + a.y - b.y });
  }

  private turn(across: number, down: number): void {
    const { bearing, tilt } = this.pilot.rig.state;
    this.pilot.set({ bearing: bearing + across * DEGREES_A_PIXEL, tilt: tilt - down * DEGREES_A_PIXEL });
  }

  private twoFingers(previous: Spot[], now: Spot[]): void {
    const before = this.gesture === "undecided" ? this.start : previous;
    if (this.gesture === "undecided") {
      const moves = now.map(({ left, top }, k) => [left - before[k].left, top - before[k].top]);
      if (moves.every(([across, down]) => Math.hypot(across, down) < 3 * CLICK_SLACK)) return;
      const upright = moves.every(([across, down]) => Math.abs(down) > 2 * Math.abs(across));
      const sideBySide = Math.abs(now[0].top - now[1].top) < Math.abs(now[0].left - now[1].left);
      this.gesture = upright && sideBySide && moves[0][1] * moves[1][1] > 0 ? "tilt" : "pinch";
    }
    const [from, to] = [before, now].map(([a, b]) => ({
      left: (a.left + b.left) / 2,
      top: (a.top + b.top) / 2,
      apart: Math.max(1, Math.hypot(b.left - a.left, b.top - a.top)),
      angle: MathUtils.radToDeg(Math.atan2(b.top - a.top, b.left - a.left)),
    }));
    if (this.gesture === "tilt") {
      this.turn(0, to.top - from.top);
      return;
    }
    const { rig } = this.pilot;
    const grip = rig.ground(from.left, from.top, 0, 3 * rig.distance);
    const { span, bearing } = rig.state;
    this.pilot.set({ span: (span * from.apart) / to.apart, bearing: bearing + from.angle - to.angle });
    if (this.pilot.followed.length > 0) return;
    const under = rig.ground(to.left, to.top, 0, 3 * rig.distance);
    this.pilot.set({ x: rig.state.x + grip.x - under.x, y: rig.state.y + grip.y - under.y });
  }

  private wheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 35);
    // A pinch on a touchpad comes as a wheel with Ctrl, in small steps.
    this.zoom(event, Math.exp(MathUtils.clamp(pixels * (event.ctrlKey ? 0.01 : 0.0025), -0.8, 0.8)));
  }

  private zoom(event: MouseEvent, factor: number): void {
    const { left, top } = this.spotOf(event);
    this.pilot.zoomAbout(left, top, factor, true);
  }
}
