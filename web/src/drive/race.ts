import type { Shell } from "../app/shell";
import { mapNotes } from "../ui/camera";
import { button, element, setText } from "../ui/dom";
import { icon } from "../ui/icons";
import { showSkids, speedometer } from "./dashboard";
import { Hands } from "./hands";
import { Minimap } from "./minimap";
import type { RaceStatus } from "./protocol";
import { RaceMenu } from "./race-menu";
import { bestLap, carName, lapClock, lapTimes, positionRows } from "./standings";

const PLACES = ["1st", "2nd", "3rd", "4th"];

/** One car's place, lap, times and speed. */
class CarCard {
  readonly speed = speedometer();
  readonly #figures = element("div");
  readonly root = element("section", { class: "card dashboard" }, this.speed.root, this.#figures);

  show(status: RaceStatus, car: number): void {
    const standing = status.cars[car];
    const { place, lapEnds, finished } = standing;
    const last = lapTimes(standing).at(-1);
    const lap = `Lap ${Math.min(lapEnds.length + 1, status.laps)}/${status.laps}`;
    const clock = finished ? "Finished" : lapClock(status.time - (lapEnds.at(-1) ?? 0));
    this.#figures.replaceChildren(
      element("p", {}, carName(car, status.players), ` · ${PLACES[place - 1]}`),
      element("p", {}, `${lap} · ${clock}`),
      element("small", {}, last === undefined ? "" : `Last ${lapClock(last)} · Best ${bestLap(standing)}`),
    );
  }
}

function bannerText({ stage, time, cars, players, replay }: RaceStatus): string {
  if (stage !== "running") return "";
  if (time < 0) return String(Math.ceil(-time));
  if (time < 1) return "Go!";
  const own = cars.slice(0, replay ? 0 : players);
  if (own.some(({ wrongWay, finished }) => wrongWay && !finished)) return "Wrong way";
  return own.length === 1 && own[0].finished ? PLACES[own[0].place - 1] : "";
}

/** The panels for a race. */
export function furnishRace(shell: Shell): void {
  const { engine, view, viewEvents, keys, panels } = shell;
  const hands = new Hands(engine);
  const menu = new RaceMenu(engine);
  const minimap = new Minimap();
  const cards = [new CarCard(), new CarCard()];
  const positions = element("table", { class: "card positions", "aria-label": "Positions" });
  const banner = element("p", { class: "banner", role: "status" });
  let latest: RaceStatus | undefined;
  let watched: number[] = [];
  let chosen = 0;

  const togglePause = (): void => engine.send("pause", { paused: latest?.stage === "running" });
  const chase = (): void => view.follow(watched.length === 1 ? watched[0] : watched, "chase");
  function show(status: RaceStatus): void {
    latest = status;
    const driving = !status.replay && status.players > 0;
    const wanted = driving && status.players === 2 ? [0, 1] : [driving ? 0 : chosen];
    if (String(wanted) !== String(watched)) {
      watched = wanted;
      chase();
    }
    hands.setPlayers(driving && status.stage !== "waiting" && status.stage !== "ended" ? status.players : 0);
    next.hidden = driving;
    menu.show(status);
    positions.replaceChildren(...positionRows(status));
    setText(banner, bannerText(status));
    cards.forEach((card, k) => {
      card.root.hidden = k >= watched.length;
      if (k < watched.length) card.show(status, watched[k]);
    });
  }
  function watchNext(): void {
    chosen = (chosen + 1) % PLACES.length;
    if (latest) show(latest);
  }
  const next = button("Follow the next car (C)", watchNext, icon("follow"));

  panels.classList.add("racing");
  panels.append(
    positions,
    minimap.root,
    element("div", { class: "card race-tools" }, next, button("Pause (Esc)", togglePause, icon("pause"))),
    element("div", { class: "dashboards" }, ...cards.map(({ root }) => root)),
    banner,
    hands.touch.root,
    menu.root,
    mapNotes(shell),
  );
  view.setKeysEnabled(false);
  keys.add("escape", "Pause", togglePause);
  keys.add("c", "Follow the next car", watchNext);
  keys.add(".", "One frame on", () => engine.send("step", {}));
  viewEvents.on("followEnd", chase);
  // Nobody steers a car in a tab that is out of sight.
  document.addEventListener(
    "visibilitychange",
    () => document.hidden && engine.send("pause", { paused: true }),
  );
  engine.on("course", (course) => {
    view.setCourse({ stations: new Float32Array(course.stations), onStreets: course.onStreets });
    view.setCamera({ x: course.stations[0], y: course.stations[1], span: 60, tilt: 50 });
    minimap.setCourse(course);
    watched = [];
  });
  engine.on("race", show);
  engine.on("frame", (frame) => {
    minimap.show(frame);
    watched.forEach((car, k) => cards[k].speed.show(frame, car));
  });
  showSkids(shell);
}
