import type { Senses } from "../drivers/driver.ts";
import { clamp } from "../math/scalar.ts";

/** m/s under which a car has come to rest. */
const AT_REST = 0.5;

/** The gear that the player holds. The first shift leaves automatic, from the gear that the car is in. */
export class GearLever {
  isManual = false;
  /** Whether the car of the last tick had more than one. */
  hasGears = false;
  /** From 1, or 0 until a tick has said which gear the car is in. */
  private held = 0;
  /** Shifts since the last tick: up is positive. */
  private shifts = 0;
  private wasMoving = false;

  shift(by: 1 | -1): void {
    this.isManual = true;
    this.shifts += by;
  }

  /** Leaves automatic, in the gear that the car is in. */
  hold(): void {
    this.isManual = true;
  }

  release(): void {
    this.isManual = false;
    this.held = this.shifts = 0;
  }

  /** The `gear` to answer with. Ask once for each tick. */
  gearFor({ gear, speed, car, time }: Senses): number {
    this.hasGears = car.gears > 1;
    const isMoving = Math.abs(speed) > AT_REST;
    // After a stop, a reset or a restart, nobody wants to count their way back down.
    if (this.wasMoving && !isMoving) this.held = 1;
    this.wasMoving = isMoving;
    if (!this.isManual) {
      this.held = 0;
      return 0;
    }
    // The car is parked on the grid, so a gear chosen there would not show until the start.
    if (time < 0) [this.held, this.shifts] = [1, 0];
    // The gearbox puts off a downshift that would over-rev the engine, so it may be above the lever.
    const from = this.shifts > 0 ? Math.max(this.held, gear, 1) : this.held || gear;
    this.held = clamp(from + this.shifts, 1, car.gears);
    this.shifts = 0;
    return this.held;
  }
}
