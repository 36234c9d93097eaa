export interface TransportEvents {
  onMessage: (message: ArrayBuffer) => void;
  /** The engine cannot be reached for now. If it comes back, it says hello again. */
  onLost: () => void;
  /** The engine has stopped for good. */
  onFailure: (reason: string) => void;
}

/** Connects to an engine, and gives the function that sends it a command. */
export type Transport = (events: TransportEvents) => (command: string) => void;
