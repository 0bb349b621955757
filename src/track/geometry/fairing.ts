// Whittaker smoothing on a loop: the series that best trades nearness to the data against its own roughness.
// Unlike a blur it can be firm in one place and loose in the next without leaving a seam between them.
import { largest, median } from "../../math/statistics.ts";
import { choleskyFactor, choleskySolve } from "./banded.ts";
import { around, series, widen } from "./series.ts";

/** Roughness as length. Smoothing is a blur. */
export const TENSION = [-1, 1];
/** Roughness as bending. Smoothing pulls a curve tight, like a wire. */
export const BENDING = [1, -2, 1];
/** Roughness as change of bending. Smoothing leaves arcs as they are. */
const WAVINESS = [-1, 3, -3, 1];

/** Smooths each column. `scales` says, entry by entry, over about how many entries. */
export function fair(columns: Float64Array[], scales: Float64Array, roughness = WAVINESS): Float64Array[] {
  const count = scales.length;
  const order = roughness.length - 1;
  const band = 2 * order;
  // Taking entries from the two ends by turns keeps neighbours on the loop close, so the matrix is banded.
  const rowOf = new Int32Array(count).map((_, i) => (2 * i < count ? 2 * i : 2 * (count - i) - 1));
  const matrix = new Float64Array(count * (band + 1));
  for (let i = 0; i < count; i++) {
    let weight = 1;
    for (let k = 0; k < band; k++) weight /= scales[i];
    matrix[rowOf[i] * (band + 1)] += weight;
    for (let a = 0; a <= order; a++) {
      const row = rowOf[(i + a) % count];
      for (let b = 0; b <= order; b++) {
        const back = row - rowOf[(i + b) % count];
        if (back >= 0) matrix[row * (band + 1) + back] += roughness[a] * roughness[b];
      }
    }
  }
  choleskyFactor(matrix, count, band);
  return columns.map((column) => {
    // Solving for the change, not the result, leaves a level series exactly level.
    const change = new Float64Array(count);
    for (let i = 0; i < count; i++) {
      let rough = 0;
      for (let a = 0; a <= order; a++) rough += roughness[a] * (column[(i + a) % count] - column[i]);
      for (let a = 0; a <= order; a++) change[rowOf[(i + a) % count]] -= roughness[a] * rough;
    }
    choleskySolve(matrix, band, change);
    return series(count, (i) => column[i] + change[rowOf[i]]);
  });
}

/** Smooths over `most` entries, or as few as `least` wherever more would move a point further than `tolerance`. */
export function fairWithin(columns: Float64Array[], tolerance: number, least: number, most: number): Float64Array[] {
  const count = columns[0].length;
  const scales = new Float64Array(count).fill(most);
  for (let pass = 0; ; pass++) {
    const faired = fair(columns, scales);
    const moved = series(count, (i) => {
      let squared = 0;
      for (let c = 0; c < columns.length; c++)
        squared += (faired[c][i] - columns[c][i]) * (faired[c][i] - columns[c][i]);
      return scales[i] > least ? Math.sqrt(squared) : 0;
    });
    if (pass === 10 || largest(moved) <= tolerance) return faired;
    widen(moved, 2).forEach((near, i) => {
      if (near > tolerance) scales[i] = Math.max(least, scales[i] * 0.72);
    });
  }
}

/** The standard deviation of the noise on a smooth series, judged from its second differences `bends`. */
export function noiseIn(bends: Float64Array): number {
  const jitter = series(bends.length, (i) => Math.abs(around(bends, i - 1) - 2 * bends[i] + around(bends, i + 1)));
  // Fourth differences of white noise are √70 times as large, and a median is 0.675 of a deviation.
  return median(jitter) / (0.675 * Math.sqrt(70));
}
