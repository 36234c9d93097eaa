import type { Shell } from "../app/shell";
import type { Status } from "../protocol/messages";
import { button, type Choice, chooser, element, setText } from "./dom";
import { icon } from "./icons";
import { clockText, whole } from "./words";

const DAY_S = 86400;
const SPEEDS: readonly Choice<number | null>[] = [
  { value: 0.25, label: "Quarter speed", content: "¼" },
  { value: 1, label: "Real time", content: "1×" },
  { value: 4, label: "4 times real time", content: "4×" },
  { value: 15, label: "15 times real time", content: "15×" },
  { value: 60, label: "60 times real time", content: "60×" },
  { value: null, label: "As fast as possible", content: "Max" },
];

function paceText(status: Status, pace: number): string {
  if (status.finished) return "Finished";
  if (status.hurriesTo !== undefined) return `Going to ${clockText(status.hurriesTo % DAY_S).slice(0, 5)}`;
  if (status.paused) return "Paused";
  if (pace === 1) return "Real time";
  return `${pace < 10 ? Number(pace.toPrecision(2)) : whole(pace)}× real time`;
}

/** The whole run as a slider. The past is reached by running again from the start. */
function timeline(
  { engine, hello }: Shell,
  onDrag: (time: number) => void,
): { root: HTMLInputElement; show: (time: number) => boolean } {
  const root = element("input", {
    type: "range",
    min: hello.start,
    max: hello.end,
    step: 10,
    "aria-label": "Go to a time",
  });
  let dragged = false;
  const paint = (time: number): void => {
    root.style.setProperty(
      "--done",
      `${((100 * (time - hello.start)) / (hello.end - hello.start || 1)).toFixed(1)}%`,
    );
    root.setAttribute("aria-valuetext", clockText(time).slice(0, 5));
  };
  root.addEventListener("input", () => {
    dragged = true;
    paint(root.valueAsNumber);
    onDrag(root.valueAsNumber);
  });
  root.addEventListener("change", () => engine.send("goto", { time: root.valueAsNumber }));
  for (const end of ["change", "pointerup", "pointercancel"])
    root.addEventListener(end, () => (dragged = false));
  return {
    root,
    /** Gives false while the reader holds the slider. */
    show(time) {
      if (dragged) return false;
      root.valueAsNumber = engine.status?.hurriesTo ?? time;
      paint(time);
      return true;
    },
  };
}

/** The clock, and all that starts, stops and hurries it. */
export function clockBar(shell: Shell): HTMLElement {
  const { engine, hello, keys } = shell;
  const time = element("time", { class: "time", role: "timer" });
  const pace = element("span", { class: "pace" });
  const showTime = (seconds: number): void => setText(time, clockText(seconds % DAY_S));
  const slider = timeline(shell, showTime);

  function playOrPause(): void {
    const { status } = engine;
    if (!status) return;
    if (status.finished) engine.send("goto", { time: hello.start });
    status.paused = !status.finished && (!status.paused || status.hurriesTo !== undefined);
    engine.send("pause", { paused: status.paused });
  }
  function changeSpeed(by: 1 | -1): void {
    const { status } = engine;
    const beyond = SPEEDS.filter(({ value }) => by * ((value ?? Infinity) - (status?.speed ?? Infinity)) > 0);
    const next = beyond.at(by > 0 ? 0 : -1);
    if (!status || !next) return;
    status.speed = next.value;
    engine.send("speed", { speed: next.value });
  }
  const step = (): void => engine.send("step", {});
  const play = button("Pause", playOrPause);
  play.className = "play";
  const speeds = chooser("Speed", SPEEDS, (speed) => {
    engine.send("speed", { speed });
    engine.send("pause", { paused: false });
  });
  keys.add(" ", "Pause or play", playOrPause);
  keys.add(".", "Step a tenth of a second", step);
  keys.add("[", "Slower", () => changeSpeed(-1));
  keys.add("]", "Faster", () => changeSpeed(1));

  engine.on("status", ({ finished, paused, hurriesTo, speed }) => {
    const [label, name] = finished
      ? (["Run again", "again"] as const)
      : paused && hurriesTo === undefined
        ? (["Play", "play"] as const)
        : (["Pause", "pause"] as const);
    speeds.show(speed);
    if (play.firstChild && play.title === label) return;
    play.title = play.ariaLabel = label;
    play.replaceChildren(icon(name));
  });
  engine.on("frame", (frame) => {
    if (slider.show(frame.time)) showTime(frame.time);
    const day = Math.floor(frame.time / DAY_S) + 1;
    if (engine.status) setText(pace, (day > 1 ? `Day ${day} · ` : "") + paceText(engine.status, frame.pace));
  });

  return element(
    "section",
    { class: "card clock", "aria-label": "Clock" },
    play,
    button("Step a tenth of a second", step, icon("step")),
    element("div", { class: "reading" }, time, pace),
    speeds.root,
    slider.root,
  );
}
