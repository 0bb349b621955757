import { distance, type Vec3 } from "../../../math/vector.ts";
import type { Senses } from "../../driver.ts";

/** The cosine of the angle within which two cars are going the same way. */
export const SAME_WAY = 0.7;
/** m/s above which a car is being driven, and the seconds that it may then stand before it is taken to have parked. */
const DRIVEN = 1;
const PARKED_AFTER = 90;
/** Seconds from the driver's own start, within which a standing car may be about to move off too. */
const SETTING_OFF = 3;
/** Seconds after meeting a car on another route or waiting at a stop, for which it takes itself to be in a street. */
const BUSY_FOR = 30;
/** Metres, beyond its own length, within which a car stands at a stop or behind the next in a queue. */
const IN_QUEUE = 5;

/** What a driver remembers of the cars round it: when each last moved, and when it last met one on another route. */
export class Traffic {
  /** Seconds on this driver's own clock, by each car's index. */
  private readonly lastMoved = new Map<number, number>();
  private time = 0;
  private lastMet = -Infinity;

  /** Whether this is a street, with stops or with crossing or oncoming cars, and so no place to race. */
  get isBusy(): boolean {
    return this.time < this.lastMet + BUSY_FOR;
  }

  meet(): void {
    this.lastMet = this.time;
  }

  /** It is coming up to a place to stop at. Cars that stand in a line back from there are waiting too, moved or not. */
  queueAt(place: Readonly<Vec3>, { rivals }: Senses): void {
    this.meet();
    let tail = place;
    for (const { index, position, length } of rivals.toReversed()) {
      if (distance(position, tail) > length + IN_QUEUE) continue;
      tail = position;
      // Only once, so that one that has parked there is gone round in the end.
      if (!this.lastMoved.has(index)) this.lastMoved.set(index, this.time);
    }
  }

  update(senses: Senses): void {
    this.time += senses.dt;
    if (senses.speed > DRIVEN) this.lastMoved.set(senses.index, this.time);
    for (const { index, speed } of senses.rivals) if (speed > DRIVEN) this.lastMoved.set(index, this.time);
  }

  /** Whether a car is on its way somewhere, though it may be standing, as at a red light. If not, it is parked. */
  has(index: number): boolean {
    return this.time < (this.lastMoved.get(index) ?? SETTING_OFF - PARKED_AFTER) + PARKED_AFTER;
  }

  /** Whether one car has stood for longer than another, or as long and was added first. */
  cameFirst(one: number, other: number): boolean {
    return ((this.lastMoved.get(one) ?? 0) - (this.lastMoved.get(other) ?? 0) || one - other) < 0;
  }
}
