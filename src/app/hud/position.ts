import { el, setText } from "../dom.ts";
import type { Widget } from "./widget.ts";

/** Position and lap. */
export function createPosition(): Widget {
  const [position, cars, lap, laps] = [el("b"), el("small"), el("b"), el("small")];
  const figure = (label: string, testId: string, ...parts: HTMLElement[]) =>
    el("div", {}, el("div", { class: "caption" }, label), el("div", { "data-testid": testId }, ...parts));
  return {
    element: el("div", { class: "place" }, figure("Pos", "position", position, cars), figure("Lap", "lap", lap, laps)),
    update(frame, { standing }) {
      setText(position, String(standing.position));
      setText(cars, `/${frame.cars.length}`);
      setText(lap, String(standing.lap));
      setText(laps, `/${frame.laps}`);
    },
  };
}
