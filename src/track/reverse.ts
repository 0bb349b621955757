import type { TrackFile, TrackPoint } from "./types.ts";

function turnRound({ left, right, bank, ...rest }: TrackPoint): TrackPoint {
  const point: TrackPoint = rest;
  if (right !== undefined) point.left = right;
  if (left !== undefined) point.right = left;
  if (bank !== undefined) point.bank = 0 - bank;
  return point;
}

/** The same road driven the other way, from the same start line. */
export function reverseTrack(file: TrackFile): TrackFile {
  const [start, ...rest] = file.points;
  const reversed = { ...file, points: [start, ...rest.reverse()].map(turnRound) };
  if (file.waypoints) reversed.waypoints = file.waypoints.toReversed();
  return reversed;
}
