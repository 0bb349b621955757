import type { WheelState } from "../../car/types.ts";
import { smoothStep } from "../../math/scalar.ts";
import type { Vector } from "../../math/vector.ts";
import type { Pose } from "../pose.ts";

/** Metres from the camera within which cars leave tracks and dust without sliding. */
const ROLLING_RANGE = 110;
export const SLIDE_STARTS = 0.2;

/** How much of a sliding tyre's traces a wheel leaves, 0 to 1. */
export function slideOf({ grounded, skid }: WheelState): number {
  return grounded ? smoothStep(SLIDE_STARTS, 0.9, skid) : 0;
}

/** The same for a rolling tyre's, some metres from the camera. */
export function rollOf({ grounded, hub }: WheelState, away: number): number {
  // A rear wheel runs in the front one's tracks, so one of them is enough, and halves what there is to draw.
  return grounded && hub.z < 0 ? 1 - smoothStep(ROLLING_RANGE / 2, ROLLING_RANGE, away) : 0;
}

/** Writes the point just above where a wheel meets the ground. */
export function contactOf({ hub }: WheelState, radius: number, car: Pose, out: Vector): Vector {
  return car.toWorld(hub.x, hub.y - radius + 0.03, hub.z, out);
}
