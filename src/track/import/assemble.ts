import { buildTrack } from "../build.ts";
import { isRecord } from "../keys.ts";
import { LIMITS } from "../limits.ts";
import { reverseTrack } from "../reverse.ts";
import { validateTrackFile } from "../schema.ts";
import { pathText, TrackError, type TrackFault } from "../track-error.ts";
import type { Track } from "../types.ts";
import { mirrorTrack } from "./mirror.ts";
import { nameFromFile, type ParseOptions } from "./options.ts";
import { refuseScaleModel, withWidth } from "./scale.ts";

/** Says where in the user's file each of some fields is, as "Line 4, points[0].x". */
export type Locator = (paths: readonly TrackFault["path"][]) => (string | undefined)[];

const MOST_LISTED = 100;

function locateFaults(error: TrackError, locate: Locator): TrackError {
  const listed = error.faults.slice(0, MOST_LISTED);
  const places = locate(listed.map(({ path }) => path));
  const lines = listed.map(({ path, message }, index) => {
    const place = places[index] ?? pathText(path);
    return { path: [], message: place ? `${place}: ${message}` : message };
  });
  const located = new TrackError(error.faults);
  located.message = new TrackError([...lines, ...error.faults.slice(MOST_LISTED)]).message;
  return located;
}

export function shortName(name: string | undefined): string | undefined {
  return name?.normalize().replace(/\s+/g, " ").slice(0, LIMITS.nameLength);
}

/** Makes a track file, valid or not, a circuit or a stage. */
function withEnds(file: unknown, closed: boolean | undefined): unknown {
  if (closed === undefined || !isRecord(file)) return file;
  const others = Object.fromEntries(Object.entries(file).filter(([key]) => key.toLowerCase() !== "closed"));
  return closed ? others : { ...others, closed };
}

/** Checks and builds a track file that is already to scale, applying the other options. */
export function assemble(draft: unknown, options: ParseOptions, warnings: readonly string[], locate: Locator): Track {
  const value = withEnds(withWidth(draft, options.width), options.closed);
  try {
    const checked = validate(value, options);
    const name = checked.file.name ?? shortName(nameFromFile(options.fileName));
    const named = name === undefined ? checked.file : { ...checked.file, name };
    const file = options.mirror ? mirrorTrack(named) : named;
    const track = buildTrack(options.reverse ? reverseTrack(file) : file, options.turningRadius);
    return {
      ...track,
      warnings: [...warnings.map((message) => ({ message })), ...checked.warnings, ...track.warnings],
    };
  } catch (error) {
    throw error instanceof TrackError ? locateFaults(error, locate) : error;
  }
}

function validate(value: unknown, { scale = 1 }: ParseOptions): ReturnType<typeof validateTrackFile> {
  try {
    return validateTrackFile(value);
  } catch (error) {
    // The advice to scale takes the place of a fault for every point, but must hide no other.
    const onlyNarrow =
      error instanceof TrackError &&
      error.faults.every(({ path }) => path.at(-1) === "width" || (path[0] === "points" && path.length === 2));
    if (onlyNarrow) refuseScaleModel(value, scale);
    throw error;
  }
}
