import type { TrackFile } from "./types.ts";

export const NEWEST_VERSION = 2;

/** The earliest version that holds all of a file, so that earlier releases open whatever they can. */
export function versionOf({
  closed,
  surface,
  points,
}: Pick<TrackFile, "closed" | "surface" | "points">): TrackFile["version"] {
  return closed === false || surface !== undefined || points.some((point) => point.surface !== undefined) ? 2 : 1;
}
