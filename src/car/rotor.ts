import { clamp } from "../math/scalar.ts";
import { STEP } from "../physics/world.ts";
import type { Tyre } from "./tyre.ts";

/**
 * A wheel's spin and its brake, measured at the tread: m/s, newtons and kg. A tyre is far too stiff to be stepped at
 * 120 Hz as a force, so within a step it is a damper that ties the tread to the road, and counts as extra mass.
 */
export class Rotor {
  speed = 0;
  /** m/s gained for each N·s in this step. */
  give = 0;
  /** What the pedal asks for, and what the ABS has no say in: the handbrake and rolling resistance. */
  brake = 0;
  drag = 0;
  /** The pedal slows the tread to this speed and no further. Without ABS it is 0. */
  releaseAt = 0;
  /** Traction control keeps the tread between these. */
  least = -Infinity;
  most = Infinity;
  /** N·s that the brake gave in the last solve. */
  impulse = 0;
  private readonly mass: number;

  constructor(mass: number) {
    this.mass = mass;
  }

  /** Begins a step, with the brake doing what it did in the last. */
  begin(tyre: Tyre): void {
    const tied = tyre.damping * STEP;
    this.give = 1 / (this.mass + tied);
    this.speed = (this.mass * this.speed + tied * tyre.freeSpeed + this.impulse) * this.give;
  }

  /** A brake only ever slows the wheel. */
  applyBrake(): void {
    const { give, releaseAt } = this;
    const free = this.speed - this.impulse * give;
    const dragReach = this.drag * STEP * give;
    const brakeReach = this.brake * STEP * give;
    let speed = free - clamp(free, -dragReach, dragReach);
    const excess = speed - clamp(speed, Math.min(0, releaseAt), Math.max(0, releaseAt));
    speed = clamp(speed - clamp(excess, -brakeReach, brakeReach), this.least, this.most);
    this.impulse = (speed - free) / give;
    this.speed = speed;
  }
}
