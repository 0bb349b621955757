import { buildTrack } from "../../track/build.ts";
import { TrackError, type TrackFault, validateTrackFile } from "../../track/schema.ts";
import { pathText } from "../../track/track-error.ts";
import type { Track, TrackFile, TrackWarning } from "../../track/types.ts";

export interface Problem extends TrackWarning {
  /** A fault stops the track from being built. Anything else was repaired, or is only a doubt. */
  isFault: boolean;
}

export interface Built {
  track?: Track;
  problems: Problem[];
}

/** The editor counts from 1, so `points[1].width` is "Point 2, width". */
function inEditorsWords(message: string): string {
  const words = message.replace(
    /\b(point|waypoint|obstacle)s\[(\d+)\](\.(?=[a-z]))?/g,
    (_, noun, index, dot) => `${noun} ${Number(index) + 1}${dot ? ", " : ""}`,
  );
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function faultProblem({ path, message, at }: TrackFault, file: TrackFile): Problem {
  const [list, index] = path;
  const items = list === "points" || list === "waypoints" || list === "obstacles" ? file[list] : undefined;
  const subject = list === "points" && index === undefined ? "No road can be built" : pathText(path);
  return { message: `${subject}: ${message}.`, at: at ?? items?.[index as number], isFault: true };
}

export function fewestPoints({ closed = true }: TrackFile): number {
  return closed ? 3 : 2;
}

function build(file: TrackFile): Built {
  if (file.points.length < fewestPoints(file)) {
    const message =
      file.closed === false ? "A stage needs at least two points." : "A loop needs at least three points.";
    return { problems: [{ message, isFault: true }] };
  }
  try {
    const track = buildTrack(validateTrackFile(file).file);
    return { track, problems: track.warnings.map((warning) => ({ ...warning, isFault: false })) };
  } catch (error) {
    if (!(error instanceof TrackError)) throw error;
    return { problems: error.faults.map((fault) => faultProblem(fault, file)) };
  }
}

/** The editor and the list's preview ask about each change one after the other. */
let last: { file: TrackFile; built: Built } | undefined;

/** The road, unless there is a fault, and all that there is to say about it. */
export function tryToBuild(file: TrackFile): Built {
  if (last?.file === file) return last.built;
  const { track, problems } = build(file);
  const worded = problems.map((problem) => ({ ...problem, message: inEditorsWords(problem.message) }));
  last = { file, built: { track, problems: worded } };
  return last.built;
}
