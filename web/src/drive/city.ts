import type { Shell } from "../app/shell";
import { Kind } from "../protocol/frame";
import { agentOf, type DetailsCard } from "../ui/details";
import { button, element } from "../ui/dom";
import { icon } from "../ui/icons";
import { showSkids, speedometer } from "./dashboard";
import { Hands } from "./hands";

const NOTE_MS = 4000;

/** The vehicle nearest the middle of the view, of those near enough to have a shape. */
function nearestVehicle({ engine, view }: Shell): number | undefined {
  if (!engine.frame) return undefined;
  const { id, x, y, kind } = engine.frame.bodies;
  const middle = view.camera();
  const away = (k: number): number => Math.hypot(x[k] - middle.x, y[k] - middle.y);
  const vehicles = [...id.keys()]
    .filter((k) => kind[k] !== Kind.person && kind[k] < Kind.bus)
    .sort((a, b) => away(a) - away(b));
  return vehicles.length > 0 ? id[vehicles[0]] : undefined;
}

/** Lets the user take any vehicle of a city, and hand it back. */
export function offerDriving(shell: Shell, details: DetailsCard): void {
  const { engine, view, keys, panels } = shell;
  const hands = new Hands(engine);
  let driven: number | null = null;
  let asked = false;
  let noteTimer = 0;
  const note = element("p", { class: "card drive-note", role: "status", hidden: "" });

  function say(text: string): void {
    note.textContent = text;
    note.hidden = false;
    clearTimeout(noteTimer);
    noteTimer = window.setTimeout(() => (note.hidden = true), NOTE_MS);
  }

  function take(): void {
    const id = details.agent !== null && !drive.hidden ? details.agent : nearestVehicle(shell);
    asked = id !== undefined;
    if (id === undefined) say("Zoom in on a vehicle to drive it.");
    else engine.send("take", { id });
  }
  const handBack = (): void => engine.send("handBack", {});
  const drive = button("Drive", take, icon("vehicle"), "Drive");
  const speed = speedometer();
  const dashboard = element(
    "section",
    { class: "card dashboard", "aria-label": "Driving", hidden: "" },
    speed.root,
    element("small", { class: "by-keys" }, "Arrows or WASD", element("br"), "Space: handbrake"),
    button("Hand back (Esc)", handBack, "Hand back"),
  );
  details.actions.prepend(drive);
  panels.append(dashboard, note, hands.touch.root);

  function setDriven(id: number | null): void {
    asked = false;
    if (id === driven) return;
    note.hidden = true;
    const before = driven;
    driven = id;
    panels.classList.toggle("driving", id !== null);
    dashboard.hidden = id === null;
    keys.enabled = id === null;
    view.setKeysEnabled(id === null);
    hands.setPlayers(id === null ? 0 : 1);
    // It is watched on its way back into the traffic.
    details.select(id === null && before !== null ? { kind: "agent", id: before } : null);
    if (id !== null) view.follow(id, "chase");
  }

  keys.add("d", "Drive the chosen vehicle, or the nearest", take);
  addEventListener("keydown", ({ key }) => key === "Escape" && driven !== null && handBack());
  engine.on("wheel", ({ id }) => setDriven(id));
  engine.on("refusal", ({ message }) => asked && say(`Sorry, ${message}.`));
  engine.on("lost", () => setDriven(null));
  engine.on("frame", (frame) => driven !== null && speed.show(frame, driven));
  engine.on("details", (each) => {
    const agent = agentOf(each);
    const drivable = agent?.now
      ? agent.now.body !== "person" && !agent.run
      : /shaken|rejoining/.test(agent?.free?.fate ?? "");
    drive.hidden = !drivable;
  });
  shell.viewEvents.on("followEnd", () => driven !== null && view.follow(driven, "chase"));
  shell.viewEvents.on("pick", () => {
    if (driven === null) return;
    details.select(null);
    view.follow(driven, "chase");
  });
  showSkids(shell);
}
