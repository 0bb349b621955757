import type { Senses } from "../driver.ts";
import type { Approach } from "./approach.ts";
import type { CornerLimit } from "./corner-limit.ts";
import { EDGE_MARGIN, type Navigator } from "./navigator.ts";
import type { ClassicSettings } from "./settings.ts";
import type { Memory, Thing } from "./things.ts";

/** Metres left between the car's side and what it passes. */
const SIDE_ROOM = 1.1;
/** Metres between bumpers within which a car counts as alongside. */
const OVERLAP = 1.5;
/** Seconds before reaching something fixed, or a slower car, at which it pulls out. */
const WARNING = { fixed: 3.5, moving: 1.3 } as const;
/** Metres from something fixed at which it pulls out, however slow it is. */
const LEAST_WARNING = 25;
/** Closing slower than this many m/s, it gives a standing car this many seconds to move. */
const QUEUE = { closing: 6, time: 0.8 } as const;
/** The share of its time gap that it keeps on a run at a car: in a tow down a straight, and elsewhere. */
const RUN_UP = { drafting: 0.05, otherwise: 0.45 } as const;
/** Metres short of that gap at which it pulls out. */
const PULL_OUT = 0.8;
/** Using this share of its grip in a corner, it pulls out only for a car slower by this many m/s. */
const BUSY = { grip: 0.45, closing: 7 } as const;
/** At the start, a car must be this many times as much slower to be worth passing. */
const START_CAUTION = 2.5;
/** Metres beyond that at which it gives a pass up. */
const GIVE_UP = 3;
/** It pulls out this many metres sooner for a corner slower than this share of its speed, to try on the brakes. */
const OUTBRAKE = { gap: 3, share: 0.75 } as const;
/** Metres by which the other side must be better before it changes its mind. */
const COMMITMENT = 3;
/** Metres by which a gap beside a moving car, or something fixed, may be narrower than it likes. */
const TIGHT = { moving: 0.4, fixed: 1.8 } as const;
/** The same, using the verge, when something fixed leaves no way on the road. */
const VERGE = 5;
/** It keeps its usual distance from the edge until this many metres, and seconds, from a tight gap. */
const SQUEEZE_IN = { distance: 12, time: 0.9 } as const;
/** What a metre of spare road, a metre of squeeze, the verge and the inside of the next corner are worth, in metres of steering. */
const ROOM_WORTH = 0.3;
const SQUEEZE_COST = 5;
const VERGE_COST = 20;
const INSIDE_WORTH = 1.5;

/** Chooses the offset to drive at: round what is in the way, and never into a car alongside. Metres, right positive. */
export class Passing {
  /** Where the driver would like to be. Set it before `update`. */
  wish = 0;
  /** Where it should be. */
  lane = 0;
  /** What it is going round, or closing on in order to pass. */
  blocker: Thing | undefined;
  /** The side on which it passes: 1 right, -1 left, or 0 if it has not pulled out. */
  side = 0;
  /** Whether there is a way past the blocker. */
  hasWay = false;
  /** The share of the time gap to keep behind the blocker, and whether that is for the tow. */
  gapShare = 1;
  isDrafting = false;
  /** Metres by which that way is narrower than it likes. */
  squeeze = 0;
  /** The side on which something alongside keeps it from its wish, or 0. */
  hemmedIn = 0;
  private readonly navigator: Navigator;
  private readonly surroundings: Memory;
  private readonly corner: CornerLimit;
  /** The limits set by things alongside. */
  private low = 0;
  private high = 0;
  /** From the car's middle to the side of what it passes. */
  private clearance = 0;
  /** The offset being weighed, and the metres of road beyond it. */
  private way = 0;
  private spare = 0;
  /** The gap at which it leaves the tow. */
  private pullOut = 0;

  constructor(navigator: Navigator, surroundings: Memory, corner: CornerLimit) {
    this.navigator = navigator;
    this.surroundings = surroundings;
    this.corner = corner;
  }

  /** Whether it has pulled out to pass a moving car. */
  get isPassing(): boolean {
    return this.side !== 0 && this.blocker?.isMoving === true;
  }

  update(senses: Senses, settings: ClassicSettings, approach: Approach): void {
    const lastSide = this.side;
    const lastBlocker = this.blocker;
    this.lane = this.wish;
    this.side = this.hemmedIn = 0;
    this.hasWay = false;
    this.blocker = undefined;
    if (!settings.avoidance || this.surroundings.count === 0) return;
    this.clearance = senses.car.width / 2 + SIDE_ROOM;
    this.feelAlongside(senses);
    const blocker = this.findBlocker(senses, settings, approach, lastSide === 0 ? undefined : lastBlocker);
    this.blocker = blocker;
    this.squeeze = 0;
    if (blocker)
      this.goRound(blocker, senses, settings, approach, blocker === lastBlocker || !blocker.isMoving ? lastSide : 0);

    this.keepClear(senses);
  }

  /** Leaves room for what is alongside, though that can't push the car off the road. */
  private keepClear({ speed }: Senses): void {
    const { lane, low, high, blocker } = this;
    const between = low > high ? (low + high) / 2 : Math.min(high, Math.max(low, lane));
    if (between !== lane) this.hemmedIn = Math.sign(lane - between);
    this.lane = between;
    if (between === this.wish) return;
    let slack: number = this.hemmedIn === 0 ? 0 : TIGHT.moving;
    if (
      blocker &&
      !blocker.isMoving &&
      this.side !== 0 &&
      blocker.gap < SQUEEZE_IN.distance + SQUEEZE_IN.time * speed
    ) {
      slack = this.squeeze > TIGHT.fixed ? VERGE : TIGHT.fixed / 2;
    }
    const road = this.navigator.nearRoom;
    this.lane = Math.min(road.high + slack, Math.max(road.low - slack, between));
  }

  private feelAlongside({ car, speed }: Senses): void {
    const { things, count } = this.surroundings;
    const { offset } = this.navigator.place;
    this.low = -Infinity;
    this.high = Infinity;
    for (let i = 0; i < count; i++) {
      const thing = things[i];
      const closing = Math.max(0, (speed - thing.speed) * Math.sign(thing.ahead));
      if (Math.abs(thing.ahead) > thing.halfLength + car.length / 2 + OVERLAP + closing * 0.5) continue;
      // Right of way: the car ahead keeps its line, but doesn't move over on the other.
      const keepsLine = thing.isMoving && thing.ahead < -car.length / 2;
      // The way round something fixed has been fitted to the gap already.
      const clearance = thing.isMoving ? this.clearance : this.clearance - Math.min(this.squeeze, TIGHT.fixed) / 2;
      if (thing.left > offset) {
        const limit = thing.left - clearance;
        this.high = Math.min(this.high, keepsLine ? Math.max(limit, offset - 0.2) : limit);
      } else if (thing.right < offset) {
        const limit = thing.right + clearance;
        this.low = Math.max(this.low, keepsLine ? Math.min(limit, offset + 0.2) : limit);
      }
    }
  }

  /** The nearest thing that stands between the car and its wish, and that is worth going round. */
  private findBlocker(
    senses: Senses,
    settings: ClassicSettings,
    approach: Approach,
    passing: Thing | undefined,
  ): Thing | undefined {
    const { things, count } = this.surroundings;
    const { offset } = this.navigator.place;
    const { corner, clearance, wish } = this;
    let nearest: Thing | undefined;
    for (let i = 0; i < count; i++) {
      const thing = things[i];
      if (thing.ahead + thing.halfLength < 0 || (nearest && nearest.gap < thing.gap)) continue;
      if (thing.left - clearance >= Math.max(wish, offset) || thing.right + clearance <= Math.min(wish, offset))
        continue;
      if (approach.queue && thing.kind === "car") continue;
      const closing = senses.speed - thing.speed;
      if (!thing.isMoving) {
        // A car just ahead in a queue, or on the grid, is about to move off.
        if (thing.kind === "car" && thing.stillFor < QUEUE.time && closing < QUEUE.closing) continue;
        if (thing === passing || thing.gap < LEAST_WARNING + closing * WARNING.fixed) nearest = thing;
        continue;
      }
      if (!settings.overtaking) continue;
      // A car that is braking for the same corner is not slow.
      const lost = corner.isFalling ? 2 * approach.braking * Math.max(0, thing.ahead) : 0;
      const couldDo = Math.sqrt(Math.max(0, corner.speed * corner.speed - lost));
      const isSlower =
        Math.min(closing, couldDo - thing.speed) > settings.passingSpeed * (approach.isStarting ? START_CAUTION : 1);
      if (
        thing === passing
          ? closing > -settings.passingSpeed && thing.gap < this.pullOut + GIVE_UP
          : isSlower || approach.isHeldUp
      )
        nearest = thing;
    }
    return nearest;
  }

  private goRound(
    blocker: Thing,
    senses: Senses,
    settings: ClassicSettings,
    approach: Approach,
    lastSide: number,
  ): void {
    const { offset } = this.navigator.place;
    let least = Infinity;
    let best = 0;
    let lane = 0;
    for (let side = -1; side <= 1; side += 2) {
      // Darting across behind a car gains nothing.
      if (blocker.isMoving && side === -lastSide) continue;
      this.findWay(blocker, side, senses);
      this.fitToRoad(blocker, side, senses);
      const { way, spare } = this;
      if (way < this.low - SIDE_ROOM / 2 || way > this.high + SIDE_ROOM / 2) continue;
      if (spare < (blocker.isMoving ? -TIGHT.moving : -VERGE)) continue;
      const squeeze = SQUEEZE_COST * Math.max(0, -spare) + (spare < -TIGHT.fixed ? VERGE_COST : 0);
      const inside = blocker.isMoving ? INSIDE_WORTH * side * this.corner.node.inside : 0;
      const cost =
        Math.abs(way - offset) -
        inside -
        ROOM_WORTH * Math.min(spare, 6) +
        squeeze -
        (side === lastSide ? COMMITMENT : 0);
      if (cost >= least) continue;
      least = cost;
      best = side;
      lane = way;
      this.squeeze = Math.max(0, -spare);
    }
    this.hasWay = best !== 0;
    const closing = Math.max(0, senses.speed - blocker.speed);

    const isBrakingSoon =
      this.corner.isFalling &&
      this.corner.speedThere < OUTBRAKE.share * senses.speed &&
      this.corner.speed < senses.speed / OUTBRAKE.share;
    this.isDrafting = senses.inTow && !isBrakingSoon;
    this.gapShare = this.isDrafting ? RUN_UP.drafting : RUN_UP.otherwise;
    this.pullOut =
      settings.standstillGap + settings.timeGap * this.gapShare * senses.speed + PULL_OUT + closing * WARNING.moving;
    if (isBrakingSoon) this.pullOut += OUTBRAKE.gap;
    if (blocker.isMoving && lastSide === 0) {
      if (approach.gripUsed > BUSY.grip && closing < BUSY.closing) this.hasWay = false;
      if (blocker.gap > this.pullOut) return;
    }
    if (!this.hasWay) return;
    this.side = best;
    this.lane = best > 0 ? Math.max(lane, this.wish) : Math.min(lane, this.wish);
  }

  /** Works out how much road `way` leaves to spare. In a tight gap it takes the middle. */
  private fitToRoad(blocker: Thing, side: number, { car }: Senses): void {
    const { navigator } = this;
    const here = side > 0 ? navigator.nearRoom.high : -navigator.nearRoom.low;
    const edge = blocker.isMoving || !blocker.node ? Infinity : side > 0 ? blocker.node.right : blocker.node.left;
    const there = edge === Infinity ? here : edge - car.width / 2 - EDGE_MARGIN;
    this.spare = there - this.way * side;
    if (this.spare < 0 && this.spare >= -TIGHT.fixed) this.way += (side * this.spare) / 2;
  }

  /** The first free offset on one side of a blocker, past whatever stands beside it. */
  private findWay(blocker: Thing, side: number, { car, speed }: Senses): void {
    const { things, count } = this.surroundings;
    const { clearance } = this;
    const reach = blocker.ahead + blocker.halfLength + 2 * car.length + Math.max(0, speed - blocker.speed) * 0.5;
    let way = side > 0 ? blocker.right + clearance : blocker.left - clearance;
    for (let i = 0; i < count; i++) {
      const thing = things[i];
      if (thing === blocker || thing.ahead + thing.halfLength < 0 || thing.ahead - thing.halfLength > reach) continue;
      if (thing.isMoving && thing.speed > speed) continue;
      const tight = clearance - SIDE_ROOM / 2;
      if (way <= thing.left - tight || way >= thing.right + tight) continue;
      way = side > 0 ? thing.right + clearance : thing.left - clearance;
      i = -1;
    }
    this.way = way;
  }
}
