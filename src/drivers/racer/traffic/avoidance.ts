import { gapAlong } from "../../../track/road-axis.ts";
import type { Senses } from "../../driver.ts";
import { Gap, LEAST_AIR } from "../../perception/gap.ts";
import type { Hazard } from "../../perception/hazard.ts";
import { STATIONS } from "./corridor.ts";
import type { Situation } from "./situation.ts";

/** Metres of air wanted beside something standing, and the least from a barrier. */
const AIR = { wanted: 0.9, barrier: 0.35 } as const;
/** Metres of its margin from the road's edge that it gives up to get by. */
const GIVE = 0.2;
/** Metres from something within which it keeps the side that it is on, and within which no gap means that it is blocked. */
const NEAR = { committed: 3, blocked: 25 } as const;
/** Metres short of it at which the car stops, so that it can still steer round. */
const STAND_OFF = 7;
/** m/s through a gap with no air to spare, and more for each metre that there is. */
const SQUEEZE = { speed: 9, perSpare: 70 } as const;
/** The path is checked from these metres after the nose gets there, to these before the tail is by; and no nearer than these. */
const CHECKED = { after: 0.6, before: 3, least: 0.5 } as const;
/** A stopped car is taken to creep across for these seconds, and to come at us for at most these, if we do these m/s. */
const CREEP = { across: 0.7, toward: 2, leastSpeed: 5 } as const;

/** Finds a way between whatever stands on the road: obstacles, what the rays have met, and stopped cars. */
export class Avoidance {
  /** What the path is bent round or stopped by, if anything. */
  avoids: "car" | "obstacle" | undefined = undefined;
  /** Whether the path runs into something, and whether there is no gap at all. */
  isStopping = false;
  isBlocked = false;
  private readonly gap = new Gap();

  /** Narrows the corridor to a gap beside each hazard. Call it before the path restarts, so that a choice stands. */
  narrow(now: Situation, senses: Senses): void {
    const { surroundings, corridor } = now;
    reportStoppedCars(now, senses);
    surroundings.reportObstacles(senses.obstacles, corridor.spacing * STATIONS);
    this.avoids = undefined;
    this.isBlocked = false;
    for (let i = 0; i < surroundings.count; i++) {
      if (isInRange(surroundings.hazards[i], now)) this.goRound(surroundings.hazards[i], now);
    }
  }

  /** Stops the car short of anything that the path, as shaped, would still touch. */
  stopShort(now: Situation): void {
    const { surroundings, corridor } = now;
    this.isStopping = false;
    for (let i = 0; i < surroundings.count; i++) {
      const hazard = surroundings.hazards[i];
      if (!isInRange(hazard, now) || !wouldTouch(hazard, now)) continue;
      this.isStopping = true;
      this.avoids = hazard.kind === "car" ? "car" : "obstacle";
      // Rounded on a little, or it could stop a whole station early.
      corridor.capSpeed(corridor.stationWithin(hazard.gap - STAND_OFF + corridor.spacing / 4), 0);
    }
  }

  private goRound(hazard: Hazard, { corridor, path, me, surroundings, plan: { line, car } }: Situation): void {
    const { gap } = this;
    const { low, high, roadLow, roadHigh } = corridor;
    const first = corridor.stationWithin(hazard.gap);
    const last = corridor.stationWithin(clearedIn(hazard) + corridor.spacing);
    const middle = (first + last) >> 1;
    const at = corridor.sample[middle];
    const planned = path.at(gapAlong(line, path.start, corridor.start) + hazard.ahead).offset;
    const wish = hazard.gap < NEAR.committed ? me.offset : Math.max(low[middle], Math.min(high[middle], planned));
    const margin = car.width / 2 + AIR.barrier;
    corridor.hasHazards = true;
    const isOnRoad = gap.set(line.low[at] - GIVE, line.high[at] + GIVE).findBeside(hazard, surroundings, wish);
    if (!isOnRoad)
      gap.set(margin - line.left[at] - line.runoffLeft[at], line.right[at] + line.runoffRight[at] - margin);
    if (!isOnRoad && !gap.findBeside(hazard, surroundings, wish)) {
      this.isBlocked ||= hazard.gap < NEAR.blocked;
      return;
    }
    const spare = Math.min(AIR.wanted - LEAST_AIR, (gap.high - gap.low) / 2);
    const side = gap.low > hazard.right ? 1 : -1;
    // Offsets from here on are measured toward the side on which it passes.
    const edge = (side > 0 ? hazard.right : -hazard.left) + car.width / 2 + LEAST_AIR + spare;
    if (edge > 0) this.avoids ??= hazard.kind === "car" ? "car" : "obstacle";
    corridor.isClear = false;
    for (let k = first; k <= last; k++) {
      low[k] = roadLow[k] = side * Math.max(side * roadLow[k], edge);
      high[k] = roadHigh[k] = side * Math.max(side * roadHigh[k], edge);
      if (!isOnRoad) corridor.capSpeed(k, SQUEEZE.speed);
      else if (spare < AIR.wanted - LEAST_AIR) corridor.capSpeed(k, SQUEEZE.speed + SQUEEZE.perSpare * spare);
    }
  }
}

function reportStoppedCars({ opponents, surroundings }: Situation, { speed }: Senses): void {
  for (let i = 0; i < opponents.count; i++) {
    const other = opponents.list[i];
    const hazard = other.isStill && other.gap > -other.length && surroundings.reportCar(other.rival, other);
    if (!hazard) continue;
    // A car coming the wrong way takes up the road as far as where we would meet it.
    const time = Math.min(CREEP.toward, Math.abs(other.gap) / Math.max(CREEP.leastSpeed, speed));
    const toward = Math.min(0, other.along) * time;
    hazard.distance += toward / 2;
    hazard.halfLength -= toward / 2;
    hazard.left += Math.min(0, other.across * CREEP.across);
    hazard.right += Math.max(0, other.across * CREEP.across);
    surroundings.measure(hazard);
  }
}

/** Metres until our tail is past it. */
function clearedIn({ ahead, gap }: Hazard): number {
  return 2 * ahead - gap;
}

function isInRange(hazard: Hazard, { corridor }: Situation): boolean {
  return clearedIn(hazard) >= 0 && hazard.gap <= corridor.spacing * (STATIONS - 2);
}

/** Once the nose is level with its far end, driving on is the way clear. */
function wouldTouch(hazard: Hazard, { path, plan: { car } }: Situation): boolean {
  const { gap, left, right } = hazard;
  const end = clearedIn(hazard) - CHECKED.before;
  for (let half = 0; half <= 2 && end > 0; half++) {
    const { offset } = path.at(Math.max(CHECKED.least, gap + CHECKED.after + ((end - gap - CHECKED.after) * half) / 2));
    if (offset > left - car.width / 2 && offset < right + car.width / 2) return true;
  }
  return false;
}
