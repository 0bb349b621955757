import type { Plan } from "../plan/plan.ts";
import type { Whereabouts } from "../whereabouts.ts";
import { type Corridor, STATIONS } from "./corridor.ts";
import type { Hazard, Hazards } from "./hazards.ts";
import type { Path } from "./path.ts";

/** Metres of air wanted beside something standing, and the least that will do. */
const AIR = 0.9;
const LEAST_AIR = 0.25;
/** Metres to spare below which a gap counts against itself. */
const ROOMY = { known: 1.2, glimpsed: 3 } as const;
/** Metres short of it at which the car stops, so that it can still steer round. */
const STAND_OFF = 7;
/** Metres along the road within which two things must be passed through one gap. */
const TOGETHER = 7;
/** m/s through a gap with no air to spare, and more for each metre that there is. */
const SQUEEZE_SPEED = 9;
const SPEED_PER_METRE = 70;

/** Finds a way between whatever stands on the road: obstacles, what the rays have met, and stopped cars. */
export class Avoidance {
  /** What the path is bent round or stopped by, if anything. */
  avoids: "car" | "obstacle" | undefined;
  /** Whether the path runs into something, and whether there is no gap at all. */
  isStopping = false;
  isBlocked = false;
  /** The gap chosen, and the offset that it is chosen to be near. */
  private gapLow = 0;
  private gapHigh = 0;
  private wish = 0;
  private readonly corridor: Corridor;
  private readonly me: Whereabouts;
  private readonly path: Path;
  private readonly hazards: Hazards;

  constructor(corridor: Corridor, me: Whereabouts, path: Path, hazards: Hazards) {
    this.hazards = hazards;
    this.corridor = corridor;
    this.me = me;
    this.path = path;
  }

  /** Narrows the corridor to a gap beside each hazard. Call it before the path restarts, so that a choice stands. */
  narrow(plan: Plan): void {
    const { corridor, path, hazards } = this;
    const { low, high, roadLow, roadHigh, spacing, cap } = corridor;
    const { line } = plan;
    this.avoids = undefined;
    this.isBlocked = false;
    corridor.hasHazards = hazards.count > 0;
    for (let i = 0; i < hazards.count; i++) {
      const hazard = hazards.list[i];
      const first = Math.max(1, Math.min(STATIONS - 1, (hazard.from / spacing + 0.5) | 0));
      const last = Math.max(first, Math.min(STATIONS - 1, (hazard.to / spacing + 1.5) | 0));
      const middle = (first + last) >> 1;
      path.along = (hazard.from + hazard.to) / 2 + corridor.start - path.start;
      if (path.along < -line.length / 2) path.along += line.length;
      path.read();
      this.wish = hazard.from < 3 ? this.me.offset : Math.max(low[middle], Math.min(high[middle], path.offset));
      const sample = corridor.sample[middle];
      this.gapLow = line.low[sample] - 0.2;
      this.gapHigh = line.high[sample] + 0.2;
      const isOnRoad = this.findGap(hazard);
      if (!isOnRoad) {
        const margin = plan.car.width / 2 + LEAST_AIR + 0.1;
        this.gapLow = margin - line.left[sample] - line.runoffLeft[sample];
        this.gapHigh = line.right[sample] + line.runoffRight[sample] - margin;
        if (!this.findGap(hazard)) {
          this.isBlocked ||= hazard.from < 25;
          continue;
        }
      }
      const { gapLow, gapHigh } = this;
      const spare = Math.min(AIR - LEAST_AIR, (gapHigh - gapLow) / 2);
      const isRight = gapLow >= hazard.high;
      const edge = isRight ? hazard.high + LEAST_AIR + spare : hazard.low - LEAST_AIR - spare;
      if (isRight ? edge > 0 : edge < 0) this.avoids ??= hazard.isCar ? "car" : "obstacle";
      for (let k = first; k <= last; k++) {
        if (isRight) {
          low[k] = roadLow[k] = Math.max(roadLow[k], edge);
          high[k] = roadHigh[k] = Math.max(roadHigh[k], edge);
        } else {
          high[k] = roadHigh[k] = Math.min(roadHigh[k], edge);
          low[k] = roadLow[k] = Math.min(roadLow[k], edge);
        }
        if (spare < AIR - LEAST_AIR || !isOnRoad)
          cap[k] = Math.min(cap[k], SQUEEZE_SPEED + (isOnRoad ? SPEED_PER_METRE * spare : 0));
      }
      corridor.isClear = false;
    }
  }

  /** Stops the car short of anything that the path, as shaped, would still touch. */
  stopShort(): void {
    const { corridor, path, hazards } = this;
    const { spacing, cap } = corridor;
    this.isStopping = false;
    for (let i = 0; i < hazards.count; i++) {
      const hazard = hazards.list[i];
      let touches = false;
      // Once the nose is level with its far end, driving on is the way clear.
      const end = hazard.to - 3;
      for (let probe = 0; probe <= 2 && end > 0 && !touches; probe++) {
        path.along = Math.max(0.5, hazard.from + 0.6 + ((end - hazard.from - 0.6) * probe) / 2);
        path.read();
        touches = path.offset > hazard.low && path.offset < hazard.high;
      }
      if (!touches) continue;
      this.isStopping = true;
      this.avoids = hazard.isCar ? "car" : "obstacle";
      corridor.isClear = false;
      cap[Math.max(1, Math.min(STATIONS - 1, ((hazard.from - STAND_OFF) / spacing + 0.75) | 0))] = 0;
    }
  }

  /** Of the gaps between `gapLow` and `gapHigh` beside a hazard, leaves there the one nearest the wish. */
  private findGap(hazard: Hazard): boolean {
    const { list: hazards, count } = this.hazards;
    const leftmost = this.gapLow;
    const rightmost = this.gapHigh;
    const roomy = hazard.isGlimpsed ? ROOMY.glimpsed : ROOMY.known;
    let least = Infinity;
    for (let i = -1; i < count; i++) {
      if (i >= 0 && !areTogether(hazard, hazards[i])) continue;
      const from = i < 0 ? leftmost : Math.max(leftmost, hazards[i].high + LEAST_AIR);
      let to = rightmost;
      for (let j = 0; j < count && to >= from; j++) {
        const other = hazards[j];
        if (other.high + LEAST_AIR > from && areTogether(hazard, other)) to = Math.min(to, other.low - LEAST_AIR);
      }
      if (to < from) continue;
      const cost = Math.max(0, from - this.wish, this.wish - to) + 2 * Math.max(0, roomy - (to - from));
      if (cost >= least) continue;
      least = cost;
      this.gapLow = from;
      this.gapHigh = to;
    }
    return least < Infinity;
  }
}

function areTogether(a: Hazard, b: Hazard): boolean {
  return a.from < b.to + TOGETHER && b.from < a.to + TOGETHER;
}
