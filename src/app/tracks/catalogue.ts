import { buildTrack } from "../../track/build.ts";
import { BUNDLED_TRACKS } from "../../track/bundled.ts";
import type { Track, TrackFile } from "../../track/types.ts";

export const TRACK_IDS: readonly string[] = [...BUNDLED_TRACKS.keys()];

const built = new Map<string, Track>();

/** One of `TRACK_IDS`, built the first time it is asked for. */
export function bundledTrack(id: string): Track {
  const track = built.get(id) ?? buildTrack(BUNDLED_TRACKS.get(id) as TrackFile);
  built.set(id, track);
  return track;
}
