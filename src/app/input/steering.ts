import type { CarFacts } from "../../car/types.ts";
import type { Senses } from "../../drivers/driver.ts";
import { clamp, lerp, moveToward, smoothStep } from "../../math/scalar.ts";
import { dot } from "../../math/vector.ts";

/** Seconds for a held key to wind on full effort, at rest and at `FAST`. */
const WIND_ON_SLOW = 0.22;
const WIND_ON_FAST = 0.42;
/** m/s. */
const FAST = 50;
/** Seconds to unwind from full effort: letting go must be quicker than turning in. */
const UNWIND = 0.12;
/** The share of the tyres' peak slip angle that full effort adds to the turn's geometry. */
const SLIP_ALLOWANCE = 0.45;
/** How far the wheels follow a slide by themselves, as a real car's castor makes them. */
const CASTOR = 0.7;

/** Turns a key, which is down or up, into an effort from -1 to 1 that builds while it is held. */
export function windEffort(effort: number, direction: number, speed: number, dt: number): number {
  const unwinding = effort * (direction - effort) < 0;
  const windOn = lerp(WIND_ON_SLOW, WIND_ON_FAST, Math.min(1, Math.abs(speed) / FAST));
  return moveToward(effort, direction, dt / (unwinding ? UNWIND : windOn));
}

/**
 * The `steer` for an effort from -1 to 1. Full effort asks for the tightest turn the tyres can hold at this speed,
 * and in a slide reaches round to where the car is really going.
 */
export function steerFor(effort: number, senses: Senses): number {
  const { car, speed } = senses;
  const turn = Math.atan2(car.wheelbase * lateralGrip(car, Math.abs(speed)), speed * speed);
  const reach = Math.min(car.steerLock, turn + SLIP_ALLOWANCE * car.peakSlipAngle);
  const slide = slideAngle(senses);
  const countersteering = effort * slide > 0;
  const followed = slide * (countersteering ? lerp(CASTOR, 1, Math.abs(effort)) : CASTOR);
  return clamp((effort * reach + followed) / car.steerLock, -1, 1);
}

/** Radians by which the rear tyres slip beyond ordinary cornering; positive when the car travels right of its nose. */
function slideAngle({ car, speed, velocity, right, yawRate, grounded }: Senses): number {
  if (!grounded || speed <= 0) return 0;
  const slip = Math.atan2(dot(velocity, right) - (yawRate * car.wheelbase) / 2, speed);
  const excess = Math.max(0, Math.abs(slip) - 0.5 * car.peakSlipAngle);
  // At a crawl the angle is mostly noise.
  return Math.sign(slip) * excess * smoothStep(2, 8, speed);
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
