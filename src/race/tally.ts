import type { Vehicle } from "../car/vehicle.ts";
import type { BodyTag } from "../physics/world.ts";
import type { TrackPosition } from "../stepper/position.ts";
import { TICK } from "./frame.ts";

/** Touches of the same thing this many ticks apart or fewer are one contact. */
export const SAME_CONTACT = Math.round(1 / TICK);

/** What is counted for one car's result. */
export class Tally {
  topSpeed = 0;
  wallContacts = 0;
  carContacts = 0;
  resets = 0;
  overtakes = 0;
  offRoadTicks = 0;
  towTicks = 0;
  error: string | null = null;
  /** Who was driving when its race ended. A person may hand a finished car back, and keep the credit. */
  lastDriver: string | undefined = undefined;
  private readonly lastTouched = new Map<BodyTag, number>();

  update(vehicle: Vehicle, position: TrackPosition): void {
    if (vehicle.speed > this.topSpeed) this.topSpeed = vehicle.speed;
    if (position.offRoad) this.offRoadTicks++;
    if (vehicle.inTow) this.towTicks++;
  }

  touch(other: BodyTag, tick: number): void {
    const last = this.lastTouched.get(other);
    this.lastTouched.set(other, tick);
    if (last !== undefined && tick - last <= SAME_CONTACT) return;
    if (other.kind === "car") this.carContacts++;
    else this.wallContacts++;
  }
}
