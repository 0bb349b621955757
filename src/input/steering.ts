import type { CarFacts } from "../car/types.ts";
import type { Senses } from "../drivers/driver.ts";
import { clamp, lerp, moveToward, smoothStep } from "../math/scalar.ts";
import { DEGREE } from "../math/units.ts";
import { dot } from "../math/vector.ts";

/** Seconds for a held key to wind on full effort, at rest and at `FAST`. */
const WIND_ON_SLOW = 0.22;
const WIND_ON_FAST = 0.38;
/** m/s. */
const FAST = 50;
/** Seconds to unwind from full effort: letting go must be quicker than turning in. */
const UNWIND = 0.12;
/** The share of the tyres' peak slip angle that full effort adds to the turn's geometry. */
const SLIP_ALLOWANCE = 0.45;
/** How far the wheels follow a slide by themselves, as a real car's castor makes them. */
const CASTOR = 0.9;
/** The rear tyres' slip, in peak slip angles, at which a slide gets all of that help. */
const FULL_SLIDE = 1.6;
/** The share of effort ignored while it would deepen a slide. Fingers are late to let go. */
const WORSENING_CUT = 0.6;
/** Radians of rear slip between which that share rises to all of it, as a drift is about to become a spin. */
const SPINNING = [25 * DEGREE, 50 * DEGREE] as const;

/** Turns a key, which is down or up, into an effort from -1 to 1 that builds while it is held. */
export function rampEffort(effort: number, direction: number, speed: number, dt: number): number {
  const unwinding = effort * (direction - effort) < 0;
  const windOn = lerp(WIND_ON_SLOW, WIND_ON_FAST, Math.min(1, Math.abs(speed) / FAST));
  return moveToward(effort, direction, dt / (unwinding ? UNWIND : windOn));
}

/**
 * The `steer` for an effort from -1 to 1. Full effort asks for the tightest turn the tyres can hold at this speed on
 * this surface, and in a slide reaches round to where the car is really going.
 */
export function steerFor(effort: number, senses: Senses): number {
  const { car, speed } = senses;
  // At rest both the grip in use and the speed are 0, which would say nothing of the angle.
  const pace = Math.max(1, Math.abs(speed));
  const turn = Math.atan2(car.wheelbase * lateralGrip(car, pace) * senses.grip, pace * pace);
  const reach = Math.min(car.steerLock, turn + SLIP_ALLOWANCE * car.peakSlipAngle);
  const sideways = dot(senses.velocity, senses.right);
  const swing = (senses.yawRate * car.wheelbase) / 2;
  const rearSlip = Math.atan2(sideways - swing, speed);
  // At a crawl the angles are mostly noise, and in the air they mean nothing.
  const trust = senses.grounded ? smoothStep(3, 8, speed) : 0;
  const sliding = trust * smoothStep(car.rearPeakSlipAngle, FULL_SLIDE * car.rearPeakSlipAngle, Math.abs(rearSlip));
  const castor = sliding * CASTOR * Math.atan2(sideways + swing, speed);
  const cut = effort * rearSlip < 0 ? sliding * lerp(WORSENING_CUT, 1, smoothStep(...SPINNING, Math.abs(rearSlip))) : 0;
  return clamp((effort * reach * (1 - cut) + castor) / car.steerLock, -1, 1);
}

function lateralGrip({ envelope }: CarFacts, speed: number): number {
  for (let i = 1; i < envelope.length; i++) {
    const below = envelope[i - 1];
    const above = envelope[i];
    if (speed > above.speed) continue;
    return lerp(below.lateral, above.lateral, (speed - below.speed) / (above.speed - below.speed));
  }
  return envelope[envelope.length - 1].lateral;
}
