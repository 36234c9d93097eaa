import { element } from "../ui/dom";
import { arrow } from "../ui/icons";
import type { Controls } from "./protocol";

const PADS = {
  left: "Steer left",
  right: "Steer right",
  handbrake: "Handbrake",
  brake: "Brake",
  throttle: "Accelerate",
};
type PadName = keyof typeof PADS;

/** Buttons for two thumbs, which may slide from one to the next. They show only on a touch screen. */
export class TouchPads {
  readonly root: HTMLElement;
  readonly #under = new Map<number, string | undefined>();

  constructor(onChange: () => void) {
    const pad = (name: PadName, face: Node | string): HTMLElement =>
      element("div", { class: "card pad", role: "button", "aria-label": PADS[name], "data-pad": name }, face);
    const pads = [
      pad("left", arrow(-90)),
      pad("right", arrow(90)),
      pad("handbrake", "Skid"),
      pad("brake", arrow(180)),
      pad("throttle", arrow(0)),
    ];
    this.root = element("div", { class: "pads", hidden: "" }, ...pads);

    const changed = (): void => {
      pads.forEach((each) => (each.ariaPressed = String(this.#holds(each.dataset.pad))));
      onChange();
    };
    const track = ({ pointerId, clientX, clientY }: PointerEvent): void => {
      const under = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>(".pad");
      this.#under.set(pointerId, under?.dataset.pad);
      changed();
    };
    this.root.addEventListener("pointerdown", track);
    this.root.addEventListener("contextmenu", (event) => event.preventDefault());
    addEventListener("pointermove", (event) => this.#under.has(event.pointerId) && track(event));
    for (const type of ["pointerup", "pointercancel"] as const)
      addEventListener(type, ({ pointerId }) => this.#under.delete(pointerId) && changed());
  }

  controls(): Controls {
    const down = (name: PadName): number => Number(this.#holds(name));
    return {
      steer: down("left") - down("right"),
      throttle: down("throttle"),
      brake: down("brake"),
      handbrake: this.#holds("handbrake"),
    };
  }

  #holds(name: string | undefined): boolean {
    return [...this.#under.values()].includes(name);
  }
}
