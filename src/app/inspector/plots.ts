import { displaySpeed } from "../../math/units.ts";
import { Plot, rangeOf } from "../instruments/plot.ts";
import type { Session } from "../session/types.ts";
import type { Channel, History } from "./history.ts";
import { type Panel, speedUnit, timeWindow } from "./panel.ts";

const SPAN = 12;

/** The followed car's speed against the speed that its driver wants. */
export function createSpeedPlot(session: Session, history: History): Panel {
  const plot = new Plot("Speed", [
    { label: "desired", colour: "#62cdff", dashed: true },
    { label: "actual", colour: "#ffcf33" },
  ]);
  return {
    element: plot.element,
    update() {
      const times = history.times(SPAN);
      const toDisplay = displaySpeed(1, session.speedType);
      const speeds = (["desiredSpeed", "speed"] as const).map((channel) =>
        history.column(session.followed, channel, SPAN, toDisplay),
      );
      plot.setTitle(`Speed, ${speedUnit(session)}`);
      plot.show(times, speeds, timeWindow(times, SPAN), rangeOf(speeds, [0, 60]));
    },
    dispose: () => plot.dispose(),
  };
}

/** Its pedals and steering. The brake is drawn downward, so that the pedals read as one line from go to stop. */
export function createControlsPlot(session: Session, history: History): Panel {
  const plot = new Plot("Controls", [
    { label: "accel", colour: "#5fe39a" },
    { label: "brake", colour: "#ff8178" },
    { label: "steer", colour: "#f3f6fc", dashed: true },
  ]);
  return {
    element: plot.element,
    update() {
      const column = (channel: Channel, scale = 1) => history.column(session.followed, channel, SPAN, scale);
      const times = history.times(SPAN);
      plot.show(times, [column("accel"), column("brake", -1), column("steer")], timeWindow(times, SPAN), [-1.1, 1.1]);
    },
    dispose: () => plot.dispose(),
  };
}
