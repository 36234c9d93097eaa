import type { Shell } from "../app/shell";
import type { History, Status } from "../protocol/messages";
import { element, setText, svg } from "./dom";
import { clockText, whole } from "./words";

interface Figure {
  key: keyof History & keyof Status;
  label: string;
  unit?: string;
}

const FIGURES: readonly Figure[] = [
  { key: "vehicles", label: "Vehicles" },
  { key: "people", label: "People" },
  { key: "speedKmh", label: "Traffic", unit: "km/h" },
  { key: "standing", label: "Queueing" },
];
const CHART_WIDTH = 100;
const CHART_HEIGHT = 30;

/** From zero up, so that a small change looks small. */
function chartLine(values: readonly number[]): string {
  const top = 1.15 * Math.max(...values, 1);
  const points = values.length > 1 ? values : [values[0], values[0]];
  const place = (value: number, k: number): string =>
    `${((CHART_WIDTH * k) / (points.length - 1)).toFixed(1)} ${((CHART_HEIGHT - 1) * (1 - value / top)).toFixed(1)}`;
  return `M${points.map(place).join("L")}`;
}

function figureRow({ engine }: Shell, { key, label, unit }: Figure): HTMLElement {
  const value = element("span", { class: "value" });
  const area = svg("path", { class: "area" });
  const line = svg("path", { class: "line" });
  const range = svg("title");
  engine.on("status", (status) => setText(value, whole(status[key])));
  engine.on("history", (history) => {
    const path = chartLine(history[key]);
    line.setAttribute("d", path);
    area.setAttribute("d", `${path}V${CHART_HEIGHT}H0z`);
    setText(range, `From ${whole(Math.min(...history[key]))} to ${whole(Math.max(...history[key]))} so far`);
  });
  return element(
    "div",
    { class: `figure ${key}` },
    element("span", { class: "label" }, label),
    element("span", { class: "amount" }, value, unit && element("small", {}, ` ${unit}`)),
    svg(
      "svg",
      { viewBox: `0 0 ${CHART_WIDTH} ${CHART_HEIGHT}`, preserveAspectRatio: "none", role: "img" },
      range,
      area,
      line,
    ),
  );
}

/** Live counts, each with a chart of the run so far. */
export function countsCard(shell: Shell): HTMLElement {
  const [from, to] = [element("span"), element("span")];
  const bar = element("progress", { "aria-label": "Trips that have arrived" });
  const arrived = element("span");
  const resting = element("span", { hidden: "" });
  const riding = element("span", { hidden: "" });
  const trips = element("div", { class: "trips", hidden: "" }, resting, riding, arrived, bar);
  shell.engine.on("history", ({ time }) => {
    setText(from, clockText(time[0]).slice(0, 5));
    setText(to, clockText(time[time.length - 1]).slice(0, 5));
  });
  shell.engine.on("status", (status) => {
    const routable = status.trips.total - status.trips.unroutable;
    resting.hidden = status.indoors === undefined;
    setText(resting, `${whole(status.indoors ?? 0)} indoors, ${whole(status.parked ?? 0)} cars parked`);
    riding.hidden = !status.riders;
    if (status.riders)
      setText(riding, `${whole(status.riders.riding)} riding, ${whole(status.riders.waiting)} at stops`);
    trips.hidden = routable === 0 && resting.hidden;
    bar.max = routable || 1;
    bar.value = status.trips.arrived;
    setText(arrived, `${whole(status.trips.arrived)} of ${whole(routable)} trips arrived`);
  });
  return element(
    "section",
    { class: "card counts", "aria-label": "Live counts" },
    element("h2", { title: shell.hello.title }, shell.hello.title),
    ...FIGURES.map((figure) => figureRow(shell, figure)),
    element("div", { class: "axis" }, from, to),
    trips,
  );
}
