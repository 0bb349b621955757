import type { CarSpec } from "./spec.ts";
import type { Wheel } from "./wheel.ts";

/** Steps of calm riding after which the hull is surely clear. */
const CALM_STEPS = 12;
/** m/s of a spring's closing from which the hull could reach the ground within a few steps. */
const LANDING = 1;
/** The share of the hull's clearance that the springs may take up. The rest is for its overhangs. */
const SQUAT = 0.45;

/**
 * Whether a hull is sure to stay off smooth ground. Testing it against the road's triangles takes up to half of a tick,
 * and while four wheels carry it they never touch.
 */
export class Clearance {
  private calmFor = 0;
  private readonly onChange: (isClear: boolean) => void;

  constructor(onChange: (isClear: boolean) => void) {
    this.onChange = onChange;
  }

  update(wheels: readonly Wheel[], { clearance }: CarSpec): void {
    const wasClear = this.calmFor >= CALM_STEPS;
    this.calmFor++;
    for (let i = 0; i < 4; i++) {
      const { grounded, suspension } = wheels[i];
      if (!grounded || suspension.compression > SQUAT * clearance || suspension.closingSpeed > LANDING)
        this.calmFor = 0;
    }
    if (this.calmFor >= CALM_STEPS !== wasClear) this.onChange(!wasClear);
  }
}
