import type { AgentDetails, AgentNow, Wait } from "../protocol/messages";
import { describeRun } from "./describe-transit";
import type { Description } from "./details";
import { facts, verdict } from "./facts";
import { capitalised, clockText, counted, distanceText, durationText, whole } from "./words";

/** Each goes on from "Waiting". */
const DRIVERS_WAIT: Record<Wait, string> = {
  none: "",
  red_light: "at a red light",
  stop_sign: "at a stop sign",
  gives_way: "to give way",
  junction_taken: "for the junction to clear",
  no_room: "for room beyond the junction",
  people: "for people in the road",
  lane_change: "for a gap in the next lane",
  deadlock: "in a gridlock",
  traffic: "for the way ahead to clear",
  crowd: "",
};
const WALKERS_WAIT: Partial<Record<Wait, string>> = {
  red_light: "Waiting for the light to cross",
  traffic: "Waiting for a gap in the traffic",
  crowd: "Held up by the crowd",
};

const FATES = {
  driven: "Driven by a player",
  shaken: "In a collision",
  rejoining: "Finding its way back into the traffic",
  wrecked: "Wrecked",
};

const ABSENCES: Partial<Record<string, string>> = {
  waiting: "Has yet to set off",
  arrived: "Has arrived",
  unroutable: "Has no route",
};

function doing({ body, wait, queuedAhead, speedKmh }: AgentNow): string {
  if (body === "person") return WALKERS_WAIT[wait] ?? (speedKmh < 0.5 ? "Standing" : "Walking");
  if (wait === "none") return speedKmh < 2 ? "Starting or stopping" : "Driving";
  if (queuedAhead === 0) return `Waiting ${DRIVERS_WAIT[wait]}`;
  return `Queueing behind ${counted(queuedAhead, "vehicle")}${wait === "traffic" ? "" : `, waiting ${DRIVERS_WAIT[wait]}`}`;
}

export function describeAgent({ name, departs, status, now, free, run }: AgentDetails): Description {
  const setOff = ["Due to leave", departs !== undefined && clockText(departs)] as const;
  if (free) {
    const lamp = free.fate === "wrecked" ? "red" : "amber";
    const cleared = ["To be cleared at", free.cleared !== undefined && clockText(free.cleared)] as const;
    return {
      icon: "vehicle",
      title: "Vehicle",
      subtitle: name,
      body: [verdict(lamp, FATES[free.fate]), facts([cleared, setOff])],
    };
  }
  if (!now) {
    return {
      icon: "follow",
      title: name,
      subtitle: "Trip",
      body: [verdict("off", ABSENCES[status ?? ""] ?? "No longer on the street"), facts([setOff])],
    };
  }
  const walks = now.body === "person";
  const lamp = now.wait === "none" ? "green" : now.wait === "red_light" ? "red" : "amber";
  const waited = now.wait !== "none" && now.waited >= 1 ? durationText(now.waited) : undefined;
  const state = verdict(lamp, doing(now), waited);
  if (run) return describeRun(run, state, now.speedKmh);
  return {
    icon: walks ? "person" : "vehicle",
    title: capitalised(now.body),
    subtitle: now.goal ? `Trip ${name}` : name,
    body: [
      state,
      facts([
        ["Speed", `${walks ? now.speedKmh.toFixed(1) : whole(now.speedKmh)} km/h`],
        ["On", now.street || (walks ? "a walkway" : "a street with no name")],
        ["Bound for", now.goal ? now.goal.street || "a place with no name" : "nowhere: it wanders"],
        ["Still to go", now.goal && distanceText(now.goal.distance)],
        ["Has come", distanceText(now.travelled)],
        setOff,
      ]),
    ],
  };
}
