import type { Senses } from "../driver.ts";
import { CarPlace } from "../perception/car-place.ts";
import { RayReader } from "../perception/ray-reader.ts";
import { Surroundings } from "../perception/surroundings.ts";
import { Grip } from "./grip.ts";
import { Target } from "./pilot.ts";
import type { Plan } from "./plan/plan.ts";
import { Avoidance } from "./traffic/avoidance.ts";
import { Corridor } from "./traffic/corridor.ts";
import { Following } from "./traffic/following.ts";
import { Manners } from "./traffic/manners.ts";
import { Neighbours } from "./traffic/neighbours.ts";
import { Path } from "./traffic/path.ts";

/** Ticks between two plans of the path. */
const REPLAN_TICKS = 6;
/** Seconds ahead that curvature is read, since a car takes time to turn in. */
const PREVIEW = { line: 0.13, path: 0.05 } as const;
/** The share of a change in the path's bend that is taken up on each tick. */
const BEND_EASING = 0.3;
/** The share of its grip that a car plans to use off the line, and of its speed that it keeps in company. */
const OFF_LINE_SHARE = 0.96;
const CAUTION = 0.985;
/** Shares of a level's margin: added while it is passed, used up while it passes, and kept whatever happens. */
const CONCEDING = 0.9;
const PUSHING = 0.3;
const BRAKING_MARGIN = 0.3;
/** The share of its grip that a car counts on with its wheels off the road. */
const OFF_ROAD_SHARE = 0.55;
/** The cosine of the angle to the line past which a car is out of shape, and of that below which a ray only glances. */
const ASKEW = 0.7;
const GLANCING = 0.4;
const FRONT_RAYS = 3;
/** Feeling its way: the m/s² that it counts on, the metres that it leaves, and the m/s that it keeps so as to steer. */
const FEELING = { braking: 4, margin: 2, crawl: 2 } as const;
/** The share of its pace that a lapped car keeps while it is passed. */
const YIELDING = 0.92;
/** How much faster than its level's speed a tow may carry a car. */
const TOW_GAIN = 1.02;
/** At full pace the plan's speed is no ceiling, only its braking points are. */
const FLAT_OUT = 1.2;

/** Decides where to be and how fast: the plan, bent round whatever is in the way. */
export class Navigator {
  readonly me = new CarPlace();
  readonly target = new Target();
  readonly path = new Path();
  readonly corridor = new Corridor();
  readonly neighbours = new Neighbours();
  readonly manners = new Manners(this.corridor, this.me, this.neighbours);
  readonly following = new Following(this.corridor, this.me, this.path);
  readonly avoidance: Avoidance;
  readonly plan: Plan;
  isHeldUp = false;
  isOffRoad = false;
  private readonly surroundings: Surroundings;
  private readonly rayReader: RayReader;
  private readonly grip: Grip;
  private readonly pace: number;
  /** A factor on the speed, for company and tows, which eases toward what is wanted. */
  private care = 1;
  /** The share of the plan's speed that it allows itself. */
  private effort = 1;
  private bend = 0;
  private hasOwnSpeeds = false;
  private ticks = 0;

  constructor(plan: Plan, pace: number) {
    this.plan = plan;
    this.surroundings = new Surroundings(plan.line, this.me);
    this.rayReader = new RayReader(this.surroundings, { feelsCars: false });
    this.avoidance = new Avoidance(this.corridor, this.me, this.path, this.surroundings);
    this.pace = this.corridor.pace = pace;
    this.effort = pace < 1 ? pace : FLAT_OUT;
    this.grip = new Grip(plan.car, plan.line);
  }

  get hasStarted(): boolean {
    return this.ticks > 0;
  }

  update(senses: Senses): void {
    const { me, path, plan, target } = this;
    const { line } = plan;
    me.find(line, senses);
    this.surroundings.advance(senses);
    if (!senses.track) {
      this.rayReader.read(senses.rays, senses, 0);
      this.rayReader.read(senses.extraRays, senses, 0);
    }
    this.findTarget();
    // Cars take turns, so that no one tick bears all the planning.
    const isDue = this.ticks === 0 || (this.ticks + senses.index) % REPLAN_TICKS === 0;
    this.ticks++;
    if (isDue || Math.abs(path.along) > 3 * path.spacing || Math.abs(me.offset - target.offset) > 3) {
      this.replan(senses);
      this.findTarget();
    }
    this.findCurvature(senses);
    this.findSpeed(senses);
    if (this.isOffRoad || me.facing < ASKEW) this.heedRays(senses);
    this.isHeldUp = this.following.limit(target, plan, senses);
  }

  private replan(senses: Senses): void {
    const { me, path, plan, corridor, neighbours, avoidance, grip } = this;
    const { line } = plan;
    this.isOffRoad = me.offset < -line.left[me.index] || me.offset > line.right[me.index];
    corridor.layOut(plan, me, senses);
    neighbours.update(senses, plan, me, corridor);
    avoidance.report(senses, neighbours);
    avoidance.narrow(plan);
    this.manners.apply(senses, plan);
    grip.share = this.isOffRoad ? OFF_ROAD_SHARE : OFF_LINE_SHARE;
    grip.speed = Math.max(0, senses.speed);
    grip.curvature = line.curvature[me.index];
    grip.measure(me.index);
    path.restart(corridor, me, this.target);
    path.shape(corridor, plan, grip);
    this.following.choose(neighbours, plan, grip);
    avoidance.stopShort();
    this.hasOwnSpeeds = !path.isLine || !corridor.isClear;
    if (!this.hasOwnSpeeds) return;
    if (!this.isOffRoad && neighbours.count === 0 && corridor.isClear)
      grip.share = 1 - (1 - OFF_LINE_SHARE) * Math.min(1, Math.abs(path.knots[1]));
    path.time(corridor, plan, grip);
  }

  /** Out of shape, the road says little about what is in front of the nose, so it slows for what its front rays meet. */
  private heedRays({ rays }: Senses): void {
    const { target } = this;
    for (let i = 0; i < FRONT_RAYS; i++) {
      const { hit, distance, normal, direction } = rays[i];
      const squareness = -(normal.x * direction.x + normal.z * direction.z);
      if ((hit !== "wall" && hit !== "obstacle") || squareness < GLANCING) continue;
      const most = Math.sqrt(2 * FEELING.braking * Math.max(0, distance - FEELING.margin)) + FEELING.crawl;
      if (most >= target.speed) continue;
      target.speed = most;
      target.acceleration = 0;
    }
  }

  private findTarget(): void {
    const { path, target } = this;
    const { length } = this.plan.line;
    const along = this.me.distance - path.start;
    path.along = along - Math.round(along / length) * length;
    path.read();
    target.offset = path.offset;
    target.slope = path.slope;
  }

  private findCurvature(senses: Senses): void {
    const { me, path, target } = this;
    const { curvature, count, spacing } = this.plan.line;
    const place = me.index + me.fraction + (Math.max(0, senses.speed) * PREVIEW.line) / spacing;
    const whole = place | 0;
    const here = curvature[whole % count];
    const ofLine = here + (curvature[(whole + 1) % count] - here) * (place - whole);
    const { along } = path;
    path.along += Math.max(0, senses.speed) * PREVIEW.path;
    path.read();
    path.along = along;
    const scale = Math.max(0.3, 1 - ofLine * path.offset);
    this.bend += (path.bend - this.bend) * BEND_EASING;
    target.curvature = (ofLine + this.bend / (scale * (1 + path.slope * path.slope))) / scale;
  }

  private findSpeed(senses: Senses): void {
    const { me, target, pace, manners, plan } = this;
    const { line, profile } = plan;
    const { index, fraction } = me;
    const next = index + 1 === line.count ? 0 : index + 1;
    // A tow takes away some of the drag that helps the brakes, so it too calls for care.
    this.care += ((senses.inTow || manners.move !== "none" ? CAUTION : 1) - this.care) * 1.5 * senses.dt;
    let effort = pace < 1 ? pace * (senses.inTow ? TOW_GAIN : 1) : FLAT_OUT;
    if (manners.move === "yielding") effort = pace * YIELDING;
    else if (manners.isConceding && pace < 1) effort = pace - (1 - pace) * CONCEDING;
    else if (manners.isAttacking) effort += (1 - pace) * PUSHING;
    this.effort += (effort - this.effort) * 1.5 * senses.dt;
    if (this.hasOwnSpeeds) this.path.readLimit(plan, target);
    else {
      const rise = profile.limit[next] - profile.limit[index];
      target.speed = profile.limit[index] + rise * fraction;
      target.acceleration = rise / line.spacing;
    }
    const margin = this.care * (1 - (1 - pace) * BRAKING_MARGIN);
    target.speed *= margin;
    target.acceleration *= margin;
    const rise = profile.speed[next] - profile.speed[index];
    const usual = (profile.speed[index] + rise * fraction) * this.effort;
    if (usual < target.speed) {
      target.speed = usual;
      target.acceleration = (rise * this.effort) / line.spacing;
    }
    target.acceleration *= Math.max(0, senses.speed);
  }
}
