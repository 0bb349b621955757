import { MOST_CARS, MOST_LAPS } from "../../race/plan.ts";
import { el, field } from "../dom.ts";
import { LEVELS, type Level } from "../session/grid.ts";
import type { MenuMode } from "../session/types.ts";
import { lapsToRace, type SettingValues } from "../storage/settings.ts";
import { countField, listField } from "./choices.ts";

/** The start menu's numbers and conditions. Each shows only where it has a say. */
export function createRaceFields(values: SettingValues, choose: (changes: Partial<SettingValues>) => void) {
  const opponents = field(
    "Opponents",
    countField(values.opponents, MOST_CARS - 1, (opponents) => choose({ opponents })),
  );
  const aiCars = field(
    "AI cars",
    countField(values.aiCars, MOST_CARS - 2, (aiCars) => choose({ aiCars }), 0),
  );
  const level = field(
    "Level",
    listField<Level>(LEVELS, values.level, (level) => choose({ level })),
  );
  let chosenLaps = values.laps;
  const lapCount = countField(lapsToRace(values), MOST_LAPS, (laps) => {
    chosenLaps = laps;
    choose({ laps });
  });
  const laps = field("Laps", lapCount);
  const starts = { oneByOne: "In turn", together: "Together" };
  const start = field(
    "Start",
    listField(starts, values.oneByOne ? "oneByOne" : "together", (way) => choose({ oneByOne: way === "oneByOne" })),
  );
  const time = field(
    "Time",
    listField({ day: "Day", dusk: "Dusk", night: "Night" }, values.time, (time) => choose({ time })),
  );
  const weather = field(
    "Weather",
    listField({ dry: "Dry", rain: "Rain" }, values.weather, (weather) => choose({ weather })),
  );
  const note = el(
    "p",
    { class: "muted about", "data-testid": "stage-note" },
    "A stage is driven once, from start to finish.",
  );
  return {
    element: el("div", { class: "numbers" }, opponents, aiCars, level, laps, start, time, weather, note),
    show(mode: MenuMode, isStage: boolean, isSeasonUnderWay: boolean): void {
      const isRace = mode === "drive" || mode === "spectate";
      const isCup = mode === "championship";
      opponents.hidden = !isRace && mode !== "convoy";
      aiCars.hidden = mode !== "versus";
      level.hidden = (!isRace && !isCup && mode !== "versus") || isSeasonUnderWay;
      laps.hidden = isStage || isCup;
      if (lapCount !== document.activeElement) lapCount.valueAsNumber = lapsToRace({ laps: chosenLaps, mode });
      start.hidden = !isStage || !isRace;
      note.hidden = !isStage || isCup;
    },
  };
}
