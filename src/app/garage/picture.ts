import { chooseCar } from "../../car/choice.ts";
import { createCarPreview } from "../../view/car-preview.ts";
import { describeCar } from "../cars/car-words.ts";
import { el, setText } from "../dom.ts";
import type { PanelPart } from "../editor/fields.ts";
import type { CarBench } from "./car-bench.ts";

/** The car on its turntable, over a line that sums it up or says what keeps it from being driven. */
export function createPicture(bench: CarBench): PanelPart & { dispose(): void } {
  const canvas = el("canvas", { role: "img", "aria-label": "The car. Drag to turn it." });
  const verdict = el("p", { role: "status", "data-testid": "garage-verdict" });
  const preview = createCarPreview(canvas);
  return {
    element: el("div", { class: "garage-picture" }, canvas, verdict),
    refresh() {
      const { car, faults } = bench.check;
      const fields = new Set(faults.map(({ path }) => path.slice(0, 2).join())).size;
      const count = fields === 1 ? "1 field needs" : `${fields} fields need`;
      const words = car ? [describeCar(car.spec), ...car.warnings] : [`Not ready to drive: ${count} putting right.`];
      verdict.className = car ? "" : "bad";
      setText(verdict, words.join("\n"));
      if (car) preview.show(car.spec.extends, chooseCar(car.file).model);
    },
    dispose: () => preview.dispose(),
  };
}
