import { sampleAt, stepsOf } from "./road-axis.ts";
import type { TrackFile, TrackPoint } from "./types.ts";

/** A surface holds as far as the next point, so going the other way it belongs to that one. */
function turnRound({ left, right, bank, surface: _, ...rest }: TrackPoint, { surface }: TrackPoint): TrackPoint {
  const point: TrackPoint = rest;
  if (right !== undefined) point.left = right;
  if (left !== undefined) point.right = left;
  if (bank !== undefined) point.bank = 0 - bank;
  if (surface !== undefined) point.surface = surface;
  return point;
}

/** The same road driven the other way: a circuit from the same start line, and a stage from its finish. */
export function reverseTrack(file: TrackFile): TrackFile {
  const axis = stepsOf(file.points, file.closed ?? true);
  const turned = file.points.map((point, i) => turnRound(point, file.points[sampleAt(axis, i - 1)]));
  const first = axis.closed ? 0 : axis.count - 1;
  const reversed = { ...file, points: turned.map((_, i) => turned[sampleAt(axis, first - i)]) };
  if (file.waypoints) reversed.waypoints = file.waypoints.toReversed();
  return reversed;
}
