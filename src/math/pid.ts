import { clamp } from "./scalar.ts";

/**
 * A PID controller for one axis. Errors are target minus self, and the output is a force or an acceleration.
 * The caller measures the velocity error, so a target that jumps gives no kick. Gains may change at any time.
 */
export class Pid {
  /** Output for each unit of position error. */
  gainP: number;
  /** Output gained each second for each unit of position error. */
  gainI: number;
  /** Output for each unit of velocity error. */
  gainD: number;
  /** The most that the integral term may add to the output, either way. */
  windUpLimit: number;
  /** Kept as its share of the output, so that changing `gainI` causes no jump. */
  private integral = 0;

  constructor(gainP: number, gainI: number, gainD: number, windUpLimit = Number.POSITIVE_INFINITY) {
    this.gainP = gainP;
    this.gainI = gainI;
    this.gainD = gainD;
    this.windUpLimit = windUpLimit;
  }

  /** The output for a step of `dt` seconds. Call it once a step. */
  update(positionError: number, velocityError: number, dt: number): number {
    const sum = this.integral + this.gainI * positionError * dt;
    this.integral = this.gainI === 0 ? 0 : clamp(sum, -this.windUpLimit, this.windUpLimit);
    return this.gainP * positionError + this.integral + this.gainD * velocityError;
  }

  /** Forgets past errors: for a new target. */
  reset(): void {
    this.integral = 0;
  }
}
