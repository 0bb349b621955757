import type { RaceOptions } from "../../race/types.ts";
import type { RaceSetup } from "./types.ts";

/** The opponents on offer, with their names in the menu. */
export const LEVELS = {
  classic: "Classic",
  "racer:easy": "Easy",
  "racer:medium": "Medium",
  "racer:hard": "Hard",
  racer: "Expert",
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

/** The grid slot that the player starts in, or null for a spectator. */
export function playerSlot({ mode, cars }: RaceSetup): number | null {
  if (mode === "spectate") return null;
  return mode === "drive" ? cars - 1 : 0;
}

export function raceOptions({ track, mode, drivers, cars, car, laps, seed }: RaceSetup): RaceOptions {
  const common = { track, car, laps, seed };
  if (mode === "trial") return { ...common, drivers: drivers.slice(0, 1), cars: 1, retireStalled: false };
  if (mode !== "convoy") return { ...common, drivers, cars };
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
    ...changes,
  };
}
