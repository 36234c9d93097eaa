import type { Engine } from "../app/engine";
import { button, element, setText } from "../ui/dom";
import { counted } from "../ui/words";
import type { CourseMessage, RaceStatus } from "./protocol";
import { resultsTable } from "./standings";

/** The server takes commands of up to a megabyte. */
const LARGEST_REPLAY_BYTES = 900_000;

function download(name: string, text: string): void {
  const address = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/** Shown before a race, in a pause and at the end. */
export class RaceMenu {
  readonly root: HTMLElement;

  readonly #title = element("h2", { dir: "auto" });
  readonly #about = element("p");
  readonly #results = element("div");
  readonly #note = element("p", { role: "alert" });
  readonly #starts: HTMLButtonElement[];
  readonly #resume: HTMLButtonElement;
  readonly #replay: HTMLButtonElement;
  readonly #save: HTMLButtonElement;
  #course?: CourseMessage;
  #shown = "";

  constructor(engine: Engine) {
    const action = (label: string, run: () => void): HTMLButtonElement => button(label, run, label);
    const file = element("input", { type: "file", accept: ".replay", hidden: "" });
    file.addEventListener("change", () => void this.#open(engine, file));
    this.#starts = ["Watch a race", "One player", "Two players"].map((label, players) =>
      action(label, () => engine.send("start", { players })),
    );
    this.#resume = action("Resume", () => engine.send("pause", { paused: false }));
    this.#replay = action("Watch the replay", () => engine.send("replay", {}));
    this.#save = action("Save the replay", () => engine.send("save", {}));
    this.root = element(
      "section",
      { class: "card race-menu", "aria-label": "Race", hidden: "" },
      this.#title,
      this.#about,
      this.#results,
      this.#note,
      element("div", {}, this.#resume, this.#starts[1], this.#starts[2], this.#starts[0]),
      element(
        "div",
        {},
        this.#replay,
        this.#save,
        action("Open a replay", () => file.click()),
        file,
      ),
      element(
        "small",
        { class: "by-keys" },
        "Red: arrows, right Shift for the handbrake. Blue, or red alone: WASD, Space. Gamepads work too. Esc pauses.",
      ),
    );
    engine.on("course", (course) => (this.#course = course));
    engine.on("saved", ({ text }) => download("race.replay", text));
    engine.on("refusal", ({ message }) => setText(this.#note, message));
  }

  show(status: RaceStatus): void {
    const { stage, laps, players, replay } = status;
    this.root.hidden = stage === "running";
    const state = this.root.hidden ? "" : `${stage} ${status.hash}`;
    if (state === this.#shown) return;
    this.#shown = state;
    const waiting = stage === "waiting";
    setText(this.#title, this.#course?.name ?? "");
    setText(
      this.#about,
      `${counted(laps, "lap")} of ${Math.round(this.#course?.length ?? 0)} m` +
        (waiting ? "" : ` · ${counted(status.collisions, "collision")} · hash ${status.hash}`),
    );
    setText(
      this.#note,
      status.strayed
        ? "This is not how the race was recorded: the file was edited, or comes from another version."
        : "",
    );
    this.#results.replaceChildren(waiting ? "" : resultsTable(status));
    this.#resume.hidden = stage !== "paused";
    this.#replay.hidden = waiting && !replay;
    this.#save.hidden = waiting;
    const usual =
      stage === "paused" ? this.#resume : waiting && replay ? this.#replay : this.#starts[players];
    for (const each of [this.#resume, this.#replay, ...this.#starts])
      each.classList.toggle("usual", each === usual);
    if (!this.root.hidden) usual.focus();
  }

  async #open(engine: Engine, input: HTMLInputElement): Promise<void> {
    const file = input.files?.item(0);
    if (!file) return;
    if (file.size > LARGEST_REPLAY_BYTES)
      setText(this.#note, `${file.name} is too large to open here; give it to boulevard race --replay.`);
    else engine.send("replay", { name: file.name, text: await file.text() });
    input.value = "";
  }
}
