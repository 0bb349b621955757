import type { TrackFile } from "../../track/types.ts";

const files = import.meta.glob<TrackFile>(["../../../tracks/*.json", "!**/*.schema.json"], {
  eager: true,
  import: "default",
});

/** The files in tracks/, by their names less `.json`. */
export const BUNDLED_TRACKS: ReadonlyMap<string, TrackFile> = new Map(
  Object.entries(files).map(([path, file]) => [path.slice(path.lastIndexOf("/") + 1, -".json".length), file]),
);
