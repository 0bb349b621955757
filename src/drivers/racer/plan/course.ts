import { hypot } from "../../../math/scalar.ts";
import { around, series } from "../../../track/geometry/series.ts";
import type { Terrain } from "../grip.ts";

/** A closed line on the road, as far as speed is concerned. */
export interface Course extends Terrain {
  /** Metres to the next sample. */
  readonly step: Float64Array;
  /** 1/m, positive turning right. */
  readonly curvature: Float64Array;
}

/** Each entry mixed with its two neighbours, `passes` times. */
export function blur(values: Float64Array, passes: number): Float64Array {
  let blurred = values;
  for (let pass = 0; pass < passes; pass++) {
    const from = blurred;
    blurred = series(from.length, (i) => (around(from, i - 1) + 2 * from[i] + around(from, i + 1)) / 4);
  }
  return blurred;
}

/** The terrain under a line with these heights, tangents of banking and steps. */
export function terrainOf(y: Float64Array, camber: Float64Array, step: Float64Array): Terrain {
  const count = y.length;
  const grade = series(count, (i) => (around(y, i + 1) - y[i]) / step[i]);
  const dip = series(count, (i) => (2 * (grade[i] - around(grade, i - 1))) / (step[i] + around(step, i - 1)));
  return {
    climb: series(count, (i) => grade[i] / hypot(1, grade[i])),
    bank: series(count, (i) => camber[i] / hypot(1, camber[i])),
    upright: series(count, (i) => 1 / hypot(hypot(1, camber[i]), grade[i])),
    dip: blur(dip, 2),
  };
}
