import { clamp } from "../../math/scalar.ts";
import { el, setText } from "../dom.ts";
import type { Session } from "../session/types.ts";
import type { Widget } from "./widget.ts";

/** Position, and the lap or what is left of a stage. */
export function createPosition(session: Session): Widget {
  const [position, cars, lap, laps] = [el("b"), el("small"), el("b"), el("small")];
  const [placeLabel, lapLabel] = [el("div", { class: "caption" }, "Pos"), el("div", { class: "caption" })];
  const figure = (label: HTMLElement, testId: string, ...parts: HTMLElement[]) =>
    el("div", {}, label, el("div", { "data-testid": testId }, ...parts));
  return {
    element: el(
      "div",
      { class: "place" },
      figure(placeLabel, "position", position, cars),
      figure(lapLabel, "lap", lap, laps),
    ),
    update(frame, { standing }) {
      const { closed, length } = session.track;
      const toGo = clamp(length - standing.progress, 0, length) / 1000;
      setText(position, String(standing.position));
      setText(cars, `/${frame.cars.length}`);
      setText(lapLabel, closed ? "Lap" : "Km");
      setText(lap, closed ? String(standing.lap) : toGo.toFixed(toGo < 9.95 ? 1 : 0));
      setText(laps, closed ? `/${frame.laps}` : "");
    },
  };
}
