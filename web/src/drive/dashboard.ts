import type { Shell } from "../app/shell";
import type { Frame } from "../protocol/frame";
import { element, setText } from "../ui/dom";

export function showSkids({ engine, view }: Shell): void {
  let skidding: [number, number][] = [];
  engine.on("skids", ({ bodies }) => {
    for (const [id] of skidding) if (!bodies.some(([other]) => other === id)) view.setSkid(id, 0);
    for (const [id, strength] of bodies) view.setSkid(id, strength);
    skidding = bodies;
  });
}

export function speedometer(): { root: HTMLElement; show: (frame: Frame, id: number) => void } {
  const figure = element("b", {}, "0");
  return {
    root: element("p", { class: "speedometer" }, figure, element("small", {}, "km/h")),
    show: ({ bodies }, id) => {
      const index = bodies.id.indexOf(id);
      if (index >= 0) setText(figure, String(Math.round(3.6 * bodies.speed[index])));
    },
  };
}
