import type { Transport } from "./transport";

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 2000;

/** To `boulevard view`. It keeps trying to reconnect, and drops commands meanwhile. */
export const socketTransport: Transport = (events) => {
  const address = new URL("live", location.href);
  address.protocol = "ws:";
  let retryMs = FIRST_RETRY_MS;

  function connect(): WebSocket {
    const fresh = new WebSocket(address);
    fresh.binaryType = "arraybuffer";
    fresh.onopen = () => (retryMs = FIRST_RETRY_MS);
    fresh.onmessage = (event: MessageEvent<ArrayBuffer>) => events.onMessage(event.data);
    fresh.onclose = () => {
      events.onLost();
      setTimeout(() => (socket = connect()), retryMs);
      retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
    };
    return fresh;
  }

  let socket = connect();
  return (command) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(command);
  };
};
