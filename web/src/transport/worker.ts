import type { Transport } from "./transport";

/** To the WebAssembly engine of a published page. */
export const workerTransport: Transport = (events) => {
  const worker = new Worker(new URL("./engine-worker.ts", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }: MessageEvent<ArrayBuffer | string>) => {
    if (typeof data === "string") events.onFailure(data);
    else events.onMessage(data);
  };
  worker.onerror = (event) => events.onFailure(event.message || "its worker could not be loaded");
  return (command) => worker.postMessage(command);
};
