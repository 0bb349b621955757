import type { Senses } from "../../driver.ts";
import type { CarPlace } from "../../perception/car-place.ts";
import type { Plan } from "../plan/plan.ts";
import { CORNER_WARNING, type Corridor, STATIONS } from "./corridor.ts";
import type { Neighbour } from "./neighbour.ts";
import type { Neighbours } from "./neighbours.ts";
import { ENDS, LEAD, Passing } from "./passing.ts";

/** Seconds for which a side is kept at the least, and in which a squeeze is too near to wait out. */
const SHORT_TERM = 0.8;
/** Metres behind our tail from which a car that has pulled out is left room. It is farther than it claims any. */
const NOSE = 5;
/** Seconds of warning taken of a car coming up behind, and of one that is far faster, as when we rejoin. */
const WARNING = { racing: 1.5, rejoining: 4 } as const;
/** The share of a car's width by which two must be apart to be in different lanes. */
const OWN_LANE = 0.6;
/** Metres of its margin from the edge that a squeezed car gives up, where there is run-off. */
const GIVE = 0.4;

export type Move = "none" | "passing" | "alongside" | "leavingRoom" | "yielding";

/** The rules of racing: which side of each moving car to be on, and the room that this takes from the corridor. */
export class Manners {
  /** The most pressing thing being done about a rival, and our side of that rival. */
  move: Move = "none";
  side = 0;
  /** Whether we are out of line to pass a slower car, and whether one has pulled out to pass us. */
  isAttacking = false;
  isConceding = false;
  private readonly corridor: Corridor;
  private readonly me: CarPlace;
  private readonly neighbours: Neighbours;
  private readonly passing: Passing;
  private length = 0;
  /** The stations over which a side is kept. */
  private from = 0;
  private to = 0;

  constructor(corridor: Corridor, me: CarPlace, neighbours: Neighbours) {
    this.corridor = corridor;
    this.me = me;
    this.neighbours = neighbours;
    this.passing = new Passing(corridor, me, neighbours);
  }

  apply(senses: Senses, plan: Plan): void {
    const { list, count } = this.neighbours;
    this.move = "none";
    this.isAttacking = this.isConceding = false;
    this.length = plan.car.length;
    for (let i = 0; i < count; i++) if (!list[i].isStill) this.meet(list[i], senses, plan);
  }

  private meet(other: Neighbour, senses: Senses, plan: Plan): void {
    const { length, corridor } = this;
    const { gap } = other;
    const isApart = Math.abs(this.me.offset - other.offset) > OWN_LANE * plan.car.width;
    const isBeside = Math.abs(gap) < length * (isApart ? 1.25 : 0.8);
    other.predict(corridor, plan);
    other.isFlanked = gap > 0 && corridor.cornerIn < CORNER_WARNING && this.isFlanked(other);
    // A car that keeps its own line is trusted to leave room only once we are nearly level.
    other.owesRoom = isBeside && gap < length * (1 - 0.7 * other.waywardness);
    if (isBeside) this.runAlongside(other);
    else if (gap < 0) this.leaveRoom(other);
    else this.pass(other, senses);
    if (other.side === 0) return;

    this.keepSide(other, plan, isBeside || gap < 0);
    if (isApart && other.isAttacking) this.isConceding ||= gap > -3 * length;
    else if (isApart) this.isAttacking ||= gap < 6 * length && other.bestForm < corridor.pace - LEAD.best;
    const isLapping = gap < length && isALapAhead(other, senses, plan);
    if (this.move !== "none" && !isLapping) return;
    this.move = isLapping ? "yielding" : isBeside ? "alongside" : gap < 0 ? "leavingRoom" : "passing";
    this.side = other.side;
  }

  private runAlongside(other: Neighbour): void {
    const { gaps } = other;
    const { time } = this.corridor;
    let k = 2;
    // The farther ahead, the less sure it is that the two will have parted.
    while (k < STATIONS && (time[k] < SHORT_TERM || Math.abs(gaps[k]) < this.length + ENDS + time[k])) k++;
    other.side = this.me.offset > other.offset ? 1 : -1;
    this.from = 2;
    this.to = k;
  }

  /** A car behind gets room once it has pulled out and is about to draw level. */
  private leaveRoom(other: Neighbour): void {
    const { me } = this;
    const { time } = this.corridor;
    const { gaps } = other;
    const apart = me.offset - other.offset;
    const warning = other.along > 1.5 * me.along ? WARNING.rejoining : WARNING.racing;
    other.side = 0;
    if (Math.abs(apart) < OWN_LANE * other.breadth) return;
    let k = 1;
    while (k < STATIONS && time[k] < warning && gaps[k] < -this.length - NOSE) k++;
    if (k === STATIONS || time[k] >= warning) return;
    for (k++; k < STATIONS && Math.abs(gaps[k]) < this.length + NOSE + time[k]; ) k++;
    other.side = apart > 0 ? 1 : -1;
    this.from = 2;
    this.to = k;
  }

  private pass(other: Neighbour, senses: Senses): void {
    this.passing.consider(other, senses);
    this.from = this.passing.from;
    this.to = this.passing.to;
  }

  /** Narrows the corridor to our side of a car. Sharing the road, each leaves the other a car's width. */
  private keepSide(other: Neighbour, { line }: Plan, isShared: boolean): void {
    const { corridor, me } = this;
    const { low, high, roadLow, roadHigh, time } = corridor;
    const { side, offsets, abreast } = other;
    // Both may move into the space between them, so each takes only half of it at first.
    const slack = isShared ? Math.max(0, Math.abs(me.offset - other.offset) - abreast) / 2 : 0;
    const lanesBeyond = isShared && this.hasCarBeyond(other) ? 2 : 0;
    const give = corridor.hasHazards
      ? 0
      : Math.min(GIVE, (side > 0 ? line.runoffRight : line.runoffLeft)[me.index] / 5);
    // Off the road, it stays there until the traffic has gone by.
    const astray = Math.max(0, side * corridor.astray);
    const inner = side > 0 ? low : high;
    const outer = side > 0 ? high : low;
    corridor.isClear = false;
    // Offsets here are measured toward our side.
    for (let k = this.from; k < this.to; k++) {
      const edge = side > 0 ? roadHigh[k] : -roadLow[k];
      const farSide = (side > 0 ? roadLow[k] : -roadHigh[k]) + lanesBeyond * abreast;
      const its = side * offsets[k];
      const wanted = Math.max(its + abreast + slack * Math.max(0, 1 - time[k] / 1.5), farSide);
      const squeezed = time[k] < SHORT_TERM ? Math.min(edge + give, its + other.breadth + 0.3) : edge;
      const bound = Math.min(Math.max(edge + astray, squeezed), wanted);
      inner[k] = side * Math.max(side * inner[k], bound);
      if (bound > edge) outer[k] = side * Math.max(side * outer[k], bound);
    }
  }

  private isFlanked(other: Neighbour): boolean {
    const { list, count } = this.neighbours;
    for (let i = 0; i < count; i++) {
      const third = list[i];
      if (third !== other && !third.isStill && third.gap > 0 && Math.abs(third.gap - other.gap) < this.length)
        return true;
    }
    return false;
  }

  /** Whether a third car is level with this one on its far side, and needs room too. */
  private hasCarBeyond(other: Neighbour): boolean {
    const { list, count } = this.neighbours;
    for (let i = 0; i < count; i++) {
      const third = list[i];
      const isLevel = Math.abs(third.gap - other.gap) < this.length + ENDS;
      if (isLevel && (other.offset - third.offset) * other.side > 0.7 * other.breadth) return true;
    }
    return false;
  }
}

function isALapAhead({ rival }: Neighbour, { track }: Senses, { line }: Plan): boolean {
  return track !== null && rival.track !== null && rival.track.progress - track.progress > line.length / 2;
}
