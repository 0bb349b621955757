import type { TrackFile } from "./types.ts";

export const NEWEST_VERSION = 2;

/** The earliest version that holds all of a file, so that earlier releases open whatever they can. */
export function versionOf({ surface, points }: Pick<TrackFile, "surface" | "points">): TrackFile["version"] {
  return surface !== undefined || points.some((point) => point.surface !== undefined) ? 2 : 1;
}
