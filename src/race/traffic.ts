import { gapAhead, type RoadAxis } from "../track/road-axis.ts";
import type { Entry } from "./entry.ts";
import { RIVAL_RANGE, RIVALS_EACH_WAY } from "./senses.ts";

/** Metres behind a standing car at which another is waiting for it. Any nearer, they are side by side. */
const QUEUE_GAP = { least: 2, most: 25 } as const;

/** The cars in the order they lie round the lap, so that finding each one's rivals costs the same on any grid. */
export class Traffic {
  /** Those on the track. */
  cars: Entry[];
  private readonly road: RoadAxis;

  constructor(entries: readonly Entry[], road: RoadAxis) {
    this.cars = [...entries];
    this.road = road;
  }

  remove(entry: Entry): void {
    this.cars = this.cars.filter((other) => other !== entry);
  }

  showRivals(): void {
    this.sort();
    const { cars } = this;
    const count = cars.length;
    for (let i = 0; i < count; i++) {
      const ahead = this.countInRange(i, 1, count - 1);
      const behind = this.countInRange(i, -1, count - 1 - ahead);
      const rivals = cars[i].sensor.resizeRivals(ahead + behind);
      for (let k = 0; k < ahead; k++) rivals[k] = cars[(i + 1 + k) % count].sensor.view;
      for (let k = 0; k < behind; k++) rivals[ahead + k] = cars[(i - 1 - k + count) % count].sensor.view;
    }
  }

  /** Whether a standing car is just beyond the farthest that this one has got. Resets shuffle a queue, but not that. */
  isQueueing(entry: Entry): boolean {
    return this.cars.some((other) => {
      const gap = gapAhead(this.road, entry.marshal.farthest, other.place.distance);
      return other.marshal.isStanding && gap > QUEUE_GAP.least && gap < QUEUE_GAP.most;
    });
  }

  private gap(behind: Entry, ahead: Entry): number {
    return gapAhead(this.road, behind.place.distance, ahead.place.distance);
  }

  private countInRange(from: number, direction: 1 | -1, unseen: number): number {
    const { cars } = this;
    const most = Math.min(RIVALS_EACH_WAY, unseen);
    for (let found = 0; found < most; found++) {
      const other = cars[(from + direction * (found + 1) + cars.length) % cars.length];
      const apart = direction > 0 ? this.gap(cars[from], other) : this.gap(other, cars[from]);
      if (apart > RIVAL_RANGE) return found;
    }
    return most;
  }

  private sort(): void {
    const { cars } = this;
    for (let i = 1; i < cars.length; i++) {
      const car = cars[i];
      let at = i;
      for (; at > 0 && cars[at - 1].place.distance > car.place.distance; at--) cars[at] = cars[at - 1];
      cars[at] = car;
    }
  }
}
