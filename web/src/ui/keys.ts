export interface Shortcut {
  /** As in `KeyboardEvent.key`. */
  key: string;
  does: string;
  run: () => void;
}

/** Whether the focused control has its own use for the key. */
function isTaken({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof HTMLElement)) return false;
  if (target.matches("input:not([type=range]), textarea, select") || target.closest("dialog")) return true;
  return key === " " && target.matches("button:focus-visible");
}

/** The panels' shortcuts. The picture has its own, for the camera. */
export class Keys {
  readonly shortcuts: Shortcut[] = [];
  /** Off while the keys are wanted for something else. */
  enabled = true;

  constructor() {
    addEventListener("keydown", (event) => {
      // Many layouts need AltGr for brackets, which Windows reports as Ctrl and Alt.
      const chord = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
      if (!this.enabled || chord || isTaken(event)) return;
      const shortcut = this.shortcuts.find(({ key }) => key === event.key.toLowerCase());
      if (!shortcut) return;
      event.preventDefault();
      shortcut.run();
    });
    // A control that was clicked would otherwise take the next space or arrow key from the map.
    addEventListener("click", ({ detail }) => {
      const focused = document.activeElement;
      if (detail > 0 && focused instanceof HTMLElement && focused.matches("button, [type=range]"))
        focused.blur();
    });
  }

  add(key: string, does: string, run: () => void): void {
    this.shortcuts.push({ key, does, run });
  }
}
