/** What can be done to each kind of place, and what must be asked first. */
import { capitalised, compassWord } from "../ui/words";
import { choiceField, type Field, numberField, textField, tickBox } from "./fields";
import type { Control, Edit, JunctionSpot, Point, StreetSpot, Stretch, Turn, Where } from "./protocol";

export interface Form {
  fields: Field<unknown>[];
  edit: () => Edit;
}

/** `show` marks on the map what the form is about. */
export type Action = readonly [label: string, open: (show: (lines: Point[][]) => void) => Form];

const LANES = [0, 8, 1] as const;
const SPEEDS = [5, 150, 1] as const;
const opposite = (heading: number): number => (heading + 180) % 360;
const going = (heading: number): string => `Going ${compassWord(heading)}`;

/** The way along the stretch, or against it, as its kind of place spells that. */
function towards(where: Where, { heading }: Stretch, forward: boolean): Where {
  if (where.from) return { direction: forward ? "forward" : "backward" };
  return { bearing: forward ? heading : opposite(heading) };
}

export function streetActions(spot: StreetSpot, where: Where, stretch: Stretch): Action[] {
  const { heading } = stretch;
  const along = towards(where, stretch, true);
  const ways = [
    [going(heading), along],
    [going(opposite(heading)), towards(where, stretch, false)],
  ] as const;
  const eitherWay = (): Field<Where> => choiceField<Where>("Direction", [["Both", {}], ...ways]);
  const eitherSide = (): Field<Partial<Edit>> =>
    choiceField<Partial<Edit>>("Side", [
      ["Both", {}],
      [capitalised(compassWord(heading + 270)), { ...along, side: "left" }],
      [capitalised(compassWord(heading + 90)), { ...along, side: "right" }],
    ]);
  return [
    [
      "Close to cars",
      () => {
        const [buses, access] = [tickBox("Let buses through"), tickBox("Let people drive to places on it")];
        return {
          fields: [buses, access],
          edit: () => ({ kind: "close", ...where, exceptBuses: buses.value(), exceptAccess: access.value() }),
        };
      },
    ],
    [
      "One-way",
      () => {
        const [way, buses] = [choiceField<Where>("Direction", ways), tickBox("Let buses go both ways")];
        return {
          fields: [way, buses],
          edit: () => ({ kind: "one_way", ...where, ...way.value(), exceptBuses: buses.value() }),
        };
      },
    ],
    [
      "Lanes",
      () => {
        const forward = numberField(ways[0][0], stretch.forward, LANES, "lanes");
        const backward = numberField(ways[1][0], stretch.backward, LANES, "lanes");
        return {
          fields: [forward, backward],
          edit: () => ({
            kind: "lanes",
            ...where,
            ...along,
            forward: forward.value(),
            backward: backward.value(),
          }),
        };
      },
    ],
    [
      "Bus lane",
      () => {
        const way = eitherWay();
        return { fields: [way], edit: () => ({ kind: "bus_lane", ...where, ...way.value() }) };
      },
    ],
    [
      "Wider sidewalk",
      () => {
        const [width, side] = [numberField("Width", 4, [1, 20, 0.1], "m"), eitherSide()];
        return {
          fields: [width, side],
          edit: () => ({ ...where, ...side.value(), kind: "widen_sidewalk", width: width.value() }),
        };
      },
    ],
    [
      "No parking",
      () => {
        const side = eitherSide();
        return { fields: [side], edit: () => ({ ...where, ...side.value(), kind: "remove_parking" }) };
      },
    ],
    [
      "Speed limit",
      () => {
        const speed = numberField(
          `Instead of ${stretch.speedKmh}`,
          stretch.speedKmh > 30 ? 30 : 20,
          SPEEDS,
          "km/h",
        );
        return { fields: [speed], edit: () => ({ kind: "speed_limit", ...where, speedKmh: speed.value() }) };
      },
    ],
    [
      "Bollards here",
      (show) => {
        show([[spot.at]]);
        const buses = tickBox("Let buses through");
        return {
          fields: [buses],
          edit: () => ({ kind: "modal_filter", at: spot.at, exceptBuses: buses.value() }),
        };
      },
    ],
    ["Crossing here", (show) => crossingForm(spot.at, show)],
  ];
}

function crossingForm(at: Point, show: (lines: Point[][]) => void): Form {
  show([[at]]);
  const crossing = choiceField<Edit["crossing"]>("Kind", [
    ["Zebra", "zebra"],
    ["With lights", "signal"],
    ["Unmarked", "unmarked"],
  ]);
  return { fields: [crossing], edit: () => ({ kind: "crossing", at, crossing: crossing.value() }) };
}

export const CONTROLS: Record<Control, string> = {
  signal: "Traffic lights",
  give_way: "Side streets give way",
  stop: "Side streets stop",
  all_way_stop: "All-way stop",
  mini_roundabout: "Mini-roundabout",
  priority: "No signs",
};

function turnText({ bearing, heading, to }: Turn): string {
  const turn = { through: "straight on", left: "left", right: "right", back: "U-turn" }[bearing];
  return `${going(heading)}, ${turn}${to && bearing !== "back" ? ` into ${to}` : ""}`;
}

export function junctionActions({ at, arms, control, turns, phases }: JunctionSpot): Action[] {
  const banTurn: Action = [
    "Ban a turn",
    (show) => {
      const showTurn = ({ line }: Turn): void => show([line, line.slice(-1)]);
      const turn = choiceField(
        "Turn",
        turns.map((each) => [turnText(each), each] as const),
        showTurn,
      );
      const buses = tickBox("Let buses turn");
      showTurn(turns[0]);
      const edit = (): Edit => {
        const { line } = turn.value();
        return { kind: "ban_turn", at, from: line[0], to: line[line.length - 1], exceptBuses: buses.value() };
      };
      return { fields: [turn, buses], edit };
    },
  ];
  const changeControl: Action = [
    "Signs or lights",
    () => {
      const others = (Object.keys(CONTROLS) as Control[]).filter((each) => each !== control);
      const choice = choiceField(
        "Change to",
        others.map((each) => [CONTROLS[each], each] as const),
      );
      return { fields: [choice], edit: () => ({ kind: "control", at, control: choice.value() }) };
    },
  ];
  const retime: Action = [
    "Green times",
    () => {
      const greens = phases.map(({ serves, green }) =>
        numberField(capitalised(serves), green, [2, 600, 0.1], "s"),
      );
      return {
        fields: greens,
        edit: () => ({ kind: "signal_timing", at, greens: greens.map((each) => each.value()) }),
      };
    },
  ];
  return [
    ...(turns.length > 0 ? [banTurn] : []),
    ...(phases.length > 0 ? [retime] : []),
    arms > 2 ? changeControl : ["Kind of crossing", (show) => crossingForm(at, show)],
  ];
}

/** For a street that is being drawn through `line`, which grows meanwhile. */
export function newStreetForm(line: Point[]): Form {
  const name = textField("Name", "");
  const lanes = choiceField<Partial<Edit>>("For", [
    ["Traffic both ways", {}],
    ["Traffic one way, as drawn", { backward: 0 }],
    ["People on foot only", { forward: 0, backward: 0 }],
  ]);
  const speed = numberField("Speed limit", 30, SPEEDS, "km/h");
  return {
    fields: [name, lanes, speed],
    edit: () => ({ ...lanes.value(), kind: "new_street", line, name: name.value(), speedKmh: speed.value() }),
  };
}
