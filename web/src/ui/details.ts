import type { Shell } from "../app/shell";
import type { AgentDetails, Commands, Details, Messages } from "../protocol/messages";
import type { Picked, Target } from "../render";
import { describeAgent } from "./describe-agent";
import { describeDay } from "./describe-day";
import { describeJunction, describeStreet } from "./describe-place";
import { describeRider, describeStop } from "./describe-transit";
import { button, element, outsideLink, setText } from "./dom";
import { icon, type IconName } from "./icons";

/** Details in words. `body` is made anew four times a second, so only a `selector` in it takes a click. */
export interface Description {
  icon: IconName;
  title: string;
  subtitle: string;
  body: HTMLElement[];
  /** Such as "way/123". */
  osm?: string;
}

/** Near enough to see who is being followed. */
const FOLLOW_SPAN_M = 160;
/** By which a click may miss a place that has no building. */
const SPOT_REACH_M = 12;

function describe(details: Details): Description {
  if (details.kind === "agent") return describeAgent(details);
  if (details.kind === "street") return describeStreet(details);
  if (details.kind === "stop") return describeStop(details);
  if (details.kind === "rider") return describeRider(details);
  return details.kind === "junction" ? describeJunction(details) : describeDay(details);
}

/** The body that the selection has on the street, or had if it is an agent itself. */
export function agentOf(details: Details): AgentDetails | undefined {
  if (details.kind === "agent") return details;
  return "agent" in details ? details.agent : undefined;
}

/** Keeps the children that are as they were, so that a click or the focus on one is not lost. */
function renew(parent: Element, children: readonly HTMLElement[]): void {
  children.forEach((child, k) => {
    const old = parent.children.item(k);
    if (!old) parent.append(child);
    else if (!old.isEqualNode(child)) old.replaceWith(child);
  });
  while (parent.children.length > children.length) parent.lastElementChild?.remove();
}

/** Holds the selection, and says what is known of it. */
export class DetailsCard {
  readonly root: HTMLElement;
  /** For further buttons. */
  readonly actions = element("footer");
  target: Target | null = null;
  /** The body that the selection has on the street. A person has another on each leg. */
  agent: number | null = null;

  readonly #shell: Shell;
  readonly #badge = element("span", { class: "badge" });
  readonly #title = element("h2", { dir: "auto" });
  readonly #subtitle = element("p");
  readonly #body = element("div", { class: "body" });
  readonly #follow = button(
    "Follow",
    () => this.#setFollowing(this.#follow.ariaPressed !== "true"),
    icon("follow"),
    "Follow",
  );
  readonly #osm = outsideLink("", icon("outside"), "OpenStreetMap");
  #shown = "";
  /** Numbers the selections. The engine's answer says what each is: a dot, say, has no id. */
  #ticket = 0;

  constructor(shell: Shell) {
    this.#shell = shell;
    this.actions.append(this.#follow, this.#osm);
    const close = button("Close", () => this.select(null), icon("close"));
    this.root = element(
      "section",
      { class: "card details", "aria-label": "Details", hidden: "" },
      element("header", {}, this.#badge, element("div", {}, this.#title, this.#subtitle), close),
      this.#body,
      this.actions,
    );
    this.#body.addEventListener("click", ({ target }) => {
      const { kind, id } = target instanceof HTMLElement ? target.dataset : ({} as DOMStringMap);
      if (kind) this.select({ kind: kind as Target["kind"], id: Number(id) });
    });
    shell.engine.on("details", (details) => this.#receive(details));
    shell.viewEvents.on("camera", ({ bearing }) =>
      this.root.style.setProperty("--bearing", `${Math.round(bearing)}deg`),
    );
    shell.viewEvents.on("pick", (picked) => this.#pick(picked));
    shell.viewEvents.on("followEnd", () => (this.#follow.ariaPressed = "false"));
    shell.keys.add("i", "Look at what is in the middle", () =>
      this.#pick(shell.view.pick(innerWidth / 2, innerHeight / 2)),
    );
    shell.keys.add("escape", "Close the details", () => this.select(null));
  }

  /** The card opens when the engine answers, which it does not for an id that it lacks. */
  select(target: Target | null): void {
    this.#ask(target ?? { kind: "none" });
    this.target = target;
  }

  #ask(command: Commands["select"]): void {
    this.target = this.agent = null;
    this.#shown = "";
    this.root.hidden = true;
    this.#shell.engine.send("select", { ...command, ticket: ++this.#ticket });
    this.#shell.view.select([]);
    this.#shell.view.setRoute(null);
    this.#setFollowing(false);
  }

  #pick({ target, dot, x, y, building }: Picked): void {
    const lived = this.#shell.hello.population;
    if (dot) this.#ask({ kind: "nearest", x, y });
    else if (lived && building) this.#ask({ kind: "spot", x: building.x, y: building.y, reach: 0 });
    else if (lived && !target) this.#ask({ kind: "spot", x, y, reach: SPOT_REACH_M });
    else this.select(target);
  }

  #setFollowing(on: boolean): void {
    const { view } = this.#shell;
    this.#follow.ariaPressed = String(on);
    view.follow(on ? this.agent : null);
    if (on && view.camera().span > 4 * FOLLOW_SPAN_M) view.setCamera({ span: FOLLOW_SPAN_M }, true);
  }

  /** Marks the selection in the picture. One that stands still out of sight is brought into it. */
  #show(details: Details, first: boolean): void {
    const { view } = this.#shell;
    const agent = agentOf(details);
    const changed = (agent?.id ?? null) !== this.agent;
    this.agent = agent?.id ?? null;
    if (first || changed) {
      view.select([agent ? { kind: "agent", id: agent.id } : details]);
      const moves = ["agent", "person", "rider"].includes(details.kind) || agent !== undefined;
      this.#setFollowing(first ? moves : this.#follow.ariaPressed === "true");
    }
    view.setRoute(agent?.now ? new Float32Array(agent.now.route) : null);
    const at = "at" in details ? details.at : undefined;
    const outline = "outline" in details ? (details.outline ?? []) : [];
    view.mark(outline, at && outline.length === 0 ? at : null);
    if (!at || !(first || this.#follow.ariaPressed === "true")) return;
    const seen = view.project(...at);
    const inSight = seen && seen.left > 0 && seen.left < innerWidth && seen.top > 0 && seen.top < innerHeight;
    if (!inSight) view.setCamera({ x: at[0], y: at[1] }, true);
  }

  #receive(details: Messages["details"]): void {
    const { engine, hello } = this.#shell;
    const { kind, id, ticket } = details;
    const text = JSON.stringify(details);
    if (ticket !== this.#ticket || text === this.#shown) return;
    if (this.target?.kind !== kind || this.target.id !== id) {
      this.target = { kind, id };
      // An edit numbers the streets afresh.
      if (kind === "street" || kind === "junction") this.#shell.view.select([this.target]);
      // An engine that comes back is to hear of the thing, and not of the click.
      engine.send("select", { kind, id, ticket });
    }
    this.#show(details, this.#shown === "");
    this.#shown = text;

    const description = describe(details);
    this.#badge.replaceChildren(icon(description.icon));
    setText(this.#title, description.title);
    setText(this.#subtitle, description.subtitle);
    renew(this.#body, description.body);
    this.#follow.hidden = !["person", "car", "rider"].includes(kind) && !agentOf(details)?.now;
    this.#osm.hidden = !hello.fromOsm || !description.osm;
    this.#osm.href = `https://www.openstreetmap.org/${description.osm ?? ""}`;
    this.root.hidden = false;
  }
}
