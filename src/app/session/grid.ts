import type { RaceOptions } from "../../race/types.ts";
import { inWeather } from "../../track/conditions.ts";
import type { Mode, RaceSetup } from "./types.ts";

/** The opponents on offer, with their names in the menu. */
export const LEVELS = {
  classic: "Classic",
  "racer:easy": "Easy",
  "racer:medium": "Medium",
  "racer:hard": "Hard",
  racer: "Expert",
  learned: "Learned",
  mixed: "Mixed",
} as const;
export type Level = keyof typeof LEVELS;

export function isLevel(value: unknown): value is Level {
  return typeof value === "string" && Object.hasOwn(LEVELS, value);
}

/** A mixed field has its slowest at the front, which makes for passing. */
export function driversOf(level: Level): string[] {
  return level === "mixed" ? ["classic", "racer:easy", "racer:medium", "racer:hard", "racer"] : [level];
}

/** Seconds between starts, when the menu's choice is one by one. */
export const START_INTERVAL = 10;
/** Seconds of waiting, times cars: the most that is hurried through before the player's start. A dozen cars fit. */
const MOST_WAITING = 1440;

function intervalOf({ track, startInterval = 0 }: RaceSetup): number {
  return track.closed ? 0 : startInterval;
}

/** The grid slot that the player starts in, or null for a spectator. */
export function playerSlot(setup: RaceSetup): number | null {
  const { mode, cars } = setup;
  if (mode === "spectate" || mode === "versus") return null;
  return mode === "drive" ? Math.min(cars - 1, Math.floor(MOST_WAITING / (cars * intervalOf(setup)))) : 0;
}

export function isSolo(mode: Mode): boolean {
  return mode === "trial" || mode === "drift";
}

export function raceOptions(setup: RaceSetup): RaceOptions {
  const { track, mode, drivers, cars, car, laps, seed } = setup;
  const common = { track: inWeather(track, setup.weather), car, laps, seed };
  if (isSolo(mode)) return { ...common, drivers: drivers.slice(0, 1), cars: 1, retireStalled: false };
  if (mode === "versus") return { ...common, drivers, cars: Math.max(2, cars) };
  if (mode !== "convoy") return { ...common, drivers, cars, startInterval: intervalOf(setup) };
  const line = Array.from({ length: cars }, (_, slot) => (slot === 0 ? drivers[0] : "convoy"));
  return { ...common, drivers: line, cars, retireStalled: false };
}

/** A setup with changes, less whatever made sense only for what they replace. */
export function changedSetup(setup: RaceSetup, changes: Partial<RaceSetup>): RaceSetup {
  const differs = (name: keyof RaceSetup) => name in changes && changes[name] !== setup[name];
  return {
    ...setup,
    ...(differs("track") && { trackId: undefined }),
    ...(differs("drivers") && { connect: undefined }),
    ...((["track", "mode", "cars", "drivers"] as const).some(differs) && { commands: undefined }),
    ...(Object.keys(changes).length > 0 && { round: undefined }),
    ...changes,
  };
}
