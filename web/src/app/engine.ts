import { decode } from "../protocol/decode";
import type { Frame } from "../protocol/frame";
import type { Commands, Messages, Status } from "../protocol/messages";
import type { Transport } from "../transport/transport";
import { Emitter } from "./emitter";

export interface EngineEvents extends Messages {
  lost: undefined;
  failure: string;
}

/** The commands that say what this page wants, which an engine that comes back must hear again. */
const STANDING: readonly (keyof Commands)[] = ["layer", "select", "region"];

/** The engine as the page sees it, wherever it runs. */
export class Engine extends Emitter<EngineEvents> {
  /** The latest of each. */
  frame?: Frame;
  status?: Status;
  edits?: Messages["edits"];

  readonly #post: (command: string) => void;
  readonly #standing = new Map<keyof Commands, string>();

  constructor(transport: Transport) {
    super();
    this.on("status", (status) => (this.status = status));
    this.on("edits", (edits) => (this.edits = edits));
    this.on("frame", (frame) => {
      this.frame = frame;
      // A hidden or overworked tab gets no animation frames, and so no frames of the city.
      requestAnimationFrame(() => this.send("ack", {}));
    });
    this.on("hello", () => this.#standing.forEach((command) => this.#post(command)));
    this.#post = transport({
      onMessage: (buffer) => {
        const { type, body } = decode(buffer);
        this.emit(type, body);
      },
      onLost: () => this.emit("lost", undefined),
      onFailure: (reason) => this.emit("failure", reason),
    });
  }

  send<Type extends keyof Commands>(type: Type, body: Commands[Type]): void {
    const command = JSON.stringify({ ...body, type });
    if (type === "region" && this.#standing.get(type) === command) return;
    if (STANDING.includes(type)) this.#standing.set(type, command);
    this.#post(command);
  }
}
