import { clamp } from "../math/scalar.ts";
import { GRAVITY } from "../math/units.ts";
import { STEP } from "../physics/world.ts";
import type { TyreSpec } from "./spec.ts";

// Slip is measured against the slip at peak grip, so 1 is the peak in any direction.

/** The share of grip lost in a full slide: enough to feel, and little enough to catch. */
const SLIDING_LOSS = 0.12;
/** m/s. Below it, slip is reckoned as if at this speed; dividing by less would shake the car at 120 Hz. */
const LEAST_ROLLING_SPEED = 5;
/** A standing tread bends like a spring and holds the car. This is its bend at peak grip, in metres. */
const TREAD_BEND = 0.05;
/** m/s above which the tread no longer stores a bend. */
const STANDING_SPEED = 0.5;
/** Seconds in which the brakes take out the last of the speed, so that they never push the car backwards. */
const STOPPING_TIME = 2.5 * STEP;
/** The most lengthways slip that the ABS and traction control allow in a straight line. */
export const SLIP_LIMITS = { frontBrake: 0.95, rearBrake: 0.6, drive: 0.8 } as const;
/** What traction control still allows in a slide, so that the car can drive out of one. */
const LEAST_DRIVE_SLIP = 0.3;
/** What the ABS allows a front tyre that is cornering flat out, so that a full pedal still turns in. */
const TURNING_FRONT_BRAKE_SLIP = 0.65;
const LEAST_REAR_BRAKE_SLIP = 0.05;
const LOCKED_SLIP = 8;

/** Force over slip: the force rises as a parabola to 1 at the peak, then eases down to the sliding grip. */
export function stiffnessAt(slip: number): number {
  if (slip <= 1) return 2 - slip;
  const past = (slip - 1) * (slip - 1);
  return (1 - (SLIDING_LOSS * past) / (past + 4)) / slip;
}

/** The most sideways force in newtons. A tyre grips less for each newton the harder it is pressed. */
export function peakForce(spec: TyreSpec, isFront: boolean, load: number, restingLoad: number): number {
  const sensitivity = Math.max(0.6, 1 - spec.loadSensitivity * (load / restingLoad - 1));
  return spec.grip * (isFront ? 1 : spec.rearGrip) * sensitivity * load;
}

/** One tyre in combined slip, with its ABS and traction control. Set the inputs, then `update`. Newtons and m/s. */
export class Tyre {
  load = 0;
  /** The ground's grip as a fraction of asphalt's. */
  surfaceGrip = 1;
  rollingSpeed = 0;
  sideSpeed = 0;
  drive = 0;
  brake = 0;
  /** 0 to 1. The handbrake bypasses the ABS. */
  handbrake = 0;

  forwardForce = 0;
  sideForce = 0;
  /** The length of the combined slip. */
  slip = 0;

  private readonly spec: TyreSpec;
  private readonly isFront: boolean;
  private readonly restingLoad: number;
  private readonly peakSlip: number;
  private forwardBend = 0;
  private sideBend = 0;
  private stiffness = 2;

  constructor(spec: TyreSpec, isFront: boolean, restingLoad: number) {
    this.spec = spec;
    this.isFront = isFront;
    this.restingLoad = restingLoad;
    this.peakSlip = isFront ? spec.frontPeakSlip : spec.rearPeakSlip;
  }

  /** For a tyre that has left the ground. */
  release(): void {
    this.load = this.slip = this.forwardForce = this.sideForce = this.forwardBend = this.sideBend = 0;
    this.stiffness = 2;
  }

  update(): void {
    const { rollingSpeed, sideSpeed, restingLoad } = this;
    const sideLimit = peakForce(this.spec, this.isFront, this.load, restingLoad) * this.surfaceGrip;
    const forwardLimit = sideLimit * this.spec.lengthways;
    this.bendTread();
    const sideSlip =
      -sideSpeed / (Math.max(Math.abs(rollingSpeed), LEAST_ROLLING_SPEED) * this.peakSlip) - this.sideBend;

    const toStop =
      (rollingSpeed * restingLoad) / (GRAVITY * STOPPING_TIME) + this.forwardBend * restingLoad + this.drive;
    const demand = this.drive - clamp(toStop, -this.brake, this.brake);

    // A tyre, a rear one above all, gives up pushing and braking as cornering takes its grip. That keeps the car catchable.
    const spare = Math.sqrt(Math.max(0, 1 - sideSlip * sideSlip));
    let mostSlip = TURNING_FRONT_BRAKE_SLIP + (SLIP_LIMITS.frontBrake - TURNING_FRONT_BRAKE_SLIP) * spare;
    if (this.handbrake > 0) mostSlip = 1 + (LOCKED_SLIP - 1) * this.handbrake;
    else if (!this.isFront && demand * this.drive > 0) mostSlip = Math.max(LEAST_DRIVE_SLIP, SLIP_LIMITS.drive * spare);
    else if (!this.isFront) mostSlip = Math.max(LEAST_REAR_BRAKE_SLIP, SLIP_LIMITS.rearBrake * spare * spare);

    // The wheel slips until the road balances the demand. Using the last step's stiffness gets there in a few steps.
    const forwardSlip = clamp(demand / (forwardLimit * this.stiffness), -mostSlip, mostSlip);
    this.slip = Math.sqrt(forwardSlip * forwardSlip + sideSlip * sideSlip);
    this.stiffness = stiffnessAt(this.slip);
    // The road can't push harder than the engine or the brakes do.
    const most = Math.abs(demand);
    this.forwardForce = clamp(forwardLimit * this.stiffness * forwardSlip, -most, most);
    this.sideForce = sideLimit * this.stiffness * sideSlip;
  }

  private bendTread(): void {
    if (Math.abs(this.rollingSpeed) > STANDING_SPEED || Math.abs(this.sideSpeed) > STANDING_SPEED) {
      this.forwardBend = this.sideBend = 0;
      return;
    }
    const held = Math.min(1, this.brake / this.restingLoad);
    this.forwardBend = clamp(this.forwardBend + (this.rollingSpeed * STEP) / TREAD_BEND, -held, held);
    this.sideBend = clamp(this.sideBend + (this.sideSpeed * STEP) / TREAD_BEND, -0.5, 0.5);
  }
}
