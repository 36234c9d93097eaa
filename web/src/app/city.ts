import { offerDriving } from "../drive/city";
import { Editor } from "../edit/editor";
import { cameraButtons, mapNotes } from "../ui/camera";
import { clockBar } from "../ui/clock";
import { countsCard } from "../ui/counts";
import { DetailsCard } from "../ui/details";
import { element } from "../ui/dom";
import { helpButton } from "../ui/help";
import { LayersCard } from "../ui/layers";
import { searchCard } from "../ui/search";
import { type Link, linkText, parseLink } from "./link";
import { Projection } from "./projection";
import type { Shell } from "./shell";

/** Browsers limit how often the address may change. */
const LINK_EVERY_MS = 400;

/** Makes the address say what is shown, and shows what a new address says. */
function keepLink(
  { engine, hello, view, viewEvents }: Shell,
  layers: LayersCard,
  details: DetailsCard,
): void {
  const projection = new Projection(hello.origin);

  function open(link: Link): void {
    const whole = view.fit();
    const camera = link.view && { ...link.view, ...projection.toPlane(link.view) };
    // The port of one city is often that of the next.
    const onMap = camera && Math.hypot(camera.x - whole.x, camera.y - whole.y) < 5 * whole.span + 20_000;
    view.setCamera(onMap ? camera : view.opening());
    layers.choose(link.layer ?? null, link.light ?? "clock");
    details.select(link.target ?? null);
    if (link.speed !== undefined) engine.send("speed", { speed: link.speed });
    if (link.at === undefined) return;
    engine.send("pause", { paused: true });
    engine.send("goto", { time: link.at });
  }

  let timer: ReturnType<typeof setTimeout> | undefined;
  function write(): void {
    timer = undefined;
    const { status, frame } = engine;
    if (!status) return;
    const { x, y, ...angles } = view.camera();
    const text = linkText({
      view: { ...projection.toLonLat(x, y), ...angles },
      layer: layers.layer ?? undefined,
      light: layers.light,
      target: details.target ?? undefined,
      speed: status.speed,
      at: status.paused ? (status.hurriesTo ?? frame?.time) : undefined,
    });
    if (text !== location.hash) history.replaceState(null, "", text);
  }
  const writeSoon = (): void => void (timer ??= setTimeout(write, LINK_EVERY_MS));

  open(parseLink(location.hash));
  addEventListener("hashchange", (event) => open(parseLink(new URL(event.newURL).hash)));
  viewEvents.on("camera", writeSoon);
  engine.on("frame", writeSoon);
}

/** The panels for watching a city. */
export function furnishCity(shell: Shell): void {
  const details = new DetailsCard(shell);
  const layers = new LayersCard(shell);
  offerDriving(shell, details);
  const editor = new Editor(shell, details);
  shell.panels.append(
    searchCard(shell, details),
    details.root,
    editor.root,
    countsCard(shell),
    layers.root,
    clockBar(shell),
    element("div", { class: "tools" }, editor.opener, ...cameraButtons(shell), helpButton(shell)),
    mapNotes(shell),
  );
  keepLink(shell, layers, details);
}
