import { GRAVITY } from "../../math/units.ts";
import type { DriverControls, Senses } from "../driver.ts";

/** m/s² lost to the tyres' rolling. */
const ROLLING = 0.13;
/** The share of drag that a driver expects in a tow. */
const TOW_DRAG = 0.75;

/** A driver's answer, written in place, with one pedal for both feet. */
export class Pedals implements DriverControls {
  steer = 0;
  accel = 0;
  brake = 0;
  reset = false;
  swivel: DriverControls["swivel"] = undefined;
  /** -1 to 1: the brake below zero, the accelerator above. */
  pedal = 0;

  /** Splits the pedal into accelerator and brake. */
  press(): this {
    this.accel = Math.min(1, Math.max(0, this.pedal));
    this.brake = Math.min(1, Math.max(0, -this.pedal));
    return this;
  }
}

/** The pedal with which the car gains `accel` m/s²: the brake below zero, the accelerator above. */
export function pedalFor(accel: number, { car, speed, forward, inTow, fullThrottle }: Senses): number {
  const drag = car.dragPerSpeedSquared * speed * speed;
  const push = accel + drag * (inTow ? TOW_DRAG : 1) + ROLLING + GRAVITY * forward.y;
  return push / (push > 0 ? fullThrottle : car.fullBrake);
}
