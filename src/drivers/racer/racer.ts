import type { CarFacts } from "../../car/types.ts";
import type { Random } from "../../math/random.ts";
import { speedInWords } from "../../math/units.ts";
import { Vector } from "../../math/vector.ts";
import { surfacePoint, valueAt } from "../../track/coordinates.ts";
import type { CentreLine } from "../../track/types.ts";
import type { Driver, DriverControls, DriverFactory, Insight, Senses } from "../driver.ts";
import { K } from "./grip.ts";
import { paceOf, type RacerLevel } from "./levels.ts";
import { Pilot, Target } from "./pilot.ts";
import { type Plan, planFor, planOnLine } from "./plan/plan.ts";
import { Whereabouts } from "./whereabouts.ts";

/** One racer in one car. */
export class Racer implements Driver {
  insight: Insight | undefined;
  private plan: Plan;
  private pilot: Pilot;
  private readonly pace: number;
  private readonly me = new Whereabouts();
  private readonly target = new Target();

  constructor(road: CentreLine, car: CarFacts, level: RacerLevel, random: Random) {
    this.plan = planFor(road, car);
    this.pilot = new Pilot(car, this.plan.line);
    this.pace = paceOf(level, random);
    const { me, target } = this;
    const { line, profile } = this.plan;
    this.insight = {
      line: { x: line.x, y: line.y, z: line.z, speed: profile.speed },
      get aim() {
        return surfacePoint(line, me.distance + 10, 0, new Vector());
      },
      get desiredSpeed() {
        return target.speed;
      },
      describe: (speedType) => `on the racing line, aiming for ${speedInWords(target.speed, speedType)}`,
    };
  }

  drive(senses: Senses): DriverControls {
    if (senses.car !== this.plan.car) {
      this.plan = planOnLine(this.plan.line, senses.car);
      this.pilot = new Pilot(senses.car, this.plan.line);
    }
    const { me, target, pace } = this;
    const { line, profile } = this.plan;
    me.update(line, senses);
    const speeds = pace < 1 ? profile.speed : profile.limit;
    target.curvature = valueAt(line, line.curvature, me.distance + senses.speed * K.prev);
    target.speed = pace * valueAt(line, speeds, me.distance);
    target.acceleration = ((pace * valueAt(line, speeds, me.distance + 2) - target.speed) * senses.speed) / 2;
    return this.pilot.fly(senses, me, target);
  }
}

/** Racers for a race, which tells them of its obstacles and lets them plan before the start. */
export function racerAt(level: RacerLevel): DriverFactory {
  return ({ track, car, random }) => new Racer(track.line, car, level, random);
}
