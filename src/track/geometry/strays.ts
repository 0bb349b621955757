import type { Vec3 } from "../../math/vector.ts";
import { sampleAt, stepsOf } from "../road-axis.ts";
import type { TrackFile } from "../types.ts";
import { gap } from "./knots.ts";
import type { Notes } from "./notes.ts";

/** A point is a stray when the way out to it, and the way back, are each this many times any step nearby... */
const STRAY_RATIO = 5;
/** ...and at least this many metres. */
const LEAST_STRAY = 30;
/** With fewer points, a long thin loop looks the same. */
const FEWEST_POINTS = 6;

/** Warns of each point that looks mistyped. The road still goes there, since the detour may be meant. */
export function noteStrayPoints({ points, closed = true }: TrackFile, origin: Vec3, notes: Notes): void {
  const axis = stepsOf(points, closed);
  if (axis.count < FEWEST_POINTS) return;
  const step = (from: number, to: number): number => gap(points[sampleAt(axis, from)], points[sampleAt(axis, to)]);
  points.forEach(({ x, z }, i) => {
    const away = Math.min(step(i - 1, i), step(i, i + 1));
    const usual = Math.max(step(i - 1, i + 1) / 2, step(i - 2, i - 1), step(i + 1, i + 2));
    if (away < LEAST_STRAY || away < STRAY_RATIO * usual) return;
    const what = `A point is ${Math.round(away)} m from its neighbours`;
    notes.warn("stray points", { x: x - origin.x, z: z - origin.z }, what, "check it for a mistyped number");
  });
}
