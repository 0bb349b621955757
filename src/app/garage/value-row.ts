import type { Field } from "../../car/file/fields.ts";
import { clamp } from "../../math/scalar.ts";
import { el, setText } from "../dom.ts";
import type { PanelPart } from "../editor/fields.ts";
import { capitalised } from "../format.ts";
import type { CarBench } from "./car-bench.ts";
import { DIGITS, fieldAt, readTyped, textOf, type ValuePath, valueAt } from "./car-values.ts";
import { labelOf, shownUnit } from "./labels.ts";

type NumberField = Extract<Field, { kind: "number" }>;

const SLIDER_STEPS = 200;
/** A range that spans this factor or more slides by ratio, or a kart and a saloon would be one notch apart. */
const WIDE_RANGE = 8;

function slider(bench: CarBench, path: ValuePath, { min, max }: NumberField): PanelPart {
  const [to, from] = min > 0 && max / min >= WIDE_RANGE ? [Math.log, Math.exp] : [Number, Number];
  const span = to(max) - to(min);
  const element = el("input", { type: "range", max: SLIDER_STEPS, "aria-label": `${labelOf(path)} slider` });
  element.addEventListener("input", () => {
    const value = from(to(min) + (span * element.valueAsNumber) / SLIDER_STEPS);
    bench.set(path, clamp(Number(value.toPrecision(DIGITS.shown)), min, max), path.join());
  });
  element.addEventListener("change", () => bench.history.endGesture());
  return {
    element,
    refresh() {
      const given = valueAt(bench.file, path);
      const value = typeof given === "number" ? given : Number(valueAt(bench.spec, path));
      element.valueAsNumber = ((to(clamp(value, min, max)) - to(min)) / span) * SLIDER_STEPS;
    },
  };
}

function textBox(bench: CarBench, path: ValuePath, kind: Field["kind"], scale: number): PanelPart {
  const attributes = { autocomplete: "off", spellcheck: "false", maxlength: kind === "number" ? 24 : 1500 };
  const element =
    kind === "curve"
      ? el("textarea", { ...attributes, rows: 3 })
      : el("input", { ...attributes, inputmode: kind === "number" ? "decimal" : undefined });
  const typed = () => readTyped(element.value, kind, scale);
  function refresh(): void {
    const value = valueAt(bench.file, path);
    // While the text means the value it stays as typed, as "1." must.
    if (JSON.stringify(typed()) !== JSON.stringify(value)) element.value = textOf(value, DIGITS.kept, scale);
    element.placeholder = textOf(valueAt(bench.spec, path), DIGITS.shown, scale);
  }
  element.addEventListener("input", () => bench.set(path, typed(), path.join()));
  element.addEventListener("blur", () => bench.history.endGesture());
  return { element, refresh };
}

/** Its first entry leaves the value to the preset, and says what that gives. */
function list(bench: CarBench, path: ValuePath, choices: readonly (string | boolean)[]): PanelPart {
  const wordFor = (choice: unknown) => (typeof choice === "string" ? capitalised(choice) : choice ? "On" : "Off");
  const unset = el("option", { value: "" });
  const options = choices.map((choice) => el("option", { value: String(choice) }, wordFor(choice)));
  const element = el("select", {}, unset, ...options);
  element.addEventListener("change", () => bench.set(path, choices[element.selectedIndex - 1]));
  return {
    element,
    refresh() {
      element.selectedIndex = 1 + choices.indexOf(valueAt(bench.file, path) as string | boolean);
      setText(unset, `As its preset${element.selectedIndex > 0 ? "" : ` (${wordFor(valueAt(bench.spec, path))})`}`);
    },
  };
}

/** The check's words give a file's units, so a number out of range gets words of its own. */
function faultAt(bench: CarBench, path: ValuePath, field: Field): string {
  const fault = bench.check.faults.find((found) => path.every((key, depth) => found.path[depth] === key));
  const value = valueAt(bench.file, path);
  if (!fault) return "";
  if (field.kind === "number" && typeof value === "number" && (value < field.min || value > field.max)) {
    const { unit, scale } = shownUnit(field.unit);
    return `${`${labelOf(path)} must be from ${field.min / scale} to ${field.max / scale} ${unit}`.trim()}.`;
  }
  const entry = fault.path[path.length];
  return `${typeof entry === "number" ? `Entry ${entry + 1}` : labelOf(path)} ${fault.message.replace(/\.$/, "")}.`;
}

/** One value of the car: its label, its control, and under them its fault. */
export function valueRow(bench: CarBench, path: ValuePath): PanelPart {
  const field = fieldAt(path);
  const id = `garage-${path.join("-")}`;
  const { unit, scale } = shownUnit(field.kind === "number" ? field.unit : "");
  const choices = field.kind === "choice" ? field.choices : field.kind === "switch" && [true, false];
  const control = choices ? list(bench, path, choices) : textBox(bench, path, field.kind, scale);
  const slide = field.kind === "number" ? slider(bench, path, field) : undefined;
  const note = el("p", { id: `${id}-note`, "data-testid": `${id}-note` });
  const label = el("label", { for: id }, labelOf(path), " ", el("span", { class: "muted" }, unit));
  const element = el("div", { class: `garage-row ${field.kind}`, title: field.about }, label, control.element);
  element.append(slide?.element ?? "", note);
  control.element.id = control.element.dataset.testid = id;
  control.element.setAttribute("aria-describedby", note.id);
  return {
    element,
    refresh() {
      const fault = faultAt(bench, path, field);
      control.refresh();
      slide?.refresh();
      control.element.ariaInvalid = String(fault !== "");
      element.classList.toggle("given", valueAt(bench.file, path) !== undefined);
      note.hidden = fault === "";
      setText(note, fault || field.about);
    },
  };
}
