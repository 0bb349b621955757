import { GROUP_FIELDS, GROUP_NAMES, type GroupName, SHEET_FIELDS, type SheetKey } from "../../car/file/fields.ts";
import { presetSpec } from "../../car/presets.ts";
import { PRESET_NAMES } from "../../car/types.ts";
import { LONGEST_NAME } from "../documents/naming.ts";
import { button, el, setText } from "../dom.ts";
import { group, live, type PanelPart } from "../editor/fields.ts";
import type { CarBench } from "./car-bench.ts";
import { valueAt } from "./car-values.ts";
import { labelOf } from "./labels.ts";
import { valueRow } from "./value-row.ts";

const HINT = "An empty field is worked out from the others, and shown in grey.";

function line(label: string, control: HTMLElement): HTMLElement {
  return el("label", { class: "garage-row" }, el("span", {}, label), control);
}

function identity(bench: CarBench, pickBody: () => void): PanelPart {
  const name = el("input", {
    maxlength: LONGEST_NAME,
    placeholder: "Untitled car",
    "data-testid": "garage-name",
    oninput: () => bench.set(["name"], name.value || undefined, "name"),
    onblur: () => bench.history.endGesture(),
  });
  const preset = el(
    "select",
    { "data-testid": "garage-extends", onchange: () => bench.set(["extends"], preset.value) },
    ...PRESET_NAMES.map((value) => el("option", { value }, presetSpec(value).name)),
  );
  const choose = button("Choose a glTF…", pickBody, { title: "Or drop a .glb or .gltf here" });
  const remove = button("Remove", () => bench.set(["model"], undefined), { "data-testid": "garage-remove-body" });
  const body = el("div", { class: "garage-row" }, el("span", {}, "Body"), el("div", { class: "row" }, choose, remove));
  return live(el("div", { class: "garage-section" }, line("Name", name), line("Based on", preset), body), () => {
    if (name.value !== (bench.file.name ?? "")) name.value = bench.file.name ?? "";
    preset.value = bench.file.extends ?? "gt";
    remove.hidden = bench.file.model === undefined;
  });
}

function foldedGroup(bench: CarBench, name: GroupName): PanelPart {
  const keys = Object.keys(GROUP_FIELDS[name]);
  const rows = group(
    "garage-rows",
    keys.map((key) => valueRow(bench, [name, key])),
  );
  const count = el("span");
  const summary = el("summary", { "data-testid": `garage-${name}` }, labelOf([name]), count);
  return live(el("details", { class: "garage-section" }, summary, rows.element), (details) => {
    const given = keys.filter((key) => valueAt(bench.file, [name, key]) !== undefined).length;
    rows.refresh();
    setText(count, given > 0 ? `${given} set` : "");
    details.open ||= bench.check.faults.some(({ path }) => path[0] === name);
  });
}

/** Every value of the car: the maker's sheet, and each group folded beneath it. */
export function createCarForm(bench: CarBench, pickBody: () => void): PanelPart {
  const sheet = (Object.keys(SHEET_FIELDS) as SheetKey[]).map((key) => valueRow(bench, [key]));
  const heading = el("h3", {}, "Maker's sheet");
  const meaning = el("p", { class: "garage-about", "aria-hidden": true }, HINT);
  const form = group("garage-form", [
    identity(bench, pickBody),
    group("garage-section garage-rows", [heading, ...sheet]),
    ...GROUP_NAMES.map((name) => foldedGroup(bench, name)),
    meaning,
  ]);
  // In one place, as words that opened under each field would move the next one from under the pointer.
  form.element.addEventListener("focusin", ({ target }) => {
    setText(meaning, (target as Element).closest<HTMLElement>(".garage-row")?.title || HINT);
  });
  return form;
}
