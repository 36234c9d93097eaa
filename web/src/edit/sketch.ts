import type { Shell } from "../app/shell";
import { svg } from "../ui/dom";
import type { Point } from "./protocol";

/** A line, or a dot if it has one point. Its `look` is a class of edit.css. */
export interface Mark {
  points: readonly Point[];
  look: string;
}

type Sheet = "stops" | "edits" | "chosen";
const SHEETS: readonly Sheet[] = ["stops", "edits", "chosen"];

/** Marks over the map, which follow the camera. */
export class Sketch {
  readonly root = svg("svg", { class: "sketch", "aria-hidden": "true" });
  readonly #shell: Shell;
  readonly #sheets = new Map<Sheet, readonly Mark[]>();

  constructor(shell: Shell) {
    this.#shell = shell;
    shell.viewEvents.on("camera", () => this.#draw());
  }

  set(sheet: Sheet, marks: readonly Mark[]): void {
    this.#sheets.set(sheet, marks);
    this.#draw();
  }

  /** One path for each look, so that a thousand stops cost little. */
  #draw(): void {
    const paths = new Map<string, string>();
    for (const { points, look } of SHEETS.flatMap((sheet) => this.#sheets.get(sheet) ?? [])) {
      const places = points.flatMap(({ x, y }) => this.#shell.view.project(x, y) ?? []);
      if (places.length === 0) continue;
      const key = `${look} ${points.length === 1 ? "dot" : "line"}`;
      const steps = places.map(({ left, top }) => `${left.toFixed(1)} ${top.toFixed(1)}`);
      paths.set(key, `${paths.get(key) ?? ""}M${steps.join("L")}h0`);
    }
    if (paths.size === 0 && !this.root.firstChild) return;
    this.root.replaceChildren(
      ...[...paths].flatMap(([key, d]) =>
        ["halo", "ink"].map((coat) => svg("path", { d, class: `${key} ${coat}` })),
      ),
    );
  }
}
