import { clamp, lerp } from "../../math/scalar.ts";
import { indexAt } from "../../track/road-axis.ts";
import { VERGE } from "../../track/route.ts";
import { Gap, LEAST_AIR } from "../perception/gap.ts";
import type { Hazard } from "../perception/hazard.ts";
import type { CornerLimit } from "./corner-limit.ts";
import { Overtaking, SIDE_ROOM } from "./overtaking.ts";
import type { Situation } from "./situation.ts";

/** Metres kept between the car's side and the road's edge: by choice, more on the outside of a corner, and at a pinch. */
const EDGE = { usual: 1, runWide: 0.5, squeezed: 0.8, least: 0.3 } as const;
/** It keeps to the road as it is over this many metres, and seconds of its speed, ahead. */
const ROAD_AHEAD = { distance: 4, time: 0.85 } as const;
/** It takes to the verge this many times as far from what blocks the road. */
const VERGE_RUN = 2.5;
/** Seconds from something within which it no longer changes sides for a car alongside. */
const COMMITTED = 1.8;
/** Metres beside something standing within which it holds its lane exactly. Chasing a waypoint strays by a metre in bends. */
const NEAR_MISS = 2.2;
/** It looks for a way round something standing from this many metres, and seconds of its speed. */
const WARNING = { distance: 25, time: 3.5 } as const;
/** Below this many m/s, it gives a standing car these seconds to move: one that it has seen moving, and any other. */
const QUEUE = { speed: 8, moved: 3, unmoved: 0.8 } as const;
/** Metres between bumpers, and seconds of closing speed, within which a car counts as alongside. */
const OVERLAP = { distance: 1.5, time: 0.5 } as const;
/** Metres that the car ahead may still drift toward one that is drawing alongside. */
const DRIFT = 0.2;

/** Chooses the offset to drive at: round what is in the way, and never into a car alongside. Metres, right positive. */
export class Lane {
  /** Where the rules of line and avoidance would have it be, and where it should be. */
  wish = 0;
  offset = 0;
  /** The nearest standing thing in its way. */
  blocker: Hazard | undefined = undefined;
  /** The way past it, whether there is one, and whether that leaves the road. */
  readonly gap = new Gap();
  hasGap = false;
  needsVerge = false;
  /** Whether it is going close by something standing. */
  isThreading = false;
  /** What is alongside and keeps it from where it would be. */
  hemmedInBy: Hazard | undefined = undefined;
  /** The offsets that keep it on the road over the next moment. */
  readonly road = new Gap();
  readonly overtaker = new Overtaking();
  /** The room that things alongside leave, and which things those are. */
  private readonly room = new Gap();
  private onLeft: Hazard | undefined = undefined;
  private onRight: Hazard | undefined = undefined;

  /** Whether anything has taken it away from the plain rules. */
  get isForced(): boolean {
    return this.offset !== this.wish || this.isThreading;
  }

  /** Where the car will be some metres on. Left alone, it heads straight for its waypoint. */
  offsetAt(ahead: number, { me, navigator }: Situation): number {
    return this.isForced ? this.offset : lerp(me.offset, this.wish, clamp(ahead / navigator.toWaypoint, 0, 1));
  }

  /** `shift` is the metres by which the diagonals' reflex has moved the aim. */
  update(now: Situation, corner: CornerLimit, shift: number, leader: Hazard | undefined): void {
    const { navigator, settings, surroundings, me, senses } = now;
    const { road } = this;
    const last = this.offset;
    // The preference is brought on to the road first, so that it can't use up the room for avoiding.
    const { low, high } = measureRoad(road, navigator.target.distance, 0, EDGE.usual, now);
    this.offset = this.wish = clamp(clamp(navigator.preference, low, high) + shift, low, high);
    const moment = ROAD_AHEAD.distance + ROAD_AHEAD.time * Math.abs(senses.speed);
    measureRoad(road, me.distance, moment, EDGE.squeezed, now);
    this.blocker = this.hemmedInBy = undefined;
    this.needsVerge = false;
    // A lane, or the trail of what it chases, is held as exactly as a gap.
    this.isThreading = now.isOnLine || now.isOnTrail;
    const isAvoiding = settings.avoidance && surroundings.count > 0;
    if (isAvoiding) this.findBlocker(now);
    if (isAvoiding) this.feelAlongside(now);
    if (!isAvoiding || this.blocker) this.overtaker.giveUp();
    else this.offset = this.overtaker.update(now, corner, this.wish, this.room, road);
    // The car ahead can see what it hides, so its tracks are the safest way.
    if (isAvoiding && now.isWary && leader?.isUnderWay)
      this.offset = clamp((leader.left + leader.right) / 2, road.low, road.high);
    if (this.blocker) this.goRound(this.blocker, last, now);
    if (isAvoiding) this.leaveRoom();
    // Only the way past something that is near may take it closer to the edge, or over it.
    if (this.isNearBlocker(moment)) road.set(Math.min(road.low, this.offset), Math.max(road.high, this.offset));
  }

  private isNearBlocker(moment: number): boolean {
    return this.blocker !== undefined && this.blocker.gap < (this.needsVerge ? VERGE_RUN * moment : moment);
  }

  private findBlocker(now: Situation): void {
    const { hazards, count, car } = now.surroundings;
    // A route may end facing a wall.
    const toEnd = now.senses.track ? Infinity : now.navigator.toEnd;
    const range = Math.min(toEnd, WARNING.distance + WARNING.time * now.senses.speed);
    let isThreading = false;
    for (let i = 0; i < count; i++) {
      const hazard = hazards[i];
      if (!isStanding(hazard, now) || hazard.ahead + hazard.halfLength < 0 || hazard.gap > range) continue;
      const way = now.navigator.target.isChained ? now.me.offset : this.offsetAt(hazard.ahead, now);
      const air =
        Math.max(hazard.left - Math.max(way, this.wish), Math.min(way, this.wish) - hazard.right) - car.width / 2;
      // A wall that it runs along is for the diagonals.
      if (hazard.isFlank && air > 0) continue;
      isThreading ||= air < NEAR_MISS;
      if (air < SIDE_ROOM && (!this.blocker || hazard.gap < this.blocker.gap)) this.blocker = hazard;
    }
    this.isThreading ||= isThreading;
  }

  /** Cars beside it, and whatever stands beside its way before it gets to the blocker. */
  private feelAlongside(now: Situation): void {
    const { hazards, count, car } = now.surroundings;
    const { offset } = now.me;
    const { room, blocker } = this;
    room.set(-Infinity, Infinity);
    for (let i = 0; i < count; i++) {
      const hazard = hazards[i];
      const closing = Math.max(0, (now.senses.speed - hazard.speed) * Math.sign(hazard.ahead));
      const reach = hazard.halfLength + car.length / 2 + OVERLAP.distance + closing * OVERLAP.time;
      const isPassed = !hazard.isUnderWay && hazard.ahead + hazard.halfLength < 0;
      if (Math.abs(hazard.ahead) > reach || isPassed || (hazard.isFlank && !blocker)) continue;
      if (!hazard.isUnderWay && blocker && hazard.gap >= blocker.gap - car.length) continue;
      // Right of way: the car ahead keeps its line, but doesn't move over on the other.
      const keepsLine = hazard.isUnderWay && hazard.ahead < -car.length / 2;
      const clearance = car.width / 2 + (hazard.isUnderWay && !blocker ? SIDE_ROOM : 2 * LEAST_AIR);
      const high = keepsLine ? Math.max(hazard.left - clearance, offset - DRIFT) : hazard.left - clearance;
      const low = keepsLine ? Math.min(hazard.right + clearance, offset + DRIFT) : hazard.right + clearance;
      if (hazard.left > offset && high < room.high) {
        room.high = high;
        this.onRight = hazard;
      } else if (hazard.right < offset && low > room.low) {
        room.low = low;
        this.onLeft = hazard;
      }
    }
  }

  /** Takes the gap nearest to the lane that it had, and the middle of a tight one. Only something fixed sends it off the road. */
  private goRound(blocker: Hazard, last: number, now: Situation): void {
    const { gap, room } = this;
    const { surroundings, me } = now;
    const { car } = surroundings;
    const { low, high } = measureRoad(gap, blocker.distance - car.length / 2, 2 * car.length, EDGE.least, now);
    const from = (last + me.offset) / 2;
    const hasTime = blocker.gap > car.length + COMMITTED * now.senses.speed;
    this.hasGap =
      (hasTime &&
        gap.set(Math.max(low, room.low), Math.min(high, room.high)).findBeside(blocker, surroundings, from)) ||
      gap.set(low, high).findBeside(blocker, surroundings, from);
    this.needsVerge = !this.hasGap && blocker.kind !== "car";
    if (this.needsVerge) this.hasGap = gap.set(low - VERGE, high + VERGE).findBeside(blocker, surroundings, from);
    if (!this.hasGap) return;
    const spare = Math.min(SIDE_ROOM - LEAST_AIR, (gap.high - gap.low) / 2);
    this.offset = clamp(this.wish, gap.low + spare, gap.high - spare);
  }

  /** Leaves room for what is alongside, though that can't push the car off the road. */
  private leaveRoom(): void {
    const { offset, road } = this;
    const { low, high } = this.room;
    const between = low > high ? (low + high) / 2 : clamp(offset, low, high);
    if (between === offset) return;
    this.hemmedInBy = between < offset ? this.onRight : this.onLeft;
    this.offset = clamp(between, Math.min(offset, road.low), Math.max(offset, road.high));
  }
}

/**
 * Sets the offsets that keep the car's side `margin` from the edges, all along a stretch: the route swings across the road.
 * The route itself is always allowed, since whoever laid it meant it.
 */
function measureRoad(out: Gap, from: number, length: number, margin: number, now: Situation): Gap {
  const { navigator, surroundings, senses } = now;
  let left = Infinity;
  let right = Infinity;
  for (let half = length > 0 ? 0 : 2; half <= 2; half++) {
    const index = indexAt(surroundings.road, from + (half * length) / 2);
    left = Math.min(left, navigator.leftAt(index));
    right = Math.min(right, navigator.rightAt(index));
  }
  const clearance = senses.car.width / 2 + margin;
  const runWide = margin === EDGE.usual ? EDGE.runWide * navigator.target.inside : 0;
  return out.set(
    Math.min(0, clearance + Math.max(0, runWide) - left),
    Math.max(0, right - clearance + Math.min(0, runWide)),
  );
}

/** Whether something is to be gone round. A car just ahead in a queue, or on the grid, is about to move off. */
function isStanding(hazard: Hazard, now: Situation): boolean {
  const { senses, queue } = now;
  if (hazard.isUnderWay || hazard.kind !== "car") return !hazard.isUnderWay;
  if (queue || (now.keepsLane && now.traffic.has(hazard.car))) return false;
  return (
    senses.speed > QUEUE.speed || hazard.isReported || hazard.stillFor > (hazard.hasMoved ? QUEUE.moved : QUEUE.unmoved)
  );
}
