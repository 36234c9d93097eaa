import type { Frame } from "../protocol/frame";
import { svg } from "../ui/dom";
import type { CourseMessage } from "./protocol";
import { CARS } from "./standings";

const NUMBERS_PER_STATION = 5;

/** The whole circuit, north up, with a dot for each car. */
export class Minimap {
  readonly root = svg("svg", { class: "card minimap", role: "img", "aria-label": "Minimap" });
  readonly #dots = CARS.map(({ colour }) => svg("circle", { fill: colour }));

  setCourse({ stations }: CourseMessage): void {
    const column = (offset: number): number[] =>
      stations.filter((_, k) => k % NUMBERS_PER_STATION === offset);
    const xs = column(0);
    const ys = column(1).map((north) => -north);
    const range = (values: number[]): [number, number] => [
      values.reduce((a, b) => Math.min(a, b)),
      values.reduce((a, b) => Math.max(a, b)),
    ];
    const [[west, east], [top, bottom]] = [range(xs), range(ys)];
    const size = Math.max(east - west, bottom - top);
    const margin = size / 10;
    this.root.setAttribute(
      "viewBox",
      `${west - margin} ${top - margin} ${east - west + 2 * margin} ${bottom - top + 2 * margin}`,
    );
    const [dx, dy] = [xs[1] - xs[0], ys[1] - ys[0]];
    const reach = size / 22 / Math.hypot(dx, dy);
    this.#dots.forEach((dot) => dot.setAttribute("r", String(size / 30)));
    this.root.replaceChildren(
      svg("polygon", { points: xs.map((x, k) => `${x},${ys[k]}`).join(" ") }),
      svg("path", { d: `M${xs[0] - dy * reach} ${ys[0] + dx * reach}l${2 * dy * reach} ${-2 * dx * reach}` }),
      ...[...this.#dots].reverse(),
    );
  }

  show({ bodies }: Frame): void {
    bodies.id.forEach((id, k) => {
      this.#dots[id].setAttribute("cx", bodies.x[k].toFixed(1));
      this.#dots[id].setAttribute("cy", (-bodies.y[k]).toFixed(1));
    });
  }
}
