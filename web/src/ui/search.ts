import { Finder, type Found } from "../app/finder";
import type { Shell } from "../app/shell";
import type { Place } from "../protocol/messages";
import type { DetailsCard } from "./details";
import { element } from "./dom";
import { icon } from "./icons";
import { distanceText } from "./words";

const MOST_FOUND = 8;
/** Shown round a place, so that a short street has some surroundings. */
const MARGIN_M = 60;

export function searchCard({ engine, view, keys }: Shell, details: DetailsCard): HTMLElement {
  const input = element("input", {
    type: "text",
    role: "combobox",
    placeholder: "Find a street",
    autocomplete: "off",
    spellcheck: "false",
    enterkeyhint: "search",
    "aria-label": "Find a street",
    "aria-controls": "found",
    "aria-autocomplete": "list",
    "aria-expanded": "false",
  });
  const list = element("ul", { id: "found", role: "listbox", "aria-label": "Places", hidden: "" });
  let finder: Finder | undefined;
  let found: Found[] = [];
  let nothingFound = "";
  let active = 0;
  let goWhenFound = false;

  function go(place: Place): void {
    const [west, south, east, north] = place.box;
    details.select(null);
    view.select(place.streets.map((id) => ({ kind: "street", id })));
    view.setCamera(
      view.fit({
        minX: west - MARGIN_M,
        minY: south - MARGIN_M,
        maxX: east + MARGIN_M,
        maxY: north + MARGIN_M,
      }),
      true,
    );
    input.value = place.name;
    input.blur();
  }

  function option({ place, distance }: Found, k: number): HTMLElement {
    const item = element(
      "li",
      { id: `found-${k}`, role: "option", "aria-selected": String(k === active) },
      element("bdi", {}, place.name),
      element("small", {}, `${place.kind === "street" ? "" : `${place.kind} · `}${distanceText(distance)}`),
    );
    item.addEventListener("click", () => go(place));
    return item;
  }

  function show(): void {
    list.hidden = !finder || document.activeElement !== input || input.value.trim() === "";
    list.replaceChildren(
      ...(found.length > 0 ? found.map(option) : [element("li", { class: "nothing" }, nothingFound)]),
    );
    input.setAttribute("aria-expanded", String(!list.hidden));
    input.setAttribute("aria-activedescendant", found.length > 0 ? `found-${active}` : "");
  }

  function search(): void {
    found = finder?.find(input.value, view.camera(), MOST_FOUND) ?? [];
    active = 0;
    if (goWhenFound && found.length > 0) go(found[0].place);
    goWhenFound = false;
    show();
  }

  engine.on("places", ({ places }) => {
    finder = new Finder(places);
    nothingFound = places.length > 0 ? "Nothing on this map has that name" : "This map has no names";
    search();
  });
  input.addEventListener("focus", () => {
    if (!finder) engine.send("places", {});
    input.select();
    search();
  });
  input.addEventListener("input", search);
  input.addEventListener("blur", show);
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "Escape") input.blur();
    if (event.key === "Enter" && found.length > 0) go(found[active].place);
    goWhenFound = event.key === "Enter" && !finder;
    if (found.length === 0 || (event.key !== "ArrowDown" && event.key !== "ArrowUp")) return;
    event.preventDefault();
    active = (active + (event.key === "ArrowDown" ? 1 : found.length - 1)) % found.length;
    show();
  });
  // The list would close before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  keys.add("/", "Find a street", () => input.focus());

  const brand = element("img", { src: "icon.svg", alt: "Boulevard", width: 28, height: 28 });
  return element(
    "div",
    { class: "card search", role: "search" },
    element("label", {}, brand, input, icon("search")),
    list,
  );
}
