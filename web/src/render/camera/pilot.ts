import { MathUtils } from "three/webgpu";
import type { Pose } from "../agents/bodies";
import type { CameraState } from "../types";
import { clamped, LENS, type Rig } from "./rig";

/** Seconds in which a glide covers two thirds of what is left. */
const GLIDE = 0.11;
const CHASE_TURN = 0.22;

const turnBetween = (from: number, to: number): number =>
  MathUtils.euclideanModulo(to - from + 180, 360) - 180;

/** Moves the rig: at once, in a glide, or after agents. */
export class Pilot {
  followed: readonly number[] = [];
  /** The rig has moved since this was last cleared. */
  moved = true;
  /** The height of those followed, and the share of the span that must be kept open round them. */
  subject: { z: number; hole: number } | null = null;
  private chases = false;
  private goal: CameraState | null = null;
  /** From those followed to the centre. It shrinks to nothing, so the camera neither jumps nor lags. */
  private lag: [number, number] | null = null;
  private readonly calm = matchMedia("(prefers-reduced-motion: reduce)");

  constructor(
    readonly rig: Rig,
    private readonly onFollowEnd: () => void,
  ) {}

  get gliding(): boolean {
    return this.goal !== null;
  }

  /** Where the camera is going, or else where it is. */
  get aim(): CameraState {
    return this.goal ?? this.rig.state;
  }

  set(change: Partial<CameraState>, glide = false): void {
    const given = Object.fromEntries(Object.entries(change).filter(([, value]) => Number.isFinite(value)));
    if ("x" in given || "y" in given) this.letGo();
    if (glide && !this.calm.matches) {
      this.goal = clamped({ ...this.aim, ...given });
    } else {
      this.goal = null;
      this.move({ ...this.rig.state, ...given });
    }
  }

  /** Keeps the ground under a pixel where it is, unless an agent is followed. */
  zoomAbout(left: number, top: number, factor: number, glide = false): void {
    const from = glide ? this.aim : this.rig.state;
    const { span } = clamped({ ...from, span: from.span * factor });
    if (this.followed.length > 0) {
      this.set({ span }, glide);
      return;
    }
    const { state, distance } = this.rig;
    const pivot = this.rig.ground(left, top, 0, 3 * distance);
    const share = span / state.span;
    this.set(
      { span, x: pivot.x + (state.x - pivot.x) * share, y: pivot.y + (state.y - pivot.y) * share },
      glide,
    );
  }

  follow(agents: readonly number[], chase: boolean): void {
    this.followed = agents;
    this.chases = chase && agents.length > 0;
    this.lag = this.subject = null;
    this.rig.lens = this.chases ? LENS.chase : LENS.map;
    if (agents.length === 0) this.rig.lift = 0;
    this.move(this.rig.state);
  }

  /** `poses` are those of the followed agents that are on the street. */
  advance(seconds: number, poses: Pose[]): void {
    const share = 1 - Math.exp(-seconds / GLIDE);
    let state = this.goal ? this.glided(this.goal, share) : this.rig.state;
    const { lift } = this.rig;
    if (poses.length > 0) {
      const mean = (read: (pose: Pose) => number): number =>
        poses.reduce((sum, pose) => sum + read(pose), 0) / poses.length;
      const [x, y] = [mean((pose) => pose.x), mean((pose) => pose.y)];
      const [east, north] = this.lag ?? [state.x - x, state.y - y];
      const kept = Math.hypot(east, north) < 0.01 ? 0 : 1 - share;
      this.lag = [east * kept, north * kept];
      state = { ...state, x: x + this.lag[0], y: y + this.lag[1] };
      if (this.chases) state = this.chased(state, poses, seconds);
      this.subject = { z: mean((pose) => pose.z), hole: this.chases ? 0.55 : 0.3 };
      this.rig.lift = this.subject.z + (this.chases ? 2 : 0);
    }
    const now = this.rig.state;
    const keys = Object.keys(state) as (keyof CameraState)[];
    if (this.rig.lift !== lift || keys.some((key) => Math.abs(state[key] - now[key]) > 1e-4))
      this.move(state);
  }

  private glided(goal: CameraState, share: number): CameraState {
    const now = this.rig.state;
    if (this.followed.length > 0) [goal.x, goal.y] = [now.x, now.y];
    const turn = turnBetween(now.bearing, goal.bearing);
    const shift = Math.hypot(goal.x - now.x, goal.y - now.y, goal.span - now.span) / goal.span;
    if (shift < 0.002 && Math.abs(turn) + Math.abs(goal.tilt - now.tilt) < 0.1) {
      this.goal = null;
      return goal;
    }
    return {
      x: MathUtils.lerp(now.x, goal.x, share),
      y: MathUtils.lerp(now.y, goal.y, share),
      span: MathUtils.lerp(now.span, goal.span, share),
      bearing: now.bearing + turn * share,
      tilt: MathUtils.lerp(now.tilt, goal.tilt, share),
    };
  }

  /** It draws back with speed, and rises to keep two cars in view. */
  private chased(state: CameraState, poses: Pose[], seconds: number): CameraState {
    const share = 1 - Math.exp(-seconds / CHASE_TURN);
    const [first, last] = [poses[0], poses[poses.length - 1]];
    const apart = Math.hypot(last.x - first.x, last.y - first.y);
    const east = Math.cos(first.heading) + Math.cos(last.heading);
    const north = Math.sin(first.heading) + Math.sin(last.heading);
    const turn = turnBetween(state.bearing, MathUtils.radToDeg(Math.atan2(east, north)));
    return {
      ...state,
      span: MathUtils.lerp(state.span, 12 + 0.1 * first.speed + 1.6 * apart, share),
      bearing: state.bearing + turn * share * Math.min(1, Math.hypot(east, north)),
      tilt: MathUtils.lerp(state.tilt, Math.max(35, 75 - apart), share),
    };
  }

  private letGo(): void {
    if (this.followed.length === 0) return;
    this.follow([], false);
    this.onFollowEnd();
  }

  private move(state: CameraState): void {
    this.rig.state = clamped(state);
    this.rig.place();
    this.moved = true;
  }
}
