import type { Vector } from "../../math/vector.ts";
import { valueAt } from "../../track/road-axis.ts";
import type { CentreLine } from "../../track/types.ts";
import type { Point } from "../shapes/shape.ts";

/** Left and right, as the sign of an offset. */
export const SIDES = [-1, 1] as const;

/** Metres from the centre line to the road's edge at a sample. */
export function edgeAt(line: CentreLine, index: number, side: number): number {
  return side < 0 ? line.left[index] : line.right[index];
}

/** Metres from the centre line to the barrier at a sample. */
export function wallAt(line: CentreLine, index: number, side: number): number {
  return side < 0 ? line.left[index] + line.runoffLeft[index] : line.right[index] + line.runoffRight[index];
}

/** The same at any distance, for things that move. */
export function wallAlong(line: CentreLine, distance: number, side: number): number {
  return side < 0
    ? valueAt(line, line.left, distance) + valueAt(line, line.runoffLeft, distance)
    : valueAt(line, line.right, distance) + valueAt(line, line.runoffRight, distance);
}

/** A point of the road's plane at a sample, raised by `lift`. */
export function pointAt(line: CentreLine, index: number, offset: number, lift = 0): Point {
  return [
    line.x[index] + offset * line.dirZ[index],
    line.y[index] - offset * line.camber[index] + lift,
    line.z[index] - offset * line.dirX[index],
  ];
}

/** Writes the road's upward normal at a sample into `out`, scaled so that its y is 1. */
export function surfaceNormal({ dirX, dirZ, grade, camber }: CentreLine, i: number, out: Vector): Vector {
  return out.set(camber[i] * dirZ[i] - grade[i] * dirX[i], 1, -camber[i] * dirX[i] - grade[i] * dirZ[i]);
}

/** A point `out` metres beyond a barrier's face, and `lift` above its foot. */
export function besideWall(line: CentreLine, index: number, side: number, out: number, lift = 0): Point {
  const [x, y, z] = pointAt(line, index, side * wallAt(line, index, side), lift);
  return [x + side * out * line.dirZ[index], y, z - side * out * line.dirX[index]];
}
