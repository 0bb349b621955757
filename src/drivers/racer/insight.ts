import { type SpeedType, speedInWords } from "../../math/units.ts";
import { type Vec3, Vector } from "../../math/vector.ts";
import { surfacePoint } from "../../track/coordinates.ts";
import type { Insight } from "../driver.ts";
import type { Recovery } from "../recovery.ts";
import type { LocalPlanner } from "./local-planner.ts";
import type { PathTracker } from "./path-tracker.ts";
import type { Plan } from "./plan/plan.ts";
import { STATIONS } from "./traffic/corridor.ts";

/** The station that it is shown to be steering for. */
const AIM = 4;
/** 1/m from which a bend has an inside. */
const CORNER = 1 / 250;
/** The share of the brake, the share of the rear tyres' peak slip, and the metres off the line that are worth a word. */
const NOTABLE = { brake: 0.05, slide: 1.3, offset: 0.5 } as const;

const drawn = new WeakMap<Plan, Insight["line"]>();

/** A racer's reasons. Everything is worked out when asked for, so it costs a race nothing. */
export class RacerInsight implements Insight {
  readonly line: NonNullable<Insight["line"]>;
  private readonly planner: LocalPlanner;
  private readonly tracker: PathTracker;
  private readonly recovery: Recovery;
  private readonly points = Array.from({ length: STATIONS }, () => new Vector());

  constructor(planner: LocalPlanner, tracker: PathTracker, recovery: Recovery) {
    const { plan } = planner;
    const { x, y, z } = plan.line;
    this.line = drawn.get(plan) ?? { x, y, z, speed: plan.profile.speed };
    drawn.set(plan, this.line);
    this.planner = planner;
    this.tracker = tracker;
    this.recovery = recovery;
  }

  get aim(): Readonly<Vec3> {
    return this.pointAt(AIM);
  }

  get desiredSpeed(): number {
    return Math.min(this.planner.target.speed, this.planner.plan.car.topSpeed);
  }

  path(): readonly Readonly<Vec3>[] {
    if (this.planner.ticks === 0) return [];
    for (let k = 0; k < STATIONS; k++) this.pointAt(k);
    return this.points;
  }

  describe(speedType: SpeedType): string {
    if (this.planner.ticks === 0) return "waiting for the start";
    if (this.recovery.isActive) return this.recovery.describe();
    const { accel, brake } = this.tracker.controls;
    const speed = speedInWords(this.desiredSpeed, speedType);
    return `${this.doing()}, ${accel >= 1 ? "flat out" : brake > NOTABLE.brake ? `braking to ${speed}` : `at ${speed}`}`;
  }

  private doing(): string {
    const { avoidance, following, racecraft, target, isHeldUp, isOffRoad } = this.planner;
    const thing = avoidance.avoids === "car" ? "a stopped car" : "an obstacle";
    if (this.tracker.slide > NOTABLE.slide) return "catching a slide";
    if (avoidance.isStopping) return `stopping for ${thing}`;
    if (avoidance.avoids) return `going round ${thing}`;
    if (isOffRoad) return "rejoining the road";
    if (racecraft.move === "yielding") return "letting a car lap it";
    if (isHeldUp && following.isBackingOut) return "backing out of a pass";
    if (racecraft.move === "passing") return `passing on the ${this.sideInWords()}`;
    if (racecraft.move === "alongside") return `side by side, on the ${this.sideInWords()}`;
    if (isHeldUp) return "following the car ahead";
    if (racecraft.move === "leavingRoom") return "leaving room for the car behind";
    return Math.abs(target.offset) > NOTABLE.offset ? "returning to the racing line" : "on the racing line";
  }

  private sideInWords(): string {
    const { corridor, racecraft, plan } = this.planner;
    const corner = corridor.sample.slice(1).find((sample) => Math.abs(plan.line.curvature[sample]) > CORNER);
    if (corner === undefined) return racecraft.side > 0 ? "right" : "left";
    return plan.line.curvature[corner] * racecraft.side > 0 ? "inside" : "outside";
  }

  private pointAt(k: number): Vector {
    const { me, path, plan, target } = this.planner;
    if (k < 2) return surfacePoint(plan.line, me.distance, target.offset, this.points[k]);
    return surfacePoint(plan.line, path.start + (k - 0.5) * path.spacing, path.knots[k], this.points[k]);
  }
}
