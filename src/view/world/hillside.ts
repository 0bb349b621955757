import { lerp, square } from "../../math/scalar.ts";
import { series } from "../../track/geometry/series.ts";
import type { CentreLine } from "../../track/types.ts";

/** Metres between the places where the slope is fitted, and within which the road counts toward it. */
const PITCH = 40;
const REACH = 300;
/** Metres: a road that spreads less than this in some direction says little about the slope that way. */
const LEAST_SPREAD = 28;
const STEEPEST = 0.6;

/** The lie of the land at each sample, as its rise for each metre east and north. */
export interface Hillside {
  readonly east: Float64Array;
  readonly north: Float64Array;
}

/** The slope of the plane that best fits the road round one sample. */
function fitSlope({ x, y, z }: CentreLine, stations: readonly number[], at: number): [number, number] {
  const near = stations
    .filter((i) => square(x[i] - x[at]) + square(z[i] - z[at]) < square(REACH))
    .map((i) => ({ i, weight: square(1 - (square(x[i] - x[at]) + square(z[i] - z[at])) / square(REACH)) }));
  const total = near.reduce((sum, { weight }) => sum + weight, 0);
  const mean = (value: (i: number) => number): number =>
    near.reduce((sum, { i, weight }) => sum + weight * value(i), 0) / total;
  const covariance = (a: Float64Array, b: Float64Array): number =>
    mean((i) => (a[i] - a[at]) * (b[i] - b[at])) - mean((i) => a[i] - a[at]) * mean((i) => b[i] - b[at]);
  const [xx, zz] = [x, z].map((axis) => covariance(axis, axis) + square(LEAST_SPREAD));
  const [xz, xy, zy] = [covariance(x, z), covariance(x, y), covariance(z, y)];
  const [east, north] = [xy * zz - zy * xz, zy * xx - xy * xz].map((part) => part / (xx * zz - xz * xz));
  const scale = Math.min(1, STEEPEST / Math.hypot(east, north));
  return [east * scale, north * scale];
}

/** A stage's hairpins show which way its hill faces. A circuit comes back down, so its land is taken to be level. */
export function hillsideOf(line: CentreLine): Hillside {
  if (line.closed) return { east: new Float64Array(line.count), north: new Float64Array(line.count) };
  const step = Math.ceil(PITCH / line.spacing);
  const stations = Array.from({ length: Math.ceil(line.count / step) + 1 }, (_, k) =>
    Math.min(k * step, line.count - 1),
  );
  const slopes = stations.map((at) => fitSlope(line, stations, at));
  const [east, north] = [0, 1].map((axis) =>
    series(line.count, (i) => {
      const before = Math.floor(i / step);
      return lerp(slopes[before][axis], slopes[before + 1][axis], i / step - before);
    }),
  );
  return { east, north };
}

/** The land's rise for each metre away from the road on one side. */
export function riseBeside(line: CentreLine, { east, north }: Hillside, index: number, side: number): number {
  return side * (east[index] * line.dirZ[index] - north[index] * line.dirX[index]);
}
