import { clamp } from "../math/scalar.ts";
import { GRAVITY, KPH_PER_MPS } from "../math/units.ts";
import type { CentreLine, Waypoint } from "./types.ts";

/** The classic driver takes a corner at this many km/h for each metre of its sphere's radius. */
const KPH_PER_METRE = 8;
/** m/s² that a corner may ask of the tyres. */
const CORNERING = 0.85 * GRAVITY;
const LARGEST_RADIUS = 40;
const SMALLEST_RADIUS = 3;
/** Metres by which the straight line between two waypoints may leave the centre line. */
const CHORD_ERROR = 0.6;
const LONGEST_GAP = 60;

/** Spheres along the centre line: small and close in tight corners, large and far apart on straights. */
export function deriveWaypoints(line: CentreLine): Waypoint[] {
  const waypoints: Waypoint[] = [];
  let last = 0;
  let sharpest = 1e-6;
  for (let i = 1; i <= line.count; i++) {
    const at = i % line.count;
    sharpest = Math.max(sharpest, Math.abs(line.curvature[at]));
    const gap = Math.min(LONGEST_GAP, line.length / 8, Math.sqrt((8 * CHORD_ERROR) / sharpest));
    if ((i - last) * line.spacing < gap && at !== 0) continue;
    const radius = (Math.sqrt(CORNERING / sharpest) * KPH_PER_MPS) / KPH_PER_METRE;
    waypoints.push({
      x: line.x[at],
      y: line.y[at],
      z: line.z[at],
      radius: clamp(radius, SMALLEST_RADIUS, LARGEST_RADIUS),
    });
    last = i;
    sharpest = 1e-6;
  }
  return waypoints;
}
