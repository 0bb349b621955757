// Arithmetic on a series of numbers along a road. If it is `closed`, the last is followed by the first.
import { clamp } from "../../math/scalar.ts";
import { type RoadAxis, sampleAt, stepsOf } from "../road-axis.ts";

export function series(count: number, valueAt: (index: number) => number): Float64Array {
  const values = new Float64Array(count);
  for (let i = 0; i < count; i++) values[i] = valueAt(i);
  return values;
}

/** The least and the most. */
export function extentOf(values: Float64Array): [number, number] {
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

/** The entry at any index: round again on a loop, and otherwise the nearer end's. */
export function entryAt(values: ArrayLike<number>, index: number, closed: boolean): number {
  return values[index >= 0 && index < values.length ? index : sampleAt(stepsOf(values, closed), index)];
}

/** The entry at any index of a loop. */
export function around(values: ArrayLike<number>, index: number): number {
  return entryAt(values, index, true);
}

/** The entry at an index that may lie a little past an end, where an open series goes on as it was going. */
export function extended(values: ArrayLike<number>, index: number, closed: boolean): number {
  const end = clamp(index, 0, values.length - 1);
  if (closed || index === end) return entryAt(values, index, closed);
  return 2 * values[end] - entryAt(values, 2 * end - index, closed);
}

/** Change per metre, for entries `spacing` metres apart. */
export function slopes(values: Float64Array, spacing: number, closed: boolean): Float64Array {
  return series(
    values.length,
    (i) => (extended(values, i + 1, closed) - extended(values, i - 1, closed)) / (2 * spacing),
  );
}

/** Each entry replaced by the largest within `reach` entries. */
export function widen(values: Float64Array, reach: number, closed: boolean): Float64Array {
  return series(values.length, (i) => {
    let most = values[i];
    for (let k = 1; k <= reach; k++)
      most = Math.max(most, entryAt(values, i - k, closed), entryAt(values, i + k, closed));
    return most;
  });
}

/** Passes something on from each sample to the next, and then to the one before: twice round, to carry it over the seam. */
export function spreadBothWays(axis: RoadAxis, passOn: (to: number, from: number) => void): void {
  for (let k = 1; k < 2 * axis.count; k++) passOn(sampleAt(axis, k), sampleAt(axis, k - 1));
  for (let k = 2 * axis.count; k > 0; k--) passOn(sampleAt(axis, k - 1), sampleAt(axis, k));
}

/** The lowest smooth cover: never below the values, and changing by at most `step` from one entry to the next. */
export function cover(values: Float64Array, step: number, closed: boolean): Float64Array {
  const rounding = 3;
  const count = values.length;
  const raised = widen(values, rounding, closed);
  spreadBothWays(stepsOf(values, closed), (to, from) => {
    raised[to] = Math.max(raised[to], raised[from] - step);
  });
  return series(count, (i) => {
    let sum = 0;
    for (let k = -rounding; k <= rounding; k++) sum += entryAt(raised, i + k, closed);
    return sum / (2 * rounding + 1);
  });
}

/** The index of the peak of each stretch in which the values are above `floor`. */
export function peaks(values: Float64Array, floor: number, closed: boolean): number[] {
  const axis = stepsOf(values, closed);
  const start = closed ? values.findIndex((value) => value <= floor) + 1 : 0;
  const found: number[] = [];
  let inside = false;
  for (let step = 0; step < axis.count; step++) {
    const i = sampleAt(axis, start + step);
    if (values[i] > floor && !inside) found.push(i);
    inside = values[i] > floor;
    if (inside && values[i] > values[found[found.length - 1]]) found[found.length - 1] = i;
  }
  return found;
}

/** Each value averaged with those within `radius` metres along the road. */
export function blur(line: RoadAxis, values: ArrayLike<number>, radius: number): Float64Array {
  const { count } = line;
  const reach = clamp(Math.round(radius / line.spacing), 1, count >> 2);
  const blurred = new Float64Array(count);
  let sum = 0;
  for (let i = -reach; i <= reach; i++) sum += values[sampleAt(line, i)];
  for (let i = 0; i < count; i++) {
    blurred[i] = sum / (2 * reach + 1);
    sum += values[sampleAt(line, i + reach + 1)] - values[sampleAt(line, i - reach)];
  }
  return blurred;
}
