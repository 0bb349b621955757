import { clamp } from "../math/scalar.ts";
import { distance, type Vec3 } from "../math/vector.ts";
import type { CarFrame } from "../race/frame.ts";

/** How a sound reaches the listener. */
export interface Placing {
  /** 0 to 1. */
  gain: number;
  /** -1 at the left to 1 at the right. */
  pan: number;
  /** A factor on every frequency. */
  pitch: number;
}

/** Metres beyond which nothing is heard. */
const EARSHOT = 120;
/** Metres at which a sound has half its strength. */
const HALF_DISTANCE = 9;
const SPEED_OF_SOUND = 343;

/** Where a sound lies for someone in `listener`, with its Doppler shift. */
export function place(listener: CarFrame, position: Readonly<Vec3>, velocity = listener.velocity): Placing {
  const range = Math.max(0.01, distance(listener.position, position));
  const towardX = (position.x - listener.position.x) / range;
  const towardZ = (position.z - listener.position.z) / range;
  const { x, y, z, w } = listener.rotation;
  const rightward = towardX * (1 - 2 * (y * y + z * z)) + towardZ * 2 * (x * z - w * y);
  const receding = towardX * (velocity.x - listener.velocity.x) + towardZ * (velocity.z - listener.velocity.z);
  return {
    gain: (HALF_DISTANCE / (HALF_DISTANCE + range)) * Math.max(0, 1 - range / EARSHOT),
    pan: clamp(0.8 * rightward, -1, 1),
    pitch: SPEED_OF_SOUND / (SPEED_OF_SOUND + clamp(receding, -150, 150)),
  };
}

/**
 * Gives each voice the index of one of the nearest rivals, or -1. A rival keeps its voice while it stays among them,
 * or its note would swoop.
 */
export function assignVoices(voices: number[], cars: readonly CarFrame[], listener: CarFrame): void {
  const range = (car: CarFrame): number => distance(car.position, listener.position);
  const nearest = cars
    .filter((car) => car !== listener && car.onTrack && range(car) < EARSHOT)
    .sort((a, b) => range(a) - range(b))
    .slice(0, voices.length)
    .map((car) => car.index);
  const newcomers = nearest.filter((index) => !voices.includes(index));
  for (const [voice, index] of voices.entries()) {
    if (!nearest.includes(index)) voices[voice] = newcomers.shift() ?? -1;
  }
}
