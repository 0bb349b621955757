import type { CarFacts } from "../../../car/types.ts";
import { clamp, hypot } from "../../../math/scalar.ts";
import { Vector } from "../../../math/vector.ts";
import { follow, TrackPlace } from "../../../track/coordinates.ts";
import { series, slopes } from "../../../track/geometry/series.ts";
import { lengthAlong, resample } from "../../../track/geometry/spline.ts";
import { axisOf, indexAt, valueAt } from "../../../track/road-axis.ts";
import type { CentreLine } from "../../../track/types.ts";
import type { LineOnTrack } from "../../perception/car-place.ts";
import { edgeMargin, roomBeside } from "./edges.ts";
import { fastestLine } from "./fastest-line.ts";
import type { LineShape } from "./speed-profile.ts";
import { evenOut, surfacesAt, terrainOf } from "./terrain.ts";

/**
 * The road as the racer sees it: with the racing line for its centre, so that an offset of 0 is on the line.
 * `left` and `right` are the metres from there to the edges.
 */
export interface RacingLine extends LineOnTrack, LineShape {
  /** The offsets between which the car's middle keeps its margin from the edges. */
  readonly low: Float64Array;
  readonly high: Float64Array;
}

const SPACING = 2;
/** No edge is put farther inside a bend than this share of its radius, where offsets would stop making sense. */
const MOST_INSIDE = 0.7;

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
  const { closed } = road;
  const { x, z } = resample(fastestLine(road, car), SPACING, closed);
  const count = x.length;
  const axis = axisOf(lengthAlong({ x, z }, closed), count, closed);
  const { spacing } = axis;
  const [dx, dz] = [slopes(x, spacing, closed), slopes(z, spacing, closed)];
  const [dirX, dirZ] = [dx, dz].map((column) => column.map((value, i) => value / hypot(dx[i], dz[i])));
  const [turnX, turnZ] = [slopes(dirX, spacing, closed), slopes(dirZ, spacing, closed)];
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
  let nearest = 0;
  const beside = new Int32Array(road.count).map((_, i) => {
    while (nearest + 1 < count && (nearest < 2 || places[nearest].index < i)) nearest++;
    return nearest;
  });
  const sampleBeside = (distance: number): number => beside[indexAt(road, distance)];
  return {
    ...{ ...axis, x, y, z, dirX, dirZ, curvature, grade: slopes(y, spacing, closed), camber, step },
    start: closed ? 0 : sampleBeside(road.start) * spacing,
    finish: closed ? axis.length : sampleBeside(road.finish) * spacing,
    ...{ left, right, runoffLeft, runoffRight, bridge: Uint8Array.from(under(road.bridge)) },
    surface: surfacesAt(
      road,
      places.map(({ distance }) => distance),
    ),
    ...terrainOf(axis, evenOut(y, closed), camber, step),
    low: left.map((reach, i) => -room(-1, reach, runoffLeft[i], i)),
    high: right.map((reach, i) => room(1, reach, runoffRight[i], i)),
    sampleBeside,
  };
}
