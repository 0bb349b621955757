import { hypot } from "../../math/scalar.ts";
import type { Vec3 } from "../../math/vector.ts";
import { DEFAULT_WIDTH } from "../limits.ts";
import { sampleAt, stepsOf } from "../road-axis.ts";
import type { TrackFile } from "../types.ts";

/** A point that the road passes through, in world coordinates, with every default filled in. */
export interface Knot extends Vec3 {
  left: number;
  right: number;
  bank: number;
}

/** Metres. Points closer than this say nothing about direction, so they are averaged. */
const NEAREST = 1.5;
/** Metres. So are two this close, when their neighbours are `STUTTER_RATIO` times as far. */
const STUTTER = 4;
const STUTTER_RATIO = 25;
const FIELDS = ["x", "y", "z", "left", "right", "bank"] as const;

export function gap(a: { x: number; z: number }, b: { x: number; z: number }): number {
  return hypot(a.x - b.x, a.z - b.z);
}

function mean(group: Knot[]): Knot {
  const knot = { ...group[0] };
  for (const other of group) for (const field of FIELDS) knot[field] += (other[field] - group[0][field]) / group.length;
  return knot;
}

function mergeClose(knots: Knot[]): Knot[] {
  const groups: Knot[][] = [];
  knots.forEach((knot, i) => {
    const group = groups.at(-1);
    if (group && gap(group[0], knot) < NEAREST) {
      if (gap(knots[i - 1], knot) > 0) group.push(knot);
    } else groups.push([knot]);
  });
  return groups.map(mean);
}

function dropStutters(knots: Knot[], closed: boolean): Knot[] {
  const axis = stepsOf(knots, closed);
  const step = (i: number): number => gap(knots[sampleAt(axis, i)], knots[sampleAt(axis, i + 1)]);
  const isStutter = (i: number): boolean =>
    step(i) < NEAREST / 2 || (step(i) < STUTTER && step(i) * STUTTER_RATIO < Math.min(step(i - 1), step(i + 1)));
  return knots.filter((_, i) => i === 0 || !(isStutter(i - 1) || (closed && i === axis.count - 1 && isStutter(i))));
}

/** The file's points without repeats, including a last one that closes on the first. */
export function readKnots(file: TrackFile, origin: Vec3): Knot[] {
  const knots = file.points.map((point) => {
    const half = (point.width ?? file.width ?? DEFAULT_WIDTH) / 2;
    return {
      x: point.x - origin.x,
      y: (point.y ?? 0) - origin.y,
      z: point.z - origin.z,
      left: point.left ?? half,
      right: point.right ?? half,
      bank: point.bank ?? 0,
    };
  });
  const { closed = true } = file;
  while (closed && knots.length > 1 && gap(knots[0], knots[knots.length - 1]) < NEAREST / 2) knots.pop();
  return dropStutters(mergeClose(knots), closed);
}
