import type { Rival, Senses } from "../../driver.ts";
import type { CarPlace } from "../../perception/car-place.ts";
import type { Plan } from "../plan/plan.ts";
import { type Corridor, STATIONS } from "./corridor.ts";
import { Opponent } from "./opponent.ts";

/** Twice the rivals that a race shows, so that a slot is always free. */
const SLOTS = 32;
/** Seconds for which a car must stand to count as an obstacle: alone, and in a jam, which soon moves on. */
const PATIENCE = { alone: 0.5, jammed: 12 } as const;
/** A jam takes this many rivals in view, going slower than this many m/s, within this many metres of each other. */
const JAM = { cars: 8, speed: 8, spacing: 15 } as const;
/** Metres beyond the barriers, and above or below us, past which a car with no track is on some other road. */
const ELSEWHERE = { aside: 5, height: 4 } as const;
/** A car more than `from` metres behind matters within these metres, and seconds of its closing speed. */
const BEHIND = { from: 5, distance: 20, time: 4 } as const;
/** Any other does within these metres and this share of the corridor, which grows with the share by which it is slower. */
const AHEAD = { distance: 25, share: 0.12, perSlower: 2 } as const;
/** m/s below which we give a faster car as much notice whichever way we point. */
const SLOW = 10;

/** The nearby cars that matter, nearest first. */
export class Opponents {
  readonly list: Opponent[] = Array.from({ length: SLOTS }, () => new Opponent());
  count = 0;

  update(senses: Senses, plan: Plan, me: CarPlace, corridor: Corridor): void {
    const { list } = this;
    const { rivals } = senses;
    this.count = 0;
    for (let i = 0; i < rivals.length && this.count < SLOTS; i++) {
      const rival = rivals[i];
      if (!couldMeet(senses, rival, corridor)) continue;
      let at = this.slotOf(rival);
      const other = list[at];
      other.observe(rival, plan, me, senses.time);
      if (!rival.track && isElsewhere(other, plan, me, senses)) continue;
      list[at] = list[this.count];
      for (at = this.count++; at > 0 && Math.abs(list[at - 1].gap) > Math.abs(other.gap); at--) list[at] = list[at - 1];
      list[at] = other;
    }
    for (let i = 0; i < this.count; i++) {
      const other = list[i];
      other.isJammed = rivals.length >= JAM.cars && other.along < JAM.speed && this.isHeldUp(other);
      other.isStill = other.stillFor > (other.isJammed ? PATIENCE.jammed : PATIENCE.alone);
    }
  }

  /** Whether there is a car just ahead of it, or may be one beyond those in view. */
  private isHeldUp(other: Opponent): boolean {
    let nearer = 0;
    for (let i = 0; i < this.count; i++) {
      const { gap } = this.list[i];
      if (gap > other.gap && gap < other.gap + JAM.spacing) return true;
      if (gap > 0 && gap <= other.gap) nearer++;
    }
    return nearer >= JAM.cars;
  }

  /** The slot that last held this car, or else the stalest. */
  private slotOf(rival: Rival): number {
    const { list } = this;
    for (let i = this.count; i < SLOTS; i++) if (list[i].carIndex === rival.index) return i;
    let stalest = this.count;
    for (let i = this.count; i < SLOTS; i++) if (list[i].seenAt < list[stalest].seenAt) stalest = i;
    return stalest;
  }
}

/** A quick test in straight lines, which spares most cars a closer look. */
function couldMeet({ position, forward, speed }: Senses, rival: Rival, corridor: Corridor): boolean {
  const x = rival.position.x - position.x;
  const z = rival.position.z - position.z;
  const warning = BEHIND.time * Math.max(0, rival.speed - speed);
  const ourWay = rival.velocity.x * forward.x + rival.velocity.z * forward.z;
  const share = Math.min(1, AHEAD.share + (AHEAD.perSlower * Math.max(0, speed - ourWay)) / Math.max(1, speed));
  const range =
    x * forward.x + z * forward.z > -BEHIND.from
      ? AHEAD.distance + (speed < SLOW ? warning : 0) + corridor.spacing * STATIONS * share
      : BEHIND.distance + warning;
  return x * x + z * z < range * range;
}

function isElsewhere({ rival, index, offset }: Opponent, { line }: Plan, me: CarPlace, { position }: Senses): boolean {
  const barrier = offset < 0 ? line.left[index] + line.runoffLeft[index] : line.right[index] + line.runoffRight[index];
  const height = rival.position.y - line.y[index] - (position.y - line.y[me.index]);
  const byBanking = Math.abs((offset - me.offset) * line.bank[me.index]);
  return Math.abs(offset) > barrier + ELSEWHERE.aside || Math.abs(height) > ELSEWHERE.height + byBanking;
}
