/** Calls listeners by the type of an event. `Events` gives each type's body. */
export class Emitter<Events> {
  readonly #listeners: { [Type in keyof Events]?: Set<(body: Events[Type]) => void> } = {};

  /** Gives the function that stops the listening. */
  on<Type extends keyof Events>(type: Type, listener: (body: Events[Type]) => void): () => void {
    const listeners = (this.#listeners[type] ??= new Set());
    listeners.add(listener);
    return () => listeners.delete(listener);
  }

  next<Type extends keyof Events>(type: Type): Promise<Events[Type]> {
    return new Promise((resolve) => {
      const stop = this.on(type, (body) => {
        stop();
        resolve(body);
      });
    });
  }

  emit<Type extends keyof Events>(type: Type, body: Events[Type]): void {
    for (const listener of [...(this.#listeners[type] ?? [])]) listener(body);
  }
}
