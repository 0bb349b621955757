import type { HitKind } from "../../car/types.ts";
import { Pid } from "../../math/pid.ts";
import type { Senses } from "../driver.ts";
import type { Approach } from "./approach.ts";
import { Headroom } from "./headroom.ts";
import type { Navigator } from "./navigator.ts";
import type { Passing } from "./passing.ts";
import type { ClassicSettings } from "./settings.ts";
import type { Memory, Thing } from "./things.ts";

/** Metres beside the car within which something is in its path. */
const GRAZE = { moving: 0.45, fixed: 0.05 } as const;
/** Seconds after which a car that no ray has touched is too uncertain to brake for. */
const STALE = 1.2;
/** Within this many of its gaps it is being held up. */
const CLOSE = 1.25;
/** m/s² by which it counts on braking harder than a car whose tow it is about to leave. */
const RUN_UP_BRAKING = 2;
/** m/s² with which it drops back from a car that is too near but no slower, and more for each m/s of closing. */
const DROP_BACK = { gently: 2.5, closing: 5 } as const;
/** The sideways m/s², the tightest radius in metres and the seconds of delay that it counts on for a swerve. */
const SWERVE = { accel: 3, radius: 9, delay: 0.3 } as const;
/** Metres over which it is taken to go on as it points. */
const POINTED = 8;
/** It passes something fixed at this share of the corner limit and this many m/s, or slower in a squeeze. */
const PAST = { share: 0.8, speed: 45, squeeze: 3 } as const;
/** It stops this many metres, and seconds of its closing speed, short of what is in its path. */
const STOP_SHORT = { distance: 1, time: 0.1 } as const;
/** m/s of closing below which a car ahead is being followed, and not swerved round. */
const FOLLOWED = 8;

/** Keeps the car from running into what is in its path. */
export class Following {
  /** The most acceleration that the gap law allows, in m/s²; infinite with nothing ahead. */
  accel = Infinity;
  /** The speed from which it could still brake behind what is ahead, in m/s. */
  safeSpeed = Infinity;
  /** Whether it is about as near to a car as the law allows. */
  isClose = false;
  /** What sets `accel`, and what sets `safeSpeed`. */
  leader: Thing | undefined;
  hazard: HitKind = "car";
  private readonly headroom = new Headroom();
  private readonly law = new Pid(0, 0, 0);
  private readonly navigator: Navigator;
  private readonly surroundings: Memory;
  private readonly passing: Passing;

  constructor(navigator: Navigator, surroundings: Memory, passing: Passing) {
    this.navigator = navigator;
    this.surroundings = surroundings;
    this.passing = passing;
  }

  update(senses: Senses, settings: ClassicSettings, approach: Approach): void {
    const { things, count } = this.surroundings;
    const { headroom, passing } = this;
    headroom.update(senses, approach, this.navigator.target);
    this.accel = Infinity;
    this.leader = undefined;
    this.hazard = headroom.kind;
    this.safeSpeed = settings.avoidance ? headroom.cornerSpeed : Infinity;
    this.isClose = false;
    for (let i = 0; i < count; i++) {
      const thing = things[i];
      if (thing.ahead < 0 || (thing.isMoving && thing.age > STALE)) continue;
      if (thing.kind === "car" ? thing.car === approach.queue?.leader : !settings.avoidance) continue;
      const isInPath = this.isInPath(thing, senses);
      if (!isInPath && (thing.isMoving || thing !== passing.blocker)) continue;
      this.slowFor(thing, isInPath, senses, settings, approach);
      if (isInPath && thing.kind === "car" && !this.isEdgingRound(thing)) this.keepGap(thing, senses, settings);
    }
  }

  private slowFor(
    thing: Thing,
    isInPath: boolean,
    senses: Senses,
    settings: ClassicSettings,
    approach: Approach,
  ): void {
    const { passing } = this;
    let there = Math.max(0, thing.speed);
    // While the centre ray rests on it, its far edge has not been found.
    if (!isInPath && thing.frontAge > 0) {
      const corner = (thing.node?.radius ?? Infinity) * settings.cornerSpeed * PAST.share;
      there = Math.min(corner, PAST.speed / (1 + PAST.squeeze * passing.squeeze));
    }
    const room = Math.max(0, thing.gap - STOP_SHORT.distance - STOP_SHORT.time * Math.max(0, senses.speed - there));
    let safe = Math.max(Math.sqrt(there * there + 2 * approach.braking * room), isInPath ? 0 : settings.crawlSpeed);
    if (passing.isDrafting && this.isRunningAt(thing)) {
      safe = Math.max(safe, there + Math.sqrt(2 * RUN_UP_BRAKING * room));
    }
    if (this.isEdgingRound(thing)) safe = Math.max(safe, Math.min(settings.crawlSpeed, this.headroom.stopSpeed));
    if (safe >= this.safeSpeed) return;
    this.safeSpeed = safe;
    this.hazard = thing.kind;
  }

  /** At a crawl it can turn far more sharply than it counts on, so it feels its way round with the front rays. */
  private isEdgingRound(thing: Thing): boolean {
    return !thing.isMoving && this.passing.side !== 0 && this.passing.blocker?.isMoving === false;
  }

  private isRunningAt(thing: Thing): boolean {
    return thing.isMoving && thing === this.passing.blocker && this.passing.hasWay;
  }

  private keepGap(thing: Thing, { speed, dt }: Senses, settings: ClassicSettings): void {
    const gap =
      settings.standstillGap + settings.timeGap * (this.isRunningAt(thing) ? this.passing.gapShare : 1) * speed;
    this.isClose ||= thing.isMoving && thing.gap < CLOSE * gap;
    this.law.gainP = settings.controlGainP;
    this.law.gainD = settings.controlGainD;
    const law = this.law.update(thing.gap - gap, thing.speed - speed, dt);
    // A car that cuts in is no reason to stand on the brakes.
    const enough = DROP_BACK.closing * (thing.speed - speed) - DROP_BACK.gently;
    const accel = Math.max(law, enough);
    if (accel >= this.accel) return;
    this.accel = accel;
    this.leader = thing;
  }

  /** Whether the car will overlap it on arriving, having moved toward its lane as far as it surely can. */
  private isInPath(thing: Thing, { speed, car, forward }: Senses): boolean {
    const { offset, node } = this.navigator.place;
    const gap = Math.max(0, thing.gap);
    // Close by, where its nose points matters as much as where it stands.
    const heading =
      offset + (forward.x * node.leg.z - forward.z * node.leg.x) * Math.min(gap + car.length / 2, POINTED);
    const toLane = this.passing.lane - heading;
    const closing = speed - thing.speed;
    const time = Math.max(0, gap / Math.max(closing, 1) - SWERVE.delay);
    const run = gap + Math.max(0, thing.speed) * time;
    const most = Math.min((SWERVE.accel * time * time) / 2, (run * run) / (2 * SWERVE.radius));
    const arrival = heading + Math.min(most, Math.max(-most, toLane));
    // A car ahead may brake at any moment, so the way to the lane counts too.
    const from = thing.isMoving && closing < FOLLOWED ? offset : arrival;
    const half = car.width / 2 + (thing.isMoving ? GRAZE.moving : GRAZE.fixed);
    return Math.max(from, arrival) + half > thing.left && Math.min(from, arrival) - half < thing.right;
  }
}
