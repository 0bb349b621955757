import type { Senses } from "../../driver.ts";
import { CORNER_WARNING, STATIONS } from "./corridor.ts";
import type { Opponent } from "./opponent.ts";
import { choosePass, ENDS, LEAD } from "./passing.ts";
import type { Situation } from "./situation.ts";

/** Seconds for which a side is kept at the least, and in which a squeeze is too near to wait out. */
const SHORT_TERM = 0.8;
/** Metres behind our tail from which a car that has pulled out is left room. It is farther than it claims any. */
const NOSE = 5;
/** Seconds of warning taken of a car coming up behind, and of one that is so many times faster, as when we rejoin. */
const WARNING = { racing: 1.5, rejoining: 4, faster: 1.5 } as const;
/** Car widths by which two must be apart to be in different lanes, and for a third to be beyond the second. */
const LANE = { own: 0.6, beyond: 0.7 } as const;
/** Car lengths within which two are side by side, in different lanes and in one; and the less for a lane keeper. */
const BESIDE = { apart: 1.25, inLine: 0.8, laneKeeper: 0.7 } as const;
/** Car lengths within which we concede to a car behind, and push to pass one ahead. */
const DUEL = { behind: 3, ahead: 6 } as const;
/** Squeezed, it keeps these metres of air by giving up these of its margin, or one part in so many of the run-off. */
const SQUEEZE = { air: 0.3, give: 0.4, runoffParts: 5 } as const;
/** Seconds over which the space between two cars comes to be free for either. */
const SHARING = 1.5;

/** The rules of racing: which side of each moving car to be on, and the room that this takes from the corridor. */
export class Racecraft {
  /** The most pressing thing being done about an opponent, and our side of it. */
  move: "none" | "passing" | "alongside" | "leavingRoom" | "yielding" = "none";
  side = 0;
  /** Whether we are out of line to pass a slower car, and whether one has pulled out to pass us. */
  isAttacking = false;
  isConceding = false;

  apply(now: Situation, senses: Senses): void {
    const { list, count } = now.opponents;
    this.move = "none";
    this.isAttacking = this.isConceding = false;
    for (let i = 0; i < count; i++) if (!list[i].isStill) this.meet(list[i], now, senses);
  }

  private meet(other: Opponent, now: Situation, senses: Senses): void {
    const { corridor, me, plan, pace } = now;
    const { length, width } = plan.car;
    const { gap } = other;
    const isApart = Math.abs(me.offset - other.offset) > LANE.own * width;
    const isBeside = Math.abs(gap) < length * (isApart ? BESIDE.apart : BESIDE.inLine);
    other.predict(corridor, plan);
    other.isFlanked = gap > 0 && corridor.cornerIn < CORNER_WARNING && isFlanked(other, now);
    // A car that keeps its lane is trusted to leave room only once we are nearly level.
    other.owesRoom = isBeside && gap < length * (1 - BESIDE.laneKeeper * other.laneKeeping);
    if (isBeside) runAlongside(other, now);
    else if (gap < 0) leaveRoom(other, now);
    else choosePass(other, now, senses);
    if (other.side === 0) return;

    keepSide(other, isBeside || gap < 0, now);
    if (isApart && other.isAttacking) this.isConceding ||= gap > -DUEL.behind * length;
    else if (isApart) this.isAttacking ||= gap < DUEL.ahead * length && other.bestPace < pace - LEAD.best;
    const lead = senses.track && other.rival.track ? other.rival.track.progress - senses.track.progress : 0;
    const isLapping = gap < length && lead > plan.line.length / 2;
    if (this.move !== "none" && !isLapping) return;
    this.move = isLapping ? "yielding" : isBeside ? "alongside" : gap < 0 ? "leavingRoom" : "passing";
    this.side = other.side;
  }
}

function runAlongside(other: Opponent, { corridor: { time }, me }: Situation): void {
  let k = 2;
  // The farther ahead, the less sure it is that the two will have parted: by a metre for each second.
  while (k < STATIONS && (time[k] < SHORT_TERM || Math.abs(other.gaps[k]) < other.length + ENDS + time[k])) k++;
  other.side = me.offset > other.offset ? 1 : -1;
  other.from = 2;
  other.to = k;
}

/** A car behind gets room once it has pulled out and is about to draw level. */
function leaveRoom(other: Opponent, { corridor: { time }, me }: Situation): void {
  const { gaps } = other;
  const apart = me.offset - other.offset;
  const reach = other.length + NOSE;
  const warning = other.along > WARNING.faster * me.along ? WARNING.rejoining : WARNING.racing;
  other.side = 0;
  if (Math.abs(apart) < LANE.own * other.breadth) return;
  let k = 1;
  while (k < STATIONS && time[k] < warning && gaps[k] < -reach) k++;
  if (k === STATIONS || time[k] >= warning) return;
  for (k++; k < STATIONS && Math.abs(gaps[k]) < reach + time[k]; ) k++;
  other.side = apart > 0 ? 1 : -1;
  other.from = 2;
  other.to = k;
}

/** Narrows the corridor to our side of a car. Sharing the road, each leaves the other a car's width. */
function keepSide(other: Opponent, isShared: boolean, now: Situation): void {
  const { corridor, me, plan } = now;
  const { low, high, roadLow, roadHigh, time } = corridor;
  const { side, offsets, abreast } = other;
  // Both may move into the space between them, so each takes only half of it at first.
  const slack = isShared ? Math.max(0, Math.abs(me.offset - other.offset) - abreast) / 2 : 0;
  const lanesBeyond = isShared && hasCarBeyond(other, now) ? 2 : 0;
  const runoff = (side > 0 ? plan.line.runoffRight : plan.line.runoffLeft)[me.index];
  const give = corridor.hasHazards ? 0 : Math.min(SQUEEZE.give, runoff / SQUEEZE.runoffParts);
  // Off the road, it stays there until the traffic has gone by.
  const astray = Math.max(0, side * corridor.astray);
  const inner = side > 0 ? low : high;
  const outer = side > 0 ? high : low;
  corridor.isClear = false;
  // Offsets here are measured toward our side.
  for (let k = other.from; k < other.to; k++) {
    const edge = side > 0 ? roadHigh[k] : -roadLow[k];
    const farSide = (side > 0 ? roadLow[k] : -roadHigh[k]) + lanesBeyond * abreast;
    const its = side * offsets[k];
    const wanted = Math.max(its + abreast + slack * Math.max(0, 1 - time[k] / SHARING), farSide);
    const squeezed = time[k] < SHORT_TERM ? Math.min(edge + give, its + other.breadth + SQUEEZE.air) : edge;
    const bound = Math.min(Math.max(edge + astray, squeezed), wanted);
    inner[k] = side * Math.max(side * inner[k], bound);
    if (bound > edge) outer[k] = side * Math.max(side * outer[k], bound);
  }
}

function isFlanked(other: Opponent, { opponents }: Situation): boolean {
  for (let i = 0; i < opponents.count; i++) {
    const third = opponents.list[i];
    const isLevel = Math.abs(third.gap - other.gap) < other.length;
    if (isLevel && third !== other && !third.isStill && third.gap > 0) return true;
  }
  return false;
}

/** Whether a third car is level with this one on its far side, and needs room too. */
function hasCarBeyond(other: Opponent, { opponents }: Situation): boolean {
  for (let i = 0; i < opponents.count; i++) {
    const third = opponents.list[i];
    const isLevel = Math.abs(third.gap - other.gap) < other.length + ENDS;
    if (isLevel && (other.offset - third.offset) * other.side > LANE.beyond * other.breadth) return true;
  }
  return false;
}
