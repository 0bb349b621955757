import type { Senses } from "../driver.ts";
import { typicalGrip } from "./pedals.ts";
import type { ClassicSettings } from "./settings.ts";

/** Seconds for which it presses the car ahead before it drops back. */
const ATTEMPT = 25;
/** Seconds from the green light. */
const START = 12;
/** The share of full braking that it dares while it passes. */
const LATE_BRAKING = 0.92;

/** A place in a line of cars, whose gap is kept from outside. */
export interface Queue {
  /** The index of the car ahead, or -1. */
  readonly leader: number;
  readonly isWaiting: boolean;
}

/** What the rules of one tick share. */
export class Approach {
  /** Radians from the nose to the aim, right positive. */
  bearing = 0;
  /** Metres by which the aim lies right of the route, and whether traffic has put it there. */
  offset = 0;
  isDetouring = false;
  /** m/s² with which stopping distances are reckoned. */
  braking = 0;
  /** The share of the tyres' grip that cornering is using, 0 to 1. */
  gripUsed = 0;
  /** Metres added to the centre ray's reach. */
  extraReach = 0;
  /** Whether it has sat behind a car for long enough to try a pass. */
  isHeldUp = false;

  /** Whether the field is still bunched from the grid. */
  isStarting = true;
  wantsToMove = true;
  queue: Queue | undefined = undefined;
  /** Seconds of waiting behind a car, or of trying to pass it. */
  private seconds = 0;

  /** Works from what the last tick found. */
  update(
    { car, dt, speed, yawRate, time }: Senses,
    settings: ClassicSettings,
    ahead: { readonly isClose: boolean },
    pass: { readonly isPassing: boolean },
  ): void {
    const share = pass.isPassing ? Math.max(LATE_BRAKING, settings.brakingShare) : settings.brakingShare;
    this.braking = typicalGrip(car).brake * share;
    this.gripUsed = Math.min(1, Math.abs(speed * yawRate) / typicalGrip(car).lateral);
    this.isStarting = time < START;
    if (this.isHeldUp || (ahead.isClose && !this.isStarting)) this.seconds += dt;
    if (this.seconds <= (this.isHeldUp ? ATTEMPT : settings.patience)) return;
    this.isHeldUp = !this.isHeldUp;
    this.seconds = 0;
  }
}
