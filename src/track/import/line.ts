import { InputError } from "../../math/errors.ts";
import { clamp, hypot, lerp, square } from "../../math/scalar.ts";
import { sum } from "../../math/statistics.ts";
import { LIMITS } from "../limits.ts";
import type { TrackPoint } from "../types.ts";

/** What a point carries besides its place in plan. */
export const CHANNELS = ["y", "width", "left", "right", "bank"] as const;

/** A line as a file gives it, in metres, before anyone knows whether it is a loop. */
export interface Line {
  readonly points: readonly TrackPoint[];
  /** From latitudes and longitudes, so drawn on a map or logged by GPS: its points are a guide and not a design. */
  readonly geographic: boolean;
  /** Drawn or worked out, and not measured, so no zigzag in it is noise. */
  readonly isExact?: boolean;
  /** The line of the file that gives each point, where the file is a table. */
  readonly lineNumbers?: readonly number[];
}

/** The lap or the stage in a line. It is found cheaply, since a file may hold many and only one is drawn. */
export interface FoundRoad {
  readonly closed: boolean;
  readonly length: number;
  /** Metres by which its points scatter, if it is a trace. Its length is then only rough. */
  readonly noise?: number;
  readonly warnings: readonly string[];
  draw(): TrackPoint[];
}

export function requirePointCount(count: number): void {
  if (count > LIMITS.points) throw new InputError(`The file has more points than the limit of ${LIMITS.points}.`);
}

export function distance(from: TrackPoint, to: TrackPoint): number {
  return hypot(to.x - from.x, to.z - from.z);
}

/** The distance from each point to the next, without the step that closes a loop. */
export function stepsOf(points: readonly TrackPoint[]): number[] {
  return points.slice(1).map((point, index) => distance(points[index], point));
}

export function lengthOf(points: readonly TrackPoint[], closed: boolean): number {
  return sum(stepsOf(points)) + (closed ? distance(points[points.length - 1], points[0]) : 0);
}

/** The cosine of the turn at `here`: 1 straight on, -1 straight back. */
export function straightness(before: TrackPoint, here: TrackPoint, after: TrackPoint): number {
  const along = (here.x - before.x) * (after.x - here.x) + (here.z - before.z) * (after.z - here.z);
  return along / (distance(before, here) * distance(here, after) || 1);
}

/** Twice the area of the triangle; positive when the line turns right at `here`. */
export function turnArea(before: TrackPoint, here: TrackPoint, after: TrackPoint): number {
  return (here.z - before.z) * (after.x - here.x) - (here.x - before.x) * (after.z - here.z);
}

export function pointBetween(from: TrackPoint, to: TrackPoint, fraction: number): TrackPoint {
  const point: TrackPoint = { x: lerp(from.x, to.x, fraction), z: lerp(from.z, to.z, fraction) };
  for (const channel of CHANNELS) {
    const start = from[channel] ?? to[channel];
    if (start !== undefined) point[channel] = lerp(start, to[channel] ?? start, fraction);
  }
  return point;
}

/** The point of a step that is nearest to a place. */
export function nearestBetween(from: TrackPoint, to: TrackPoint, place: TrackPoint): TrackPoint {
  const along = (place.x - from.x) * (to.x - from.x) + (place.z - from.z) * (to.z - from.z);
  return pointBetween(from, to, clamp(along / (square(distance(from, to)) || 1), 0, 1));
}

/** Points at even steps of about `step` along a line, from its first. The last is left out, as a loop wants. */
export function resample(points: readonly TrackPoint[], step: number): TrackPoint[] {
  const steps = stepsOf(points);
  const length = sum(steps);
  const count = Math.max(8, Math.round(length / step));
  let segment = 0;
  let passed = 0;
  return Array.from({ length: count }, (_, index) => {
    const along = (index * length) / count;
    while (segment < steps.length - 1 && passed + steps[segment] <= along) passed += steps[segment++];
    return pointBetween(points[segment], points[segment + 1], (along - passed) / (steps[segment] || 1));
  });
}

/** The line less every point within `nearest` metres of the one kept before it. */
export function withoutRepeats(points: readonly TrackPoint[], nearest: number): TrackPoint[] {
  const kept: TrackPoint[] = [];
  for (const point of points) {
    if (kept.length === 0 || distance(kept[kept.length - 1], point) > nearest) kept.push(point);
  }
  return kept;
}

export function inWords(metres: number): string {
  if (metres >= 10_000) return `${Math.round(metres / 100) / 10} km`;
  return `${metres < 10 ? Number(metres.toPrecision(2)) : Math.round(metres)} m`;
}
