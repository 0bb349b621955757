import { clamp, square } from "../math/scalar.ts";
import { DEGREE, GRAVITY } from "../math/units.ts";
import { STEP } from "../physics/world.ts";
import type { Surface } from "../track/surfaces.ts";
import { inertiaPerKg } from "./hull.ts";
import type { CarSpec, TyreSpec } from "./spec.ts";

// Slip is measured against the slip at peak grip, so 1 is the peak in any direction.

/** m/s. Below it, slip is reckoned as if at this speed; dividing by less would shake the car at 120 Hz. */
const LEAST_ROLLING_SPEED = 5;
/** A standing tread bends like a spring and holds the car. This is its bend at peak grip, in metres. */
const TREAD_BEND = 0.05;
/** m/s above which the tread no longer stores a bend, and the most slip that it stores. */
const STANDING_SPEED = 0.5;
const MOST_BEND = 0.7;

/** Force over slip: the force rises straight, rounds off to 1 at the peak, then eases down to the sliding grip. */
export function stiffnessAt(slip: number, slidingGrip: number): number {
  if (slip <= 1) return 2 / (1 + slip * slip);
  const past = (slip - 1) * (slip - 1);
  return (1 - ((1 - slidingGrip) * past) / (past + 4)) / slip;
}

/** The slip, short of the peak, at which a tyre gives a share of its peak force. */
export function slipFor(share: number): number {
  return share / (1 + Math.sqrt(1 - share * share));
}

/** The most sideways force in newtons. A tyre grips less for each newton the harder it is pressed. */
export function peakForce(spec: TyreSpec, isFront: boolean, load: number, restingLoad: number): number {
  const sensitivity = Math.max(0.6, 1 - spec.loadSensitivity * (load / restingLoad - 1));
  return spec.grip * (isFront ? 1 : spec.rearGrip) * sensitivity * load;
}

/** A surface's grip for these tyres, as a factor on asphalt's. No tread makes loose ground better than that. */
export function gripOn({ looseGrip }: TyreSpec, { grip, isLoose }: Surface): number {
  return isLoose ? Math.min(Math.max(1, grip), grip * looseGrip) : grip;
}

/** m/s from which one step of the tyres' force can't overshoot. It is more for a tall car on stiff tyres. */
function steadyFrom(spec: CarSpec, peakSlip: number): number {
  const { x, y, z } = inertiaPerKg(spec);
  const turning = (square(spec.wheelbase) + square(spec.track)) / 4 / y;
  const leverage = Math.max(turning, 1 + square(spec.centreHeight) / Math.min(x, z));
  return (2 * spec.tyres.grip * spec.tyres.rearGrip * GRAVITY * STEP * leverage) / peakSlip;
}

/** One tyre in combined slip. Set the inputs and `prepare` it, let the wheel turn, and then `grip`. Newtons and m/s. */
export class Tyre {
  load = 0;
  /** The ground's grip as a fraction of asphalt's. */
  surfaceGrip = 1;
  /** Of the wheel over the ground. */
  rollingSpeed = 0;
  sideSpeed = 0;
  /** Of its tread round the hub. */
  treadSpeed = 0;

  /** The tread's speed at which it would pull neither way, and how much faster it runs at peak grip. */
  freeSpeed = 0;
  peakSpeed = 1;
  /** Newtons for each m/s that the tread runs ahead, at about the present slip. */
  damping = 0;
  /** The share of the peak slip that cornering leaves. */
  spare = 1;

  forwardForce = 0;
  sideForce = 0;
  /** Positive when it spins, and negative when it locks. */
  forwardSlip = 0;
  /** The length of the combined slip. */
  slip = 0;

  private readonly spec: TyreSpec;
  private readonly isFront: boolean;
  private readonly restingLoad: number;
  private readonly peakSlip: number;
  private readonly leastSpeed: number;
  private forwardBend = 0;
  private sideBend = 0;
  private sideSlip = 0;
  private sideLimit = 0;
  private stiffness = 2;

  constructor(car: CarSpec, isFront: boolean, restingLoad: number) {
    this.spec = car.tyres;
    this.isFront = isFront;
    this.restingLoad = restingLoad;
    this.peakSlip = (isFront ? car.tyres.frontPeakSlip : car.tyres.rearPeakSlip) * DEGREE;
    this.leastSpeed = Math.max(LEAST_ROLLING_SPEED, steadyFrom(car, this.peakSlip));
  }

  /** Keeps the bend that holds a parked car, and what a wheel reports until the next step. */
  takeOver(old: Tyre): void {
    this.forwardBend = old.forwardBend;
    this.sideBend = old.sideBend;
    this.stiffness = old.stiffness;
    this.load = old.load;
    this.rollingSpeed = old.rollingSpeed;
    this.sideSpeed = old.sideSpeed;
  }

  prepare(): void {
    const { spec } = this;
    this.bendTread();
    const peakSideSpeed = Math.max(Math.abs(this.rollingSpeed), this.leastSpeed) * this.peakSlip;
    this.sideLimit = peakForce(spec, this.isFront, this.load, this.restingLoad) * this.surfaceGrip;
    this.sideSlip = -this.sideSpeed / peakSideSpeed - this.sideBend;
    this.spare = Math.sqrt(Math.max(0, 1 - this.sideSlip * this.sideSlip));
    // In this ratio the force is just against the sliding, so a locked wheel can't steer.
    this.peakSpeed = peakSideSpeed * spec.lengthways;
    this.freeSpeed = this.rollingSpeed + this.forwardBend * this.peakSpeed;
    this.damping = (this.sideLimit * this.stiffness) / peakSideSpeed;
  }

  grip(): void {
    const { sideSlip, sideLimit, spec } = this;
    const forwardSlip = sideLimit > 0 ? (this.treadSpeed - this.freeSpeed) / this.peakSpeed : 0;
    this.forwardSlip = forwardSlip;
    this.slip = sideLimit > 0 ? Math.sqrt(forwardSlip * forwardSlip + sideSlip * sideSlip) : 0;
    const stiffness = stiffnessAt(this.slip, spec.slidingGrip);
    // The car gets no more than the tyre can give, and no more than the wheel has just paid for.
    this.forwardForce = sideLimit * spec.lengthways * Math.min(stiffness, this.stiffness) * forwardSlip;
    this.sideForce = sideLimit * stiffness * sideSlip;
    this.stiffness = stiffness;
  }

  private bendTread(): void {
    const { rollingSpeed, sideSpeed } = this;
    if (this.load === 0 || Math.abs(rollingSpeed) > STANDING_SPEED || Math.abs(sideSpeed) > STANDING_SPEED) {
      this.forwardBend = this.sideBend = 0;
      return;
    }
    const dragged = this.forwardBend + ((rollingSpeed - this.treadSpeed) * STEP) / TREAD_BEND;
    this.forwardBend = clamp(dragged, -MOST_BEND, MOST_BEND);
    this.sideBend = clamp(this.sideBend + (sideSpeed * STEP) / TREAD_BEND, -MOST_BEND, MOST_BEND);
  }
}
