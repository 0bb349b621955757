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
const WARNING = { fixed: 3.5, moving: 1.5 } as const;
/** Metres from something fixed at which it pulls out, however slow it is. */
const LEAST_WARNING = 25;
/** Closing slower than this many m/s, it gives a standing car this many seconds to move. */
const QUEUE = { closing: 6, time: 0.8 } as const;
/** It stays in the tow until this many metres behind, and this many seconds of its speed. */
const PULL_OUT = { gap: 4, time: 0.08 } as const;
/** Metres by which the other side must be better before it changes its mind. */
const COMMITMENT = 3;
/** Metres by which a gap beside a moving car, or something fixed, may be narrower than it likes. */
const TIGHT = { moving: 0.4, fixed: 1.8 } as const;
/** The same, using the verge, when something fixed leaves no way on the road. */
const VERGE = 5;
/** What a metre of spare road, a metre of squeeze and the verge are worth, in metres of steering. */
const ROOM_WORTH = 0.3;
const SQUEEZE_COST = 5;
const VERGE_COST = 20;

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

  constructor(navigator: Navigator, surroundings: Memory, corner: CornerLimit) {
    this.navigator = navigator;
    this.surroundings = surroundings;
    this.corner = corner;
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
    if (blocker) this.goRound(blocker, senses, lastSide);

    this.keepClear();
  }

  /** Leaves room for what is alongside, though that can't push the car off the road. */
  private keepClear(): void {
    const { navigator, lane, low, high } = this;
    const between = low > high ? (low + high) / 2 : Math.min(high, Math.max(low, lane));
    if (between !== lane) this.hemmedIn = Math.sign(lane - between);
    const isOnVerge = this.side !== 0 && this.squeeze > TIGHT.fixed;
    const slack = isOnVerge ? VERGE : this.side !== 0 && !this.blocker?.isMoving ? TIGHT.fixed / 2 : TIGHT.moving;
    this.lane = Math.min(navigator.high + slack, Math.max(navigator.low - slack, between));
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
      const isSlower = Math.min(closing, couldDo - thing.speed) > settings.passingSpeed;
      if (thing === passing ? closing > -0.5 : isSlower || approach.isHeldUp) nearest = thing;
    }
    return nearest;
  }

  private goRound(blocker: Thing, senses: Senses, lastSide: number): void {
    const { offset } = this.navigator.place;
    let least = Infinity;
    let best = 0;
    let lane = 0;
    for (let side = -1; side <= 1; side += 2) {
      this.findWay(blocker, side, senses);
      this.fitToRoad(blocker, side, senses);
      const { way, spare } = this;
      if (way < this.low - SIDE_ROOM / 2 || way > this.high + SIDE_ROOM / 2) continue;
      if (spare < (blocker.isMoving ? -TIGHT.moving : -VERGE)) continue;
      const squeeze = SQUEEZE_COST * Math.max(0, -spare) + (spare < -TIGHT.fixed ? VERGE_COST : 0);
      const cost =
        Math.abs(way - offset) - ROOM_WORTH * Math.min(spare, 6) + squeeze - (side === lastSide ? COMMITMENT : 0);
      if (cost >= least) continue;
      least = cost;
      best = side;
      lane = way;
      this.squeeze = Math.max(0, -spare);
    }
    this.hasWay = best !== 0;
    const closing = Math.max(0, senses.speed - blocker.speed);
    const pullOut = PULL_OUT.gap + PULL_OUT.time * senses.speed + closing * WARNING.moving;
    if (!this.hasWay || (blocker.isMoving && lastSide === 0 && blocker.gap > pullOut)) return;
    this.side = best;
    this.lane = best > 0 ? Math.max(lane, this.wish) : Math.min(lane, this.wish);
  }

  /** Works out how much road `way` leaves to spare. In a tight gap it takes the middle. */
  private fitToRoad(blocker: Thing, side: number, { car }: Senses): void {
    const { navigator } = this;
    const here = side > 0 ? navigator.high : -navigator.low;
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
