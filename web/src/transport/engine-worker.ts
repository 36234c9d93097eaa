/** Hosts apps/wasm. It takes commands as text, and gives messages as buffers and a failure as text. */

interface EngineModule {
  HEAPU8: Uint8Array;
  _malloc(size: number): number;
  _free(address: number): void;
  _open_bundle(address: number, size: number): void;
  _receive(address: number, size: number): void;
  _work(): number;
}

interface EngineSettings {
  wasmBinary: ArrayBuffer;
  onMessage: (message: ArrayBuffer) => void;
  onFailure: (reason: string) => void;
}

const beside = (name: string): string => new URL(name, location.href).href;

async function fetchFile(name: string): Promise<Response> {
  // The files are replaced together under the same names, so none may come from a stale cache.
  const response = await fetch(beside(name), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name} could not be fetched (HTTP ${response.status})`);
  return response;
}

async function fetchBundle(): Promise<Uint8Array> {
  const { body } = await fetchFile("scenario.bin");
  const inflated = new Response(body?.pipeThrough(new DecompressionStream("deflate")));
  try {
    return new Uint8Array(await inflated.arrayBuffer());
  } catch {
    throw new Error("scenario.bin is damaged or cut short");
  }
}

/** A plain host may give .wasm the wrong type, which streaming compilation refuses. */
async function loadEngine(): Promise<EngineModule> {
  const [glue, wasmBinary] = await Promise.all([
    import(/* @vite-ignore */ beside("engine.js")) as Promise<{
      default: (settings: EngineSettings) => Promise<EngineModule>;
    }>,
    fetchFile("engine.wasm").then((response) => response.arrayBuffer()),
  ]);
  return glue.default({
    wasmBinary,
    onMessage: (message) => postMessage(message, { transfer: [message] }),
    onFailure: (reason) => postMessage(reason),
  });
}

function lend(engine: EngineModule, bytes: Uint8Array, call: "_open_bundle" | "_receive"): void {
  const address = engine._malloc(bytes.length);
  engine.HEAPU8.set(bytes, address);
  engine[call](address, bytes.length);
  engine._free(address);
}

async function run(): Promise<void> {
  const [engine, bundle] = await Promise.all([loadEngine(), fetchBundle()]);
  lend(engine, bundle, "_open_bundle");

  // A timer waits at least 4 ms, so a busy engine yields to commands through a channel instead.
  const channel = new MessageChannel();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let soon = false;
  function workSoon(): void {
    clearTimeout(timer);
    if (!soon) channel.port2.postMessage(null);
    soon = true;
  }
  channel.port1.onmessage = () => {
    soon = false;
    const waitS = engine._work();
    if (waitS > 0) timer = setTimeout(workSoon, Math.ceil(1000 * waitS));
    else workSoon();
  };
  // The page says nothing before the engine's hello.
  onmessage = ({ data }: MessageEvent<string>) => {
    lend(engine, new TextEncoder().encode(data), "_receive");
    workSoon();
  };
}

run().catch((error: unknown) => postMessage(error instanceof Error ? error.message : String(error)));

export {};
