import { type Child, element } from "../ui/dom";

/** A labelled control, and what it now says. */
export interface Field<Value> {
  root: HTMLElement;
  value: () => Value;
}

function labelled(label: string, control: HTMLElement, ...after: Child[]): HTMLElement {
  return element("label", { class: "field" }, element("span", { dir: "auto" }, label), control, ...after);
}

export function tickBox(label: string, checked = false): Field<boolean> {
  const input = element("input", { type: "checkbox" });
  input.checked = checked;
  return { root: element("label", { class: "tick" }, input, label), value: () => input.checked };
}

export function numberField(
  label: string,
  value: number,
  [min, max, step]: readonly [number, number, number],
  unit = "",
): Field<number> {
  const input = element("input", { type: "number", min, max, step, value, required: "" });
  return { root: labelled(label, input, element("small", {}, unit)), value: () => input.valueAsNumber };
}

export function textField(label: string, value: string): Field<string> {
  const input = element("input", { type: "text", value, maxlength: 100 });
  return { root: labelled(label, input), value: () => input.value.trim() };
}

/** Seconds since the first midnight, whose hours may run past 24; nothing if it is left empty. */
export function clockField(label: string): Field<number | undefined> {
  const input = element("input", {
    type: "text",
    placeholder: "HH:MM",
    pattern: "\\s*[0-9]{1,3}[:.h][0-5][0-9](:[0-5][0-9])?\\s*",
    title: "A time such as 08:30",
  });
  const value = (): number | undefined => {
    if (input.value.trim() === "") return undefined;
    return input.value.split(/[:.h]/).reduce((sum, part, k) => sum + Number(part) * 60 ** (2 - k), 0);
  };
  return { root: labelled(label, input), value };
}

export function choiceField<Value>(
  label: string,
  choices: readonly (readonly [text: string, value: Value])[],
  onChoose?: (value: Value) => void,
): Field<Value> {
  const select = element("select", {}, ...choices.map(([text]) => element("option", {}, text)));
  const value = (): Value => choices[select.selectedIndex][1];
  select.addEventListener("change", () => onChoose?.(value()));
  return { root: labelled(label, select), value };
}
