import { STEP } from "../physics/world.ts";
import type { DrivetrainSpec } from "./spec.ts";
import type { Controls } from "./types.ts";

/** Engine speeds, as fractions of the rev limit. */
const IDLE_REVS = 0.14;
/** The clutch slips to hold the engine here when pulling away. */
const LAUNCH_REVS = 0.45;
const PEAK_TORQUE_REVS = 0.62;
const UPSHIFT_REVS = 0.97;
/** A lower gear is taken once it would turn the engine slower than this; the gap to the upshift prevents hunting. */
const DOWNSHIFT_REVS = 0.9;
/** Reverse has first gear's ratio, with the engine held to this. */
const REVERSE_REVS = 0.6;
/** The limiter fades the torque out over this much. */
const LIMITER_FADE = 0.02;
/** How sharply torque falls away either side of its peak. */
const TORQUE_FALL = 1.7;

function torqueShape(revs: number): number {
  const fromPeak = revs - PEAK_TORQUE_REVS;
  return 1 - TORQUE_FALL * fromPeak * fromPeak;
}

/** Where revs times torque is greatest: the root of its derivative. */
const PEAK_POWER_REVS = (2 * PEAK_TORQUE_REVS + Math.sqrt(PEAK_TORQUE_REVS * PEAK_TORQUE_REVS + 3 / TORQUE_FALL)) / 3;
const PEAK_POWER_SHAPE = PEAK_POWER_REVS * torqueShape(PEAK_POWER_REVS);

/** Newtons at the road at full throttle, in the gear that reaches the rev limit at `gearSpeed`. */
function fullForce(spec: DrivetrainSpec, gearSpeed: number, revs: number, revLimit: number): number {
  const limiter = Math.min(1, Math.max(0, (revLimit - revs) / LIMITER_FADE));
  return (
    (spec.power * spec.efficiency * torqueShape(Math.max(revs, LAUNCH_REVS)) * limiter) / (PEAK_POWER_SHAPE * gearSpeed)
  );
}

/** Newtons at the road at full throttle, in the gear the box would hold while gaining speed. */
export function driveForceAt(spec: DrivetrainSpec, speed: number): number {
  const gearSpeed = spec.gearSpeeds.find((top) => speed <= top * UPSHIFT_REVS) ?? Math.max(...spec.gearSpeeds);
  return fullForce(spec, gearSpeed, speed / gearSpeed, 1);
}

/** The engine and its automatic gearbox. */
export class Drivetrain {
  /** From 1; -1 is reverse. */
  gear = 1;
  revs = IDLE_REVS;
  /** Newtons asked of the rear tyres together, forward positive. */
  force = 0;
  private readonly spec: DrivetrainSpec;
  private shiftLeft = 0;

  constructor(spec: DrivetrainSpec) {
    this.spec = spec;
  }

  get shifting(): boolean {
    return this.shiftLeft > 0;
  }

  /** Advances one step. `motion.forwardSpeed` is signed. */
  update(controls: Readonly<Controls>, motion: { readonly forwardSpeed: number }): void {
    const { gearSpeeds, shiftTime } = this.spec;
    const { accel } = controls;
    const speed = motion.forwardSpeed;
    this.shiftLeft = Math.max(0, this.shiftLeft - STEP);
    if (accel < 0) this.gear = -1;
    else if (this.gear < 0 && (accel > 0 || speed > 1)) this.gear = 1;

    if (this.gear > 0 && this.gear < gearSpeeds.length && speed > gearSpeeds[this.gear - 1] * UPSHIFT_REVS) {
      this.gear++;
      this.shiftLeft = shiftTime;
    } else if (this.gear > 1 && speed < gearSpeeds[this.gear - 2] * DOWNSHIFT_REVS) {
      this.gear--;
    }

    const reversing = this.gear < 0;
    const gearSpeed = gearSpeeds[reversing ? 0 : this.gear - 1];
    const revs = Math.max(0, reversing ? -speed : speed) / gearSpeed;
    const available = fullForce(this.spec, gearSpeed, revs, reversing ? REVERSE_REVS : 1);
    this.force = this.shiftLeft > 0 ? 0 : accel * available;
    this.revs = Math.min(1, Math.max(revs, IDLE_REVS + (LAUNCH_REVS - IDLE_REVS) * Math.abs(accel)));
  }
}
