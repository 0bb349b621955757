import type { CarFacts } from "../../car/types.ts";
import { atan2 } from "../../math/trig.ts";
import type { CentreLine } from "../../track/types.ts";
import type { Driver, DriverControls, DriverFactory, Insight, Senses } from "../driver.ts";
import { type Intent, Recovery } from "../recovery.ts";
import { RacerInsight } from "./insight.ts";
import { paceOf, type RacerLevel } from "./levels.ts";
import { Navigator } from "./navigator.ts";
import { Pilot } from "./pilot.ts";
import { type Plan, planFor, planOnLine } from "./plan/plan.ts";

/** m/s above which, pointing down the road, it can't be in need of recovery. */
const UNDER_WAY = 8;

/** Metres down the road of the point that it turns toward when it recovers. */
const AIM_AHEAD = 12;

class Aim implements Intent {
  bearing = 0;
  wantsToMove = true;
}

/** One racer in one car: the navigator proposes, the pilot drives, and recovery takes over when it is stuck. */
export class Racer implements Driver {
  insight!: Insight;
  private navigator!: Navigator;
  private pilot!: Pilot;
  private readonly pace: number;
  private readonly recovery = new Recovery();
  private readonly intent = new Aim();

  constructor(road: CentreLine, car: CarFacts, pace: number) {
    this.pace = pace;
    this.adopt(planFor(road, car));
  }

  drive(senses: Senses): DriverControls {
    if (senses.car !== this.navigator.plan.car) this.adopt(planOnLine(this.navigator.plan.line, senses.car));
    const { navigator, recovery } = this;
    navigator.update(senses);
    this.updateIntent(senses);
    if (recovery.update(senses, this.intent)) return recovery.controls;
    return this.pilot.fly(senses, navigator.me, navigator.target);
  }

  private adopt(plan: Plan): void {
    this.navigator = new Navigator(plan, this.pace);
    this.pilot = new Pilot(plan.car, plan.line);
    this.insight = new RacerInsight(this.navigator, this.pilot, this.recovery);
  }

  /** Radians from the nose to a point a little way down the middle of the road, or down the path round something. */
  private bearingOfRoad(): number {
    const { me, plan, path, avoidance } = this.navigator;
    const middle = (plan.line.low[me.index] + plan.line.high[me.index]) / 2;
    const aside = ((avoidance.avoids ? path.knots[5] : middle) - me.offset) / AIM_AHEAD;
    return atan2(aside * me.facing - me.askew, me.facing + aside * me.askew);
  }

  private updateIntent(senses: Senses): void {
    const { intent } = this;
    const { me, target, avoidance, isHeldUp } = this.navigator;
    const isUnderWay = senses.speed > UNDER_WAY && me.facing > 0;
    intent.bearing = isUnderWay ? 0 : this.bearingOfRoad();
    // Stopped too close to steer for a gap, it has to back away first.
    const isTooClose = avoidance.isStopping && !avoidance.isBlocked && !isHeldUp;
    intent.wantsToMove = target.speed > 0.5 || isTooClose || me.facing < 0.3;
  }
}

/** Racers for a race, which tells them of its obstacles and lets them plan before the start. */
export function racerAt(level: RacerLevel): DriverFactory {
  return ({ track, car, random }) => new Racer(track.line, car, paceOf(level, random));
}
