// Whittaker smoothing: the series that best trades nearness to the data against its own roughness.
// Unlike a blur it can be firm in one place and loose in the next without leaving a seam between them.

import { BandedSystem } from "../../math/banded.ts";
import { largest, median } from "../../math/statistics.ts";
import { sampleAt, stepsOf } from "../road-axis.ts";
import { entryAt, series, widen } from "./series.ts";

/** Roughness as length. Smoothing is a blur. */
export const TENSION = [-1, 1];
/** Roughness as bending. Smoothing pulls a curve tight, like a wire. */
export const BENDING = [1, -2, 1];
/** Roughness as change of bending. Smoothing leaves arcs as they are. */
const WAVINESS = [-1, 3, -3, 1];
/** A weight so large that its entry doesn't move. */
const PINNED = 1e9;

/** Gives the smoothed series. `pull` is each entry's weight times the amount by which its reading lies above `values`. */
type Smoother = (values: ArrayLike<number>, pull?: ArrayLike<number>) => Float64Array;

/** The smoother that minimises the sum of weight × (change)² + stiffness × (roughness)², both given entry by entry. */
export function smootherFor(
  weights: Float64Array,
  stiffness: ArrayLike<number>,
  closed: boolean,
  roughness = WAVINESS,
): Smoother {
  const axis = stepsOf(weights, closed);
  const { count } = axis;
  const order = roughness.length - 1;
  const measured = closed ? count : count - order;
  const system = new BandedSystem(count, order, closed);
  for (let i = 0; i < count; i++) {
    system.add(i, i, weights[i]);
    for (let a = 0; a <= order && i < measured; a++) {
      for (let b = 0; b <= a; b++)
        system.add(sampleAt(axis, i + a), sampleAt(axis, i + b), stiffness[i] * roughness[a] * roughness[b]);
    }
  }
  system.factorise();
  return (values, pull) => {
    // Solving for the change, not the result, leaves a level series exactly level, however far it lies from zero.
    const change = pull ? Float64Array.from(pull) : new Float64Array(count);
    for (let i = 0; i < measured; i++) {
      let rough = 0;
      for (let a = 0; a <= order; a++) rough += roughness[a] * (values[sampleAt(axis, i + a)] - values[i]);
      for (let a = 0; a <= order; a++) change[sampleAt(axis, i + a)] -= stiffness[i] * roughness[a] * rough;
    }
    system.solve(change);
    return series(count, (i) => values[i] + change[i]);
  };
}

/** Smooths each column. `scales` says, entry by entry, over about how many entries. The ends of an open one stay put. */
export function fair(
  columns: Float64Array[],
  scales: Float64Array,
  closed: boolean,
  roughness = WAVINESS,
): Float64Array[] {
  const weights = series(scales.length, (i) => {
    if (!closed && (i === 0 || i === scales.length - 1)) return PINNED;
    let weight = 1;
    for (let k = 0; k < 2 * (roughness.length - 1); k++) weight /= scales[i];
    return weight;
  });
  const smooth = smootherFor(weights, new Float64Array(scales.length).fill(1), closed, roughness);
  return columns.map((column) => smooth(column));
}

/** Smooths over `most` entries, or as few as `least` wherever more would move a point further than `tolerance`. */
export function fairWithin(
  columns: Float64Array[],
  tolerance: number,
  [least, most]: [number, number],
  closed: boolean,
): Float64Array[] {
  const count = columns[0].length;
  const scales = new Float64Array(count).fill(most);
  for (let pass = 0; ; pass++) {
    const faired = fair(columns, scales, closed);
    const moved = series(count, (i) => {
      let squared = 0;
      for (let c = 0; c < columns.length; c++)
        squared += (faired[c][i] - columns[c][i]) * (faired[c][i] - columns[c][i]);
      return scales[i] > least ? Math.sqrt(squared) : 0;
    });
    if (pass === 10 || largest(moved) <= tolerance) return faired;
    widen(moved, 2, closed).forEach((near, i) => {
      if (near > tolerance) scales[i] = Math.max(least, scales[i] * 0.72);
    });
  }
}

/** The standard deviation of the noise on a smooth series, judged from its second differences `bends`. */
export function noiseIn(bends: Float64Array, closed: boolean): number {
  const jitter = series(bends.length, (i) =>
    Math.abs(entryAt(bends, i - 1, closed) - 2 * bends[i] + entryAt(bends, i + 1, closed)),
  );
  // Fourth differences of white noise are √70 times as large, and a median is 0.675 of a deviation.
  return median(jitter) / (0.675 * Math.sqrt(70));
}
