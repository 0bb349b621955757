import { STEP } from "../physics/world.ts";
import type { CarSpec } from "./spec.ts";
import { RPM } from "./torque-curve.ts";

/** Engine speeds, as fractions of the rev limit. */
export const UPSHIFT_REVS = 0.97;
/** A lower gear is taken once it would turn the engine slower than this; the gap to the upshift prevents hunting. */
const DOWNSHIFT_REVS = 0.88;
/** The same for some seconds after an upshift, in which spinning wheels have slowed. */
const SETTLING = { revs: 0.6, time: 1.5 } as const;
/** m/s forward at which a car that is left in reverse takes first gear. */
const ROLLING_FORWARD = 1;

/** m/s of the tread at the rev limit, in each gear. */
export function gearSpeeds({ gearbox, engine, wheelRadius }: CarSpec): number[] {
  return gearbox.ratios.map((ratio) => (engine.revLimit * RPM * wheelRadius) / (ratio * gearbox.finalDrive));
}

/** Chooses the gear, or holds the one that is asked for. Set the inputs, then `update`. */
export class Gearbox {
  /** The accelerator, negative for reverse. */
  accel = 0;
  /** m/s forward, of the car and of the driven wheels' treads. */
  roadSpeed = 0;
  treadSpeed = 0;
  /** In the air the wheels' speed says nothing. */
  isGrounded = true;
  /** The forward gear to hold, from 1; 0 is automatic. */
  manualGear = 0;

  /** From 1; -1 is reverse. */
  gear = 1;
  /** rad/s of the engine for each m/s of the treads; negative in reverse. */
  ratio = 0;
  /** Seconds until the drive comes back. */
  shiftLeft = 0;
  private sinceUpshift: number = SETTLING.time;
  private readonly speeds: readonly number[];
  private readonly revLimit: number;
  private readonly shiftTime: number;

  constructor(spec: CarSpec) {
    this.speeds = gearSpeeds(spec);
    this.revLimit = spec.engine.revLimit * RPM;
    this.shiftTime = spec.gearbox.shiftTime;
    this.select(1);
  }

  select(gear: number): void {
    this.gear = Math.min(gear, this.speeds.length);
    this.ratio = (Math.sign(gear) * this.revLimit) / this.speeds[Math.abs(this.gear) - 1];
  }

  /** Takes the gear of the gearbox that it replaces, and finishes any change that had begun. */
  takeOver(old: Gearbox): void {
    this.select(old.gear);
    this.shiftLeft = old.shiftLeft;
    this.sinceUpshift = old.sinceUpshift;
  }

  update(): void {
    const { accel, gear } = this;
    this.shiftLeft = Math.max(0, this.shiftLeft - STEP);
    this.sinceUpshift += STEP;
    if (accel < 0) this.select(-1);
    else if (gear < 0) this.select(accel > 0 || this.roadSpeed > ROLLING_FORWARD ? 1 : -1);
    else if (this.shiftLeft > 0) return;
    else if (gear < this.speeds.length && this.wantsHigher()) {
      this.select(gear + 1);
      this.shiftLeft = this.shiftTime;
      this.sinceUpshift = 0;
    } else if (gear > 1 && this.wantsLower()) this.select(gear - 1);
  }

  private wantsHigher(): boolean {
    if (this.manualGear > 0) return this.manualGear > this.gear;
    const top = this.speeds[this.gear - 1];
    // Wheels that spin on the spot would run through every gear.
    return this.isGrounded && this.treadSpeed > top * UPSHIFT_REVS && this.roadSpeed > top / 2;
  }

  /** Never into a gear that would take the engine past its limit. */
  private wantsLower(): boolean {
    const revs = Math.max(this.roadSpeed, this.treadSpeed) / this.speeds[this.gear - 2];
    if (this.manualGear > 0) return this.manualGear < this.gear && revs < 1;
    return this.isGrounded && revs < (this.sinceUpshift < SETTLING.time ? SETTLING.revs : DOWNSHIFT_REVS);
  }
}
