import type { Vehicle } from "../car/vehicle.ts";
import { hypot } from "../math/scalar.ts";
import type { TrackPosition } from "../stepper/position.ts";
import { gapAhead } from "../track/road-axis.ts";
import { TICK } from "./frame.ts";

/** Metres that count as progress. */
const PROGRESS = 0.25;
/** Seconds without progress after which a car retires. */
const RETIRE_AFTER = 60;
/** Seconds of that minute that a car in a queue always has left, in which to move off. */
const TO_MOVE_OFF = 10;
/** Metres behind a standing car at which another is waiting for it. Any nearer, they are side by side. */
const QUEUE_GAP = { least: 2, most: 25 } as const;
/** Seconds that queueing can add, since a queue that goes all the way round has no head to wait for. */
const LONGEST_WAIT = 120;
/** Seconds without progress after which a slow car is standing, and after which a finisher that is has parked. */
const STANDING_AFTER = 1;
const LEAVES_AFTER = 5;
/** Metres from where it was put back, and radians from the road, within which a car has not been anywhere since. */
const STILL_THERE = 2;
const ASKEW = 0.5;
/** Seconds that a driver is given to get itself out of trouble. */
const STUCK_AFTER = 8;
/** A driver that has not touched the accelerator for this many seconds has parked, and is left alone. */
const PARKED_AFTER = 4;
/** m/s at which a car is clearly on its way again, and along the road at which it is left to pull away. */
const UNDER_WAY = 3;
const PULLING_AWAY = 1;
/** m/s below which a car on the verge is getting nowhere, though it makes progress: at the foot of steep banking, say. */
const VERGE_CRAWL = 6;
/** Seconds spent on its side or roof, or outside the track. */
const FLIPPED_AFTER = 2;
const LOST_AFTER = 0.5;
/** The roof's upward part, below which a car can't fall back on its wheels. */
const FLIPPED = 0.35;

/** Seconds since a car's progress last passed its best. */
class Stall {
  seconds = 0;
  /** Seconds of queueing, which are not among those. */
  excused = 0;
  best = -Infinity;

  update(position: TrackPosition): void {
    this.seconds += TICK;
    if (position.progress > this.best + PROGRESS) this.restart(position);
  }

  restart(position: TrackPosition): void {
    this.best = position.progress;
    this.seconds = this.excused = 0;
  }
}

/** Watches one car for trouble that its driver can't mend. It sees only motion and controls, as a replay does. */
export class Marshal {
  private readonly sinceStart = new Stall();
  private readonly sinceHelped = new Stall();
  private idleFor = Infinity;
  private flippedFor = 0;
  private lostFor = 0;
  private crawledFor = 0;
  private isSlow = true;
  private readonly putBack = { progress: -Infinity, offset: 0 };

  /** Whether it has made no progress for a minute, resets or not. */
  get isStalled(): boolean {
    return this.sinceStart.seconds >= RETIRE_AFTER;
  }

  get isNearlyStalled(): boolean {
    return this.sinceStart.seconds >= RETIRE_AFTER - TO_MOVE_OFF;
  }

  private get isStanding(): boolean {
    return this.isSlow && this.sinceStart.seconds >= STANDING_AFTER;
  }

  get hasStopped(): boolean {
    return this.isSlow && this.sinceStart.seconds >= LEAVES_AFTER;
  }

  /** Whether a car stands just beyond the farthest that this one has got. Resets shuffle a queue, but not that. */
  isWaitingFor(other: Marshal, { line, place }: TrackPosition): boolean {
    const gap = gapAhead(line, line.start + this.sinceStart.best, place.distance);
    return other.isStanding && gap > QUEUE_GAP.least && gap < QUEUE_GAP.most;
  }

  /** Queueing is not stalling. */
  excuseWait(): void {
    const { sinceStart } = this;
    if (sinceStart.excused >= LONGEST_WAIT) return;
    sinceStart.excused += TICK;
    sinceStart.seconds = Math.min(sinceStart.seconds, RETIRE_AFTER - TO_MOVE_OFF);
  }

  /** Whether it is still on its wheels where it was last put back, so that another reset would only lose it ground. */
  isJustPutBack(position: TrackPosition): boolean {
    const { progress, offset } = this.putBack;
    const moved = hypot(position.progress - progress, position.place.offset - offset);
    return moved < STILL_THERE && Math.abs(position.headingError) < ASKEW && this.flippedFor + this.lostFor === 0;
  }

  /** Watches one more tick, and says whether the car needs a reset. A person decides for themselves when they are stuck. */
  needsReset(vehicle: Vehicle, position: TrackPosition, isHuman: boolean): boolean {
    this.sinceStart.update(position);
    this.isSlow = vehicle.speed < UNDER_WAY;
    this.idleFor = vehicle.controls.accel === 0 ? this.idleFor + TICK : 0;
    this.flippedFor = vehicle.body.up.y < FLIPPED && !vehicle.grounded ? this.flippedFor + TICK : 0;
    this.lostFor = position.lost ? this.lostFor + TICK : 0;
    const isTrying = !isHuman && this.idleFor <= PARKED_AFTER;
    // Standing on the brake is waiting for something, which stops the clock.
    const isWaiting = this.idleFor > 0 && vehicle.controls.brake > 0 && vehicle.speed < PULLING_AWAY;
    if (!isTrying) this.sinceHelped.restart(position);
    else if (!isWaiting) this.sinceHelped.update(position);
    this.crawledFor = isTrying && position.offRoad && vehicle.speed < VERGE_CRAWL ? this.crawledFor + TICK : 0;
    const isStuck = this.sinceHelped.seconds >= STUCK_AFTER && position.speedAlong < PULLING_AWAY;
    return isStuck || this.crawledFor >= STUCK_AFTER || this.flippedFor >= FLIPPED_AFTER || this.lostFor >= LOST_AFTER;
  }

  afterReset(position: TrackPosition): void {
    this.sinceHelped.restart(position);
    this.flippedFor = this.lostFor = this.crawledFor = 0;
    this.putBack.progress = position.progress;
    this.putBack.offset = position.place.offset;
  }
}
