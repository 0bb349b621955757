import type { TrackFile, TrackPoint } from "../types.ts";

const across = <Place extends { z: number }>(place: Place): Place => ({ ...place, z: 0 - place.z });

function mirrorPoint({ left, right, bank, ...rest }: TrackPoint): TrackPoint {
  const point: TrackPoint = across(rest);
  if (right !== undefined) point.left = right;
  if (left !== undefined) point.right = left;
  if (bank !== undefined) point.bank = 0 - bank;
  return point;
}

/** The track's mirror image, north for south: every left turn becomes a right. */
export function mirrorTrack(file: TrackFile): TrackFile {
  const mirrored = { ...file, points: file.points.map(mirrorPoint) };
  if (file.waypoints) mirrored.waypoints = file.waypoints.map(across);
  if (file.obstacles) mirrored.obstacles = file.obstacles.map(across);
  return mirrored;
}
