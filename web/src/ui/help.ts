import type { Shell } from "../app/shell";
import { button, element } from "./dom";
import { icon } from "./icons";
import { clockText } from "./words";

type Row = readonly [keys: readonly string[], does: string];

const POINTER: readonly Row[] = [
  [["Drag"], "Pan"],
  [["Wheel", "Pinch"], "Zoom"],
  [["Right drag", "Two fingers"], "Turn and tilt"],
  [["Click"], "Follow someone, or see a street or junction"],
];
const CAMERA: readonly Row[] = [
  [["←", "↑", "↓", "→"], "Pan"],
  [["+", "−"], "Zoom"],
  [["Q", "E"], "Turn"],
  [["R", "F"], "Tilt"],
  [["N"], "North up"],
];
const KEY_NAMES: Partial<Record<string, string>> = { " ": "Space", escape: "Esc", enter: "Enter" };

function list(title: string, rows: readonly Row[]): HTMLElement {
  const items = rows.flatMap(([keys, does]) => [
    element("dt", {}, ...keys.map((key) => element("kbd", {}, key))),
    element("dd", {}, does),
  ]);
  return element("section", {}, element("h3", {}, title), element("dl", {}, ...items));
}

/** Enough to tell whether two people see the same run. */
function aboutRun({ engine: { status, frame }, hello, view }: Shell): string {
  const place =
    document.documentElement.dataset.engine === "worker" ? "in this browser" : "in boulevard view";
  const state =
    status?.hash && frame
      ? `State hash at ${clockText(frame.time)}: ${status.hash}.`
      : "Pause to see its state hash.";
  return `${hello.title}, seed ${hello.seed}, runs ${place} and is drawn by ${view.backend === "webgpu" ? "WebGPU" : "WebGL2"}. ${state}`;
}

export function helpButton(shell: Shell): HTMLElement {
  const dialog = element("dialog", { class: "card help", "aria-label": "Help" });
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  document.body.append(dialog);

  function open(): void {
    const shortcuts = shell.keys.shortcuts.map(({ key, does }): Row => [
      [KEY_NAMES[key] ?? key.toUpperCase()],
      does,
    ]);
    dialog.replaceChildren(
      element(
        "header",
        {},
        element("h2", {}, "Getting about"),
        button("Close", () => dialog.close(), icon("close")),
      ),
      element(
        "div",
        { class: "columns" },
        element("div", {}, list("Mouse and touch", POINTER), list("Camera", CAMERA)),
        list("Keys", shortcuts),
      ),
      element("p", {}, aboutRun(shell)),
    );
    dialog.showModal();
  }
  shell.keys.add("?", "This help", open);
  return element("div", { class: "card" }, button("Help", open, icon("help")));
}
