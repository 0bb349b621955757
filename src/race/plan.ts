import { type ChosenCar, chooseCar } from "../car/choice.ts";
import type { DriverFactory } from "../drivers/driver.ts";
import { InputError } from "../math/errors.ts";
import { requireSpeedType, type SpeedType } from "../math/units.ts";
import { gridSlots, type Start } from "../track/grid.ts";
import { describeValue } from "../track/keys.ts";
import type { Track } from "../track/types.ts";
import { fitTrack } from "./fit-track.ts";
import type { NamedDriver } from "./seat.ts";
import type { Entrant, RaceOptions } from "./types.ts";

export const MOST_CARS = 200;
export const MOST_LAPS = 10_000;
/** Seconds between starts. A car needs the least to get away, and the next its countdown. */
export const SHORTEST_INTERVAL = 5;
export const LONGEST_INTERVAL = 600;
export const EXTERNAL = "external";

/** A race's options, checked and with every default filled in. */
export interface RacePlan {
  readonly track: Track;
  readonly grid: readonly { readonly driver: NamedDriver; readonly car: ChosenCar; readonly slot: Start }[];
  /** Whether the cars set off at once from places of their own, with no countdown. */
  readonly isRolling: boolean;
  readonly laps: number;
  readonly seed: number;
  readonly speedType: SpeedType;
  readonly retireStalled: boolean;
  readonly marshals: boolean;
  /** Seconds; Infinity for none. */
  readonly timeLimit: number;
  /** Seconds; 0 if the cars start together. */
  readonly startInterval: number;
}

export interface PlanOptions extends RaceOptions {
  /** One for each car, on the track as fitted to them. They make a rolling start. */
  readonly starts?: readonly Start[];
  /** Whether the road is in its world already, and so can't be fitted to the cars. */
  readonly isLaid?: boolean;
}

export type DriverCatalogue = Readonly<Record<string, DriverFactory>>;

export function requireWhole(name: string, value: number, least: number, most: number): number {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new InputError(`The ${name} must be a whole number from ${least} to ${most}, not ${JSON.stringify(value)}.`);
}

export function requireSeed(seed: number): number {
  return requireWhole("seed", seed, 0, Number.MAX_SAFE_INTEGER);
}

function requireTimeLimit(seconds: number): number {
  if (typeof seconds === "number" && seconds > 0) return seconds;
  throw new InputError(`The time limit must be a number of seconds above 0, not ${describeValue(seconds)}.`);
}

function requireInterval(seconds: number, track: Track): number {
  if (seconds === 0) return seconds;
  if (typeof seconds !== "number" || !(seconds >= SHORTEST_INTERVAL && seconds <= LONGEST_INTERVAL)) {
    throw new InputError(
      `The start interval must be 0, or from ${SHORTEST_INTERVAL} to ${LONGEST_INTERVAL} seconds, not ${describeValue(seconds)}.`,
    );
  }
  if (track.closed) throw new InputError("Cars start one by one only on a stage, and this track is a circuit.");
  return seconds;
}

function nameDriver(entrant: Entrant, catalogue: DriverCatalogue): NamedDriver {
  if (typeof entrant === "function") return { name: entrant.name || "custom", create: entrant };
  if (entrant === EXTERNAL) return { name: EXTERNAL };
  if (typeof entrant === "string") {
    if (Object.hasOwn(catalogue, entrant)) return { name: entrant, create: catalogue[entrant] };
    throw new InputError(
      `There is no driver called ${JSON.stringify(entrant)}. The drivers are ${Object.keys(catalogue).join(", ")}.`,
    );
  }
  if (typeof entrant === "object" && entrant !== null && "drive" in entrant) {
    throw new InputError("A race makes a driver for each car and each restart. Pass () => yourDriver, not the driver.");
  }
  if (typeof entrant?.name === "string" && ["function", "undefined"].includes(typeof entrant.create)) return entrant;
  throw new InputError("A driver is a name, a function that makes a driver, or { name, create }.");
}

export function planRace(options: PlanOptions, catalogue: DriverCatalogue): RacePlan {
  if (!options?.track?.line) throw new InputError("A race needs { track }, with a track made by parseTrack.");
  const { car = "gt", speedType = "KPH", retireStalled = true, marshals = true, starts } = options;
  const given = options.drivers ?? [];
  if (!Array.isArray(given)) throw new InputError('drivers must be a list, such as ["classic", "racer"].');
  const drivers = (given.length > 0 ? given : ["classic"]).map((entrant) => nameDriver(entrant, catalogue));
  const choices = [car].flat().map(chooseCar);
  if (choices.length === 0) throw new InputError("The list of cars is empty.");
  const cars = requireWhole("number of cars", options.cars ?? (given.length || 8), 1, MOST_CARS);
  const specs = choices.map(({ spec }) => spec);
  const track = options.isLaid ? options.track : fitTrack(options.track, specs.slice(0, cars));
  const laps = requireWhole("number of laps", options.laps ?? 3, 1, MOST_LAPS);
  const slots = starts ?? gridSlots(track.line, track.obstacles, cars, Math.max(...specs.map(({ length }) => length)));
  if (slots.length < cars) {
    throw new InputError(
      `${cars} cars don't fit on this ${Math.round(track.length)} m track. Its grid holds ${slots.length}.`,
    );
  }
  return {
    track,
    grid: slots.map((slot, i) => ({ driver: drivers[i % drivers.length], car: choices[i % choices.length], slot })),
    isRolling: starts !== undefined,
    laps: track.closed ? laps : 1,
    startInterval: requireInterval(options.startInterval ?? 0, track),
    seed: requireSeed(options.seed ?? 1),
    speedType: requireSpeedType(speedType),
    retireStalled,
    marshals,
    timeLimit: requireTimeLimit(options.timeLimit ?? Infinity),
  };
}
