import type { Gap } from "../perception/gap.ts";
import type { Hazard } from "../perception/hazard.ts";
import type { CornerLimit } from "./corner-limit.ts";
import type { Situation } from "./situation.ts";

/** Metres left between the car's side and what it passes. */
export const SIDE_ROOM = 1.1;
/** Metres by which a way past may be narrower than it likes: before it has pulled out, and after. */
const TIGHT = { inLine: 0.55, out: 1 } as const;
/** Seconds for which it presses the car ahead before it drops back. */
const ATTEMPT = 25;
/** For these seconds from the green light, a car must be this many times as much slower to be worth passing. */
const START = { time: 12, caution: 2.5 } as const;
/** The share of its time gap that it keeps on a run at a car: in a tow down a straight, and elsewhere. */
const RUN_UP = { drafting: 0.05, otherwise: 0.45 } as const;
/** It pulls out this many metres, and seconds of closing speed, short of that gap, and gives up this many metres farther back. */
const PULL_OUT = { distance: 0.8, time: 1.3, giveUp: 3 } as const;
/** Using this share of its grip in a corner, it pulls out only for a car slower by this many m/s. */
const BUSY = { grip: 0.45, closing: 7 } as const;
/** It pulls out this many metres sooner for a corner slower than this share of its speed, to try on the brakes. */
const OUTBRAKE = { gap: 3, share: 0.75 } as const;
/** Metres of a sphere's radius under which its corner is tight. */
const HAIRPIN = 8;
/** What a side is worth, in metres of steering: for being the inside, and for each metre of spare road up to `ample`. */
const WORTH = { inside: 1.5, spare: 0.3, ample: 6 } as const;

/** When to pass a moving car, and on which side. */
export class Overtaking {
  /** The car that it is closing on or passing, if there is a way by. */
  rival: Hazard | undefined = undefined;
  /** The side on which it passes: 1 right, -1 left, or 0 if it has not pulled out. */
  side = 0;
  /** The share of the time gap to keep behind the rival, and whether that is for the tow. */
  gapShare = 1;
  isDrafting = false;
  /** Whether it has sat behind a car for long enough to try a pass, and the seconds spent waiting or trying. */
  private isHeldUp = false;
  private seconds = 0;
  /** The gap at which it leaves the tow. */
  private pullOut = 0;

  /** Counts a tick toward its patience. */
  wait({ senses: { time, dt }, settings }: Situation, isClose: boolean): void {
    if (this.isHeldUp || (isClose && time > START.time)) this.seconds += dt;
    if (this.seconds <= (this.isHeldUp ? ATTEMPT : settings.patience)) return;
    this.isHeldUp = !this.isHeldUp;
    this.seconds = 0;
  }

  giveUp(): void {
    this.rival = undefined;
    this.side = 0;
  }

  /** The offset to drive at, given the one wished for and the room left by cars alongside and by the road. */
  update(now: Situation, corner: CornerLimit, wish: number, room: Gap, road: Gap): number {
    const mayPass = now.settings.overtaking && !now.keepsLane && !now.queue && !now.isWary;
    const rival = mayPass ? this.findRival(now, corner, wish) : undefined;
    const keptSide = rival === this.rival ? this.side : 0;
    this.giveUp();
    if (!rival) return wish;
    let [least, side, offset] = [Infinity, 0, wish];
    for (let tried = -1; tried <= 1; tried += 2) {
      const beside = firstFreeOffset(rival, tried, now);
      const spare = tried > 0 ? road.high - beside : beside - road.low;
      // Darting across behind a car gains nothing.
      if (
        tried === -keptSide ||
        isOutsideOfHairpin(tried, now) ||
        spare < -(tried === keptSide ? TIGHT.out : TIGHT.inLine) ||
        beside < room.low - SIDE_ROOM / 2 ||
        beside > room.high + SIDE_ROOM / 2
      )
        continue;
      const worth = WORTH.spare * Math.min(spare, WORTH.ample) + WORTH.inside * tried * (corner.node?.inside ?? 0);
      const cost = Math.abs(beside - now.me.offset) - worth;
      if (cost >= least) continue;
      least = cost;
      side = tried;
      offset = tried > 0 ? Math.max(beside, wish) : Math.min(beside, wish);
    }
    const closing = Math.max(0, now.senses.speed - rival.speed);
    if (side === 0 || (keptSide === 0 && now.gripUsed > BUSY.grip && closing < BUSY.closing)) return wish;
    this.rival = rival;
    this.planRunUp(now, corner, closing);
    if (keptSide === 0 && rival.gap > this.pullOut) return wish;
    this.side = side;
    return offset;
  }

  /** The nearest moving car in its way that is worth passing. */
  private findRival(now: Situation, corner: CornerLimit, wish: number): Hazard | undefined {
    const { hazards, count, car } = now.surroundings;
    const clearance = car.width / 2 + SIDE_ROOM;
    const from = Math.min(wish, now.me.offset) - clearance;
    const to = Math.max(wish, now.me.offset) + clearance;
    let nearest: Hazard | undefined;
    for (let i = 0; i < count; i++) {
      const other = hazards[i];
      if (!other.isUnderWay || other.ahead + other.halfLength < 0 || other.left >= to || other.right <= from) continue;
      if ((!nearest || other.gap < nearest.gap) && this.isWorthPassing(other, now, corner)) nearest = other;
    }
    return nearest;
  }

  private isWorthPassing(other: Hazard, { senses, settings, braking }: Situation, corner: CornerLimit): boolean {
    if (other === this.rival && this.side !== 0) {
      return other.speed < senses.speed + settings.passingSpeed && other.gap < this.pullOut + PULL_OUT.giveUp;
    }
    if (this.isHeldUp) return true;
    // A car that is braking for the same corner is not slow.
    const couldDo = Math.min(senses.speed, corner.speedAhead(other.ahead, braking));
    return couldDo - other.speed > settings.passingSpeed * (senses.time < START.time ? START.caution : 1);
  }

  /** It stays in line until it is close, and closest in a tow. */
  private planRunUp({ senses: { speed, inTow }, settings }: Situation, corner: CornerLimit, closing: number): void {
    const isBrakingSoon =
      corner.isFalling && corner.speedThere < OUTBRAKE.share * speed && corner.speed < speed / OUTBRAKE.share;
    this.isDrafting = inTow && !isBrakingSoon;
    this.gapShare = this.isDrafting ? RUN_UP.drafting : RUN_UP.otherwise;
    const gap = settings.standstillGap + settings.timeGap * this.gapShare * speed;
    this.pullOut = gap + PULL_OUT.distance + closing * PULL_OUT.time + (isBrakingSoon ? OUTBRAKE.gap : 0);
  }
}

/** The aim can't follow a lane round the outside of a tight corner, and the car would swing wide of it. */
function isOutsideOfHairpin(side: number, { navigator: { target } }: Situation): boolean {
  return target.radius < HAIRPIN && side * target.inside < 0;
}

/** The first offset on one side of a car that is also clear of whatever is beside it. */
function firstFreeOffset(rival: Hazard, side: number, { surroundings, senses: { speed } }: Situation): number {
  const { hazards, count, car } = surroundings;
  const clearance = car.width / 2 + SIDE_ROOM;
  const tight = clearance - SIDE_ROOM / 2;
  const reach = rival.ahead + rival.halfLength + 2 * car.length + Math.max(0, speed - rival.speed) / 2;
  let offset = side > 0 ? rival.right + clearance : rival.left - clearance;
  for (let i = 0; i < count; i++) {
    const other = hazards[i];
    if (other === rival || other.ahead + other.halfLength < 0 || other.ahead - other.halfLength > reach) continue;
    if (other.speed > speed || !(offset > other.left - tight && offset < other.right + tight)) continue;
    // It only ever moves outward, so starting again ends.
    offset = side > 0 ? other.right + clearance : other.left - clearance;
    i = -1;
  }
  return offset;
}
