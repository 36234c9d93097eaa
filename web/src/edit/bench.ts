import type { Shell } from "../app/shell";
import type { Picked } from "../render";
import { button, type Child, chooser, element } from "../ui/dom";
import { icon } from "../ui/icons";
import { distanceText } from "../ui/words";
import { type Action, CONTROLS, type Form, junctionActions, newStreetForm, streetActions } from "./actions";
import type { Ask } from "./asker";
import { clockField } from "./fields";
import type { Edit, Point, StopSpot, StreetSpot, Where } from "./protocol";
import type { Sketch } from "./sketch";

/** Pixels by which a click may miss a stop. */
const STOP_REACH_PX = 10;

type Extent = "block" | "street" | "stretch";

const hint = (text: string): HTMLElement => element("p", { class: "hint" }, text);

function heading(title: string, subtitle: string): HTMLElement {
  return element("div", {}, element("h3", { dir: "auto" }, title), element("small", {}, subtitle));
}

/** The part of the editor in which a place is picked, and an edit is made of it. */
export class Bench {
  readonly root = element("div", { class: "bench" });
  /** Whether anything is picked or being drawn. */
  busy = false;

  /** What the next click is for, if not for picking afresh. */
  #onPoint: ((point: Point) => void) | null = null;

  /** `attempt` runs something that the engine may refuse, and tells the user if it does. */
  constructor(
    private readonly shell: Shell,
    private readonly ask: Ask,
    private readonly sketch: Sketch,
    private readonly attempt: (work: () => Promise<unknown>) => void,
  ) {
    this.reset();
  }

  reset(): void {
    const draw = button("Draw a new street", () => this.#draw(), icon("plus"), "Draw a new street");
    this.#show([], hint("Click a street, a junction or a bus stop to change it."), draw);
    this.busy = false;
  }

  pick({ target, x, y }: Picked): void {
    if (this.#onPoint) {
      this.#onPoint({ x, y });
      return;
    }
    const { span } = this.shell.view.camera();
    const reach = (STOP_REACH_PX * span) / Math.min(innerWidth, innerHeight);
    const clicked =
      target?.kind === "street" || target?.kind === "junction" ? { [target.kind]: target.id } : {};
    this.attempt(async () => {
      const spot = await this.ask("spot", { at: { x, y }, reach, ...clicked }).catch(() => null);
      if (!spot) {
        this.reset();
        return;
      }
      if (spot.kind === "street") return this.#street(spot, "block", { at: spot.at });
      if (spot.kind === "stop") {
        this.#stop(spot);
        return;
      }
      const title = spot.streets.join(" and ") || "Unnamed streets";
      this.#offer([[spot.at]], junctionActions(spot), heading(title, CONTROLS[spot.control]));
    });
  }

  #show(lines: readonly Point[][], ...children: Child[]): void {
    this.busy = true;
    this.#onPoint = null;
    this.#mark(lines);
    this.root.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
  }

  #mark(lines: readonly Point[][]): void {
    this.sketch.set(
      "chosen",
      lines.map((points) => ({ points, look: "chosen" })),
    );
  }

  async #street(spot: StreetSpot, extent: Extent, where: Where): Promise<void> {
    const stretch = await this.ask("stretch", where);
    const extents = chooser<Extent>(
      "How much of it",
      [
        { value: "block", label: "This block", content: "This block" },
        ...(spot.name ? [{ value: "street", label: "Whole street", content: "Whole street" } as const] : []),
        { value: "stretch", label: "From here to…", content: "From here to…" },
      ],
      (chosen) => {
        const choose = (place: Where): void => this.attempt(() => this.#street(spot, chosen, place));
        if (chosen !== "stretch") {
          choose(chosen === "block" ? { at: spot.at } : { street: spot.name });
          return;
        }
        extents.show(chosen);
        this.#show([[spot.at]], title, extents.root, hint("Click where the stretch ends."));
        this.#onPoint = (to) => choose({ from: spot.at, to });
      },
    );
    extents.show(extent);
    const title = heading(stretch.streets.join(", ") || "Unnamed street", distanceText(stretch.length));
    this.#offer(stretch.lines, streetActions(spot, where, stretch), title, extents.root);
  }

  #stop({ at, name }: StopSpot): void {
    this.#show(
      [[at]],
      heading(name, "Stop"),
      hint("To move it, click the kerb where it should be."),
      this.#cancel(),
    );
    this.#onPoint = (to) => this.#make({ kind: "move_stop", at, to });
  }

  #draw(): void {
    const line: Point[] = [];
    const title = heading("A new street", "Click along its course, from one street to another.");
    const mark = (): void => this.#mark([line, ...line.map((point) => [point])]);
    const takeBack = (): void => {
      line.pop();
      mark();
    };
    const form = this.#form(newStreetForm(line), "Build it", () => this.reset());
    this.#show([], title, button("Take back a point", takeBack, "Take back a point"), form);
    this.#onPoint = (point) => {
      line.push(point);
      mark();
    };
  }

  #offer(lines: Point[][], actions: readonly Action[], ...top: HTMLElement[]): void {
    const buttons = actions.map(([label, open]) =>
      button(
        label,
        () => {
          this.#show(lines, top[0], element("h4", {}, label));
          const back = (): void => this.#offer(lines, actions, ...top);
          this.root.append(
            this.#form(
              open((shown) => this.#mark(shown)),
              "Apply",
              back,
            ),
          );
        },
        label,
      ),
    );
    this.#show(lines, ...top, element("div", { class: "choices" }, ...buttons));
  }

  #form({ fields, edit }: Form, verb: string, back: () => void): HTMLElement {
    const [start, end] = [clockField("From"), clockField("Until")];
    const form = element(
      "form",
      {},
      ...fields.map(({ root }) => root),
      element("details", {}, element("summary", {}, "Only at some times"), start.root, end.root),
      element("footer", {}, element("button", { class: "primary" }, verb), button("Back", back, "Back")),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#make({ ...edit(), start: start.value(), end: end.value() });
    });
    return form;
  }

  #cancel(): HTMLElement {
    return button("Cancel", () => this.reset(), "Cancel");
  }

  #make(edit: Edit): void {
    this.attempt(async () => {
      await this.ask("edit", { edit });
      this.reset();
    });
  }
}
