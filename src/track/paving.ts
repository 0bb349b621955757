import type { Vec3 } from "../math/vector.ts";
import { follow, TrackPlace } from "./coordinates.ts";
import { gap } from "./geometry/knots.ts";
import { gapAlong, indexAt } from "./road-axis.ts";
import { SURFACE_NAMES } from "./surfaces.ts";
import type { CentreLine, TrackFile } from "./types.ts";

/** Lays the file's surfaces on its road. A point's holds as far as the next point. */
export function pave(line: CentreLine, { points, surface: usual = "asphalt" }: TrackFile, origin: Vec3): void {
  line.surface.fill(SURFACE_NAMES.indexOf(usual));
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
    if (surface) line.surface.fill(SURFACE_NAMES.indexOf(surface), starts[i], starts[i + 1] ?? line.count);
  }
}
