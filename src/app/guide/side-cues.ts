import { el } from "../dom.ts";
import { setShown, type Widget } from "../hud/widget.ts";
import { carsAlongside } from "./alongside.ts";
import "./side-cues.css";

/** A bar at each edge of the picture, which lights while a person has a car alongside. */
export function createSideCues(isLive: () => boolean): Widget {
  const [left, right] = ["left", "right"].map((side) =>
    el("div", { class: `side-cue ${side}`, "data-testid": `car-${side}`, role: "img", "aria-label": `Car ${side}` }),
  );
  return {
    element: el("div", { class: "side-cues" }, left, right),
    update(frame, car) {
      const isOn = car.driver === "human" && frame.time > car.standing.startTime && isLive();
      const sides = isOn ? carsAlongside(frame, car) : undefined;
      setShown(left, sides?.left === true);
      setShown(right, sides?.right === true);
    },
  };
}
