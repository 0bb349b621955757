import { clamp, wrap, wrapSigned } from "../math/scalar.ts";

/**
 * Distance along a road that is sampled evenly: sample i lies `i * spacing` metres from its start. Whatever steps, wraps
 * or measures along a road does so through this, and so need not know whether the road is a loop.
 */
export interface RoadAxis {
  /** Metres. */
  readonly length: number;
  readonly count: number;
  readonly spacing: number;
  /** Whether the last sample leads back to the first. If not, it lies at `length`, and the road stops there. */
  readonly closed: boolean;
}

export function axisOf(length: number, count: number, closed: boolean): RoadAxis {
  return { length, count, spacing: length / (closed ? count : count - 1), closed };
}

/** The axis of a list, with a step from each entry to the next. */
export function stepsOf({ length }: ArrayLike<unknown>, closed: boolean): RoadAxis {
  return axisOf(closed ? length : length - 1, length, closed);
}

/** How many spans join the samples. */
export function spanCount({ count, closed }: RoadAxis): number {
  return closed ? count : count - 1;
}

/** The sample that any whole number stands for: round again on a loop, and otherwise the nearer end. */
export function sampleAt({ count, closed }: RoadAxis, index: number): number {
  if (index >= 0 && index < count) return index;
  return closed ? ((index % count) + count) % count : clamp(index, 0, count - 1);
}

export function nextSample({ count, closed }: RoadAxis, index: number): number {
  if (index + 1 < count) return index + 1;
  return closed ? 0 : index;
}

/** Steps from one sample to another, going forwards; infinite if the road never gets there. */
export function samplesAhead(axis: RoadAxis, from: number, to: number): number {
  return axis.closed || to >= from ? sampleAt(axis, to - from) : Infinity;
}

/** The same place, as metres from 0 up to the road's length. */
export function onRoad({ length, closed }: RoadAxis, distance: number): number {
  return closed ? wrap(distance, length) : clamp(distance, 0, length);
}

/** Metres from one distance to another by the shorter way; negative if that is backwards. */
export function gapAlong({ length, closed }: RoadAxis, from: number, to: number): number {
  return closed ? wrapSigned(to - from, length) : to - from;
}

/** Metres from one distance to another, going forwards; infinite if the road never gets there. */
export function gapAhead({ length, closed }: RoadAxis, from: number, to: number): number {
  if (closed) return wrap(to - from, length);
  return to >= from ? to - from : Infinity;
}

/** The sample at or just behind a distance, which may be negative or past the end. */
export function indexAt(axis: RoadAxis, distance: number): number {
  return Math.min(axis.count - 1, Math.floor(onRoad(axis, distance) / axis.spacing));
}

/** A value for each sample, interpolated at a distance. */
export function valueAt(axis: RoadAxis, column: ArrayLike<number>, distance: number): number {
  const samples = onRoad(axis, distance) / axis.spacing;
  const index = Math.min(axis.count - 1, Math.floor(samples));
  return column[index] + (column[nextSample(axis, index)] - column[index]) * (samples - index);
}
