import type {
  Journey,
  LineLabel,
  RiderDetails,
  RunDetails,
  StopDetails,
  StopLabel,
} from "../protocol/transit";
import type { Description } from "./details";
import { type Child, element } from "./dom";
import { facts, selector, verdict } from "./facts";
import { capitalised, clockText, counted, durationText, whole } from "./words";

/** Less than this is on time. */
const LATE_S = 60;

const ENDINGS: Partial<Record<string, string>> = {
  waiting: "Has yet to set off",
  under_way: "Walking the last of the way",
  arrived: "Has arrived",
  unroutable: "Has no route",
};

/** The line's name on its colour, in black or white, whichever stands out more. */
function lineBadge({ name, colour }: LineLabel): HTMLElement {
  const brightness = 0.3 * (colour >> 16) + 0.59 * ((colour >> 8) & 255) + 0.11 * (colour & 255);
  const badge = element("b", { class: "line-badge", dir: "auto" }, name);
  badge.style.background = `#${colour.toString(16).padStart(6, "0")}`;
  badge.style.color = brightness > 150 ? "#000" : "#fff";
  return badge;
}

const stopName = ({ name }: StopLabel): string => name || "a stop with no name";
const stopLink = (stop: StopLabel): HTMLElement => selector({ kind: "stop", id: stop.id }, stopName(stop));

function timed(due: number, ...what: Child[]): HTMLElement {
  const when = clockText((due + 86_400) % 86_400).slice(0, 5);
  return element("li", {}, element("time", {}, when), element("div", {}, ...what));
}

const list = (label: string, rows: HTMLElement[]): HTMLElement =>
  element("ol", { class: "day", "aria-label": label }, ...rows);

/** `doing` is what the traffic has it do, which a halt or a signal overrides. */
export function describeRun(run: RunDetails, doing: HTMLElement, speedKmh: number): Description {
  const { line, calls, delay } = run;
  const halted = run.atStop && calls.length > 0 && verdict("off", `At ${stopName(calls[0].stop)}`);
  return {
    icon: "transit",
    title: `${capitalised(line.kind)} ${line.name}`,
    subtitle: run.longName,
    body: [
      halted || (run.atSignal ? verdict("red", "Waiting for the single track") : doing),
      facts([
        ["Line", element("span", {}, lineBadge(line), ` to ${line.destination}`)],
        ["Running", delay < LATE_S ? "on time" : `${durationText(delay)} late`],
        ["Aboard", `${whole(run.load)} of ${whole(run.capacity)}`],
        ["Speed", `${whole(speedKmh)} km/h`],
      ]),
      list(
        "Next stops",
        calls.map(({ stop, due }) => timed(due, stopLink(stop))),
      ),
    ],
  };
}

export function describeStop(stop: StopDetails): Description {
  const rows = stop.departures.map(({ line, due, delay, vehicle }) =>
    timed(
      due,
      lineBadge(line),
      " ",
      vehicle === undefined ? line.destination : selector({ kind: "agent", id: vehicle }, line.destination),
      delay >= LATE_S && element("small", {}, ` ${Math.floor(delay / 60)} min late`),
    ),
  );
  const crowd =
    stop.waiting === 0 ? "Nobody is waiting" : `${counted(stop.waiting, "person", "people")} waiting`;
  return {
    icon: "transit",
    title: stop.name || "Stop",
    subtitle: `Stop ${stop.code}`,
    body: [
      stop.at ? verdict("off", crowd) : verdict("red", "Not served"),
      rows.length > 0
        ? list("Departures", rows)
        : element("small", {}, "Nothing leaves in the next two hours."),
    ],
  };
}

/** How the journey stands, and then its rides. */
export function describeJourney({ stage, rides }: Journey): [now: HTMLElement, rides: HTMLElement] {
  const ride = rides.at(0);
  const vehicle = ride && `${ride.line.kind} ${ride.line.name}`;
  const texts = {
    plans: "Looking for a way on",
    walks: `Walking to ${ride ? stopName(ride.from) : "a stop"}`,
    waits: `Waiting for ${vehicle ?? "a ride"}`,
    rides: `Riding ${vehicle ?? ""}`,
    climbs: "Leaving the stop",
  };
  const rows = rides.map(({ line, from, to, due }) =>
    timed(due, lineBadge(line), " ", stopLink(from), " to ", stopLink(to)),
  );
  return [verdict(stage === "waits" ? "amber" : "green", texts[stage]), list("Their rides", rows)];
}

export function describeRider({ name, departs, status, journey }: RiderDetails): Description {
  const [now, ...rides] = journey ? describeJourney(journey) : [verdict("off", ENDINGS[status] ?? "")];
  return {
    icon: "person",
    title: "Rider",
    subtitle: `Trip ${name}`,
    body: [now, facts([["Due to leave", clockText(departs)]]), ...rides],
  };
}
