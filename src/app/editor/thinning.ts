import { clamp, lerp } from "../../math/scalar.ts";
import { gap } from "../../track/geometry/knots.ts";
import { DEFAULT_WIDTH } from "../../track/limits.ts";
import type { TrackFile, TrackPoint } from "../../track/types.ts";
import { isLoop } from "./edits.ts";

/** Metres from the chord between its neighbours within which a point is dropped. The spline wins most of it back. */
const TOLERANCE = 0.5;
/** Points. Splitting a survey at least this often keeps the search's cost in proportion. */
const LONGEST_RUN = 4096;

/** Drops the points that add least, by Douglas and Peucker's method, so that a survey can be edited by hand. */
export function thinOut(file: TrackFile): TrackFile {
  const { points } = file;
  const measures = points.map(({ x, z, y = 0, bank = 0, width = file.width ?? DEFAULT_WIDTH, left, right }) => {
    // A degree of banking moves the road's edge by about a tenth of a metre.
    return [x, z, y, bank / 10, left ?? width / 2, right ?? width / 2];
  });
  const along = (point: TrackPoint, a: TrackPoint, b: TrackPoint): number =>
    clamp(((point.x - a.x) * (b.x - a.x) + (point.z - a.z) * (b.z - a.z)) / (gap(a, b) ** 2 || 1), 0, 1);
  // Wherever the surface changes there must be a point.
  const kept = new Set(points.flatMap(({ surface }, i) => (i === 0 || surface !== points[i - 1].surface ? [i] : [])));
  const last = isLoop(file) ? points.length : points.length - 1;
  const runs = [...kept].map((from, i, starts) => [from, starts[i + 1] ?? last]);
  kept.add(last % points.length);
  for (const [from, to] of runs) {
    const end = to % points.length;
    let [worst, most] = [to - from > LONGEST_RUN ? (from + to) >> 1 : -1, TOLERANCE];
    for (let i = from + 1; i < to && to - from <= LONGEST_RUN; i++) {
      const t = along(points[i], points[from], points[end]);
      const error = Math.hypot(...measures[i].map((value, k) => value - lerp(measures[from][k], measures[end][k], t)));
      if (error > most) [worst, most] = [i, error];
    }
    if (worst < 0) continue;
    kept.add(worst);
    runs.push([from, worst], [worst, to]);
  }
  return kept.size === points.length ? file : { ...file, points: points.filter((_, i) => kept.has(i)) };
}
