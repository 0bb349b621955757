import type { Rival, Senses } from "../../driver.ts";
import type { CarPlace } from "../../perception/car-place.ts";
import type { Plan } from "../plan/plan.ts";
import { type Corridor, STATIONS } from "./corridor.ts";
import { Neighbour } from "./neighbour.ts";

/** Twice the rivals that a race shows, so that a place is always free. */
const PLACES = 32;
/** Seconds for which a car must stand to count as an obstacle: alone, and in a jam, which soon moves on. */
const PATIENCE = { alone: 0.5, jammed: 12 } as const;
/** A jam takes this many rivals in view, going slower than this many m/s, within this many metres of each other. */
const JAM = { cars: 8, speed: 8, spacing: 15 } as const;

/** The nearby cars that matter, nearest first. */
export class Neighbours {
  readonly list: Neighbour[] = Array.from({ length: PLACES }, () => new Neighbour());
  count = 0;

  update(senses: Senses, plan: Plan, me: CarPlace, corridor: Corridor): void {
    const { list } = this;
    const { rivals, position } = senses;
    const { line } = plan;
    this.count = 0;
    for (let i = 0; i < rivals.length && this.count < PLACES; i++) {
      const rival = rivals[i];
      if (!this.couldMeet(senses, rival, corridor)) continue;
      let at = this.placeOf(rival);
      const neighbour = list[at];
      neighbour.observe(rival, plan, me, senses);
      const { index, offset } = neighbour;
      const height = rival.position.y - line.y[index] - (position.y - line.y[me.index]);
      const isElsewhere =
        offset < -line.left[index] - line.runoffLeft[index] - 5 ||
        offset > line.right[index] + line.runoffRight[index] + 5;
      if (
        !rival.track &&
        (isElsewhere || Math.abs(height) > 4 + Math.abs(offset - me.offset) * Math.abs(line.bank[me.index]))
      )
        continue;
      list[at] = list[this.count];
      for (at = this.count++; at > 0 && Math.abs(list[at - 1].gap) > Math.abs(neighbour.gap); at--)
        list[at] = list[at - 1];
      list[at] = neighbour;
    }
    for (let i = 0; i < this.count; i++) {
      const other = list[i];
      other.isJammed = rivals.length >= JAM.cars && other.along < JAM.speed && this.isHeldUp(other);
      other.isStill = other.stillFor > (other.isJammed ? PATIENCE.jammed : PATIENCE.alone);
    }
  }

  /** Whether there is a car just ahead of it, or may be one beyond those in view. */
  private isHeldUp(other: Neighbour): boolean {
    let nearer = 0;
    for (let i = 0; i < this.count; i++) {
      const { gap } = this.list[i];
      if (gap > other.gap && gap < other.gap + JAM.spacing) return true;
      if (gap > 0 && gap <= other.gap) nearer++;
    }
    return nearer >= JAM.cars;
  }

  /** A quick test in straight lines, which spares most cars a closer look. */
  private couldMeet(senses: Senses, rival: Rival, corridor: Corridor): boolean {
    const x = rival.position.x - senses.position.x;
    const z = rival.position.z - senses.position.z;
    const isAhead = x * senses.forward.x + z * senses.forward.z > -5;
    const closing = Math.max(0, rival.speed - senses.speed);
    const ourWay = rival.velocity.x * senses.forward.x + rival.velocity.z * senses.forward.z;
    const slower = Math.max(0, senses.speed - ourWay) / Math.max(1, senses.speed);
    const range = isAhead
      ? 25 + closing * (senses.speed < 10 ? 4 : 0) + corridor.spacing * STATIONS * Math.min(1, 0.12 + 2 * slower)
      : 20 + 4 * closing;
    return x * x + z * z < range * range;
  }

  /** The entry that last held this car, or else the stalest. */
  private placeOf(rival: Rival): number {
    const { list } = this;
    for (let i = this.count; i < PLACES; i++) if (list[i].carIndex === rival.index) return i;
    let stalest = this.count;
    for (let i = this.count; i < PLACES; i++) if (list[i].seenAt < list[stalest].seenAt) stalest = i;
    return stalest;
  }
}
