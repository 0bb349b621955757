import { MOST_CARS, MOST_LAPS } from "../../race/plan.ts";
import { el, field } from "../dom.ts";
import { LEVELS, type Level } from "../session/grid.ts";
import { lapsToRace, type SettingValues } from "../storage/settings.ts";
import { countField, listField } from "./choices.ts";

const STARTS = { oneByOne: "In turn", together: "Together" };
const startOf = ({ oneByOne }: SettingValues) => (oneByOne ? "oneByOne" : "together");

/** The start menu's numbers and conditions. Each shows only where it has a say. */
export function createRaceFields(first: SettingValues, choose: (changes: Partial<SettingValues>) => void) {
  const inputs = {
    opponents: countField(first.opponents, MOST_CARS - 1, (opponents) => choose({ opponents })),
    aiCars: countField(first.aiCars, MOST_CARS - 2, (aiCars) => choose({ aiCars }), 0),
    level: listField<Level>(LEVELS, first.level, (level) => choose({ level })),
    laps: countField(lapsToRace(first), MOST_LAPS, (laps) => choose({ laps })),
    start: listField(STARTS, startOf(first), (way) => choose({ oneByOne: way === "oneByOne" })),
    time: listField({ day: "Day", dusk: "Dusk", night: "Night" }, first.time, (time) => choose({ time })),
    weather: listField({ dry: "Dry", rain: "Rain" }, first.weather, (weather) => choose({ weather })),
  };
  const opponents = field("Opponents", inputs.opponents);
  const aiCars = field("AI cars", inputs.aiCars);
  const level = field("Level", inputs.level);
  const laps = field("Laps", inputs.laps);
  const start = field("Start", inputs.start);
  const conditions = [field("Time", inputs.time), field("Weather", inputs.weather)];
  const note = el(
    "p",
    { class: "muted about", "data-testid": "stage-note" },
    "A stage is driven once, from start to finish.",
  );

  /** Another tab or a backup may have changed them. A number that is being typed is left alone. */
  function fill(values: SettingValues): void {
    const shown = { ...values, laps: lapsToRace(values), start: startOf(values) };
    for (const name of Object.keys(inputs) as (keyof typeof inputs)[]) {
      const input = inputs[name];
      if (input !== document.activeElement || input instanceof HTMLSelectElement) input.value = String(shown[name]);
    }
  }
  return {
    element: el("div", { class: "numbers" }, opponents, aiCars, level, laps, start, ...conditions, note),
    show(values: SettingValues, isStage: boolean, isSeasonUnderWay: boolean): void {
      const { mode } = values;
      const isRace = mode === "drive" || mode === "spectate";
      const isCup = mode === "championship";
      fill(values);
      opponents.hidden = !isRace && mode !== "convoy";
      aiCars.hidden = mode !== "versus";
      level.hidden = (!isRace && !isCup && mode !== "versus") || isSeasonUnderWay;
      laps.hidden = isStage || isCup;
      start.hidden = !isStage || !isRace;
      note.hidden = !isStage || isCup;
    },
  };
}
