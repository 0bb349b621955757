import type { Vec3 } from "../math/vector.ts";
import type { CarSpec } from "./spec.ts";
import type { CarShape } from "./types.ts";

/** Low, so that a car slides along a wall or a rival instead of climbing it. */
export const HULL_FRICTION = 0.25;

/**
 * One quarter of the plan as fractions of half the width and half the length, with the floor's height there in clearances.
 * A box catches its corners on the seams of a wall, so the hull tapers at both ends; the floor rises to clear ramps.
 */
const PLAN = [
  { across: 1, along: 0.4, floor: 1 },
  { across: 0.9, along: 0.72, floor: 1.2 },
  { across: 0.68, along: 0.91, floor: 1.45 },
  { across: 0.34, along: 1, floor: 1.6 },
] as const;

/** Metres. The lowest car still has a driver's head for other cars' rays to find. */
const LEAST_TOP = 0.85;

/** The corners of the collision hull in the car's frame, as x, y, z triples. Its sides are upright. */
export function hullCorners({ width, length, height, clearance }: CarSpec): Float32Array {
  const top = Math.max(LEAST_TOP, height * 0.9);
  const corners = PLAN.flatMap(({ across, along, floor }) =>
    [-1, 1].flatMap((side) =>
      [-1, 1].flatMap((end) =>
        [floor * clearance, top].flatMap((y) => [(side * across * width) / 2, y, (end * along * length) / 2]),
      ),
    ),
  );
  return Float32Array.from(corners);
}

export function centreOfMass({ wheelbase, frontWeight, centreHeight }: CarSpec): Vec3 {
  return { x: 0, y: centreHeight, z: (frontWeight - 0.5) * wheelbase };
}

/** Per kg, about the car's own axes: a box's, drawn in along the length since the heavy parts lie between the axles. */
export function inertiaPerKg({ width, length, height }: CarShape): Vec3 {
  const along = 0.8 * length * length;
  return {
    x: (along + height * height) / 12,
    y: (along + width * width) / 12,
    z: (width * width + height * height) / 12,
  };
}
