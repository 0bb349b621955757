import { type SpeedType, speedInWords } from "../../math/units.ts";
import type { CarFrame, Frame } from "../../race/frame.ts";
import { el, setText } from "../dom.ts";
import { capitalised, driverLabel } from "../format.ts";
import type { Session } from "../session/types.ts";
import type { Panel } from "./panel.ts";

function whatItIsDoing(car: CarFrame, frame: Frame, speedType: SpeedType, isReplay: boolean): string {
  if (car.standing.status === "retired") return "retired";
  if (frame.phase === "countdown") return "waiting for the green light";
  if (frame.time < car.standing.startTime) return "waiting for its turn to start";
  if (car.insight && car.driver !== "human") return car.insight.describe(speedType);
  const tow = car.inTow ? ", in a tow" : "";
  if (isReplay) return `as it was recorded${tow}`;
  return car.driver === "human" ? `you are driving${tow}` : `this driver gives no reasons${tow}`;
}

/** Which car is followed, and in words what its driver is doing. */
export function createDriverStatus(session: Session): Panel {
  const picker = el("select", {
    "aria-label": "Car to follow",
    onchange: () => (session.followed = picker.selectedIndex),
  });
  const speed = el("strong");
  const doing = el("p", { "data-testid": "doing" });
  return {
    element: el("section", { class: "inspector-words" }, picker, speed, doing),
    update() {
      const { frame, followed, speedType, source } = session;
      picker.length = frame.cars.length;
      for (const { index, name, driver } of frame.cars)
        setText(picker.options[index], `${name} · ${driverLabel(driver)}`);
      if (picker.selectedIndex !== followed) picker.selectedIndex = followed;
      picker.disabled = session.player !== null && !source;
      setText(speed, speedInWords(frame.cars[followed].speed, speedType));
      setText(doing, capitalised(whatItIsDoing(frame.cars[followed], frame, speedType, source !== null)));
    },
  };
}
