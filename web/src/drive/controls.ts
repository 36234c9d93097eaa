import type { Controls } from "./protocol";

export const IDLE: Controls = { steer: 0, throttle: 0, brake: 0, handbrake: false };

/** By `KeyboardEvent.code`, so that they lie in the same places on any keyboard. */
type Layout = Record<"up" | "down" | "left" | "right" | "handbrake", readonly string[]>;

const ARROWS: Layout = {
  up: ["ArrowUp"],
  down: ["ArrowDown"],
  left: ["ArrowLeft"],
  right: ["ArrowRight"],
  handbrake: ["ShiftRight"],
};
const LETTERS: Layout = {
  up: ["KeyW"],
  down: ["KeyS"],
  left: ["KeyA"],
  right: ["KeyD"],
  handbrake: ["Space"],
};

export const DRIVING_KEYS = new Set([ARROWS, LETTERS].flatMap((layout) => Object.values(layout).flat()));

const DEAD_ZONE = 0.12;

/** Where several things work one car, the strongest counts. */
export function combine(all: readonly Controls[]): Controls {
  return all.reduce(
    (sum, each) => ({
      steer: Math.abs(each.steer) > Math.abs(sum.steer) ? each.steer : sum.steer,
      throttle: Math.max(sum.throttle, each.throttle),
      brake: Math.max(sum.brake, each.brake),
      handbrake: sum.handbrake || each.handbrake,
    }),
    IDLE,
  );
}

/** A lone player has both sets of keys. Of two, the first has the arrows. */
export function fromKeys(held: ReadonlySet<string>, player: number, players: number): Controls {
  const layouts = players === 1 ? [ARROWS, LETTERS] : [player === 0 ? ARROWS : LETTERS];
  const down = (action: keyof Layout): number =>
    Number(layouts.some((layout) => layout[action].some((code) => held.has(code))));
  return {
    steer: down("left") - down("right"),
    throttle: down("up"),
    brake: down("down"),
    handbrake: down("handbrake") > 0,
  };
}

export interface Pad {
  axes: readonly number[];
  buttons: readonly { value: number }[];
}

/** In the standard mapping: the left stick or the pad steers, and the triggers or A and B are the pedals. */
export function fromPad({ axes, buttons }: Pad): Controls {
  const pressed = (index: number): number => buttons.at(index)?.value ?? 0;
  const stick = axes.at(0) ?? 0;
  const lean = Math.max(Math.abs(stick) - DEAD_ZONE, 0) / (1 - DEAD_ZONE);
  const hundredths = (share: number): number => Math.round(100 * share) / 100;
  return {
    steer: hundredths(pressed(14) - pressed(15) || (stick > 0 ? -lean : lean)),
    throttle: hundredths(Math.max(pressed(7), pressed(0))),
    brake: hundredths(Math.max(pressed(6), pressed(1))),
    handbrake: pressed(2) > 0.5,
  };
}
