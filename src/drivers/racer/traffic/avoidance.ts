import type { Senses } from "../../driver.ts";
import type { CarPlace } from "../../perception/car-place.ts";
import { Gap, LEAST_AIR } from "../../perception/gap.ts";
import type { Hazard } from "../../perception/hazard.ts";
import type { Surroundings } from "../../perception/surroundings.ts";
import type { Plan } from "../plan/plan.ts";
import { type Corridor, STATIONS } from "./corridor.ts";
import type { Neighbours } from "./neighbours.ts";
import type { Path } from "./path.ts";

/** Metres of air wanted beside something standing. */
const AIR = 0.9;
/** Metres short of it at which the car stops, so that it can still steer round. */
const STAND_OFF = 7;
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
  private readonly gap = new Gap();
  private readonly corridor: Corridor;
  private readonly me: CarPlace;
  private readonly path: Path;
  private readonly surroundings: Surroundings;

  constructor(corridor: Corridor, me: CarPlace, path: Path, surroundings: Surroundings) {
    this.surroundings = surroundings;
    this.corridor = corridor;
    this.me = me;
    this.path = path;
  }

  /** Tells the surroundings of the stopped cars and the track's obstacles along the corridor. */
  report(senses: Senses, { list, count }: Neighbours): void {
    const { surroundings } = this;
    for (let i = 0; i < count; i++) {
      const other = list[i];
      const hazard = other.isStill && other.gap > -senses.car.length && surroundings.reportCar(other.carIndex, other);
      if (!hazard) continue;
      // A car coming the wrong way takes up the road as far as where we would meet it.
      const toward = Math.min(0, other.along) * Math.min(2, Math.abs(other.gap) / Math.max(5, senses.speed));
      hazard.distance += toward / 2;
      hazard.halfLength -= toward / 2;
      hazard.left += Math.min(0, other.across * 0.7);
      hazard.right += Math.max(0, other.across * 0.7);
      surroundings.measure(hazard);
    }
    surroundings.reportObstacles(senses.obstacles, this.corridor.spacing * STATIONS);
  }

  /** Narrows the corridor to a gap beside each hazard. Call it before the path restarts, so that a choice stands. */
  narrow(plan: Plan): void {
    const { corridor, path, surroundings } = this;
    const { hazards, count, car } = surroundings;
    const { low, high, roadLow, roadHigh, spacing, cap } = corridor;
    const { line } = plan;
    this.avoids = undefined;
    this.isBlocked = false;
    corridor.hasHazards = false;
    const { gap } = this;
    for (let i = 0; i < count; i++) {
      const hazard = hazards[i];
      if (!this.isInRange(hazard)) continue;
      const far = 2 * hazard.ahead - hazard.gap;
      corridor.hasHazards = true;
      const first = Math.max(1, Math.min(STATIONS - 1, (hazard.gap / spacing + 0.5) | 0));
      const last = Math.max(first, Math.min(STATIONS - 1, (far / spacing + 1.5) | 0));
      const middle = (first + last) >> 1;
      path.along = hazard.ahead + corridor.start - path.start;
      if (path.along < -line.length / 2) path.along += line.length;
      path.read();
      const wish = hazard.gap < 3 ? this.me.offset : Math.max(low[middle], Math.min(high[middle], path.offset));
      const sample = corridor.sample[middle];
      gap.set(line.low[sample] - 0.2, line.high[sample] + 0.2);
      const isOnRoad = gap.findBeside(hazard, surroundings, wish);
      if (!isOnRoad) {
        const margin = plan.car.width / 2 + LEAST_AIR + 0.1;
        gap.low = margin - line.left[sample] - line.runoffLeft[sample];
        gap.high = line.right[sample] + line.runoffRight[sample] - margin;
        if (!gap.findBeside(hazard, surroundings, wish)) {
          this.isBlocked ||= hazard.gap < 25;
          continue;
        }
      }
      const spare = Math.min(AIR - LEAST_AIR, (gap.high - gap.low) / 2);
      const isRight = gap.low >= hazard.right + car.width / 2;
      const edge = isRight
        ? hazard.right + car.width / 2 + LEAST_AIR + spare
        : hazard.left - car.width / 2 - LEAST_AIR - spare;
      if (isRight ? edge > 0 : edge < 0) this.avoids ??= hazard.kind === "car" ? "car" : "obstacle";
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
    const { corridor, path, surroundings } = this;
    const { hazards, count, car } = surroundings;
    const { spacing, cap } = corridor;
    this.isStopping = false;
    for (let i = 0; i < count; i++) {
      const hazard = hazards[i];
      if (!this.isInRange(hazard)) continue;
      const far = 2 * hazard.ahead - hazard.gap;
      let touches = false;
      // Once the nose is level with its far end, driving on is the way clear.
      const end = far - 3;
      for (let probe = 0; probe <= 2 && end > 0 && !touches; probe++) {
        path.along = Math.max(0.5, hazard.gap + 0.6 + ((end - hazard.gap - 0.6) * probe) / 2);
        path.read();
        touches = path.offset > hazard.left - car.width / 2 && path.offset < hazard.right + car.width / 2;
      }
      if (!touches) continue;
      this.isStopping = true;
      this.avoids = hazard.kind === "car" ? "car" : "obstacle";
      corridor.isClear = false;
      cap[Math.max(1, Math.min(STATIONS - 1, ((hazard.gap - STAND_OFF) / spacing + 0.75) | 0))] = 0;
    }
  }

  private isInRange({ ahead, halfLength, gap }: Hazard): boolean {
    return ahead + halfLength + this.surroundings.car.length / 2 >= 0 && gap <= this.corridor.spacing * (STATIONS - 2);
  }
}
