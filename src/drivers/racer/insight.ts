import { type SpeedType, speedInWords } from "../../math/units.ts";
import { type Vec3, Vector } from "../../math/vector.ts";
import { surfacePoint } from "../../track/coordinates.ts";
import type { Insight } from "../driver.ts";
import type { Recovery } from "../recovery.ts";
import type { Navigator } from "./navigator.ts";
import type { Pilot } from "./pilot.ts";
import type { Plan } from "./plan/plan.ts";
import { STATIONS } from "./traffic/corridor.ts";

type Line = NonNullable<Insight["line"]>;

/** The station that it is shown to be steering for. */
const AIM = 4;
/** 1/m from which a bend has an inside. */
const CORNER = 1 / 250;

const drawn = new WeakMap<Plan, Line>();

/** A racer's reasons. Everything is worked out when asked for, so it costs a race nothing. */
export class RacerInsight implements Insight {
  readonly line: Line;
  private readonly navigator: Navigator;
  private readonly pilot: Pilot;
  private readonly recovery: Recovery;
  private readonly points = Array.from({ length: STATIONS }, () => new Vector());

  constructor(navigator: Navigator, pilot: Pilot, recovery: Recovery) {
    const { plan } = navigator;
    const { x, y, z } = plan.line;
    this.line = drawn.get(plan) ?? { x, y, z, speed: plan.profile.speed };
    drawn.set(plan, this.line);
    this.navigator = navigator;
    this.pilot = pilot;
    this.recovery = recovery;
  }

  get aim(): Readonly<Vec3> {
    return this.pointAt(AIM);
  }

  get desiredSpeed(): number {
    return Math.min(this.navigator.target.speed, this.navigator.plan.car.topSpeed);
  }

  path(): readonly Readonly<Vec3>[] {
    if (!this.navigator.hasStarted) return [];
    for (let k = 0; k < STATIONS; k++) this.pointAt(k);
    return this.points;
  }

  describe(speedType: SpeedType): string {
    if (!this.navigator.hasStarted) return "waiting for the start";
    if (this.recovery.isActive) return this.recovery.describe();
    const { accel, brake } = this.pilot.controls;
    const speed = speedInWords(this.desiredSpeed, speedType);
    return `${this.doing()}, ${accel >= 1 ? "flat out" : brake > 0.05 ? `braking to ${speed}` : `at ${speed}`}`;
  }

  private doing(): string {
    const { avoidance, following, manners, path, isHeldUp, isOffRoad } = this.navigator;
    const thing = avoidance.avoids === "car" ? "a stopped car" : "an obstacle";
    if (this.pilot.slide > 1.3) return "catching a slide";
    if (avoidance.isStopping) return `stopping for ${thing}`;
    if (avoidance.avoids) return `going round ${thing}`;
    if (isOffRoad) return "rejoining the road";
    if (manners.move === "yielding") return "letting a car lap it";
    if (isHeldUp && following.isBackingOut) return "backing out of a pass";
    if (manners.move === "passing") return `passing on the ${this.sideInWords()}`;
    if (manners.move === "alongside") return `side by side, on the ${this.sideInWords()}`;
    if (isHeldUp) return "following the car ahead";
    if (manners.move === "leavingRoom") return "leaving room for the car behind";
    return Math.abs(path.offset) > 0.5 ? "returning to the racing line" : "on the racing line";
  }

  private sideInWords(): string {
    const { corridor, manners, plan } = this.navigator;
    const corner = corridor.sample.slice(1).find((sample) => Math.abs(plan.line.curvature[sample]) > CORNER);
    if (corner === undefined) return manners.side > 0 ? "right" : "left";
    return plan.line.curvature[corner] * manners.side > 0 ? "inside" : "outside";
  }

  private pointAt(k: number): Vector {
    const { me, path, plan, target } = this.navigator;
    if (k < 2) return surfacePoint(plan.line, me.distance, target.offset, this.points[k]);
    return surfacePoint(plan.line, path.start + (k - 0.5) * path.spacing, path.knots[k], this.points[k]);
  }
}
