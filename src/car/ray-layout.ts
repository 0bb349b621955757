import { DEGREE } from "../math/units.ts";
import type { CarSpec } from "./spec.ts";
import type { RayReading } from "./types.ts";

/** Where a ray leaves the car (x right, z forward, metres), its angle from the nose in radians, and its length. */
export interface RayMount {
  readonly name: RayReading["name"];
  readonly x: number;
  readonly z: number;
  readonly angle: number;
  readonly length: number;
  /** Whether it looks for the road's edge, and for nothing else. */
  readonly edge?: boolean;
}

/** The seven rays, in the order of `RAY_NAMES`. Each starts inside the hull, so nothing can slip in before it. */
export function layOutRays({ width, wheelbase, rays }: CarSpec): RayMount[] {
  const side = width * 0.4;
  const front = wheelbase / 2;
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
