/** What the engine says of a population's people, cars, places and parking. src/scene/live/day_* write it. */
import type { AgentDetails } from "./messages";
import type { Journey } from "./transit";

export type Purpose = "home" | "work" | "school" | "shop" | "errand" | "leisure" | "through";
export type LotKind = "kerb" | "car_park" | "garage" | "private";

/** Either name may be empty. */
export interface PlaceLabel {
  id: number;
  name: string;
  street: string;
}

/** A visitor has no age or occupation. */
export interface PersonLabel {
  id: number;
  /** As `person` in trips.csv. */
  number?: number;
  age?: number;
  occupation?: string;
}

export interface CarPlace {
  id: number;
  number: number;
  state: "parked" | "driving" | "outside" | "away";
  lot?: PlaceLabel & { kind: LotKind };
  at?: [number, number];
}

export interface DayTrip {
  purpose: Purpose;
  /** Null is beyond the map. */
  to: PlaceLabel | null;
  mode: "car" | "walk" | "transit";
  planned: number;
  /** Later than planned for one who runs late. */
  departs: number;
  /** As in trips.csv. */
  status: string;
}

export interface PersonDetails extends PersonLabel {
  kind: "person";
  where: "indoors" | "travelling" | "outside";
  /** These three are given while they are indoors. `at` is the door, or else the stop that they wait at. */
  in?: PlaceLabel;
  purpose?: Purpose;
  at?: [number, number];
  home?: PlaceLabel;
  household?: number;
  day: DayTrip[];
  /** The one that they have out, or else their household's. */
  cars: CarPlace[];
  /** While they walk, drive or ride. */
  agent?: AgentDetails;
  journey?: Journey;
}

export interface CarDetails extends CarPlace {
  kind: "car";
  /** A visitor's has none. */
  home?: PlaceLabel;
  drivers: PersonLabel[];
  /** Whoever has it out. */
  user?: PersonLabel;
  agent?: AgentDetails;
}

export interface Fill {
  spaces: number;
  parked: number;
}

export interface PlaceDetails extends PlaceLabel {
  kind: "place";
  form: "building" | "amenity" | "grounds" | "park" | "street";
  business: string;
  sharesDoor: boolean;
  at: [number, number];
  /** Of the run's residents. */
  residents: number;
  workers: number;
  pupils: number;
  /** Everyone inside, by what they came for. */
  inside: Partial<Record<Purpose, number>>;
  /** The few dozen of them who leave first, in that order. */
  people: (PersonLabel & { purpose: Purpose; leaves?: number })[];
  parking?: Fill;
  garage?: Fill;
  /** Rings, each as x, y and z in turn. */
  outline?: number[][];
  osm?: string;
}

export interface LotDetails extends Fill, PlaceLabel {
  kind: "lot";
  form: LotKind;
  at: [number, number];
  owner?: PlaceLabel;
  outline?: number[][];
}

export type DayDetails = PersonDetails | CarDetails | PlaceDetails | LotDetails;
