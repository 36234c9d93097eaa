import { type Hello, PROTOCOL } from "../protocol/messages";
import type { CameraState, CityView, Picked } from "../render";
import { socketTransport } from "../transport/socket";
import { workerTransport } from "../transport/worker";
import { Curtain } from "../ui/curtain";
import { Keys } from "../ui/keys";
import { Emitter } from "./emitter";
import { Engine } from "./engine";

export interface ViewEvents {
  camera: CameraState;
  pick: Picked;
  followEnd: undefined;
}

/** What every kind of session builds its panels on: an engine, and a picture that shows its map and frames. */
export interface Shell {
  engine: Engine;
  hello: Hello;
  view: CityView;
  viewEvents: Emitter<ViewEvents>;
  keys: Keys;
  panels: HTMLElement;
}

function byId(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

async function openView(events: Emitter<ViewEvents>, curtain: Curtain): Promise<CityView> {
  // The engine loads its map while the renderer, which is most of the page, is still on its way.
  const { createCityView } = await import("../render");
  const asked = new URLSearchParams(location.search).get("renderer");
  return createCityView(byId("city"), {
    backend: asked === "webgl2" || asked === "webgpu" ? asked : undefined,
    onCamera: (camera) => events.emit("camera", camera),
    onPick: (picked) => events.emit("pick", picked),
    covers: () => byId("panels").children,
    onFollowEnd: () => events.emit("followEnd", undefined),
    onLost: (reason) => curtain.fail(`The browser took the graphics device away (${reason}).`),
  });
}

/** Another program on the same port may have another map, and another page to go with it. */
function reloadIfChanged(first: Hello, again: Hello): void {
  if (JSON.stringify(again) === JSON.stringify(first)) return;
  if (again.map !== first.map) history.replaceState(null, "", location.pathname + location.search);
  location.reload();
}

/** Starts the page. `furnish` adds the panels and sets the camera, before the first frame is asked for. */
export async function openShell(furnish: (shell: Shell) => void): Promise<void> {
  const curtain = new Curtain(byId("curtain"), byId("curtain-text"));
  try {
    const published = document.documentElement.dataset.engine === "worker";
    const engine = new Engine(published ? workerTransport : socketTransport);
    engine.on("failure", (reason) => curtain.fail(`The engine has stopped: ${reason}.`));
    engine.on("lost", () => curtain.warn("The engine is not answering. Trying again…"));
    engine.on("hello", () => curtain.warn(null));
    engine.on("refusal", ({ message }) => console.warn(`The engine refused a command: ${message}`));
    curtain.say("Laying out the streets…");

    let map: Uint8Array | undefined;
    // The streets may have been edited while the engine was not answering.
    engine.on("hello", () => engine.send("map", {}));
    engine.on("map", (bytes) => (map = bytes));
    const viewEvents = new Emitter<ViewEvents>();
    const [hello, view] = await Promise.all([
      engine.next("hello"),
      openView(viewEvents, curtain),
      engine.next("map"),
    ]);
    if (hello.protocol !== PROTOCOL)
      throw new Error("it is not of the same age as its engine; run ./dev build");
    engine.on("hello", (again) => reloadIfChanged(hello, again));
    document.title = `${hello.title} · Boulevard`;

    if (map) view.setMap(map);
    engine.on("map", (bytes) => view.setMap(bytes));
    engine.on("frame", (frame) => view.setFrame(frame));
    engine.on("parked", (cars) => view.setParked(cars));
    engine.on("stops", (stops) => view.setStops(stops));
    engine.on("layer", (layer) => view.setLayerValues(layer));
    const shell = { engine, hello, view, viewEvents, keys: new Keys(), panels: byId("panels") };
    furnish(shell);
    viewEvents.on("camera", () => engine.send("region", view.region()));
    engine.send("region", view.region());
    await engine.next("frame");
    curtain.lift();
    window.boulevard = shell;
  } catch (error) {
    curtain.fail(`The page could not start: ${error instanceof Error ? error.message : String(error)}.`);
  }
}

declare global {
  interface Window {
    /** For tests and the console. It is set once the first frame has come. */
    boulevard: Shell;
  }
}
