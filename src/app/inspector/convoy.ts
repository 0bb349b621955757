import { chooseCar } from "../../car/choice.ts";
import { displaySpeed } from "../../math/units.ts";
import type { RaceSettings } from "../../race/settings.ts";
import { el } from "../dom.ts";
import { Plot, rangeOf, type Series } from "../instruments/plot.ts";
import { SettingsPane } from "../instruments/settings-pane.ts";
import type { Session } from "../session/types.ts";
import { createLeaderTools } from "./convoy-leader.ts";
import { TuningFields } from "./fields.ts";
import type { History } from "./history.ts";
import { type Panel, speedUnit, timeWindow } from "./panel.ts";
import type { Tuner } from "./tuner.ts";

const SPAN = 15;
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
    (colour, index): Series => ({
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
  const fields = new TuningFields(pane, tuner, {
    car: () => cars()[cars().length - 1],
    spec: () => chooseCar(session.setup.car).spec,
    slot: () => undefined,
  });
  fields.addDriver(["timeGap", "controlGainP", "controlGainD", "standstillGap"]);

  const leader = createLeaderTools(session, tuner);
  const controls = el("div", { class: "stack" }, leader.element, pane.element);

  /** The gaps from the head of the line back, by place rather than by car, as a pile-up can change the order. */
  function gapsAt(places: readonly number[]): number[][] {
    const { cars } = session.frame;
    const progress = cars.map(({ index }) => history.column(index, "progress", SPAN));
    const lines = progress[0].map((_, row) => progress.map((column) => column[row] ?? 0).sort((a, b) => b - a));
    const { length } = cars[0].model;
    return places.map((place) => lines.map((line) => Math.max(0, line[place - 1] - line[place] - length)));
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
        "Each car wants a gap of standstillGap + timeGap × its speed. Dab the brakes, and the wave fades down the line. Restart with timeGap 0, and it grows.",
      ),
    ),
    update() {
      const slots = plottedSlots(session.frame.cars.length);
      const times = history.times(SPAN);
      const toDisplay = displaySpeed(1, session.speedType);
      const speedColumns = slots.map((slot) => history.column(slot, "speed", SPAN, toDisplay));
      const gapColumns = gapsAt(slots.slice(1));
      // Close about the leader's speed, or a small wave would not show.
      const latest = speedColumns[0].at(-1) ?? 0;
      speeds.setTitle(`Speeds, ${speedUnit(session)}`);
      speeds.show(
        times,
        speedColumns,
        timeWindow(times, SPAN),
        rangeOf(speedColumns, [Math.max(0, latest - 15), latest + 5]),
      );
      gaps.show(times, gapColumns, timeWindow(times, SPAN), rangeOf(gapColumns, [0, 10]));

      controls.hidden = session.source !== null;
      leader.update();
      if (shown !== tuner.settings) fields.refresh();
      shown = tuner.settings;
    },
    dispose() {
      for (const part of [speeds, gaps, pane, leader]) part.dispose?.();
    },
  };
}
