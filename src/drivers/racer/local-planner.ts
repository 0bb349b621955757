import { lerp } from "../../math/scalar.ts";
import { gapAlong, nextSample, sampleAt } from "../../track/road-axis.ts";
import type { Senses } from "../driver.ts";
import { stoppingSpeed } from "../footwork.ts";
import { CarPlace } from "../perception/car-place.ts";
import { FeltGrip } from "../perception/felt-grip.ts";
import { RayReader } from "../perception/ray-reader.ts";
import { Surroundings } from "../perception/surroundings.ts";
import { Grip } from "./grip.ts";
import { Target } from "./path-tracker.ts";
import type { Plan } from "./plan/plan.ts";
import { Avoidance } from "./traffic/avoidance.ts";
import { Corridor } from "./traffic/corridor.ts";
import { Following } from "./traffic/following.ts";
import { LocalPath } from "./traffic/local-path.ts";
import { Opponents } from "./traffic/opponents.ts";
import { Racecraft } from "./traffic/racecraft.ts";
import type { Situation } from "./traffic/situation.ts";

/** The path is planned again after this many ticks, or once the car is this many stations along it or metres off it. */
const REPLAN = { ticks: 6, stations: 3, offset: 3 } as const;
/** Seconds ahead that curvature is read, since a car takes time to turn in. */
const PREVIEW = { line: 0.13, path: 0.05 } as const;
/** The share of a change that is taken up: in the path's bend on each tick, and in care and effort each second. */
const EASING = { bend: 0.3, speed: 1.5 } as const;
/** The share of its grip that a car plans to use off the line, and with its wheels off the road. */
const GRIP_SHARE = { offLine: 0.96, offRoad: 0.55 } as const;
/** Factors on its speed: in company, while it is lapped, in a tow, and at full pace, where only braking points limit it. */
const SPEED = { company: 0.985, yielding: 0.92, tow: 1.02, flatOut: 1.2 } as const;
/** Shares of a level's margin: added while it is passed, used up while it passes, and kept whatever happens. */
const MARGIN = { conceding: 0.9, pushing: 0.3, braking: 0.3 } as const;
/** The cosine of the angle to the line past which a car is out of shape, and of that below which a ray only glances. */
const ASKEW = 0.7;
const GLANCING = 0.4;
const FRONT_RAYS = 3;
/** Metres from the end of an open line at which it has arrived, and the share of the way there that it counts on to stop. */
const ARRIVED = 0.5;
const STOPPING_ROOM = 0.9;
/** Feeling its way: the m/s² that it counts on, the metres that it leaves, and the m/s that it keeps so as to steer. */
const FEELING = { braking: 4, margin: 2, crawl: 2 } as const;

/** Decides where to be and how fast: the plan, bent round whatever is in the way. */
export class LocalPlanner implements Situation {
  readonly plan: Plan;
  readonly pace: number;
  readonly stopAt: number;
  readonly me = new CarPlace();
  readonly surroundings: Surroundings;
  readonly opponents = new Opponents();
  readonly corridor = new Corridor();
  readonly path = new LocalPath();
  readonly avoidance = new Avoidance();
  readonly racecraft = new Racecraft();
  readonly following = new Following();
  readonly target = new Target();
  isHeldUp = false;
  isOffRoad = false;
  ticks = 0;
  readonly felt = new FeltGrip();
  private readonly rayReader: RayReader;
  private readonly grip: Grip;
  /** A factor on the speed for company and tows, and the share of the plan's speed that it allows itself. */
  private care = 1;
  private effort = 1;
  private bend = 0;
  private hasOwnSpeeds = false;

  /** `stopAt` is the metres along the racing line at which it stops. */
  constructor(plan: Plan, pace: number, stopAt: number) {
    this.stopAt = stopAt;
    this.plan = plan;
    this.pace = pace;
    this.effort = pace < 1 ? pace : SPEED.flatOut;
    this.grip = new Grip(plan.car, plan.line);
    this.surroundings = new Surroundings(plan.line, this.me);
    this.rayReader = new RayReader(this.surroundings, { seesCar: () => true });
  }

  update(senses: Senses): void {
    const { me, path, target } = this;
    this.perceive(senses);
    this.findOffset();
    // Cars take turns, so that no one tick bears all the planning.
    const isDue = this.ticks === 0 || (this.ticks + senses.index) % REPLAN.ticks === 0;
    const hasLeftPath =
      Math.abs(this.along) > REPLAN.stations * path.spacing || Math.abs(me.offset - target.offset) > REPLAN.offset;
    this.ticks++;
    if (isDue || hasLeftPath) {
      this.replan(senses);
      this.findOffset();
    }
    this.findCurvature(senses);
    this.findSpeed(senses);
    if (!this.plan.line.closed) this.stopAtEnd(senses);
    if (this.isOffRoad || me.facing < ASKEW) this.heedRays(senses);
    this.isHeldUp = this.following.limit(target, this, senses.dt);
  }

  /** Metres that the car has come since the path's start. */
  private get along(): number {
    return gapAlong(this.plan.line, this.path.start, this.me.distance);
  }

  private perceive(senses: Senses): void {
    this.me.find(this.plan.line, senses);
    this.surroundings.advance(senses);
    this.felt.update(senses, this.grip.gripAt(this.me.index));
    // A track tells of its obstacles. Elsewhere only rays do, and a wall counts if it stands on the road.
    if (senses.track) return;
    this.rayReader.read(senses.rays, senses, 0);
    this.rayReader.read(senses.extraRays, senses, 0);
  }

  private replan(senses: Senses): void {
    const { me, path, plan, corridor, opponents, avoidance, grip } = this;
    const { line } = plan;
    this.isOffRoad = me.offset < -line.left[me.index] || me.offset > line.right[me.index];
    corridor.layOut(plan, me, senses.speed, this.pace);
    opponents.update(senses, plan, me, corridor);
    avoidance.narrow(this, senses);
    this.racecraft.apply(this, senses);
    const share = this.isOffRoad ? GRIP_SHARE.offRoad : GRIP_SHARE.offLine;
    grip.measure(me.index, Math.max(0, senses.speed), line.curvature[me.index], share);
    path.restart(corridor, me, this.target);
    path.shape(corridor, plan, grip);
    this.following.choose(this, grip);
    avoidance.stopShort(this);
    this.hasOwnSpeeds = !path.isLine || !corridor.isClear;
    if (!this.hasOwnSpeeds) return;
    // Alone on the road, it takes all its grip back over the last metre to the line.
    const isAlone = !this.isOffRoad && opponents.count === 0 && corridor.isClear;
    path.planSpeeds(corridor, plan, grip, isAlone ? lerp(1, share, Math.min(1, Math.abs(path.knots[1]))) : share);
  }

  private findOffset(): void {
    const { offset, slope } = this.path.at(this.along);
    this.target.offset = offset;
    this.target.slope = slope;
  }

  private findCurvature({ speed }: Senses): void {
    const { me } = this;
    const { line } = this.plan;
    const place = me.index + me.fraction + (Math.max(0, speed) * PREVIEW.line) / line.spacing;
    const index = sampleAt(line, place | 0);
    const ofLine = lerp(line.curvature[index], line.curvature[nextSample(line, index)], place - (place | 0));
    const shift = this.path.at(this.along + Math.max(0, speed) * PREVIEW.path);
    this.bend = lerp(this.bend, shift.bend, EASING.bend);
    this.target.curvature = shift.curvatureFrom(ofLine, this.bend);
  }

  private findSpeed({ inTow, dt, speed }: Senses): void {
    const { target, pace, racecraft, plan } = this;
    const { line, profile } = plan;
    const { index, fraction } = this.me;
    const next = nextSample(line, index);
    // A tow takes away some of the drag that helps the brakes, so it too calls for care.
    this.care += ((inTow || racecraft.move !== "none" ? SPEED.company : 1) - this.care) * EASING.speed * dt;
    let effort = pace < 1 ? pace * (inTow ? SPEED.tow : 1) : SPEED.flatOut;
    if (racecraft.move === "yielding") effort = pace * SPEED.yielding;
    else if (racecraft.isConceding && pace < 1) effort = pace - (1 - pace) * MARGIN.conceding;
    else if (racecraft.isAttacking) effort += (1 - pace) * MARGIN.pushing;
    this.effort += (effort - this.effort) * EASING.speed * dt;
    if (this.hasOwnSpeeds) this.path.limitAt(this.along, plan, target);
    else {
      target.speed = lerp(profile.limit[index], profile.limit[next], fraction);
      target.acceleration = (profile.limit[next] - profile.limit[index]) / line.spacing;
    }
    const margin = this.care * Math.sqrt(this.felt.share) * (1 - (1 - pace) * MARGIN.braking);
    target.speed *= margin;
    target.acceleration *= margin;
    const usual = lerp(profile.speed[index], profile.speed[next], fraction) * this.effort;
    if (usual < target.speed) {
      target.speed = usual;
      target.acceleration = ((profile.speed[next] - profile.speed[index]) * this.effort) / line.spacing;
    }
    target.acceleration *= Math.max(0, speed);
  }

  private stopAtEnd(senses: Senses): void {
    const { target } = this;
    const room = this.stopAt - this.me.distance;
    const most = room < ARRIVED ? 0 : stoppingSpeed(senses, STOPPING_ROOM * room);
    if (most >= target.speed) return;
    target.speed = most;
    target.acceleration = most === 0 ? 0 : -(most * Math.max(0, senses.speed)) / (2 * room);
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
}
