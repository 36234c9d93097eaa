import type { Target } from "../render";
import { type Child, element } from "./dom";

/** A list of labelled values. Those that are false are left out. */
export function facts(rows: readonly (readonly [label: string, value: Child])[]): HTMLElement {
  const items = rows.flatMap(([label, value]) =>
    value ? [element("dt", {}, label), element("dd", {}, value)] : [],
  );
  return element("dl", { class: "facts" }, ...items);
}

export function table(headings: readonly string[], rows: readonly Child[][]): HTMLElement {
  const row = (cells: Child[]): HTMLElement =>
    element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
  return element(
    "table",
    {},
    element("thead", {}, element("tr", {}, ...headings.map((heading) => element("th", {}, heading)))),
    element("tbody", {}, ...rows.map(row)),
  );
}

/** One line that says how things stand, after a coloured lamp. */
export function verdict(lamp: "green" | "amber" | "red" | "off", text: string, aside?: string): HTMLElement {
  return element(
    "p",
    { class: "verdict" },
    element("i", { class: `lamp ${lamp}` }),
    element("span", {}, text),
    aside && element("small", {}, aside),
  );
}

/** Words that select something else when they are clicked. The card listens for all of them. */
export function selector({ kind, id }: Target, text: string): HTMLElement {
  return element("button", { type: "button", class: "selector", "data-kind": kind, "data-id": id }, text);
}
