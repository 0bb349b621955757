import { buildTrack } from "./build.ts";
import { validateTrackFile } from "./schema.ts";
import { pathText, TrackError } from "./track-error.ts";
import type { Track, TrackFile, TrackPoint } from "./types.ts";

/** Kept with what they were made from, in case the caller has since changed the array. */
const built = new WeakMap<object, { text: string; track: Track }>();

/** A point's own numbers. Babylon's vectors keep theirs behind getters. */
function plainPoint(point: Readonly<TrackPoint>): unknown {
  if (typeof point !== "object" || point === null || Array.isArray(point)) return point;
  const keys = ["x", "y", "z", "width", "left", "right", "bank", "surface"] as const;
  return Object.fromEntries(keys.filter((key) => point[key] !== undefined).map((key) => [key, point[key]]));
}

/** A track along a host's own road, in the host's coordinates. The same array and keys give the same track again. */
export function trackThrough(
  centreLine: readonly Readonly<TrackPoint>[],
  keys: Omit<TrackFile, "version" | "points">,
  refuse: (message: string) => never,
): Track {
  if (!Array.isArray(centreLine)) refuse("centreLine must be a list of points, each { x, y?, z, width? }");
  const given = Object.entries(keys).filter(([, value]) => value !== undefined);
  const file = { version: 2, ...Object.fromEntries(given), points: centreLine.map(plainPoint) };
  const text = JSON.stringify(file);
  const known = built.get(centreLine);
  if (known?.text === text) return known.track;
  try {
    const track = buildTrack(validateTrackFile(file).file, undefined, { x: 0, y: 0, z: 0 });
    built.set(centreLine, { text, track });
    return track;
  } catch (error) {
    if (!(error instanceof TrackError)) throw error;
    const faults = error.faults.map(({ path: [key = "points", ...rest], message }) => {
      return `${pathText([key === "points" ? "centreLine" : key, ...rest])}: ${message}`;
    });
    return refuse(faults.slice(0, 10).join("; "));
  }
}
