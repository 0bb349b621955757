import type { CarShape } from "../../../car/types.ts";
import { lerp } from "../../../math/scalar.ts";
import type { Paint } from "../paint.ts";
import { type Point, Shape } from "../shape.ts";

/** An arch's radius over its wheel's. */
const ARCH = 1.18;

/** Takes a point of a design to its place on a car of another size. */
export type Fit = (point: Point) => Point;

/** Takes each of one rising list to the same place in another, and stretches evenly between and beyond them. */
export function stretch(from: readonly number[], to: readonly number[], value: number): number {
  const next = from.findIndex((knot, i) => i > 0 && knot >= value);
  if (next < 0) return (value * to[to.length - 1]) / from[from.length - 1];
  return lerp(to[next - 1], to[next], (value - from[next - 1]) / (from[next] - from[next - 1]));
}

/** For each axis, where the wheels and the outside are. Wheels that stick out of a body are taken to be just inside it. */
function landmarks({ length, width, height, wheelbase, track, wheelRadius }: CarShape): number[][] {
  const [axle, arch, end] = [wheelbase / 2, ARCH * wheelRadius, length / 2];
  const arches = [Math.max(0.05 * axle, axle - arch), axle, axle + arch].map((z, i) =>
    Math.min(z, (0.9 + 0.04 * i) * end),
  );
  return [
    [0, Math.min(track, 0.95 * width) / 2, width / 2],
    [0, Math.min(wheelRadius + arch, 0.85 * height), height],
    [0, ...arches, end],
  ];
}

/** Stretches a body piece by piece, so that it has the car's size and its arches are round the car's wheels. */
export function fitBetween(design: CarShape, car: CarShape): Fit {
  const [from, to] = [landmarks(design), landmarks(car)];
  return (point) => point.map((value, axis) => Math.sign(value) * stretch(from[axis], to[axis], Math.abs(value)));
}

/** A shape that fits each face as it is added, so that its normal is that of the fitted face. */
export class FittedShape extends Shape {
  constructor(private readonly fit: Fit) {
    super();
  }

  override face(paint: Paint, points: readonly Point[]): this {
    return super.face(paint, points.map(this.fit));
  }
}
