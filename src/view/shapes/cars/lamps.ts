import type { CarShape } from "../../../car/types.ts";
import { finishOf, type Paint } from "../paint.ts";
import type { Point, ShapeArrays } from "../shape.ts";
import { HEADLAMP, TAIL_LAMP } from "./paints.ts";

/** Where a car's right-hand lamps are. The left-hand ones mirror them. */
export interface CarLamps {
  readonly head: Point;
  readonly tail: Point;
}

/** The middle of the vertices of a paint's finish, on the right of one end: +1 is the front. */
function middleOf({ positions, paints }: ShapeArrays, paint: Paint, end: number): Point | undefined {
  const sum = [0, 0, 0];
  let count = 0;
  for (let i = 0; 3 * i < positions.length; i++) {
    if (paints[4 * i + 3] !== finishOf(paint) || positions[3 * i] <= 0 || positions[3 * i + 2] * end <= 0) continue;
    for (const axis of [0, 1, 2]) sum[axis] += positions[3 * i + axis];
    count++;
  }
  return count > 0 ? sum.map((total) => total / count) : undefined;
}

/** A body with no lamps of its own has them near its corners. */
export function lampsOf(body: ShapeArrays, { length, width, height }: CarShape): CarLamps {
  const corner = (end: number): Point => [0.33 * width, 0.4 * height, (end * length) / 2];
  return { head: middleOf(body, HEADLAMP, 1) ?? corner(1), tail: middleOf(body, TAIL_LAMP, -1) ?? corner(-1) };
}
