import type {
  Approach,
  JunctionDetails,
  RoadDetails,
  SignalDetails,
  StreetDetails,
  Strip,
} from "../protocol/messages";
import { fillText } from "./describe-day";
import type { Description } from "./details";
import { type Child, element } from "./dom";
import { facts, table, verdict } from "./facts";
import { arrow, icon } from "./icons";
import { capitalised, compassWord, counted, distanceText, durationText, whole } from "./words";

const CONTROLS: Record<JunctionDetails["control"], string> = {
  priority: "Junction with priorities",
  signal: "Traffic signals",
  all_way_stop: "All-way stop",
  mini_roundabout: "Mini-roundabout",
  narrows: "One lane, taken in turns",
  dead_end: "Dead end",
};
const STRIP_MARKS: Partial<Record<Strip["kind"], string>> = { parking: "P", bus: "Bus" };
const ROAD_HEADINGS = ["veh/h", "km/h", "Queue"];

function roadFigures({ flow, speedKmh, standing }: RoadDetails): Child[] {
  return [whole(flow), speedKmh === undefined ? "–" : whole(speedKmh), whole(standing)];
}

function stripOf({ kind, direction, width }: Strip): HTMLElement {
  const runs = (kind === "lane" || kind === "bus" || kind === "cycle") && direction !== "both";
  const node = element(
    "div",
    { class: `strip ${kind}` },
    runs && arrow(direction === "forward" ? 0 : 180),
    kind === "sidewalk" && icon("person"),
    STRIP_MARKS[kind] ?? (kind === "lane" && !runs && "⇅"),
    width >= 1.2 && element("small", {}, width.toFixed(1)),
  );
  node.style.flexGrow = String(width);
  return node;
}

function crossSection({ strips, heading }: StreetDetails): HTMLElement {
  const inWords = strips.map(({ kind, width }) => `${kind.replace("_", " ")} ${width} m`).join(", ");
  return element(
    "figure",
    { class: "section" },
    element("div", { role: "img", "aria-label": inWords, title: inWords }, ...strips.map(stripOf)),
    element("figcaption", {}, `Looking ${compassWord(heading)}; widths in metres`),
  );
}

export function describeStreet(street: StreetDetails): Description {
  const { roads } = street;
  const limits = [...new Set(roads.map((road) => road.limitKmh))].join(" and ");
  const rows = roads.map((road) => [
    element("span", { class: "way" }, arrow(road.heading), capitalised(compassWord(road.heading))),
    whole(road.lanes),
    ...roadFigures(road),
  ]);
  return {
    icon: "street",
    title: street.name || "A street with no name",
    subtitle: [capitalised(street.class), distanceText(street.length), roads.length === 1 && "one way"]
      .filter(Boolean)
      .join(" · "),
    body: [
      crossSection(street),
      table(["Going", "Lanes", ...ROAD_HEADINGS], rows),
      facts([
        ["Speed limit", limits && `${limits} km/h`],
        [
          "Here now",
          `${counted(
            roads.reduce((sum, road) => sum + road.vehicles, 0),
            "vehicle",
          )}, ${counted(street.people, "person", "people")}`,
        ],
        ["Public parking", street.parking && fillText(street.parking)],
      ]),
    ],
    osm: street.way > 0 ? `way/${street.way}` : undefined,
  };
}

function signalPlan(
  { phase, stage, elapsed, phases }: SignalDetails,
  approaches: readonly Approach[],
): HTMLElement[] {
  const items = phases.map(({ green, people, shortest, longest }, k) =>
    element(
      "li",
      k === phase ? { class: stage, "aria-current": "step" } : {},
      element(
        "span",
        {},
        ...approaches.map(({ heading }, arm) => green[arm] && arrow(heading)),
        people && icon("person"),
      ),
      element("small", {}, shortest === longest ? `${longest} s` : `${shortest}–${longest} s`),
    ),
  );
  const text = `Phase ${phase + 1} of ${phases.length}: ${stage === "clearance" ? "all red" : stage}`;
  return [
    verdict(
      stage === "clearance" ? "red" : stage,
      text,
      elapsed === undefined ? undefined : durationText(elapsed),
    ),
    element("ol", { class: "phases", "aria-label": "Phases" }, ...items),
  ];
}

function approachRow(approach: Approach): Child[] {
  const { faces, heading, street } = approach;
  const meaning = faces?.replace("_", " ") ?? "no sign";
  const lamp = element("i", {
    class: `lamp ${faces ?? "off"}`,
    role: "img",
    "aria-label": meaning,
    title: meaning,
  });
  const name = element("bdi", { title: street }, street || `From the ${compassWord(heading + 180)}`);
  return [element("span", { class: "way" }, lamp, arrow(heading), name), ...roadFigures(approach)];
}

export function describeJunction(junction: JunctionDetails): Description {
  const { control, signal, approaches, crossings, streets } = junction;
  const plainJoin = control === "priority" && streets.length === 2;
  const kind = plainJoin ? (crossings > 0 ? "Place to cross" : "Join of two stretches") : CONTROLS[control];
  return {
    icon: "junction",
    title: [...new Set(streets.filter(Boolean))].slice(0, 3).join(" and ") || "A junction",
    subtitle: crossings > 0 && !plainJoin ? `${kind} · ${counted(crossings, "crossing")}` : kind,
    body: [
      ...(signal ? signalPlan(signal, approaches) : []),
      table(["Approach", ...ROAD_HEADINGS], approaches.map(approachRow)),
    ],
    osm: junction.node > 0 ? `node/${junction.node}` : undefined,
  };
}
