import type { Shell } from "../app/shell";
import type { Details } from "../protocol/messages";
import type { Picked, Target } from "../render";
import { describeAgent } from "./describe-agent";
import { describeJunction, describeStreet } from "./describe-place";
import { button, element, outsideLink, setText } from "./dom";
import { icon, type IconName } from "./icons";

/** Details in words. Nothing in `body` takes a click, since it is replaced four times a second. */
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

function describe(details: Details): Description {
  if (details.kind === "agent") return describeAgent(details);
  return details.kind === "street" ? describeStreet(details) : describeJunction(details);
}

/** Holds the selection, and says what is known of it. */
export class DetailsCard {
  readonly root: HTMLElement;
  /** For further buttons. */
  readonly actions = element("footer");
  target: Target | null = null;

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
  /** A dot has no id, so the engine is asked who is there. */
  #awaitsNearest = false;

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
    this.target = target;
    this.#shown = "";
    this.#awaitsNearest = false;
    this.root.hidden = true;
    this.#shell.engine.send("select", target ?? { kind: "none" });
    this.#shell.view.select([]);
    this.#shell.view.setRoute(null);
    this.#setFollowing(false);
  }

  #pick({ target, dot, x, y }: Picked): void {
    this.select(dot ? null : target);
    if (!dot) return;
    this.#awaitsNearest = true;
    this.#shell.engine.send("select", { kind: "nearest", x, y });
  }

  #setFollowing(on: boolean): void {
    const { view } = this.#shell;
    this.#follow.ariaPressed = String(on);
    view.follow(on && this.target ? this.target.id : null);
    if (on && view.camera().span > 4 * FOLLOW_SPAN_M) view.setCamera({ span: FOLLOW_SPAN_M }, true);
  }

  #receive(details: Details): void {
    const { view, hello } = this.#shell;
    const { kind, id } = details;
    if (this.#awaitsNearest && kind === "agent") this.select({ kind, id });
    const text = JSON.stringify(details);
    if (this.target?.kind !== kind || this.target.id !== id || text === this.#shown) return;
    if (this.#shown === "") {
      view.select([this.target]);
      this.#setFollowing(kind === "agent");
    }
    this.#shown = text;
    if (details.kind === "agent") view.setRoute(details.now ? new Float32Array(details.now.route) : null);

    const description = describe(details);
    this.#badge.replaceChildren(icon(description.icon));
    setText(this.#title, description.title);
    setText(this.#subtitle, description.subtitle);
    this.#body.replaceChildren(...description.body);
    this.#follow.hidden = details.kind !== "agent" || !details.now;
    this.#osm.hidden = !hello.fromOsm || !description.osm;
    this.#osm.href = `https://www.openstreetmap.org/${description.osm ?? ""}`;
    this.root.hidden = false;
  }
}
