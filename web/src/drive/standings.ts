import { element } from "../ui/dom";
import type { RaceStatus, Standing } from "./protocol";

/** By body id, as the picture paints them. */
export const CARS = [
  { name: "Red", colour: "#ff5a52" },
  { name: "Blue", colour: "#4d9bff" },
  { name: "Yellow", colour: "#ffd23e" },
  { name: "Green", colour: "#45d483" },
] as const;

/** "1:02.35" */
export function lapClock(seconds: number): string {
  const hundredths = Math.round(100 * Math.max(seconds, 0));
  return `${Math.floor(hundredths / 6000)}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, "0")}`;
}

export function lapTimes({ lapEnds }: Standing): number[] {
  return lapEnds.map((end, lap) => end - (lap === 0 ? 0 : lapEnds[lap - 1]));
}

export function bestLap(standing: Standing): string {
  return standing.lapEnds.length > 0 ? lapClock(Math.min(...lapTimes(standing))) : "–";
}

export function carName(car: number, players: number): HTMLElement {
  const { name, colour } = CARS[car];
  const driver = car >= players ? name : players === 1 ? "You" : `Player ${car + 1}`;
  return element("span", { class: "racer", style: `--paint: ${colour}` }, driver);
}

/** The cars' ids, the leader first. */
export function inOrder({ cars }: RaceStatus): number[] {
  return [...cars.keys()].sort((a, b) => cars[a].place - cars[b].place);
}

function row(cell: "td" | "th", ...contents: (Node | string)[]): HTMLElement {
  return element("tr", {}, ...contents.map((content) => element(cell, {}, content)));
}

/** Places, and how far each is behind the leader. */
export function positionRows(status: RaceStatus): HTMLElement[] {
  const order = inOrder(status);
  const leader = status.cars[order[0]];
  return order.map((car) => {
    const { place, along, finished } = status.cars[car];
    const gap = finished
      ? "finished"
      : place === 1 || leader.finished
        ? ""
        : `+${Math.round(leader.along - along)} m`;
    return row("td", String(place), carName(car, status.players), gap);
  });
}

export function resultsTable(status: RaceStatus): HTMLElement {
  const rows = inOrder(status).map((car) => {
    const standing = status.cars[car];
    const time = standing.finished
      ? lapClock(standing.lapEnds[status.laps - 1])
      : `lap ${standing.lapEnds.length + 1}`;
    const line = row("td", String(standing.place), carName(car, status.players), time, bestLap(standing));
    line.title = `Laps: ${lapTimes(standing).map(lapClock).join(", ")}`;
    return line;
  });
  return element("table", { "aria-label": "Results" }, row("th", "", "Car", "Time", "Best lap"), ...rows);
}
