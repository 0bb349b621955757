import type { Vec3 } from "../math/vector.ts";
import { follow, TrackPlace } from "./coordinates.ts";
import { gap } from "./geometry/knots.ts";
import { gapAlong, indexAt, sampleAt } from "./road-axis.ts";
import { ROAD_SURFACES, type RoadSurface, SURFACE_LIST } from "./surfaces.ts";
import type { CentreLine, TrackFile } from "./types.ts";

/** Lays the file's surfaces on its road. A point's holds as far as the next point. */
export function pave(line: CentreLine, { points, surface: usual = "asphalt" }: TrackFile, origin: Vec3): void {
  line.surface.fill(ROAD_SURFACES.indexOf(usual));
  if (points.every(({ surface }) => surface === undefined)) return;
  const place = new TrackPlace();
  let reached = 0;
  const starts = points.map((point, i) => {
    // Each is looked for a chord on from the last, which keeps it to its own stretch where the road passes itself.
    const guess = i === 0 ? 0 : reached + gap(points[i - 1], point);
    place.index = indexAt(line, guess);
    follow(line, { x: point.x - origin.x, y: 0, z: point.z - origin.z }, place);
    reached = i === 0 ? 0 : Math.max(reached, guess + gapAlong(line, guess, place.distance));
    return Math.round(reached / line.spacing);
  });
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
