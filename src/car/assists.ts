// A tyre, a rear one above all, gives up pushing and braking as cornering takes its grip. That keeps the car catchable.
import type { Engine } from "./engine.ts";
import type { Wheel } from "./wheel.ts";

/** The most lengthways slip that is allowed in a straight line, in peak slips. */
export const SLIP_LIMITS = { frontBrake: 0.95, rearBrake: 0.54, drive: 0.9 } as const;
/** What is still allowed to a tyre that is cornering flat out: enough to turn in on the brakes, and to drive out of a slide. */
const CORNERING_LIMITS = { frontBrake: 0.65, rearBrake: 0.05, drive: 0.3 } as const;

/** m/s of the tread below which a wheel is slipping more than it should under braking. */
function slowestTread({ tyre, isFront }: Wheel): number {
  const { spare, rollingSpeed } = tyre;
  const slip = isFront
    ? CORNERING_LIMITS.frontBrake + (SLIP_LIMITS.frontBrake - CORNERING_LIMITS.frontBrake) * spare
    : Math.max(CORNERING_LIMITS.rearBrake, SLIP_LIMITS.rearBrake * spare * spare);
  return Math.sign(rollingSpeed) * Math.max(0, Math.abs(rollingSpeed) - slip * tyre.peakSpeed);
}

/** ABS: each brake lets go before its tyre passes its peak. */
export function keepFromLocking(wheels: readonly Wheel[]): void {
  for (let i = 0; i < 4; i++) wheels[i].rotor.releaseAt = wheels[i].rotor.brake > 0 ? slowestTread(wheels[i]) : 0;
}

/** Traction control: it holds back a driven wheel that would spin, and eases engine braking for one that would drag. */
export function keepFromSpinning(wheels: readonly Wheel[], shares: readonly number[], engine: Engine): void {
  engine.dragShare = 1;
  for (let i = 0; i < 4; i++) {
    if (shares[i] === 0) continue;
    const { tyre, rotor, grounded } = wheels[i];
    const allowed = Math.max(CORNERING_LIMITS.drive, SLIP_LIMITS.drive * tyre.spare) * tyre.peakSpeed;
    // With the whole axle in the air it has nothing to go by.
    const isActive = grounded || wheels[i ^ 1].grounded;
    rotor.most = isActive ? Math.max(0, tyre.rollingSpeed + allowed) : Infinity;
    rotor.least = isActive ? Math.min(0, tyre.rollingSpeed - allowed) : -Infinity;
    if (grounded && engine.throttle === 0 && Math.abs(rotor.speed) < Math.abs(slowestTread(wheels[i])))
      engine.dragShare = 0;
  }
}
