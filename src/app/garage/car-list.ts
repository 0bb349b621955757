import { presetSpec } from "../../car/presets.ts";
import { PRESET_NAMES } from "../../car/types.ts";
import { carKind } from "../cars/car-kind.ts";
import { el, redraw } from "../dom.ts";
import type { PanelPart } from "../editor/fields.ts";
import type { CarBench } from "./car-bench.ts";

/** The list from which another car is opened or begun. */
export function createCarList(bench: CarBench, open: (id: string) => void): PanelPart & { dispose(): void } {
  const own = el("optgroup", { label: "My cars" });
  const presets = PRESET_NAMES.map((value) => el("option", { value }, `New ${presetSpec(value).name}`));
  const element = el(
    "select",
    { "aria-label": "Car", "data-testid": "garage-car", onchange: () => open(element.value) },
    own,
    el("optgroup", { label: "From a preset" }, ...presets),
  );
  function refresh(): void {
    const cars = bench.library.list(carKind).toSorted((a, b) => a.name.localeCompare(b.name));
    own.hidden = cars.length === 0;
    const option = ({ id, name, secondVersion }: (typeof cars)[number]) =>
      el("option", { value: id }, name, secondVersion && " (second version)");
    redraw(own, cars.map(option));
    const { id } = bench.document;
    element.value = cars.some((car) => car.id === id) ? id : bench.spec.extends;
  }
  return { element, refresh, dispose: bench.library.store.watch(refresh) };
}
