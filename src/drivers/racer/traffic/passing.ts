import type { Senses } from "../../driver.ts";
import type { CarPlace } from "../../perception/car-place.ts";
import { type Corridor, STATIONS } from "./corridor.ts";
import type { Neighbour } from "./neighbour.ts";
import type { Neighbours } from "./neighbours.ts";

/** Metres between nose and tail within which two cars count as level. */
export const ENDS = 2.5;
/** Leads in form: over a car's best, from which we are quicker; over its present, the same; and from which it crawls. */
export const LEAD = { best: 0.02, now: 0.12, crawling: 0.2 } as const;
/** Seconds within which we must be about to be held up, and must expect to draw level, for a pass to begin. */
const HELD_UP_WITHIN = 3.5;
const LEVEL_WITHIN = 3;
/** Seconds more that a pass is given once it has begun. */
const PATIENCE = 1.5;
/** Seconds behind a car at which we leave its tow, and m/s² of braking for which room is left. */
const PULL_OUT = 0.25;
const BRAKING = 11;
/** Seconds after drawing level for which there must be room. By then the other car owes it. */
const ROOM_FOR = 0.6;
/** Seconds before a pass that was given up is tried again, and after the start in which cars keep their lanes. */
const RETRY_AFTER = 0.3;
const LAUNCH = 3;
/** Seconds behind another car within which a car is queueing, and the lead in form that lets us jump that queue. */
const QUEUEING = 0.8;
const JUMPS_QUEUE = 0.15;
/** m/s below which we are part of a jam ahead, and wait in it rather than drive by. */
const IN_THE_JAM = 18;
/** Half the m/s² with which it pulls out. */
const GENTLY = 2;

/** Decides whether to pass a car ahead, and on which side. */
export class Passing {
  /** The stations over which the pass last chosen takes place, and the one at which we draw level. */
  from = 0;
  to = 0;
  private level = 0;
  /** Metres to spare on each side of the car, at the tightest place. */
  private roomLeft = 0;
  private roomRight = 0;
  private length = 0;
  private readonly corridor: Corridor;
  private readonly me: CarPlace;
  private readonly neighbours: Neighbours;

  constructor(corridor: Corridor, me: CarPlace, neighbours: Neighbours) {
    this.corridor = corridor;
    this.me = me;
    this.neighbours = neighbours;
  }

  /** Sets the car's `side`, to 0 for no pass. A side once chosen is kept on easier terms. */
  consider(other: Neighbour, senses: Senses): void {
    this.length = senses.car.length;
    const isOut = Math.abs(this.me.offset - other.offset) > other.breadth;
    if (!this.findStretch(other) || !this.isWorthTrying(other, senses, isOut)) {
      other.side = 0;
      return;
    }
    this.measureRoom(other);
    const side = this.chooseSide(other, isOut);
    if (side === 0 && other.side !== 0) other.retryAt = senses.time + RETRY_AFTER;
    other.side = side;
    const { time } = this.corridor;
    const move = other.abreast - side * (this.me.offset - other.offset);
    while (this.from < this.to - 1 && GENTLY * time[this.from] * time[this.from] < move) this.from++;
  }

  /** From where we would have to slow for it, to where we are by. Says whether that is soon. */
  private findStretch(other: Neighbour): boolean {
    const { time, speed, planSpeed } = this.corridor;
    const { gaps } = other;
    let k = 1;
    for (; k < STATIONS && time[k] < HELD_UP_WITHIN; k++) {
      const its = other.form * planSpeed[k];
      if (gaps[k] < 2 * this.length + PULL_OUT * speed[k] + (speed[k] * speed[k] - its * its) / (2 * BRAKING)) break;
    }
    if (k === STATIONS || time[k] >= HELD_UP_WITHIN) return false;
    this.from = Math.max(2, k);
    while (k < STATIONS && gaps[k] > this.length + ENDS) k++;
    this.level = k;
    while (k < STATIONS && gaps[k] > -this.length - ENDS) k++;
    this.to = Math.min(STATIONS, k + 1);
    return true;
  }

  private isWorthTrying(other: Neighbour, senses: Senses, isOut: boolean): boolean {
    const { corridor, level } = this;
    const hasBegun = other.side !== 0;
    if (!isOut && (senses.time < other.retryAt || (senses.time < LAUNCH && other.trend > 0))) return false;
    if (other.isJammed && !hasBegun && senses.speed < IN_THE_JAM) return false;
    if (corridor.form > other.form + LEAD.crawling) return true;
    const isQuicker =
      corridor.pace > other.bestForm + (hasBegun ? -0.01 : LEAD.best) ||
      corridor.form > other.form + (hasBegun ? 0.01 : LEAD.now) ||
      (senses.inTow && corridor.pace === 1 && this.me.along > other.along + 1);
    const drawsLevel =
      level === STATIONS ? hasBegun && isOut : corridor.time[level] <= LEVEL_WITHIN + (hasBegun ? PATIENCE : 0);
    // Near top speed a pass takes many seconds, but with no corner in sight it has them.
    const hasTime = corridor.cornerIn === Infinity && (hasBegun || senses.inTow);
    return isQuicker && (drawsLevel || hasTime) && (hasBegun || !this.isBusy(other));
  }

  /** Whether a car is making a pass of its own, or waits its turn to. Joining in would only block the road. */
  private isBusy(other: Neighbour): boolean {
    const { list, count } = this.neighbours;
    if (other.waywardness > 0.6 && other.bestForm < this.corridor.pace - LEAD.now) return false;
    const isMuchSlower = other.bestForm < this.corridor.pace - JUMPS_QUEUE;
    for (let i = 0; i < count; i++) {
      const third = list[i];
      const ahead = third.gap - other.gap;
      const isNear = ahead > -this.length && ahead < this.length + QUEUEING * other.along;
      if (third === other || third.isStill || !isNear) continue;
      if (!isMuchSlower || Math.abs(third.offset - other.offset) > 1) return true;
    }
    return false;
  }

  /** Looks at the stretch from drawing level until we would have a claim to room. */
  private measureRoom(other: Neighbour): void {
    const { low, high, time } = this.corridor;
    const level = Math.min(this.level, this.to - 1);
    const start = Math.min(time[level], time[this.from] + PATIENCE);
    const end = Math.min(time[level], start + 1) + ROOM_FOR;
    this.roomLeft = this.roomRight = Infinity;
    for (let k = this.from; k < this.to && time[k] < end && (k <= level || other.gaps[k] > 0); k++) {
      if (time[k] < start) continue;
      this.roomLeft = Math.min(this.roomLeft, other.offsets[k] - other.abreast - low[k]);
      this.roomRight = Math.min(this.roomRight, high[k] - other.offsets[k] - other.abreast);
    }
  }

  private chooseSide(other: Neighbour, isOut: boolean): number {
    const { me, roomLeft, roomRight } = this;
    const chosen = other.side;
    const apart = me.offset - other.offset;
    // More room, being there already and having chosen it all count for a side. Room past two metres doesn't.
    const wantsRight = Math.min(2, roomRight) - Math.min(2, roomLeft) + 0.7 * apart + 3 * chosen > 0;
    const least = chosen === 0 ? 0 : -0.4 - (isOut ? 1.5 * other.waywardness : 0);
    const isTooLateToCross = (isOut && chosen !== 0) || other.gap < this.length + 3 + (me.along - other.along) * 1.2;
    const canRight = roomRight > least && !(isTooLateToCross && apart < -1);
    const canLeft = roomLeft > least && !(isTooLateToCross && apart > 1);
    if (canRight && (wantsRight || !canLeft)) return 1;
    return canLeft ? -1 : 0;
  }
}
