import { buildTrack } from "./build.ts";
import type { Track, TrackFile } from "./types.ts";

export const TIMES = ["day", "dusk", "night"] as const;
export type TimeOfDay = (typeof TIMES)[number];

export const WEATHERS = ["dry", "rain"] as const;
export type Weather = (typeof WEATHERS)[number];

/** When a race is held. The time changes only how it looks. */
export interface Conditions {
  /** `day` by default. */
  readonly time?: TimeOfDay;
  /** `dry` by default. */
  readonly weather?: Weather;
}

/** The conditions among other values, less those that are the default. */
export function conditionsOf({ time, weather }: Conditions): Conditions {
  return { ...(time && time !== "day" && { time }), ...(weather && weather !== "dry" && { weather }) };
}

/** A file with its asphalt made wet. Loose surfaces drain, and on snow and ice it snows, so those keep their grip. */
export function soaked(file: TrackFile): TrackFile {
  const { surface: usual = "asphalt" } = file;
  if (file.points.every(({ surface = usual }) => surface !== "asphalt")) return file;
  const points = file.points.map((point) =>
    point.surface === "asphalt" ? { ...point, surface: "wet" as const } : point,
  );
  return { ...file, version: 2, surface: usual === "asphalt" ? "wet" : usual, points };
}

const wetTracks = new WeakMap<Track, Track>();

/** The track that is raced in some weather. It is the same track if that changes nothing. */
export function inWeather(track: Track, weather: Weather = "dry"): Track {
  if (weather === "dry") return track;
  const file = soaked(track.file);
  const wet = wetTracks.get(track) ?? (file === track.file ? track : buildTrack(file, track.turningRadius));
  wetTracks.set(track, wet);
  return wet;
}
