import { smoothStep } from "../math/scalar.ts";
import type { CarFrame } from "../race/frame.ts";
import type { SurfaceName } from "../track/surfaces.ts";

/** How much there is of each sound that tyres make, 0 to 1. */
export interface TyreSounds {
  /** Rubber sliding on hard, dry ground. */
  squeal: number;
  /** Stones and snow under the tread. */
  crunch: number;
  /** Water, grass and ice. */
  hiss: number;
  /** The ribs of a kerb. */
  rumble: number;
}

const VOICES: Readonly<Record<SurfaceName, Partial<TyreSounds>>> = {
  asphalt: { squeal: 1 },
  kerb: { squeal: 0.7, rumble: 1 },
  wet: { hiss: 1 },
  gravel: { crunch: 0.85, hiss: 0.25 },
  dirt: { crunch: 0.6 },
  grass: { crunch: 0.35, hiss: 0.3 },
  snow: { crunch: 0.4, hiss: 0.5 },
  ice: { hiss: 0.3 },
  trap: { crunch: 1, hiss: 0.4 },
};

/** The share of a full slide's crunch and hiss that a rolling tyre makes. */
const ROLLING = 0.55;

/** Each wheel adds its share, from its own surface. */
export function tyreSoundsOf({ wheels, speed, model }: CarFrame): TyreSounds {
  const sounds = { squeal: 0, crunch: 0, hiss: 0, rumble: 0 };
  for (const { grounded, surface, skid, angularVelocity } of wheels) {
    if (!grounded) continue;
    const { squeal = 0, crunch = 0, hiss = 0, rumble = 0 } = VOICES[surface];
    // A wheel that spins is heard while its car stands still.
    const moving = smoothStep(0, 15, Math.max(speed, Math.abs(angularVelocity) * model.wheelRadius)) / wheels.length;
    const churning = moving * (ROLLING + (1 - ROLLING) * skid);
    sounds.squeal += squeal * skid * (0.16 / wheels.length + 0.84 * moving);
    sounds.crunch += crunch * churning;
    sounds.hiss += hiss * churning;
    sounds.rumble += (rumble * smoothStep(0, 8, speed)) / wheels.length;
  }
  return sounds;
}
