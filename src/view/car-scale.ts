import type { CarShape } from "../car/types.ts";

/** Metres from corner to corner of the car for which cameras and effects are set. */
const USUAL_DIAGONAL = 4.84;

/** How large a car is: about a half for a kart, 1 for a GT, and 1.6 for a truck. */
export function scaleOf({ length, width, height }: CarShape): number {
  return Math.sqrt(length * length + width * width + height * height) / USUAL_DIAGONAL;
}
