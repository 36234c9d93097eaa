import type { Shell } from "../app/shell";
import { button, element } from "../ui/dom";
import { icon } from "../ui/icons";
import { clockText } from "../ui/words";
import type { ListedEdit } from "./protocol";
import type { Mark } from "./sketch";

/** The least width of the view that shows an edit. */
const LEAST_SPAN_M = 160;

const STANDINGS: Record<ListedEdit["standing"], string> = {
  later: "Not begun",
  coming: "Waiting for the way to clear",
  on: "",
  going: "Ending as the way clears",
  over: "Over",
};

function notesOf({ start, end, standing, skipped }: ListedEdit): string[] {
  const times = [
    start !== undefined && `from ${clockText(start)}`,
    end !== undefined && `until ${clockText(end)}`,
  ];
  return [
    [STANDINGS[standing], times.filter(Boolean).join(" ")].filter(Boolean).join(", "),
    ...skipped.map(({ line, stop }) => `Line ${line} skips ${stop}`),
  ].filter(Boolean);
}

function lookAt({ view }: Shell, { lines }: ListedEdit): void {
  const [xs, ys] = [lines.flat().map(({ x }) => x), lines.flat().map(({ y }) => y)];
  const box = { minX: Math.min(...xs), minY: Math.min(...ys), maxX: Math.max(...xs), maxY: Math.max(...ys) };
  const { x, y, span } = view.fit(box);
  view.setCamera({ x, y, span: Math.max(1.5 * span, LEAST_SPAN_M) }, true);
}

/** A row for each edit, the latest first. */
export function editRows(
  shell: Shell,
  edits: readonly ListedEdit[],
  remove: (id: number) => void,
): HTMLElement[] {
  return [...edits].reverse().map((edit) => {
    const text = element(
      "button",
      { type: "button", title: "Show it on the map" },
      element("span", { dir: "auto" }, edit.description),
      ...notesOf(edit).map((note) => element("small", {}, note)),
    );
    text.addEventListener("click", () => lookAt(shell, edit));
    const undo =
      !edit.withdrawn && button(`Take back: ${edit.description}`, () => remove(edit.id), icon("close"));
    return element("li", { class: edit.standing }, text, undo);
  });
}

export function editMarks(edits: readonly ListedEdit[]): Mark[] {
  return edits
    .filter(({ standing }) => standing !== "over")
    .flatMap(({ kind, lines, standing }) => {
      const bars = kind === "close" || kind === "modal_filter" || kind === "ban_turn";
      return lines.map((points) => ({ points, look: `${bars ? "barred" : "changed"} ${standing}` }));
    });
}
