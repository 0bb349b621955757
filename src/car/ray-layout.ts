import { DEGREE } from "../math/units.ts";
import type { RaySpec } from "./spec.ts";
import type { CarShape, RayReading } from "./types.ts";

export const STANDARD_RAYS: RaySpec = {
  // About the distance in which a car stops from 240 km/h.
  frontRayLength: 160,
  // A second's warning of a box that the centre ray misses.
  outerRayLength: 60,
  diagonalRayLength: 24,
  // With the rear pair, these angles keep a car one lane away in touch all through a pass.
  diagonalRayAngle: 22,
  rearRayLength: 6,
  rearRayAngle: 124,
};

/** Metres above the road: halfway up another car. */
export const RAY_HEIGHT = 0.6;

/** Where a ray leaves the car (x right, z forward, metres), its angle from the nose in radians, and its length. */
export interface RayMount {
  readonly name: RayReading["name"];
  readonly x: number;
  readonly z: number;
  readonly angle: number;
  readonly length: number;
}

/** The seven rays, in the order of `RAY_NAMES`. Each starts inside the hull, so nothing can slip in before it. */
export function layOutRays(shape: CarShape, rays: RaySpec): RayMount[] {
  const side = shape.width * 0.4;
  const front = shape.wheelbase / 2;
  const diagonal = rays.diagonalRayAngle * DEGREE;
  const rear = rays.rearRayAngle * DEGREE;
  return [
    { name: "front", x: 0, z: front, angle: 0, length: rays.frontRayLength },
    { name: "frontLeft", x: -side, z: front, angle: 0, length: rays.outerRayLength },
    { name: "frontRight", x: side, z: front, angle: 0, length: rays.outerRayLength },
    { name: "diagonalLeft", x: -side, z: 0, angle: -diagonal, length: rays.diagonalRayLength },
    { name: "diagonalRight", x: side, z: 0, angle: diagonal, length: rays.diagonalRayLength },
    { name: "rearLeft", x: -side, z: 0, angle: -rear, length: rays.rearRayLength },
    { name: "rearRight", x: side, z: 0, angle: rear, length: rays.rearRayLength },
  ];
}
