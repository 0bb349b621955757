import { hypot } from "../../../math/scalar.ts";
import { fair, TENSION } from "../../../track/geometry/fairing.ts";
import { around, series } from "../../../track/geometry/series.ts";
import type { Terrain } from "../grip.ts";

/** A closed line on the road, as far as speed is concerned. */
export interface Course extends Terrain {
  /** Metres to the next sample. */
  readonly step: Float64Array;
  /** 1/m, positive turning right. */
  readonly curvature: Float64Array;
}

/** Samples over which heights are smoothed, since differences magnify every ripple. */
const RIPPLE = 0.7;

export function evenOut(values: Float64Array): Float64Array {
  return fair([values], new Float64Array(values.length).fill(RIPPLE), TENSION)[0];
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
    dip: evenOut(dip),
  };
}
