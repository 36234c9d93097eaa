import type { Engine } from "../app/engine";
import { combine, DRIVING_KEYS, fromKeys, fromPad, IDLE } from "./controls";
import { TouchPads } from "./touch";

/** Gamepads give no events, and the display's frames may be few. */
const POLL_MS = 8;

/** Sends the engine what the players do, the moment that it changes. */
export class Hands {
  readonly touch = new TouchPads(() => this.#send());

  readonly #engine: Engine;
  readonly #held = new Set<string>();
  #sent: string[] = [];
  #players = 0;
  #poll: ReturnType<typeof setInterval> | undefined;

  constructor(engine: Engine) {
    this.#engine = engine;
    addEventListener("keydown", (event) => this.#key(event, true));
    addEventListener("keyup", (event) => this.#key(event, false));
    // A key that is let go elsewhere gives no event here.
    addEventListener("blur", () => {
      this.#held.clear();
      this.#send();
    });
    engine.on("hello", () => (this.#sent = []));
  }

  /** With none, the keys are left to the rest of the page. */
  setPlayers(players: number): void {
    if (players === this.#players) return;
    this.#players = players;
    this.#sent = [];
    this.touch.root.hidden = players === 0;
    clearInterval(this.#poll);
    if (players > 0) this.#poll = setInterval(() => this.#send(), POLL_MS);
    this.#send();
  }

  #key(event: KeyboardEvent, down: boolean): void {
    if (!DRIVING_KEYS.has(event.code) || (down && (event.ctrlKey || event.metaKey || event.altKey))) return;
    if (down) this.#held.add(event.code);
    else this.#held.delete(event.code);
    if (this.#players > 0) event.preventDefault();
    this.#send();
  }

  #send(): void {
    // Pages that are not served securely have no gamepads.
    const pads = "getGamepads" in navigator ? navigator.getGamepads().filter((pad) => pad !== null) : [];
    for (let player = 0; player < this.#players; player++) {
      const controls = combine([
        fromKeys(this.#held, player, this.#players),
        ...pads.filter((_, k) => k % this.#players === player).map(fromPad),
        player === 0 ? this.touch.controls() : IDLE,
      ]);
      const text = JSON.stringify(controls);
      if (text !== this.#sent[player]) this.#engine.send("controls", { ...controls, player });
      this.#sent[player] = text;
    }
  }
}
