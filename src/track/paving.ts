import type { Vec3 } from "../math/vector.ts";
import { follow, TrackPlace } from "./coordinates.ts";
import { gap } from "./geometry/knots.ts";
import { gapAlong, indexAt, sampleAt } from "./road-axis.ts";
import { ROAD_SURFACES, type RoadSurface, SURFACE_LIST } from "./surfaces.ts";
import type { CentreLine, TrackFile, TrackPoint } from "./types.ts";

/** Metres along a road to each of its file's points. */
export function distancesOfPoints(line: CentreLine, points: readonly TrackPoint[], origin: Vec3): number[] {
  const place = new TrackPlace();
  let reached = line.start;
  return points.map((point, i) => {
    if (i === 0) return reached;
    // Each is looked for a chord on from the last, which keeps it to its own stretch where the road passes itself.
    const guess = reached + gap(points[i - 1], point);
    place.index = indexAt(line, guess);
    follow(line, { x: point.x - origin.x, y: 0, z: point.z - origin.z }, place);
    reached = Math.max(reached, guess + gapAlong(line, guess, place.distance));
    return reached;
  });
}

/** Lays the file's surfaces on its road. A point's holds as far as the next point, and the ends of a stage run on. */
export function pave(line: CentreLine, { points, surface: usual = "asphalt" }: TrackFile, origin: Vec3): void {
  line.surface.fill(ROAD_SURFACES.indexOf(usual));
  if (points.every(({ surface }) => surface === undefined)) return;
  const starts = distancesOfPoints(line, points, origin).map((metres, i) => i && Math.round(metres / line.spacing));
  for (const [i, { surface }] of points.entries()) {
    if (surface) line.surface.fill(ROAD_SURFACES.indexOf(surface), starts[i], starts[i + 1] ?? line.count);
  }
}

/** The slipperiest surface from one sample to a later one, as a waypoint gives it: nothing for asphalt. */
export function slipperiest(line: CentreLine, from: number, to: number): { surface?: RoadSurface } {
  let worst = 0;
  for (let i = from; i <= to; i++) {
    const here = line.surface[sampleAt(line, i)];
    if (SURFACE_LIST[here].grip < SURFACE_LIST[worst].grip) worst = here;
  }
  return worst === 0 ? {} : { surface: ROAD_SURFACES[worst] };
}
