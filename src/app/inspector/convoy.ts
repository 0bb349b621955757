import { CAR_SHAPES } from "../../car/shapes.ts";
import { displaySpeed } from "../../math/units.ts";
import { type RaceSettings, tuningOf } from "../../race/settings.ts";
import { button, el, setText } from "../dom.ts";
import { type Line, Plot, rangeOf } from "../instruments/plot.ts";
import { SettingsPane } from "../instruments/settings-pane.ts";
import type { Session } from "../session/types.ts";
import { TuningFields } from "./fields.ts";
import type { History } from "./history.ts";
import { type Panel, speedUnit, timeWindow } from "./panel.ts";
import type { Tuner } from "./tuner.ts";

const SPAN = 30;
const LEADER = 0;
/** From the leader to the tail. They darken as well as change hue, so that the order can be read without colour. */
const COLOURS = ["#ffffff", "#ffe566", "#ffbe4d", "#ff9457", "#f76c7e", "#d65fb8", "#a066ea", "#6478ff"];

/** The slots to plot: all of a short line, and an even spread of a long one. */
function plottedSlots(cars: number): number[] {
  const count = Math.min(cars, COLOURS.length);
  return Array.from({ length: count }, (_, index) => Math.round((index * (cars - 1)) / Math.max(1, count - 1)));
}

/** The convoy's gains and time gap, with every car's speed and gap, so that a wave can be seen going down the line. */
export function createConvoyPanel(session: Session, history: History, tuner: Tuner): Panel {
  const lines = COLOURS.map(
    (colour, index): Line => ({
      colour,
      label: index === 0 ? "leader" : "followers",
      unlisted: index !== 0 && index !== 4,
    }),
  );
  const speeds = new Plot("Speeds", lines);
  const gaps = new Plot(
    "Gaps, m",
    lines.slice(1).map((line) => ({ ...line, unlisted: true })),
  );
  const pane = new SettingsPane();
  const cars = () => session.race.frame.cars;
  const fields = new TuningFields(pane, tuner, { car: () => cars()[cars().length - 1], slot: () => undefined });
  fields.addDriver(["timeGap", "controlGainP", "controlGainD", "standstillGap"]);

  const isStopping = (): boolean => tuningOf(tuner.settings, "driver", LEADER).speedLimit === 0;
  const handOver = (): void => {
    if (session.player === null) session.followed = LEADER;
    session.command(
      session.player === null ? { type: "takeOver", car: LEADER } : { type: "handBack", car: session.player },
    );
  };
  const drive = button("", handOver);
  const stop = button("Stop the leader", () => {
    if (session.player === LEADER) handOver();
    tuner.set("driver", "speedLimit", isStopping() ? undefined : 0, LEADER);
  });
  const controls = el(
    "div",
    { class: "stack" },
    pane.element,
    el(
      "div",
      { class: "row" },
      drive,
      stop,
      button("Restart", () => tuner.restart(), { title: "With these settings" }),
    ),
  );

  function gapsBehind(slot: number): (number | null)[] {
    const ahead = history.column(slot - 1, "progress", SPAN);
    const { length } = CAR_SHAPES[session.frame.cars[slot].preset];
    return history.column(slot, "progress", SPAN).map((progress, row) => (ahead[row] ?? 0) - (progress ?? 0) - length);
  }

  let shown: RaceSettings | undefined;
  return {
    element: el(
      "section",
      { class: "stack" },
      speeds.element,
      gaps.element,
      controls,
      el(
        "p",
        { class: "muted" },
        "Each car wants a gap of standstillGap + timeGap × its speed. Set timeGap to 0 and stop the leader: the wave grows down the line.",
      ),
    ),
    update() {
      const slots = plottedSlots(session.frame.cars.length);
      const times = history.times(SPAN);
      const speedColumns = COLOURS.map((_, line) =>
        line < slots.length ? history.column(slots[line], "speed", SPAN, displaySpeed(1, session.speedType)) : [],
      );
      const gapColumns = COLOURS.slice(1).map((_, line) =>
        line + 1 < slots.length ? gapsBehind(slots[line + 1]) : [],
      );
      speeds.setTitle(`Speeds, ${speedUnit(session)}`);
      speeds.show(times, speedColumns, timeWindow(times, SPAN), rangeOf(speedColumns, [0, 60]));
      gaps.show(times, gapColumns, timeWindow(times, SPAN), rangeOf(gapColumns, [0, 10]));

      controls.hidden = session.source !== null;
      setText(drive, session.player === null ? "Drive" : "Watch");
      stop.setAttribute("aria-pressed", String(isStopping()));
      if (shown !== tuner.settings) fields.refresh();
      shown = tuner.settings;
    },
    dispose() {
      for (const part of [speeds, gaps, pane]) part.dispose();
    },
  };
}
