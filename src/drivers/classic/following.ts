import type { HitKind } from "../../car/types.ts";
import { Pid } from "../../math/pid.ts";
import { clamp } from "../../math/scalar.ts";
import type { Hazard } from "../perception/hazard.ts";
import type { Lane } from "./lane.ts";
import type { Situation } from "./situation.ts";

/** Metres beside the car within which another is in its path. */
const GRAZE = 0.45;
/** Seconds after which a car that no ray has touched is too uncertain to brake for. */
const STALE = 1.2;
/** Within this many of its gaps it is being held up. */
const CLOSE = 1.25;
/** m/s² by which it counts on braking harder than a car whose tow it is about to leave. */
const RUN_UP_BRAKING = 2;
/** m/s² with which it drops back from a car that is too near but no slower, and more for each m/s of closing. */
const DROP_BACK = { gently: 2.5, closing: 5 } as const;
/** The sideways m/s², the tightest radius in metres and the seconds of delay that it counts on to pull out. */
const PULL_OUT = { accel: 3, radius: 9, delay: 0.3 } as const;
/** Metres over which it is taken to go on as it points. */
const POINTED = 8;
/** It stops this many metres, and seconds of its closing speed, short of a car. */
const STOP_SHORT = { distance: 1, time: 0.1 } as const;
/** m/s of closing below which a car ahead is being followed, and not swerved round. */
const FOLLOWED = 8;
/** Metres between middles within which two cars are level, so that the later on the grid gives way. */
const LEVEL = 1.5;

/** Keeps a gap of d + h v behind the car ahead, with the followers' PD law. */
export class Following {
  /** The most acceleration that the law allows, in m/s²; infinite with nothing ahead. */
  accel = Infinity;
  /** The car that sets it. */
  leader: Hazard | undefined = undefined;
  /** Whether it is about as near to a car as the law allows. */
  isClose = false;
  /** m/s from which it could still brake behind whatever is moving ahead, and what that is. */
  safeSpeed = Infinity;
  kind: HitKind = "car";
  private readonly law = new Pid(0, 0, 0);

  update(now: Situation, lane: Lane): void {
    const { hazards, count } = now.surroundings;
    this.accel = this.safeSpeed = Infinity;
    this.leader = undefined;
    this.isClose = false;
    for (let i = 0; i < count; i++) {
      const other = hazards[i];
      if (other.kind === "car" ? other.car === now.queue?.leader : !other.isUnderWay) continue;
      if (other.isUnderWay ? other.age > STALE : other === lane.blocker && lane.hasGap) continue;
      if (!(other.ahead > 0 && isInPath(other, lane, now)) && !givesWayTo(other, lane, now)) continue;
      const isRunningAt = other === lane.overtaker.rival;
      this.leaveRoomToStop(other, isRunningAt && lane.overtaker.isDrafting, now);
      this.keepGap(other, isRunningAt ? lane.overtaker.gapShare : 1, now);
    }
  }

  private leaveRoomToStop(other: Hazard, isDrafting: boolean, { senses, braking }: Situation): void {
    const there = Math.max(0, other.speed);
    const room = Math.max(0, other.gap - STOP_SHORT.distance - STOP_SHORT.time * Math.max(0, senses.speed - there));
    const runUp = isDrafting ? there + Math.sqrt(2 * RUN_UP_BRAKING * room) : 0;
    const safe = Math.max(Math.sqrt(there * there + 2 * braking * room), runUp);
    if (safe >= this.safeSpeed) return;
    this.safeSpeed = safe;
    this.kind = other.kind;
  }

  private keepGap(other: Hazard, share: number, { senses: { speed, dt }, settings }: Situation): void {
    const gap = settings.standstillGap + settings.timeGap * share * speed;
    this.isClose ||= other.isUnderWay && other.gap < CLOSE * gap;
    this.law.gainP = settings.controlGainP;
    this.law.gainD = settings.controlGainD;
    const law = this.law.update(other.gap - gap, other.speed - speed, dt);
    // A car that cuts in is no reason to stand on the brakes.
    const accel = Math.max(law, DROP_BACK.closing * (other.speed - speed) - DROP_BACK.gently);
    if (accel >= this.accel) return;
    this.accel = accel;
    this.leader = other;
  }
}

/** Whether the car will overlap another on arriving, having moved toward its lane as far as it surely can. */
function isInPath(other: Hazard, lane: Lane, { me, senses: { speed, car } }: Situation): boolean {
  const gap = Math.max(0, other.gap);
  // Close by, where its nose points matters as much as where it stands.
  const heading = me.offset + me.askew * Math.min(gap + car.length / 2, POINTED);
  const closing = speed - other.speed;
  const time = Math.max(0, gap / Math.max(closing, 1) - PULL_OUT.delay);
  const run = gap + Math.max(0, other.speed) * time;
  const most = Math.min((PULL_OUT.accel * time * time) / 2, (run * run) / (2 * PULL_OUT.radius));
  const arrival = heading + clamp(lane.offset - heading, -most, most);
  // A car ahead may brake at any moment, so the way to the lane counts too.
  const from = closing < FOLLOWED ? me.offset : arrival;
  const half = car.width / 2 + GRAZE;
  return Math.max(from, arrival) + half > other.left && Math.min(from, arrival) - half < other.right;
}

/** Two cars abreast can't take one gap, so the one behind drops back. */
function givesWayTo(other: Hazard, lane: Lane, { senses }: Situation): boolean {
  if (other !== lane.hemmedInBy || !lane.blocker || !other.isUnderWay) return false;
  return Math.abs(other.ahead) < LEVEL ? other.car < senses.index : other.ahead > 0;
}
