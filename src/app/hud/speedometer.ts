import type { Act } from "../../input/bindings.ts";
import { clamp } from "../../math/scalar.ts";
import { displaySpeed } from "../../math/units.ts";
import { button, el, setText, svg } from "../dom.ts";
import type { Session } from "../session/types.ts";
import { setAttribute, setShown, type Widget } from "./widget.ts";
import "./speedometer.css";

/** Three quarters of a circle, open at the bottom. */
const ARC = { d: "M20.3 79.7A42 42 0 1 1 79.7 79.7", pathLength: 100 };
/** The share of the rev limit at which the dial turns red. */
const RED_LINE = 0.9;
/** Finer figures would only flicker. */
const RPM_STEP = 100;

/** Speed, revs, gear and the slipstream cue. Pressing it switches the unit. */
export function createSpeedometer(session: Session, act: Act): Widget {
  const [number, unit] = [el("b"), el("small")];
  const gear = el("span", { "data-testid": "gear" });
  const gearbox = el("small", { "data-testid": "gearbox" });
  const rpm = el("span", { class: "rpm", "data-testid": "rpm" });
  const revs = svg("path", { ...ARC, class: "revs" });
  const tow = el("div", { class: "tow", "data-testid": "slipstream", hidden: true }, "Slipstream");
  const dial = button(null, () => act("unit"), {
    class: "dial",
    title: "Switch between KPH and MPH",
    "data-testid": "unit-toggle",
  });
  dial.append(
    svg(
      "svg",
      { viewBox: "0 0 100 100", "aria-hidden": "true" },
      svg("path", { ...ARC, class: "scale" }),
      svg("path", { ...ARC, class: "red-line", "stroke-dasharray": `0 ${RED_LINE * 100} 100` }),
    ),
    svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true", class: "needle" }, revs),
    el("span", { class: "speed", "data-testid": "speed" }, number, " ", unit),
    rpm,
    el("span", { class: "gear" }, gearbox, gear),
  );
  return {
    element: el("div", { class: "speedometer" }, tow, dial),
    update(_, car) {
      setText(number, String(Math.round(displaySpeed(car.speed, session.speedType))));
      setText(unit, session.speedType);
      setText(gear, car.gear < 0 ? "R" : String(car.gear));
      setText(gearbox, car.manualGear > 0 ? "M" : "");
      setText(rpm, `${Math.round((car.revs * car.model.revLimit) / RPM_STEP) * RPM_STEP} rpm`);
      dial.classList.toggle("shift-now", car.manualGear > 0 && car.revs > RED_LINE);
      setAttribute(revs, "stroke-dasharray", `${Math.round(clamp(car.revs, 0, 1) * 100)} 100`);
      setShown(tow, car.inTow);
    },
  };
}
