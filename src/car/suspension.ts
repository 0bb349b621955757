import { clamp } from "../math/scalar.ts";
import { GRAVITY } from "../math/units.ts";
import type { CarSpec } from "./spec.ts";

/** The share of the travel again over which the stop is squashed flat. One that pushed ever harder would fire the car off a kerb. */
const STOP_DEPTH = 0.5;
/** The bump stop's rate, in spring rates. */
const BUMP_STOP_RATE = 8;
/** m/s at which the damper's valve opens fully, so that an edge in the road doesn't launch the car. */
const DAMPER_BLOW_OFF = 2.5;

/** The spring, damper and anti-roll bar at one corner. Set the inputs, then `update`. */
export class Suspension {
  /** Metres above the resting place. */
  compression = 0;
  /** The same, for the wheel at the other end of the bar. */
  oppositeCompression = 0;
  /** m/s at which it is being squeezed. */
  closingSpeed = 0;
  /** Newtons on the ground. */
  load = 0;

  readonly restingLoad: number;
  /** N/m with both wheels rising together, and with one rising as the other falls. */
  readonly springRate: number;
  readonly rollRate: number;
  /** Metres below and above the resting place to which the wheel can go. */
  readonly droop: number;
  readonly fullTravel: number;
  private readonly bump: number;
  private readonly barRate: number;
  private readonly damperRate: number;

  constructor({ mass, frontWeight, suspension }: CarSpec, isFront: boolean) {
    const carried = (mass * (isFront ? frontWeight : 1 - frontWeight)) / 2;
    const radiansPerSecond = 2 * Math.PI * suspension.frequency;
    this.droop = suspension.droop;
    this.bump = suspension.bump;
    this.fullTravel = suspension.bump * (1 + STOP_DEPTH);
    this.restingLoad = carried * GRAVITY;
    this.springRate = carried * radiansPerSecond * radiansPerSecond;
    this.damperRate = 2 * suspension.damping * carried * radiansPerSecond;
    this.barRate = this.springRate * (isFront ? suspension.frontAntiRoll : suspension.rearAntiRoll);
    this.rollRate = this.springRate + 2 * this.barRate;
  }

  update(): void {
    const { compression } = this;
    const spring =
      this.restingLoad + this.springRate * (compression + BUMP_STOP_RATE * Math.max(0, compression - this.bump));
    const bar = this.barRate * (compression - this.oppositeCompression);
    const damper = this.damperRate * clamp(this.closingSpeed, -DAMPER_BLOW_OFF, DAMPER_BLOW_OFF);
    this.load = Math.max(0, spring + bar + damper);
  }
}
