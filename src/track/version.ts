import type { Theme, TrackFile } from "./types.ts";

export const NEWEST_VERSION = 2;
const FIRST_THEMES: readonly Theme[] = ["countryside", "city", "speedway"];

/** The earliest version that holds all of a file, so that earlier releases open whatever they can. */
export function versionOf({
  closed,
  theme = "countryside",
  surface,
  points,
}: Pick<TrackFile, "closed" | "theme" | "surface" | "points">): TrackFile["version"] {
  const isPaved = surface !== undefined || points.some((point) => point.surface !== undefined);
  return closed === false || isPaved || !FIRST_THEMES.includes(theme) ? 2 : 1;
}
