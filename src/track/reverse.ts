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

/** The same road driven the other way, from the same start line. */
export function reverseTrack(file: TrackFile): TrackFile {
  const [start, ...rest] = file.points.map((point, i) => turnRound(point, file.points.at(i - 1) as TrackPoint));
  const reversed = { ...file, points: [start, ...rest.reverse()] };
  if (file.waypoints) reversed.waypoints = file.waypoints.toReversed();
  return reversed;
}
