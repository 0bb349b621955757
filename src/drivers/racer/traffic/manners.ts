import type { Senses } from "../../driver.ts";
import { K } from "../grip.ts";
import type { Plan } from "../plan/plan.ts";
import type { Whereabouts } from "../whereabouts.ts";
import { type Corridor, STATIONS } from "./corridor.ts";
import type { Neighbour, Neighbours } from "./neighbour.ts";

Object.assign(K, {
  air: 0.75,
  ends: 2.5,
  look: 3.5,
  win: 0.6,
  much: 0.12,
  concede: 0.9,
  push: 0.3,
  nose: 5,
  edgeF: 0.02,
  retry: 0.3,
  rights: 1.0,
  warn: 1.5,
  ...K,
});

export const Move = { none: 0, passing: 1, alongside: 2, leavingRoom: 3, yielding: 4 } as const;
export type Move = (typeof Move)[keyof typeof Move];

/** The rules of racing: which side of each moving car to be on, and the room that this takes from the corridor. */
export class Manners {
  /** The most pressing thing being done about a rival, and our side of that rival. */
  move: Move = Move.none;
  side = 0;
  /** Whether it is out of line to pass a car, and whether a quicker car has drawn level with it. */
  isAttacking = false;
  isConceding = false;
  private readonly corridor: Corridor;
  private readonly me: Whereabouts;
  private readonly neighbours: Neighbours;
  /** Metres between two cars' middles: side by side with air between them, and nose to tail. */
  private abreast = 0;
  private length = 0;
  /** Metres of its margin that a squeezed car can give up on each side: none beside a wall. */
  private giveLeft = 0;
  private giveRight = 0;
  /** The stations over which a pass would take place. */
  private from = 0;
  private to = 0;
  /** Metres to spare on each side of the car being passed, at the tightest place. */
  private roomLeft = 0;
  private roomRight = 0;

  constructor(corridor: Corridor, me: Whereabouts, neighbours: Neighbours) {
    this.corridor = corridor;
    this.me = me;
    this.neighbours = neighbours;
  }

  apply(senses: Senses, plan: Plan): void {
    const { list, count } = this.neighbours;
    const { car } = plan;
    this.move = Move.none;
    this.isAttacking = this.isConceding = false;
    this.length = car.length;
    this.giveLeft = Math.min(0.4, plan.line.runoffLeft[this.me.index] / 5);
    this.giveRight = Math.min(0.4, plan.line.runoffRight[this.me.index] / 5);
    for (let i = 0; i < count; i++) {
      const other = list[i];
      if (other.isStill) continue;
      other.predict(this.corridor, plan);
      other.isFlanked = false;
      for (let j = 0; j < count && other.gap > 0 && this.corridor.cornerIn < 3.5; j++) {
        other.isFlanked ||=
          j !== i && !list[j].isStill && Math.abs(list[j].gap - other.gap) < car.length && list[j].gap > 0;
      }
      const apart = Math.abs(this.me.offset - other.offset);
      const closing = Math.abs(this.me.along - other.along);
      this.abreast =
        other.breadth + other.sweep + K.air + (K.wm ?? 0.2) * other.waywardness + Math.min(0.5, 0.02 * closing);
      const isBeside = Math.abs(other.gap) < car.length * (apart > 0.6 * car.width ? 1.25 : 0.8);
      other.owesRoom = isBeside && other.gap < (K.rights - (K.rw ?? 0) * other.waywardness) * car.length;
      if (isBeside) this.runAlongside(other);
      else if (other.gap < 0) this.leaveRoom(other);
      else this.considerPass(other, senses);
      if (other.side !== 0 && apart > 0.6 * car.width && Math.abs(other.gap) < 6 * car.length) {
        if (!other.isAttacking) this.isAttacking ||= other.bestForm < this.corridor.pace - K.edgeF;
        else if (other.gap > -(K.cg ?? 3) * car.length)
          this.isConceding ||= other.bestForm > this.corridor.pace + (K.ce ?? -1);
      }
      if (other.gap < car.length && isLapping(other, senses, plan) && other.side !== 0) this.note(Move.yielding, other);
    }
  }

  private note(move: Move, other: Neighbour): void {
    if (this.move !== Move.none && move !== Move.yielding) return;
    this.move = move;
    this.side = other.side;
  }

  private runAlongside(other: Neighbour): void {
    const { gaps } = other;
    const { time } = this.corridor;
    other.side = this.me.offset > other.offset ? 1 : -1;
    this.from = this.to = 2;
    while (
      this.to < STATIONS &&
      (time[this.to] < (K.hold ?? 0.8) || Math.abs(gaps[this.to]) < this.length + K.ends + time[this.to])
    )
      this.to++;
    this.keepSide(other, true);
    this.note(Move.alongside, other);
  }

  /** A car behind gets room once it has pulled out and is about to draw level. */
  private leaveRoom(other: Neighbour): void {
    const { me, corridor } = this;
    const { gaps } = other;
    const apart = me.offset - other.offset;
    const warning = other.along > 1.5 * me.along ? 4 : K.warn;
    other.side = 0;
    if (Math.abs(apart) < 0.6 * other.breadth) return;
    let k = 1;
    while (k < STATIONS && corridor.time[k] < warning && gaps[k] < -this.length - K.nose) k++;
    if (k === STATIONS || corridor.time[k] >= warning) return;
    other.side = apart > 0 ? 1 : -1;
    this.from = 2;
    for (
      this.to = k + 1;
      this.to < STATIONS && Math.abs(gaps[this.to]) < this.length + K.nose + corridor.time[this.to];
    )
      this.to++;
    this.keepSide(other, true);
    this.note(Move.leavingRoom, other);
  }

  private considerPass(other: Neighbour, senses: Senses): void {
    const { corridor, me } = this;
    const { gaps } = other;
    const { time, speed, planSpeed } = corridor;
    const chosen = other.side;
    other.side = 0;
    // From where we would have to slow for it, to where we are by.
    let k = 1;
    for (; k < STATIONS && time[k] < K.look; k++) {
      const its = other.form * planSpeed[k];
      if (gaps[k] < this.length + 4 + (K.pull ?? 0.3) * speed[k] + (speed[k] * speed[k] - its * its) / 22) break;
    }
    if (k === STATIONS || time[k] >= K.look) return;
    this.from = Math.max(2, k);
    while (k < STATIONS && gaps[k] > this.length + K.ends) k++;
    const level = k;
    const apart = me.offset - other.offset;
    const isOut = Math.abs(apart) > other.breadth;
    const isQuicker =
      corridor.pace > other.bestForm + (chosen === 0 ? K.edgeF : -0.01) ||
      corridor.form > other.form + (chosen === 0 ? K.much : 0.01) ||
      (senses.inTow && corridor.pace === 1 && me.along > other.along + 1);
    if (!isQuicker || (senses.time < other.retryAt && !isOut)) return;
    const isSlow = corridor.form > other.form + (K.slow ?? 0.2);
    if (
      level === STATIONS
        ? !isSlow && (chosen === 0 || !isOut)
        : time[level] > (K.lv ?? 3) + (chosen === 0 ? 0 : 1.5) && !isSlow
    )
      return;
    if (chosen === 0 && !isSlow && other.waywardness < (K.wb ?? 0.6) && this.isBusy(other)) return;
    if (senses.time < (K.calm ?? 3) && !isOut && other.trend > 0) return;
    while (k < STATIONS && gaps[k] > -this.length - K.ends) k++;
    this.to = Math.min(STATIONS, k + 1);
    this.measureRoom(other, level);
    const lean = chosen !== 0 ? chosen * 3 : 0;
    const wantsRight =
      Math.min(K.cap ?? 2, this.roomRight) - Math.min(K.cap ?? 2, this.roomLeft) + (K.near ?? 0.7) * apart + lean > 0;
    const least = chosen === 0 ? (K.l0 ?? 0) : isOut ? -0.4 - (K.l2 ?? 1.5) * other.waywardness : -0.4;
    const closeBy = (isOut && chosen !== 0) || other.gap < this.length + 3 + (me.along - other.along) * 1.2;
    const canRight = this.roomRight > least && !(closeBy && apart < -1);
    const canLeft = this.roomLeft > least && !(closeBy && apart > 1);
    other.side = canRight && (wantsRight || !canLeft) ? 1 : canLeft ? -1 : 0;
    if (other.side === 0) {
      if (chosen !== 0) other.retryAt = senses.time + K.retry;
      return;
    }
    // No swerving: the move takes as long as a gentle one does.
    const move = Math.max(0, this.abreast - other.side * apart);
    while (this.from < this.to - 1 && time[this.from] * time[this.from] * (K.gentle ?? 2) < move) this.from++;
    this.keepSide(other, false);
    this.note(Move.passing, other);
  }

  /** Whether a car is making a pass of its own, or waits behind one that is. Joining in would only block the road. */
  private isBusy(other: Neighbour): boolean {
    const { list, count } = this.neighbours;
    for (let i = 0; i < count; i++) {
      const third = list[i];
      const ahead = third.gap - other.gap;
      if (third === other || third.isStill || ahead < -this.length || ahead > this.length + (K.bz ?? 0.8) * other.along)
        continue;
      if (other.bestForm > this.corridor.pace - (K.sure ?? 0.15) || Math.abs(third.offset - other.offset) > (K.bo ?? 1))
        return true;
    }
    return false;
  }

  /** Looks at the stretch from drawing level until we would have a claim to room. */
  private measureRoom(other: Neighbour, level: number): void {
    const { low, high, time } = this.corridor;
    const first = Math.min(level, this.to - 1);
    const start = Math.min(time[first], time[this.from] + (K.lead ?? 1.5));
    this.roomLeft = this.roomRight = Infinity;
    for (let k = this.from; k < this.to && time[k] < Math.min(time[first], start + 1) + K.win; k++) {
      if (time[k] < start && k < first) continue;
      if (k > first && other.gaps[k] < (K.claim ?? 2)) break;
      this.roomLeft = Math.min(this.roomLeft, other.offsets[k] - this.abreast - low[k]);
      this.roomRight = Math.min(this.roomRight, high[k] - other.offsets[k] - this.abreast);
    }
  }

  /** Narrows the corridor to our side of a car. Side by side, each leaves the other a car's width. */
  private keepSide(other: Neighbour, isShared: boolean): void {
    const { corridor, abreast, me } = this;
    const { low, high, roadLow, roadHigh, time } = corridor;
    const { side, offsets } = other;
    // Both may move into the space between them, so each takes only half of it at first.
    const slack = isShared ? Math.max(0, Math.abs(me.offset - other.offset) - abreast) / 2 : 0;
    const beyond = isShared ? this.countBeyond(other) * abreast : 0;
    corridor.isClear = false;
    for (let k = this.from; k < this.to; k++) {
      const room = abreast + slack * Math.max(0, 1 - time[k] / 1.5);
      // Squeezed, it gives up its margin from the edge sooner than touch.
      const edge = side * (side > 0 ? roadHigh[k] : roadLow[k]);
      const squeezed =
        time[k] < 0.8
          ? Math.min(edge + (side > 0 ? this.giveRight : this.giveLeft), side * offsets[k] + other.breadth + 0.3)
          : edge;
      const farSide = side * (side > 0 ? roadLow[k] : roadHigh[k]) + (beyond > 0 ? 2 * abreast : 0);
      const bound = Math.min(Math.max(edge, squeezed), Math.max(side * offsets[k] + room, farSide));
      if (side > 0) low[k] = Math.max(low[k], bound);
      else high[k] = Math.min(high[k], -bound);
      if (bound > edge && side > 0) high[k] = Math.max(high[k], bound);
      if (bound > edge && side < 0) low[k] = Math.min(low[k], -bound);
    }
  }

  /** How many cars are level with this one on its far side, and need room too. */
  private countBeyond(other: Neighbour): number {
    const { list, count } = this.neighbours;
    let found = 0;
    for (let i = 0; i < count; i++) {
      const third = list[i];
      const isLevel = Math.abs(third.gap - other.gap) < this.length + K.ends;
      if (isLevel && (other.offset - third.offset) * other.side > 0.7 * other.breadth) found++;
    }
    return Math.min(1, found);
  }
}

function isLapping({ rival }: Neighbour, { track }: Senses, { line }: Plan): boolean {
  return track !== null && rival.track !== null && rival.track.progress - track.progress > line.length / 2;
}
