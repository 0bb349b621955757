import type { Scene } from "@babylonjs/core/scene.js";
import type { DriverFactory } from "../drivers/driver.ts";
import { InputError } from "../math/errors.ts";
import { planRace, type RacePlan } from "../race/plan.ts";
import type { RaceOptions } from "../race/types.ts";
import { trackThrough } from "../track/host-road.ts";
import type { Track, TrackFile, TrackPoint } from "../track/types.ts";
import type { SceneTrack } from "./add-track.ts";
import { Fleet } from "./fleet.ts";
import { SceneCar } from "./scene-car.ts";
import { SceneRace } from "./scene-race.ts";
import { requireScene, warnOfUnknown } from "./show.ts";

/** Options for `addRace`. Give either `course` or `centreLine`. */
export interface SceneRaceOptions
  extends Pick<RaceOptions, "laps" | "seed" | "timeLimit" | "retireStalled" | "marshals" | "startInterval"> {
  /** From `addTrack`. */
  course?: SceneTrack;
  /** Points down the middle of a road of your own, in driving order and within 3 m of its height. The first is the start. */
  centreLine?: readonly Readonly<TrackPoint>[];
  /** With a `centreLine`: false makes a stage, from the first point to the last. Leave ground beyond both. */
  closed?: boolean;
  /** With a `centreLine`: the metres that a car may stray beyond the road's edge before it is put back; 6 by default. */
  runoff?: number;
  /** With a `centreLine`: fixed boxes of yours for drivers to go round. They get no colliders. */
  obstacles?: TrackFile["obstacles"];
  /** From `addCar`. The race puts them on the grid in this order. */
  cars: readonly SceneCar[];
  /** Makes the driver of the car in the same place, at each start. A bot file's default export is one. Others keep theirs. */
  drivers?: readonly (DriverFactory | undefined)[];
}

const OPTIONS = {
  course: true,
  centreLine: true,
  runoff: true,
  obstacles: true,
  cars: true,
  drivers: true,
  laps: true,
  seed: true,
  timeLimit: true,
  retireStalled: true,
  marshals: true,
  startInterval: true,
  closed: true,
} as const;

function refuse(message: string): never {
  throw new InputError(`addRace: ${message}`);
}

function trackOf(scene: Scene, { course, centreLine, closed, runoff, obstacles }: SceneRaceOptions): Track {
  if ((course === undefined) === (centreLine === undefined)) refuse("give either a course or a centreLine");
  if (centreLine !== undefined) return trackThrough(centreLine, { closed, runoff, obstacles }, refuse);
  if (!course?.laid) refuse("course must be one made by addTrack");
  if (!course.isIn(scene)) refuse("the course or its physics has been disposed, or it is in another scene");
  for (const [name, value] of Object.entries({ closed, runoff, obstacles })) {
    if (value !== undefined) console.warn(`addRace's ${name} is for a centreLine. A course's comes from its track.`);
  }
  return course.track;
}

function checkCars(scene: Scene, { cars, drivers = [] }: SceneRaceOptions): void {
  if (!Array.isArray(cars) || cars.length === 0 || !cars.every((car) => car instanceof SceneCar)) {
    refuse("cars must be a list of one or more from addCar");
  }
  if (new Set(cars).size < cars.length) refuse("a car is listed twice");
  if (!cars.every((car) => car.isLive && car.node.getScene() === scene))
    refuse("a car has been disposed, or is in another scene");
  if (!Array.isArray(drivers) || drivers.some((create) => create !== undefined && typeof create !== "function")) {
    refuse("drivers must be a list of functions that make drivers. Give a ready-made driver to addCar");
  }
  if (drivers.length > cars.length) refuse(`there are ${drivers.length} drivers for ${cars.length} cars`);
}

/** Races cars of a scene under the game's rules: a countdown, laps, standings and marshals. A scene has one at a time. */
export function addRace(scene: Scene, options: SceneRaceOptions): SceneRace {
  requireScene(scene, "addRace");
  if (typeof options !== "object" || options === null) refuse("it needs options, such as { course, cars }");
  warnOfUnknown(options, OPTIONS, "addRace");
  checkCars(scene, options);
  const { course, drivers = [], laps, timeLimit, retireStalled, marshals, startInterval } = options;
  const cars = [...options.cars];
  const track = trackOf(scene, options);
  const rules = { track, isLaid: true, laps, timeLimit, retireStalled, marshals, startInterval };
  const planWith = (seed: number | undefined): RacePlan =>
    planRace({ ...rules, seed, cars: cars.length, car: cars.map(({ spec }) => spec), drivers: ["external"] }, {});
  const fleet = Fleet.of(scene);
  if (fleet.race) refuse("this scene has a race already. Restart it, or dispose of it first");
  return new SceneRace(fleet, planWith, options.seed, course, cars, [...drivers]);
}
