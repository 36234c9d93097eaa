export type Child = Node | string | false | null | undefined;

function fill<T extends Element>(node: T, attributes: Record<string, string | number>, children: Child[]): T {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children.filter((child) => child !== false && child !== null && child !== undefined));
  return node;
}

/** Strings become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | number> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | number> = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** `label` is its name for a screen reader, and its tooltip. */
export function button(label: string, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  const node = element("button", { type: "button", "aria-label": label, title: label }, ...children);
  node.addEventListener("click", onClick);
  return node;
}

export function outsideLink(address: string, ...children: Child[]): HTMLAnchorElement {
  return element("a", { href: address, target: "_blank", rel: "noopener noreferrer" }, ...children);
}

/** Leaves the node alone if it says that already, which spares a layout and keeps a selection. */
export function setText(node: Element, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

export interface Choice<Value> {
  value: Value;
  label: string;
  content: Child;
}

/** A row of buttons, of which `show` marks one. */
export function chooser<Value>(
  label: string,
  choices: readonly Choice<Value>[],
  onChoose: (value: Value) => void,
): { root: HTMLElement; show: (value: Value) => void } {
  const buttons = choices.map((choice) => button(choice.label, () => onChoose(choice.value), choice.content));
  return {
    root: element("div", { class: "chooser", role: "group", "aria-label": label }, ...buttons),
    show: (value) =>
      buttons.forEach((each, k) => each.setAttribute("aria-pressed", String(choices[k].value === value))),
  };
}
