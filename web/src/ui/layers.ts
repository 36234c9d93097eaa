import { type Light, LIGHTS } from "../app/link";
import type { Shell } from "../app/shell";
import { type LayerKind, SCALES } from "../protocol/layers";
import { type Choice, chooser, element } from "./dom";
import { icon } from "./icons";

const LAYERS: readonly Choice<LayerKind | null>[] = [
  { value: null, label: "Plain map", content: "Map" },
  { value: "speed", label: "Speed layer", content: "Speed" },
  { value: "flow", label: "Flow layer", content: "Flow" },
  { value: "density", label: "Crowds layer", content: "Crowds" },
  { value: "parking", label: "Parking layer", content: icon("parking") },
];
const LIGHT_LABELS = { clock: "Light by the clock", day: "Daylight", night: "Night" };
const LIGHT_TIMES = { clock: null, day: 14 * 3600, night: 23 * 3600 };
/** From about this many metres to a pixel, the plain map shows speeds too. */
const AFAR_M = 1.8;

function legendOf(kind: LayerKind): HTMLElement[] {
  const { title, colours, labels } = SCALES[kind];
  const ramp = element("div", { class: "ramp" });
  ramp.style.background = `linear-gradient(to right, ${colours.join()})`;
  return [
    element("figcaption", {}, title),
    ramp,
    element("div", { class: "ticks" }, ...labels.map((label) => element("span", {}, label))),
  ];
}

/** Chooses the layer and the light, and explains the colours. */
export class LayersCard {
  readonly root: HTMLElement;
  layer: LayerKind | null = null;
  light: Light = "clock";

  readonly #shell: Shell;
  readonly #legend = element("figure", { class: "legend" });
  #explained?: LayerKind | null;
  readonly #layers: ReturnType<typeof chooser<LayerKind | null>>;
  readonly #lights = chooser(
    "Light",
    LIGHTS.map((value) => ({ value, label: LIGHT_LABELS[value], content: icon(value) })),
    (light) => this.choose(this.layer, light),
  );

  constructor(shell: Shell) {
    this.#shell = shell;
    const offered = LAYERS.filter(({ value }) => value !== "parking" || shell.hello.population);
    this.#layers = chooser("Layer", offered, (layer) => this.choose(layer, this.light));
    this.root = element(
      "section",
      { class: "card layers", "aria-label": "Layers" },
      this.#legend,
      this.#layers.root,
      this.#lights.root,
    );
    shell.viewEvents.on("camera", () => this.#explain());
    shell.keys.add("l", "Next layer", () => {
      const next = (offered.findIndex(({ value }) => value === this.layer) + 1) % offered.length;
      this.choose(offered[next].value, this.light);
    });
  }

  choose(layer: LayerKind | null, light: Light): void {
    this.layer = layer;
    this.light = light;
    this.#shell.engine.send("layer", { layer: layer ?? "speed" });
    this.#shell.view.showLayer(layer);
    this.#shell.view.setLightTime(LIGHT_TIMES[light]);
    this.#layers.show(layer);
    this.#lights.show(light);
    this.#explain();
  }

  #explain(): void {
    const perPixel = this.#shell.view.camera().span / Math.min(innerWidth, innerHeight);
    const kind = this.layer ?? (perPixel > AFAR_M ? "speed" : null);
    if (kind === this.#explained) return;
    this.#explained = kind;
    this.#legend.hidden = kind === null;
    if (kind) this.#legend.replaceChildren(...legendOf(kind));
  }
}
