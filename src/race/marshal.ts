import type { Vehicle } from "../car/vehicle.ts";
import { TICK } from "./frame.ts";
import type { TrackPosition } from "./position.ts";

/** Metres that count as progress. */
const PROGRESS = 0.25;
/** Seconds without progress after which a car retires. */
const RETIRE_AFTER = 60;
/** Seconds that a driver is given to get itself out of trouble. */
const STUCK_AFTER = 8;
/** A driver that has not touched the accelerator for this many seconds has parked, and is left alone. */
const PARKED_AFTER = 4;
/** m/s along the road at which a car is clearly on its way again. */
const UNDER_WAY = 3;
/** Seconds spent on its side or roof, or outside the track. */
const FLIPPED_AFTER = 2;
const LOST_AFTER = 0.5;
/** The roof's upward part, below which a car can't fall back on its wheels. */
const FLIPPED = 0.35;

/** Seconds since a car's progress last passed its best. */
class Stall {
  seconds = 0;
  private best = -Infinity;

  update(position: TrackPosition): void {
    this.seconds += TICK;
    if (position.progress > this.best + PROGRESS) this.restart(position);
  }

  restart(position: TrackPosition): void {
    this.best = position.progress;
    this.seconds = 0;
  }
}

/** Watches one car for trouble that its driver can't mend. It sees only motion and controls, as a replay does. */
export class Marshal {
  private readonly sinceStart = new Stall();
  private readonly sinceHelped = new Stall();
  private idleFor = Infinity;
  private flippedFor = 0;
  private lostFor = 0;

  /** Whether it has made no progress for a minute, resets or not. */
  get isStalled(): boolean {
    return this.sinceStart.seconds >= RETIRE_AFTER;
  }

  /** Watches one more tick, and says whether the car needs a reset. A person decides for themselves when they are stuck. */
  needsReset(vehicle: Vehicle, position: TrackPosition, isHuman: boolean): boolean {
    this.sinceStart.update(position);
    if (isHuman) this.sinceHelped.restart(position);
    else this.sinceHelped.update(position);
    this.idleFor = vehicle.controls.accel === 0 ? this.idleFor + TICK : 0;
    this.flippedFor = vehicle.body.up.y < FLIPPED && !vehicle.grounded ? this.flippedFor + TICK : 0;
    this.lostFor = position.lost ? this.lostFor + TICK : 0;
    if (this.idleFor > PARKED_AFTER) this.sinceHelped.restart(position);
    const stuck = this.sinceHelped.seconds >= STUCK_AFTER && position.speedAlong < UNDER_WAY;
    return stuck || this.flippedFor >= FLIPPED_AFTER || this.lostFor >= LOST_AFTER;
  }

  afterReset(position: TrackPosition): void {
    this.sinceHelped.restart(position);
    this.flippedFor = this.lostFor = 0;
  }
}
