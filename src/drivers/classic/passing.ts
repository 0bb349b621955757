import type { Senses } from "../driver.ts";
import type { Approach } from "./approach.ts";
import type { CornerLimit } from "./corner-limit.ts";
import type { Navigator } from "./navigator.ts";
import type { ClassicSettings } from "./settings.ts";
import type { Memory, Thing } from "./things.ts";
import { SIDE_ROOM, TIGHT, VERGE, Way } from "./way.ts";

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
/** Metres short of that gap at which it pulls out, and metres farther back at which it gives the pass up. */
const PULL_OUT = 0.8;
const GIVE_UP = 3;
/** Using this share of its grip in a corner, it pulls out only for a car slower by this many m/s. */
const BUSY = { grip: 0.45, closing: 7 } as const;
/** At the start, a car must be this many times as much slower to be worth passing. */
const START_CAUTION = 2.5;
/** It pulls out this many metres sooner for a corner slower than this share of its speed, to try on the brakes. */
const OUTBRAKE = { gap: 3, share: 0.75 } as const;
/** Metres by which the other side must be better before it changes its mind; more for something wide. */
const COMMITMENT = 3;
/** It keeps its usual distance from the edge until this many metres, and seconds, from a tight gap. */
const SQUEEZE_IN = { distance: 12, time: 0.9 } as const;

function isLooming(fixed: Thing, { speed }: Senses): boolean {
  // A car just ahead in a queue, or on the grid, is about to move off.
  if (fixed.kind === "car" && fixed.stillFor < QUEUE.time && speed < QUEUE.closing) return false;
  return fixed.gap < LEAST_WARNING + speed * WARNING.fixed;
}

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
  low = 0;
  high = 0;
  /** From the car's middle to the side of what it passes. */
  private clearance = 0;
  private readonly ways: readonly [Way, Way];
  /** The gap at which it leaves the tow. */
  private pullOut = 0;

  constructor(navigator: Navigator, surroundings: Memory, corner: CornerLimit) {
    this.navigator = navigator;
    this.surroundings = surroundings;
    this.corner = corner;
    this.ways = [new Way(-1, navigator, surroundings, corner), new Way(1, navigator, surroundings, corner)];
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
    this.hasWay = this.isDrafting = false;
    this.blocker = undefined;
    if (!settings.avoidance || this.surroundings.count === 0) return;
    this.clearance = senses.car.width / 2 + SIDE_ROOM;
    this.feelAlongside(senses);
    const blocker = this.findBlocker(senses, settings, approach, lastSide === 0 ? undefined : lastBlocker);
    this.blocker = blocker;
    this.squeeze = 0;
    const keptSide = blocker?.isMoving && blocker !== lastBlocker ? 0 : lastSide;
    if (blocker) this.goRound(blocker, senses, keptSide);
    if (blocker?.isMoving) this.timePass(blocker, senses, settings, approach, keptSide !== 0);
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
    const fixed = this.side !== 0 && blocker?.isMoving === false;
    if (fixed && blocker.gap < SQUEEZE_IN.distance + SQUEEZE_IN.time * speed) {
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

  /** The nearest thing between the car and its wish that is worth going round. Anything fixed comes before a moving car. */
  private findBlocker(senses: Senses, settings: ClassicSettings, approach: Approach, last?: Thing): Thing | undefined {
    const { things, count } = this.surroundings;
    const { offset } = this.navigator.place;
    const from = Math.min(this.wish, offset) - this.clearance;
    const to = Math.max(this.wish, offset) + this.clearance;
    let fixed: Thing | undefined;
    let moving: Thing | undefined;
    for (let i = 0; i < count; i++) {
      const thing = things[i];
      if (thing.ahead + thing.halfLength < 0 || thing.left >= to || thing.right <= from) continue;
      if (approach.queue && thing.kind === "car") continue;
      if (!thing.isMoving) {
        if ((!fixed || thing.gap < fixed.gap) && (thing === last || isLooming(thing, senses))) fixed = thing;
      } else if (settings.overtaking && (!moving || thing.gap < moving.gap)) {
        if (this.isWorthPassing(thing, senses, settings, approach, thing === last)) moving = thing;
      }
    }
    return fixed ?? moving;
  }

  private isWorthPassing(
    car: Thing,
    { speed }: Senses,
    settings: ClassicSettings,
    approach: Approach,
    isOut: boolean,
  ): boolean {
    const { corner } = this;
    if (isOut) return car.speed < speed + settings.passingSpeed && car.gap < this.pullOut + GIVE_UP;
    if (approach.isHeldUp) return true;
    // A car that is braking for the same corner is not slow.
    const lost = corner.isFalling ? 2 * approach.braking * Math.max(0, car.ahead) : 0;
    const couldDo = Math.min(speed, Math.sqrt(Math.max(0, corner.speed * corner.speed - lost)));
    return couldDo - car.speed > settings.passingSpeed * (approach.isStarting ? START_CAUTION : 1);
  }

  private goRound(blocker: Thing, senses: Senses, lastSide: number): void {
    let least = Infinity;
    for (let side = -1; side <= 1; side += 2) {
      // Darting across behind a car gains nothing.
      if (blocker.isMoving && side === -lastSide) continue;
      const way = this.ways[side < 0 ? 0 : 1];
      way.weigh(blocker, senses, this);
      const commitment = COMMITMENT + (blocker.right - blocker.left) / 3;
      const cost = way.cost - (side === lastSide ? commitment : 0);
      if (cost >= least) continue;
      least = cost;
      this.side = side;
      this.squeeze = Math.max(0, -way.spare);
      this.lane = side > 0 ? Math.max(way.offset, this.wish) : Math.min(way.offset, this.wish);
    }
    this.hasWay = this.side !== 0;
  }

  /** Stays in line behind a moving car until it is close, and the corner leaves grip to pull out with. */
  private timePass(
    blocker: Thing,
    senses: Senses,
    settings: ClassicSettings,
    approach: Approach,
    isOut: boolean,
  ): void {
    const { corner } = this;
    const { speed } = senses;
    const closing = Math.max(0, speed - blocker.speed);
    const isBrakingSoon =
      corner.isFalling && corner.speedThere < OUTBRAKE.share * speed && corner.speed < speed / OUTBRAKE.share;
    this.isDrafting = senses.inTow && !isBrakingSoon;
    this.gapShare = this.isDrafting ? RUN_UP.drafting : RUN_UP.otherwise;
    const gap = settings.standstillGap + settings.timeGap * this.gapShare * speed;
    this.pullOut = gap + PULL_OUT + closing * WARNING.moving + (isBrakingSoon ? OUTBRAKE.gap : 0);
    if (isOut) return;
    if (approach.gripUsed > BUSY.grip && closing < BUSY.closing) this.hasWay = false;
    if (this.hasWay && blocker.gap <= this.pullOut) return;
    this.side = 0;
    this.lane = this.wish;
  }
}
