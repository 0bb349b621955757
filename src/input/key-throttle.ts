import type { Senses } from "../drivers/driver.ts";
import { clamp, lerp, moveToward, smoothStep } from "../math/scalar.ts";
import { DEGREE } from "../math/units.ts";
import { dot } from "../math/vector.ts";

/** Radians of slide that the throttle aims for: as a rule, and while the steering is held into the turn. */
const SLIDE = { usual: 2 * DEGREE, held: 38 * DEGREE } as const;
/** The effort from which steering counts as held, and the seconds for that to build and to fade. Taps leave it low. */
const HOLDING = { from: 0.6, builds: 0.4, fades: 0.8 } as const;
/** Seconds ahead at which the slide is judged, as a foot lifts before the tail has gone. */
const FORESIGHT = 0.9;
/** The push, over what the tyres can take: at the slide aimed for, and at most. Above 1 the wheels spin. */
const PUSH = { onAim: 0.5, most: 1.3 } as const;
/** Radians of slide that change that push by 1. */
const SLIDE_PER_PUSH = 45 * DEGREE;
/** m/s over which the easing comes in. Below them a key is flat out, for burnouts and doughnuts. */
const EASED_FROM = [2, 6] as const;

/** A key can't feather the throttle, so in a car with no traction control this does, by how far the car is sliding. */
export class KeyThrottle {
  /** Radians by which the nose pointed right of the car's path, on the last tick. */
  private slide = 0;
  private holding = 0;

  /** The share of the throttle that a held key gives, at a steering effort from -1 to 1. Ask once for each tick. */
  share(effort: number, senses: Senses): number {
    const { car, speed, dt, fullThrottle } = senses;
    const slide = -Math.atan2(dot(senses.velocity, senses.right), Math.max(1, speed));
    const coming = Math.abs(slide + (FORESIGHT * (slide - this.slide)) / dt);
    const held = smoothStep(HOLDING.from, 1, effort * Math.sign(slide));
    this.slide = slide;
    this.holding = moveToward(this.holding, held, dt / (held > this.holding ? HOLDING.builds : HOLDING.fades));
    if (car.assists.traction || fullThrottle <= 0) return 1;

    const aim = lerp(SLIDE.usual, SLIDE.held, this.holding);
    const push = clamp(PUSH.onAim + (aim - coming) / SLIDE_PER_PUSH, 0, PUSH.most) * car.traction * senses.grip;
    return lerp(1, Math.min(1, push / fullThrottle), smoothStep(...EASED_FROM, speed));
  }
}
