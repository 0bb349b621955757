import { clamp } from "../../math/scalar.ts";
import { type Child, el } from "../dom.ts";

/** One radio button of the group `name`, drawn as a tile. */
export function choiceTile<Value extends string>(
  name: string,
  [value, ...content]: readonly [Value, ...Child[]],
  checked: boolean,
  onChoose: (value: Value) => void,
): HTMLElement {
  return el(
    "label",
    { "data-testid": `${name}-${value.toLowerCase()}-choice` },
    el("input", { type: "radio", name, value, checked, "data-key": value, onchange: () => onChoose(value) }),
    ...content,
  );
}

/** Radio buttons drawn as tiles, so that Tab reaches the group and the arrows move within it. */
export function choiceGroup<Value extends string>(
  label: string,
  options: readonly (readonly [Value, ...Child[]])[],
  chosen: Value,
  onChoose: (value: Value) => void,
): HTMLElement {
  const name = label.toLowerCase().replaceAll(" ", "-");
  const tiles = options.map((option) => choiceTile(name, option, option[0] === chosen, onChoose));
  return el(
    "div",
    { class: "field", role: "radiogroup", "aria-label": label },
    el("span", { class: "caption" }, label),
    el("div", { class: `choices ${name}-choices` }, ...tiles),
  );
}

/** A field for a whole number. Anything else is mended to the nearest that fits. */
export function countField(
  value: number,
  most: number,
  onChange: (value: number) => void,
  least = 1,
): HTMLInputElement {
  const input = el("input", { type: "number", inputmode: "numeric", min: least, max: most, value });
  let kept = value;
  // Its value may have been set from outside.
  input.addEventListener("focus", () => {
    kept = input.valueAsNumber;
  });
  input.addEventListener("change", () => {
    if (!Number.isNaN(input.valueAsNumber)) kept = clamp(Math.round(input.valueAsNumber), least, most);
    input.valueAsNumber = kept;
    onChange(kept);
  });
  return input;
}

/** A list to choose from, given as the words for each value. */
export function listField<Value extends string>(
  labels: Readonly<Record<Value, string>>,
  chosen: Value,
  onChoose: (value: Value) => void,
): HTMLSelectElement {
  const options = Object.entries<string>(labels).map(([value, label]) =>
    el("option", { value, selected: value === chosen }, label),
  );
  const list: HTMLSelectElement = el("select", { onchange: () => onChoose(list.value as Value) }, ...options);
  return list;
}

export function tickBox(label: string, checked: boolean, onChange: (checked: boolean) => void): HTMLElement {
  const input = el("input", { type: "checkbox", checked, onchange: () => onChange(input.checked) });
  return el("label", { class: "row" }, input, label);
}
