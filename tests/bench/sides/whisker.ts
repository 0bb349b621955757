import { createRace } from "../../../src/index.ts";
import { track } from "./course.ts";

/** Whisker's whole tick: sensing, drivers, car, Havok, laps, standings and contacts. */
export const whisker = (driver) => async (cars) => {
  const race = await createRace({ track, drivers: [driver], cars, laps: 1000 });
  while (race.frame.phase === "countdown") race.step();
  return {
    tick: () => race.step(),
    speeds: () => race.frame.cars.map((car) => car.speed),
    dispose: () => race.dispose(),
  };
};
