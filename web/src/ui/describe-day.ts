import type {
  CarDetails,
  CarPlace,
  DayDetails,
  DayTrip,
  Fill,
  LotDetails,
  LotKind,
  PersonDetails,
  PersonLabel,
  PlaceDetails,
  PlaceLabel,
  Purpose,
} from "../protocol/days";
import { describeAgent } from "./describe-agent";
import { describeJourney } from "./describe-transit";
import type { Description } from "./details";
import { type Child, element } from "./dom";
import { facts, selector, verdict } from "./facts";
import { capitalised, clockText, counted, whole } from "./words";

/** Where one goes, and what one is there. */
const PURPOSES: Record<Purpose, [goal: string, stay: string]> = {
  home: ["Home", "at home"],
  work: ["Work", "at work"],
  school: ["School", "at school"],
  shop: ["Shopping", "shopping"],
  errand: ["Errand", "on an errand"],
  leisure: ["Leisure", "at leisure"],
  through: ["Across the map", "passing through"],
};
const MODES = { car: "by car", walk: "on foot", transit: "by transit" };
const LOTS: Record<LotKind, [title: string, parked: string]> = {
  kerb: ["Kerb", "at the kerb"],
  car_park: ["Car park", "in a car park"],
  garage: ["Garage", "in a garage"],
  private: ["Private parking", "in a private space"],
};
const CAR_STATES = { driving: "On the road", outside: "Beyond the map", away: "Off the road" };
const BUSINESSES: Partial<Record<string, string>> = {
  office: "offices",
  industry: "works",
  store: "large shop",
  service: "services",
  eatery: "cafe or restaurant",
  parking: "garage",
  idle: "outbuilding",
  unknown: "building",
};
const LATE_S = 120;

const timeOfDay = (seconds: number): string => clockText((seconds + 86_400) % 86_400).slice(0, 5);
export const fillText = ({ parked, spaces }: Fill): string => `${whole(parked)} of ${whole(spaces)} taken`;

function placeLink(place: PlaceLabel): HTMLElement {
  return selector({ kind: "place", id: place.id }, place.name || place.street || "a place with no name");
}

function personText({ age, occupation }: PersonLabel): string {
  if (age === undefined) return "Visitor";
  return `${occupation === "at home" ? "Adult" : capitalised(occupation ?? "")}, ${age}`;
}
const personLink = (person: PersonLabel): HTMLElement =>
  selector({ kind: "person", id: person.id }, personText(person));

function carText({ state, lot }: CarPlace): string {
  if (state !== "parked" || !lot) return CAR_STATES[state === "parked" ? "away" : state];
  if (lot.name) return `Parked in ${lot.name}`;
  return `Parked ${LOTS[lot.kind][1]}${lot.street && `, ${lot.street}`}`;
}

function row(className: string, when: string, ...what: Child[]): HTMLElement {
  return element("li", { class: className }, element("time", {}, when), element("div", {}, ...what));
}

function tripRow({ purpose, to, mode, planned, departs, status }: DayTrip): HTMLElement {
  const late = departs - planned >= LATE_S ? `, ${Math.round((departs - planned) / 60)} min late` : "";
  const failed = { unroutable: ", with no route", crashed: ", crashed" }[status] ?? "";
  return row(
    status,
    timeOfDay(departs),
    element("b", {}, PURPOSES[purpose][0]),
    element("small", {}, ` ${MODES[mode]}${late}${failed}`),
    element("br"),
    to ? placeLink(to) : element("small", {}, "beyond the map"),
  );
}

/** What one is doing who is neither walking nor driving. */
function restingText({ where, purpose, day }: PersonDetails): string {
  if (where === "indoors") return capitalised(PURPOSES[purpose ?? "home"][1]);
  if (where === "outside") return "Beyond the map";
  const trip = day.find(({ status }) => status === "under_way");
  if (!trip) return "About to set off";
  return trip.mode === "transit" ? "Leaving the stop" : "Getting in or out";
}

function describePerson(person: PersonDetails): Description {
  const { agent, day, cars, home, household } = person;
  const ownBody = agent && (agent.now ?? agent.free) ? describeAgent(agent).body : undefined;
  const moving = person.journey ? describeJourney(person.journey) : ownBody;
  const carLinks = cars.map((car) => selector({ kind: "car", id: car.id }, carText(car)));
  return {
    icon: agent?.now && agent.now.body !== "person" && !agent.run ? "vehicle" : "person",
    title: personText(person),
    subtitle: [
      person.number !== undefined && `Person ${person.number}`,
      household !== undefined && (household > 1 ? `household of ${household}` : "lives alone"),
    ]
      .filter(Boolean)
      .join(" · "),
    body: [
      moving?.[0] ?? verdict("off", restingText(person)),
      facts([
        ["In", person.in && person.in.id !== home?.id && placeLink(person.in)],
        ["Home", home && placeLink(home)],
        ["Car", carLinks.length === 0 && "None"],
        ...carLinks.map((link) => ["Car", link] as const),
      ]),
      day.length > 0
        ? element("ol", { class: "day", "aria-label": "Their day" }, ...day.map(tripRow))
        : element("small", {}, home ? "Makes no trip today." : "Has left for the day."),
      ...(moving?.slice(1) ?? []),
    ],
  };
}

function describeCar(car: CarDetails): Description {
  const moving = car.agent && (car.agent.now ?? car.agent.free) ? describeAgent(car.agent).body : undefined;
  return {
    icon: "vehicle",
    title: car.home ? "A household's car" : "A visitor's vehicle",
    subtitle: `Vehicle ${car.number}`,
    body: [
      moving?.[0] ?? verdict("off", carText(car)),
      facts([
        ["Home", car.home && placeLink(car.home)],
        ["Out with", car.user && personLink(car.user)],
        ...car.drivers.map((driver) => ["Driver", personLink(driver)] as const),
      ]),
      ...(moving?.slice(1) ?? []),
    ],
  };
}

function describePlace(place: PlaceDetails): Description {
  const { inside, people } = place;
  const groups = Object.entries(inside) as [Purpose, number][];
  const count = groups.reduce((sum, [, each]) => sum + each, 0);
  const open = place.form === "park";
  const use = open ? "park" : (BUSINESSES[place.business] ?? place.business);
  const rows = people.map((person) =>
    row(
      "",
      person.leaves === undefined ? "–" : timeOfDay(person.leaves),
      personLink(person),
      element("small", {}, ` ${PURPOSES[person.purpose][1]}`),
    ),
  );
  return {
    icon: "building",
    title: place.name || capitalised(use),
    subtitle: [
      place.name && capitalised(use),
      place.street,
      place.form === "street" && "no building is mapped",
    ]
      .filter(Boolean)
      .join(" · "),
    osm: place.osm,
    body: [
      verdict(
        count > 0 ? "green" : "off",
        `${count > 0 ? counted(count, "person", "people") : "Nobody"} ${open ? "here" : "inside"}`,
      ),
      facts([
        ...groups.map(([purpose, each]) => [capitalised(PURPOSES[purpose][1]), whole(each)] as const),
        ["Live here", place.residents > 0 && whole(place.residents)],
        ["Residents with a job here", place.workers > 0 && whole(place.workers)],
        ["Enrolled", place.pupils > 0 && whole(place.pupils)],
        ["Own parking", place.parking && fillText(place.parking)],
        ["Public garage", place.garage && fillText(place.garage)],
        ["Door", place.sharesDoor && "a neighbour's"],
      ]),
      ...(count > 0
        ? [
            element("small", {}, count > rows.length ? `The first ${rows.length} leave at` : "They leave at"),
            element("ol", { class: "day", "aria-label": "Who is inside" }, ...rows),
          ]
        : []),
    ],
  };
}

function describeLot(lot: LotDetails): Description {
  const share = lot.parked / lot.spaces;
  return {
    icon: "parking",
    title: lot.name || LOTS[lot.form][0],
    subtitle: lot.street,
    body: [
      verdict(share < 0.85 ? "green" : share < 1 ? "amber" : "red", fillText(lot)),
      facts([["Only for", lot.owner && placeLink(lot.owner)]]),
    ],
  };
}

export function describeDay(details: DayDetails): Description {
  if (details.kind === "person") return describePerson(details);
  if (details.kind === "car") return describeCar(details);
  return details.kind === "place" ? describePlace(details) : describeLot(details);
}
