import type { Shell } from "../app/shell";
import type { DetailsCard } from "../ui/details";
import { button, element, setText } from "../ui/dom";
import { icon } from "../ui/icons";
import { capitalised } from "../ui/words";
import { type Ask, asker } from "./asker";
import { Bench } from "./bench";
import { textField } from "./fields";
import { editMarks, editRows } from "./list";
import type { EditMessages } from "./protocol";
import { nameToSave, saveScenario } from "./save";
import { Sketch } from "./sketch";

/** Lets the user change the city while it runs. While it is open, clicks on the map are its own. */
export class Editor {
  readonly root: HTMLElement;
  readonly opener: HTMLElement;

  readonly #shell: Shell;
  readonly #details: DetailsCard;
  readonly #ask: Ask;
  readonly #sketch: Sketch;
  readonly #bench: Bench;
  readonly #note = element("p", { class: "note", "aria-live": "polite", hidden: "" });
  readonly #list = element("ul", { "aria-label": "Edits made" });
  readonly #toggle = button("Edit the streets", () => this.#setOpen(this.root.hidden), icon("pencil"));
  readonly #undo = button("Undo", () => this.#attempt(() => this.#ask("undo", {})), icon("again"), "Undo");
  #working = false;
  #unsaved = false;

  constructor(shell: Shell, details: DetailsCard) {
    const { engine, keys, viewEvents } = shell;
    this.#shell = shell;
    this.#details = details;
    this.#ask = asker(engine);
    this.#sketch = new Sketch(shell);
    this.#bench = new Bench(shell, this.#ask, this.#sketch, (work) => this.#attempt(work));
    this.opener = element("div", { class: "card" }, this.#toggle);
    this.root = element(
      "section",
      { class: "card editor", "aria-label": "Editor", hidden: "" },
      element(
        "header",
        {},
        element("h2", {}, "What if…?"),
        this.#undo,
        button("Close the editor", () => this.#setOpen(false), icon("close")),
      ),
      element("div", { class: "body" }, this.#bench.root, this.#note, this.#list, this.#saveForm()),
    );
    document.getElementById("city")?.append(this.#sketch.root);

    this.#showEdits(engine.edits ?? { edits: [], canUndo: false });
    engine.on("edits", (edits) => this.#showEdits(edits));
    engine.on("map", () => this.root.hidden || this.#showStops());
    engine.on("details", () => details.target && this.#setOpen(false));
    engine.on("wheel", ({ id }) => id !== null && this.#setOpen(false));
    viewEvents.on("pick", (picked) => {
      if (this.root.hidden) return;
      details.select(null);
      this.#bench.pick(picked);
    });
    keys.add("w", "What if: edit the streets", () => this.#toggle.click());
    addEventListener("keydown", (event) => this.#press(event));
    // A server keeps the edits for the next visit. A published page does not.
    addEventListener("beforeunload", (event) => {
      if (this.#unsaved && document.documentElement.dataset.engine === "worker") event.preventDefault();
    });
  }

  #setOpen(open: boolean): void {
    if (this.root.hidden === !open) return;
    this.root.hidden = !open;
    this.#toggle.ariaPressed = String(open);
    this.#bench.reset();
    this.#say("");
    if (!open) {
      this.#sketch.set("stops", []);
      return;
    }
    this.#details.select(null);
    this.#showStops();
  }

  #press(event: KeyboardEvent): void {
    if (this.root.hidden || document.querySelector("dialog[open]")) return;
    const typing = event.target instanceof HTMLElement && event.target.matches("input:not([type=checkbox])");
    if (event.key === "Escape" && this.#bench.busy) this.#bench.reset();
    else if (event.key === "Escape") this.#setOpen(false);
    else if (event.key === "z" && (event.ctrlKey || event.metaKey) && !typing) this.#undo.click();
  }

  #showStops(): void {
    this.#ask("stops", {}).then(
      (stops) =>
        this.root.hidden ||
        this.#sketch.set(
          "stops",
          stops.map((at) => ({ points: [at], look: "stop" })),
        ),
      () => undefined,
    );
  }

  #showEdits({ edits, canUndo }: EditMessages["edits"]): void {
    const remove = (id: number): void => this.#attempt(() => this.#ask("removeEdit", { id }));
    this.#list.replaceChildren(...editRows(this.#shell, edits, remove));
    this.#sketch.set("edits", editMarks(edits));
    this.#unsaved ||= canUndo && this.#working;
    this.#unsaved &&= canUndo;
    this.#undo.disabled = !canUndo;
  }

  #saveForm(): HTMLElement {
    const name = textField("Save as", nameToSave(this.#shell.hello.title));
    const form = element("form", { class: "save" }, name.root, element("button", {}, "Save"));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#attempt(async () => {
        this.#say(await saveScenario(this.#ask, name.value()));
        this.#unsaved = false;
      });
    });
    return form;
  }

  #say(text: string, failed = false): void {
    setText(this.#note, text);
    this.#note.hidden = text === "";
    this.#note.classList.toggle("failed", failed);
    if (text) this.#note.scrollIntoView({ block: "nearest" });
  }

  /** One thing at a time, so that a double click makes one edit. */
  #attempt(work: () => Promise<unknown>): void {
    if (this.#working) return;
    this.#working = true;
    this.root.ariaBusy = "true";
    this.#say("");
    work()
      .catch((error: unknown) =>
        this.#say(`${capitalised(error instanceof Error ? error.message : String(error))}.`, true),
      )
      .finally(() => {
        this.#working = false;
        this.root.ariaBusy = "false";
      });
  }
}
