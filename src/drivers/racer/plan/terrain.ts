import { hypot } from "../../../math/scalar.ts";
import { fair, TENSION } from "../../../track/geometry/fairing.ts";
import { extended, series } from "../../../track/geometry/series.ts";
import { slipperiest } from "../../../track/paving.ts";
import { indexAt, type RoadAxis, sampleAt } from "../../../track/road-axis.ts";
import { ROAD_SURFACES } from "../../../track/surfaces.ts";
import type { CentreLine } from "../../../track/types.ts";

/** The lie of the road along a line, sample by sample. */
export interface Terrain {
  /** The sine of the climb. */
  readonly climb: Float64Array;
  /** The sine of the banking, positive with the left edge higher. */
  readonly bank: Float64Array;
  /** The upward part of the road's normal. */
  readonly upright: Float64Array;
  /** Vertical curvature in 1/m: positive in a dip, negative on a crest. */
  readonly dip: Float64Array;
  /** As on the road's centre line. */
  readonly surface: Uint8Array;
}

/** Samples over which heights are smoothed, since differences magnify every ripple. */
const RIPPLE = 0.7;
/** Samples of the road either way. */
const NEARBY = 3;

export function evenOut(values: Float64Array, closed: boolean): Float64Array {
  return fair([values], new Float64Array(values.length).fill(RIPPLE), closed, TENSION)[0];
}

/** The terrain under a line with these heights, tangents of banking and steps. */
export function terrainOf(
  axis: RoadAxis,
  y: Float64Array,
  camber: Float64Array,
  step: Float64Array,
): Omit<Terrain, "surface"> {
  const { count } = axis;
  const grade = series(count, (i) => (extended(y, i + 1, axis.closed) - y[i]) / step[i]);
  const dip = series(count, (i) => {
    const last = sampleAt(axis, i - 1);
    return (2 * (grade[i] - grade[last])) / (step[i] + step[last]);
  });
  return {
    climb: series(count, (i) => grade[i] / hypot(1, grade[i])),
    bank: series(count, (i) => camber[i] / hypot(1, camber[i])),
    upright: series(count, (i) => 1 / hypot(hypot(1, camber[i]), grade[i])),
    dip: evenOut(dip, axis.closed),
  };
}

/** The surface at each of some distances along a road: the slipperiest nearby, since a car is not a point. */
export function surfacesAt(road: CentreLine, distances: readonly number[]): Uint8Array {
  return Uint8Array.from(distances, (distance) => {
    const index = indexAt(road, distance);
    return ROAD_SURFACES.indexOf(slipperiest(road, index - NEARBY, index + NEARBY).surface ?? "asphalt");
  });
}
