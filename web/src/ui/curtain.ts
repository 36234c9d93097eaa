import { button, element } from "./dom";

/** Covers the page while it loads or once it has failed, and says so when the engine is away. */
export class Curtain {
  readonly #root: HTMLElement;
  readonly #text: HTMLElement;
  readonly #warning = element("div", { class: "warning", role: "alert", hidden: "" });
  #failed = false;

  constructor(root: HTMLElement, text: HTMLElement) {
    this.#root = root;
    this.#text = text;
    text.classList.remove("unstarted");
    document.body.append(this.#warning);
  }

  say(text: string): void {
    this.#text.textContent = text;
  }

  lift(): void {
    this.#root.hidden = !this.#failed;
  }

  /** The first failure is the cause, so it stays. */
  fail(text: string): void {
    if (this.#failed) return;
    this.#failed = true;
    this.say(text.replace(/\.*$/, "."));
    this.#root.append(button("Reload", () => location.reload(), "Reload"));
    this.#root.hidden = false;
  }

  warn(text: string | null): void {
    this.#warning.hidden = text === null;
    if (this.#warning.textContent !== text) this.#warning.textContent = text;
  }
}
