import { conditionsOf } from "../track/conditions.ts";
import type { Address } from "./address.ts";
import type { RaceSetup } from "./session/types.ts";
import type { SettingValues } from "./storage/settings.ts";
import { bundledTrack, TRACK_IDS } from "./tracks/catalogue.ts";

/** The race that an address starts, but for what it says. */
const DEFAULT_RACE = {
  trackId: "oval",
  mode: "spectate",
  drivers: ["classic"],
  cars: 8,
  car: "gt",
  laps: 3,
  seed: 1,
} as const;

const DRIFT = { trackId: "city", car: "drift" } as const;

/** The race that the page opens with. Behind the menu it has the track and the conditions last chosen there. */
export function firstRace(
  { direct, race }: Address,
  last: Pick<SettingValues, "track" | "time" | "weather">,
): RaceSetup {
  const kept = TRACK_IDS.find((id) => id === last.track);
  const chosen = {
    ...DEFAULT_RACE,
    ...(!direct && { trackId: kept ?? DEFAULT_RACE.trackId, ...conditionsOf(last) }),
    ...(race.mode === "drift" && DRIFT),
    ...race,
  };
  // As on the command line, a list of drivers is the field unless the number of cars is given too.
  const cars = race.cars ?? (race.drivers && race.drivers.length > 1 ? race.drivers.length : chosen.cars);
  return { ...chosen, cars, track: bundledTrack(chosen.trackId) };
}
