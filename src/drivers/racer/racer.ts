import type { CarFacts } from "../../car/types.ts";
import { atan2 } from "../../math/trig.ts";
import type { CentreLine } from "../../track/types.ts";
import type { Driver, DriverControls, DriverFactory, Insight, Senses } from "../driver.ts";
import { Recovery } from "../recovery.ts";
import { RacerInsight } from "./insight.ts";
import { paceOf, type RacerLevel } from "./levels.ts";
import { Navigator } from "./navigator.ts";
import { Pilot, WORTH_MOVING } from "./pilot.ts";
import { type Plan, planFor, planOnLine } from "./plan/plan.ts";

/** m/s above which, pointing down the road, it can't be in need of recovery. */
const UNDER_WAY = 8;

/** Metres down the road of the point that it turns toward when it recovers. */
const AIM_AHEAD = 12;

/** Backing away: metres of room wanted first, seconds that it waits for them, metres left over, and m/s² to stop. */
const REVERSING = { room: 3, patience: 6, margin: 0.7, braking: 6 } as const;

class Aim {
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
  /** Metres to the car behind, and seconds spent standing. */
  private roomBehind = Infinity;
  private waitedFor = 0;

  constructor(road: CentreLine, car: CarFacts, pace: number) {
    this.pace = pace;
    this.adopt(planFor(road, car));
  }

  drive(senses: Senses): DriverControls {
    if (senses.car !== this.navigator.plan.car) this.adopt(planOnLine(this.navigator.plan.line, senses.car));
    const { navigator, recovery } = this;
    navigator.update(senses);
    this.updateIntent(senses);
    if (!recovery.update(senses, this.intent.bearing, this.intent.wantsToMove))
      return this.pilot.fly(senses, navigator.me, navigator.target);
    // The rear rays look to the sides, so recovery can't see a car straight behind.
    if (recovery.controls.accel < 0 || senses.speed < 0) this.measureRoomBehind(senses);
    else this.roomBehind = Infinity;
    if (this.roomBehind < REVERSING.margin + (senses.speed * senses.speed) / (2 * REVERSING.braking)) {
      recovery.controls.accel = 0;
      recovery.controls.brake = 1;
    }
    return recovery.controls;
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
    const { intent, recovery } = this;
    const { me, target, avoidance, isHeldUp } = this.navigator;
    const isUnderWay = senses.speed > UNDER_WAY && me.facing > 0;
    intent.bearing = isUnderWay ? 0 : this.bearingOfRoad();
    // Stopped too close to steer for a gap, it has to back away first.
    const isTooClose = avoidance.isStopping && !avoidance.isBlocked && !isHeldUp;
    if (isTooClose && target.speed <= WORTH_MOVING) this.measureRoomBehind(senses);
    this.waitedFor = Math.abs(senses.speed) < 0.5 ? this.waitedFor + senses.dt : 0;
    const mayBackAway = recovery.isActive || this.roomBehind > REVERSING.room || this.waitedFor > REVERSING.patience;
    intent.wantsToMove = target.speed > WORTH_MOVING || (isTooClose && mayBackAway) || me.facing < 0.3;
  }

  private measureRoomBehind({ rivals, position, forward, right, car }: Senses): void {
    this.roomBehind = Infinity;
    for (let i = 0; i < rivals.length; i++) {
      const x = rivals[i].position.x - position.x;
      const z = rivals[i].position.z - position.z;
      const behind = -(x * forward.x + z * forward.z);
      const isInLine =
        Math.abs(x * right.x + z * right.z) < car.width + 0.7 && Math.abs(rivals[i].position.y - position.y) < 3;
      if (isInLine && behind > car.length / 2) this.roomBehind = Math.min(this.roomBehind, behind - car.length);
    }
  }
}

/** Racers for a race, which tells them of its obstacles and lets them plan before the start. */
export function racerAt(level: RacerLevel): DriverFactory {
  return ({ track, car, random }) => new Racer(track.line, car, paceOf(level, random));
}
