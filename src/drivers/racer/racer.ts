import type { CarFacts } from "../../car/types.ts";
import { atan2 } from "../../math/trig.ts";
import { stoppingPlace } from "../../track/grid.ts";
import type { CentreLine } from "../../track/types.ts";
import type { Driver, DriverControls, DriverFactory, Insight, Senses } from "../driver.ts";
import { Footwork } from "../footwork.ts";
import { Recovery } from "../recovery.ts";
import { RacerInsight } from "./insight.ts";
import { paceOf, type RacerLevel } from "./levels.ts";
import { LocalPlanner } from "./local-planner.ts";
import { PathTracker, WORTH_MOVING } from "./path-tracker.ts";
import { type Plan, planFor, planOnLine } from "./plan/plan.ts";

/** m/s below which it is standing, and above which, pointing down the road, it can't be in need of recovery. */
const STANDING = 0.5;
const UNDER_WAY = 8;
/** The cosine of the angle to the line past which it turns round, even while it waits. */
const SIDEWAYS = 0.3;
/** Metres down the road of the point that it turns toward when it recovers, and the station of the path about there. */
const AIM = { distance: 12, station: 5 } as const;
/** Backing away: metres of room wanted first, seconds that it waits for them, metres left over, and m/s² to stop. */
const REVERSING = { room: 3, patience: 6, margin: 0.7, braking: 6 } as const;
/** Metres of air beside it, and of height, within which a car behind is in its way. */
const IN_LINE = { air: 0.7, height: 3 } as const;

/** One racer in one car: the planner sets a target, the tracker drives to it, and recovery takes over when it is stuck. */
export class Racer implements Driver {
  insight!: Insight;
  private planner!: LocalPlanner;
  private tracker!: PathTracker;
  private readonly recovery = new Recovery();
  private readonly footwork = new Footwork();
  /** Seconds spent standing. */
  private waitedFor = 0;

  /** On an open road it stops `stopAt` metres along. */
  constructor(road: CentreLine, car: CarFacts, pace: number, stopAt = stoppingPlace(road)) {
    const plan = planFor(road, car);
    this.adopt(plan, pace, plan.line.sampleBeside(stopAt) * plan.line.spacing);
  }

  drive(senses: Senses): DriverControls {
    return this.footwork.ease(this.choose(senses), senses);
  }

  private choose(senses: Senses): DriverControls {
    const { plan, pace, stopAt } = this.planner;
    if (senses.car !== plan.car) this.adopt(planOnLine(plan.line, senses.car), pace, stopAt);
    const { planner, recovery } = this;
    const { speed } = senses;
    planner.update(senses);
    this.waitedFor = Math.abs(speed) < STANDING ? this.waitedFor + senses.dt : 0;
    const bearing = speed > UNDER_WAY && planner.me.facing > 0 ? 0 : bearingOfRoad(planner);
    if (!recovery.update(senses, bearing, this.wantsToMove(senses)))
      return this.tracker.drive(senses, planner.me, planner.target, planner.felt.share);
    // The rear rays look to the sides, so recovery can't see a car straight behind.
    const isReversing = recovery.controls.accel < 0 || speed < 0;
    if (isReversing && roomBehind(senses) < REVERSING.margin + (speed * speed) / (2 * REVERSING.braking)) {
      recovery.controls.accel = 0;
      recovery.controls.brake = 1;
    }
    return recovery.controls;
  }

  private adopt(plan: Plan, pace: number, stopAt: number): void {
    this.planner = new LocalPlanner(plan, pace, stopAt);
    this.tracker = new PathTracker(plan.car, plan.line);
    this.insight = new RacerInsight(this.planner, this.tracker, this.recovery);
  }

  private wantsToMove(senses: Senses): boolean {
    const { me, target, avoidance, isHeldUp } = this.planner;
    if (target.speed > WORTH_MOVING || me.facing < SIDEWAYS) return true;
    // Stopped too close to steer for a gap, it has to back away first.
    if (!avoidance.isStopping || avoidance.isBlocked || isHeldUp) return false;
    return this.recovery.isActive || this.waitedFor > REVERSING.patience || roomBehind(senses) > REVERSING.room;
  }
}

/** Radians from the nose to a point a little way down the middle of the road, or down the path round something. */
function bearingOfRoad({ me, plan, path, avoidance }: LocalPlanner): number {
  const middle = (plan.line.low[me.index] + plan.line.high[me.index]) / 2;
  const aside = ((avoidance.avoids ? path.knots[AIM.station] : middle) - me.offset) / AIM.distance;
  return atan2(aside * me.facing - me.askew, me.facing + aside * me.askew);
}

/** Metres to the nearest car straight behind. */
function roomBehind({ rivals, position, forward, right, car }: Senses): number {
  let room = Infinity;
  for (let i = 0; i < rivals.length; i++) {
    const x = rivals[i].position.x - position.x;
    const z = rivals[i].position.z - position.z;
    const behind = -(x * forward.x + z * forward.z);
    const isLevel = Math.abs(rivals[i].position.y - position.y) < IN_LINE.height;
    const isInLine = isLevel && Math.abs(x * right.x + z * right.z) < (car.width + rivals[i].width) / 2 + IN_LINE.air;
    if (isInLine && behind > car.length / 2) room = Math.min(room, behind - (car.length + rivals[i].length) / 2);
  }
  return room;
}

/** Racers for a race, which tells them of its obstacles and lets them plan before the start. */
export function racerAt(level: RacerLevel): DriverFactory {
  return ({ track, car, random }) => new Racer(track.line, car, paceOf(level, random));
}
