import { Vector } from "../../../math/vector.ts";
import { cross, normalise } from "../../pose.ts";
import type { Paint } from "../paint.ts";
import { mirror, type Point, type Shape } from "../shape.ts";

/** A box and its image across the car. */
export function pair(shape: Shape, paint: Paint, base: Point, size: Point): void {
  shape.box(paint, base, size).box(paint, mirror(base), size);
}

/** A round bar between two points, which may taper. */
export function tube(
  shape: Shape,
  paint: Paint,
  from: Point,
  to: Point,
  radius: number,
  endRadius = radius,
  sides = 6,
): void {
  const axis = normalise(new Vector(to[0] - from[0], to[1] - from[1], to[2] - from[2]));
  const aside = Math.abs(axis.y) < 0.9 ? new Vector(0, 1, 0) : new Vector(0, 0, 1);
  const u = normalise(cross(axis, aside, new Vector()));
  const v = cross(u, axis, new Vector());
  const rim = ([x, y, z]: Point, size: number): Point[] =>
    Array.from({ length: sides }, (_, i) => {
      const angle = (2 * Math.PI * (i + 0.5)) / sides;
      const point = new Vector(x, y, z).addScaled(u, size * Math.sin(angle)).addScaled(v, size * Math.cos(angle));
      return [point.x, point.y, point.z];
    });
  shape.prism(paint, rim(from, radius), rim(to, endRadius));
}

/** A cut across a pod: its place, half-width, and the heights of its bottom and top. */
export type PodSection = readonly [z: number, half: number, bottom: number, top: number];

/** A solid with bevelled upper edges, lofted from tail to nose about `x`. */
export function pod(shape: Shape, paint: Paint, x: number, sections: readonly PodSection[]): void {
  const outlines = sections.map(([z, half, bottom, top]) => {
    const bevel = 0.35 * Math.min(half, top - bottom);
    return [
      [x - half + bevel, top, z],
      [x - half, top - bevel, z],
      [x - half, bottom, z],
      [x + half, bottom, z],
      [x + half, top - bevel, z],
      [x + half - bevel, top, z],
    ];
  });
  for (let i = 1; i < outlines.length; i++) shape.band(paint, outlines[i - 1], outlines[i]);
  shape.sided(-1, paint, outlines[0]).face(paint, outlines[outlines.length - 1]);
}
