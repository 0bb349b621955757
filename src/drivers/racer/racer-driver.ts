import type { CarFacts } from "../../car/types.ts";
import { DEGREE } from "../../math/units.ts";
import type { Driver, DriverControls, Insight, Senses } from "../driver.ts";
import { wholeSenses } from "../whole-senses.ts";
import { paceOf } from "./levels.ts";
import { type RacerOptions, readOptions } from "./options.ts";
import { Racer } from "./racer.ts";

export type { RacerLevel } from "./levels.ts";
export type { RacerOptions };

/** Closest together where they reach farthest, so that a box is met from far enough off to steer round it. */
const FAN = [1, 2, 3.5, 5, 7, 9.5, 12.5, 16, 21, 28, 38].flatMap((degrees) =>
  [-1, 1].map((side) => ({
    angle: side * degrees * DEGREE,
    length: Math.min(160, 20 + 700 / degrees),
    onTrack: false,
  })),
);

/**
 * An AI that drives at the limit of its car, on a racing line that it works out itself, and races other cars cleanly.
 * Make one for each car.
 *
 * @example
 * const centreLine = [{ x: 0, z: 0 }, { x: 300, z: 0 }, { x: 320, z: 180, width: 16 }, { x: -40, z: 150 }];
 * addCar(scene, { position, driver: new RacerDriver({ centreLine, level: "medium" }) });
 */
export class RacerDriver implements Driver {
  /** Rays that look into the bend ahead, where the standard seven don't. They find a scene's own obstacles; a race casts none. */
  readonly extraRays: Driver["extraRays"] = FAN;
  /** @internal */
  readonly listedAs: string;
  private readonly start: (car: CarFacts) => Racer;
  private racer: Racer | undefined = undefined;

  /** Throws if an option is wrong, or if the points make no road. */
  constructor(options: RacerOptions) {
    const { road, stopAt, level, random } = readOptions(options);
    const pace = paceOf(level, random);
    this.listedAs = level === "full" ? "racer" : `racer:${level}`;
    this.start = (car) => new Racer(road, car, pace, stopAt);
  }

  /** Its line, its path and its reasons, once it has begun to drive. */
  get insight(): Insight | undefined {
    return this.racer?.insight;
  }

  /** The controls for this tick. The first call works out the racing line, unless a car like this one already has. */
  drive(senses: Senses): DriverControls {
    const whole = wholeSenses(senses);
    this.racer ??= this.start(whole.car);
    return this.racer.drive(whole);
  }
}
