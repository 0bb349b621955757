import type { CarChoice } from "../car/spec.ts";
import type { CarTuning } from "../car/types.ts";
import type { Driver, DriverControls, DriverFactory, DriverTuning, Senses } from "../drivers/driver.ts";
import type { SpeedType } from "../math/units.ts";
import type { Obstacle, Track } from "../track/types.ts";
import type { Frame } from "./frame.ts";

/**
 * Who drives a car: a built-in driver's name (`classic`, `racer`, `racer:easy`, `racer:medium`, `racer:hard`, `learned`,
 * `convoy`), a driver of your own, or `external` for a car whose controls you pass to `step`. A `name` with no `create`
 * is an external car listed under that name.
 */
export type Entrant = string | DriverFactory | { readonly name: string; readonly create?: DriverFactory };

/** What to race. */
export interface RaceOptions {
  /** From `parseTrack`. One track serves any number of races. Its tightest corners are fitted to the cars: see `race.track`. */
  track: Track;
  /** They fill the grid from the front, repeating. `["classic"]` by default. */
  drivers?: readonly Entrant[];
  /** The number of `drivers` by default, or 8 if none is given. */
  cars?: number;
  /** A preset's name or a car file: one for all, or a list that repeats down the grid. `gt` by default. */
  car?: CarChoice | readonly CarChoice[];
  /** 3 by default. A stage is driven once, whatever this says. */
  laps?: number;
  /**
   * On a stage, the seconds from one car's start to the next, from 5 to 600. Each is timed from its own.
   * With 0, the default, they start together.
   */
  startInterval?: number;
  /** 1 by default. The same options and seed give the same race. */
  seed?: number;
  /** The unit of the cars' `CurrentSpeed`. It changes nothing in the race, whose results are in m/s. */
  speedType?: SpeedType;
  /** Whether a car that makes no progress for a minute retires. True by default; without it, a race may never end. */
  retireStalled?: boolean;
  /** Whether a car that is stuck, overturned or outside the barriers is put back. True by default. */
  marshals?: boolean;
  /** Seconds from the green light at which the race ends, with the unfinished ranked by distance. None by default. */
  timeLimit?: number;
}

/** A change made between two ticks. `car` is a slot on the grid, from 0. */
export type Command =
  /** Puts a car back on the road, at rest and no farther along. One that has just been put back stays put. */
  | { type: "reset"; car: number }
  /** While a car is taken over, its controls are those passed to `step`, and its driver is listed as "human". */
  | { type: "takeOver" | "handBack"; car: number }
  /** Takes a car out of the race; `reason` becomes its `error`. */
  | { type: "retire"; car: number; reason: string }
  /** Replaces a car's tuning; with no `car`, every car's. An empty tuning restores the defaults. */
  | { type: "tuneCar"; car?: number; tuning: CarTuning }
  /** The same for a driver's own settings. */
  | { type: "tuneDriver"; car?: number; tuning: DriverTuning }
  /** Adds a fixed box, in world coordinates: the track file's, less `track.origin`. */
  | { type: "dropObstacle"; obstacle: Obstacle };

/** One car's race. Seconds and m/s. */
export interface CarResult {
  name: string;
  driver: string;
  /** From 1. */
  grid: number;
  /** From 1. */
  position: number;
  finished: boolean;
  /** From the green light to the finish; null if it did not finish. */
  time: number | null;
  /** The time of each finished lap. The first runs from the green light. */
  laps: number[];
  topSpeed: number;
  /** Touches of barriers and obstacles. Touches of the same thing within a second are one. */
  wallContacts: number;
  carContacts: number;
  resets: number;
  /** Passes of cars that were still racing, each counted once it is a length clear. */
  overtakes: number;
  /** Time with the car's centre beyond the road's edge. */
  offRoad: number;
  /** Time in a tow. */
  slipstream: number;
  /** Why it retired, or null. A car that the time limit stopped has not retired. */
  error: string | null;
}

/** A race's outcome. Nothing in it varies between runs. */
export interface RaceResult {
  version: 1;
  track: { name: string; length: number };
  seed: number;
  laps: number;
  /** Only if the race has one. */
  timeLimit?: number;
  /** Only if cars started one by one. */
  startInterval?: number;
  /** Physics steps, at 120 Hz. */
  ticks: number;
  /** Of every car's motion throughout. */
  hash: string;
  /** In finishing order. */
  cars: CarResult[];
}

/** A car whose controls you pass to `step`. Through this, a driver that runs elsewhere can do all that a `Driver` can. */
export interface ExternalSeat {
  /** Its slot on the grid, from 0. */
  readonly car: number;
  /** As it was entered. */
  readonly name: string;
  /** Whether the next step wants its controls: not before the green light, while taken over, or once it is out. */
  readonly isDriving: boolean;
  /** As a driver's `extraRays`. They are first cast at the end of the next step. */
  setExtraRays(rays: Driver["extraRays"]): void;
  /** The tunings that `tuneDriver` has sent it since the last call, oldest first. */
  takeTunings(): DriverTuning[];
  /** As when a driver throws: the car coasts through the next step, and then retires for this reason. */
  fail(reason: string): void;
}

/** A race in a Havok world of its own. A driver may read and command its race; stepping, restarting or disposing it throws. */
export interface Race {
  readonly track: Track;
  /** The seed of the current running. */
  readonly seed: number;
  /** The race as it stands, updated in place by each step. */
  readonly frame: Frame;
  /** The cars that were entered with no driver, in grid order. A restart makes new seats. */
  readonly externalSeats: readonly ExternalSeat[];
  /** True once all cars have finished or retired, or time is up. Stepping on lets them cruise, and changes no result. */
  readonly over: boolean;
  /** Advances 1/60 s. `controls[i]` drives car i if it is external or taken over; with none it coasts. */
  step(controls?: readonly (DriverControls | undefined)[]): void;
  /** Steps until the race is over. */
  run(): RaceResult;
  /** What car `index` senses now: what its driver will be shown on the next step. */
  senses(index: number): Senses;
  /** Applies a change before the next step. A bad one throws, and changes nothing. A driver's waits for the end of its tick. */
  command(command: Command): void;
  /** The outcome so far. */
  result(): RaceResult;
  /**
   * Goes back to the grid in a new world, with the same seed or another. `frame` and `senses` are then new objects.
   * Every command is undone, but `keepTuning` gives the cars and drivers their present tuning again.
   */
  restart(seed?: number, options?: { keepTuning?: boolean }): void;
  /** Releases the Havok world. */
  dispose(): void;
}
