import type { CarFacts } from "../../../car/types.ts";
import { clamp, hypot } from "../../../math/scalar.ts";
import { Vector } from "../../../math/vector.ts";
import { follow, indexAt, TrackPlace, valueAt } from "../../../track/coordinates.ts";
import { around, series, slopes } from "../../../track/geometry/series.ts";
import { distancesAlong } from "../../../track/geometry/spline.ts";
import type { CentreLine } from "../../../track/types.ts";
import type { LineOnTrack } from "../../perception/car-place.ts";
import { blur, type Course, terrainOf } from "./course.ts";
import { edgeMargin, roomBeside } from "./edges.ts";
import { fastestLine } from "./fastest-line.ts";

/**
 * The road as the racer sees it: with the racing line for its centre, so that an offset of 0 is on the line.
 * `left` and `right` are the metres from there to the edges.
 */
export interface RacingLine extends LineOnTrack, Course {
  /** The offsets between which the car's middle keeps its margin from the edges. */
  readonly low: Float64Array;
  readonly high: Float64Array;
}

const SPACING = 2;
/** No edge is put farther inside a bend than this share of its radius, where offsets would stop making sense. */
const MOST_INSIDE = 0.7;

/** Evenly spaced points on the cubic spline through a loop of points. */
function respace(x: Float64Array, z: Float64Array): [Float64Array, Float64Array] {
  const along = distancesAlong(x, z);
  const length = along[x.length];
  const count = Math.round(length / SPACING);
  const chords = series(x.length, (i) => along[i + 1] - along[i]);
  const spline = (values: Float64Array): Float64Array => {
    const slope = (i: number): number => (around(values, i + 1) - around(values, i)) / around(chords, i);
    const tangents = chords.map((after, i) => {
      const before = around(chords, i - 1);
      return (slope(i - 1) * after + slope(i) * before) / (before + after);
    });
    let knot = 0;
    return series(count, (i) => {
      const distance = (i * length) / count;
      while (along[knot + 1] < distance) knot++;
      const t = (distance - along[knot]) / chords[knot];
      const bulge = (1 - t) * (tangents[knot] - slope(knot)) - t * (around(tangents, knot + 1) - slope(knot));
      return values[knot] + chords[knot] * t * (slope(knot) + (1 - t) * bulge);
    });
  };
  return [spline(x), spline(z)];
}

/** Metres from a point on the road to its edge, going in a direction that leads to the given side. */
function reachOfEdge(
  road: CentreLine,
  from: Vector,
  index: number,
  toward: Vector,
  side: number,
  most: number,
): number {
  const place = new TrackPlace();
  const point = new Vector();
  place.index = index;
  let reach = 0;
  for (let tries = 0; tries < 5 && reach < most; tries++) {
    follow(road, point.copy(from).addScaled(toward, reach), place);
    const short = valueAt(road, side > 0 ? road.right : road.left, place.distance) - side * place.offset;
    reach += short;
    if (Math.abs(short) < 0.01) break;
  }
  return clamp(reach, 0, most);
}

export function buildRacingLine(road: CentreLine, car: CarFacts): RacingLine {
  const points = fastestLine(road, car);
  const [x, z] = respace(points.x, points.z);
  const count = x.length;
  const length = distancesAlong(x, z)[count];
  const spacing = length / count;
  const [dx, dz] = [slopes(x, spacing), slopes(z, spacing)];
  const [dirX, dirZ] = [dx, dz].map((column) => column.map((value, i) => value / hypot(dx[i], dz[i])));
  const [turnX, turnZ] = [slopes(dirX, spacing), slopes(dirZ, spacing)];
  const curvature = series(count, (i) => turnX[i] * dirZ[i] - turnZ[i] * dirX[i]);

  const place = new TrackPlace();
  const places = Array.from(x, (_, i) => {
    follow(road, new Vector(x[i], 0, z[i]), place);
    return { ...place };
  });
  const under = (column: ArrayLike<number>): Float64Array =>
    series(count, (i) => valueAt(road, column, places[i].distance));
  const camber = under(road.camber);
  const y = under(road.y).map((height, i) => height - places[i].offset * camber[i]);
  const [left, right] = [-1, 1].map((side) =>
    series(count, (i) => {
      const [from, toward] = [new Vector(x[i], 0, z[i]), new Vector(side * dirZ[i], 0, -side * dirX[i])];
      const most = MOST_INSIDE / Math.max(1e-3, side * curvature[i]);
      return reachOfEdge(road, from, places[i].index, toward, side, most);
    }),
  );
  const [runoffLeft, runoffRight] = [under(road.runoffLeft), under(road.runoffRight)];
  const room = (side: number, reach: number, runoff: number, i: number): number => {
    const nearby = roomBeside(road, car, side, { x, z, dirX, dirZ }, i, places[i].index);
    return Math.max(0, Math.min(reach - edgeMargin(car, runoff), nearby));
  };
  const step = new Float64Array(count).fill(spacing);
  const beside = new Int32Array(road.count);
  const line: RacingLine = {
    ...{
      length,
      count,
      spacing,
      closed: road.closed,
      x,
      y,
      z,
      dirX,
      dirZ,
      curvature,
      grade: slopes(y, spacing),
      camber,
      left,
      right,
    },
    ...{ runoffLeft, runoffRight, bridge: Uint8Array.from(under(road.bridge)), step },
    ...terrainOf(blur(y, 2), camber, step),
    low: left.map((reach, i) => -room(-1, reach, runoffLeft[i], i)),
    high: right.map((reach, i) => room(1, reach, runoffRight[i], i)),
    sampleBeside: (distance) => beside[indexAt(road, distance)],
  };
  for (let i = 0, nearest = 0; i < road.count; i++) {
    while (nearest + 1 < count && (nearest < 2 || places[nearest].index < i)) nearest++;
    beside[i] = nearest;
  }
  return line;
}
