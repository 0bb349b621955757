import type { Vec3 } from "../math/vector.ts";
import { placeObstacles, placeWaypoints } from "./furniture.ts";
import { readKnots } from "./geometry/knots.ts";
import { Notes } from "./geometry/notes.ts";
import { buildRoad } from "./geometry/road.ts";
import { noteStrayPoints } from "./geometry/strays.ts";
import { DEFAULT_RUNOFF, USUAL_TURNING_RADIUS } from "./limits.ts";
import { pave } from "./paving.ts";
import type { Track, TrackFile } from "./types.ts";
import { deriveWaypoints } from "./waypoints.ts";

/** Metres. A 32-bit number resolves a quarter of a millimetre out to here. */
const FAR = 3000;

function chooseOrigin({ points }: TrackFile): Vec3 {
  const middle = (axis: keyof Vec3): number => {
    const low = points.reduce((least, point) => Math.min(least, point[axis] ?? 0), Infinity);
    const high = points.reduce((most, point) => Math.max(most, point[axis] ?? 0), -Infinity);
    return Math.abs(low + high) / 2 > FAR ? Math.round((low + high) / 2) : 0;
  };
  return { x: middle("x"), y: middle("y"), z: middle("z") };
}

/**
 * Turns a validated file into a road for cars that can turn on a radius of so many metres.
 * Throws a `TrackError` if no repair would make one.
 */
export function buildTrack(file: TrackFile, turningRadius = USUAL_TURNING_RADIUS, origin = chooseOrigin(file)): Track {
  const { closed = true } = file;
  const notes = new Notes(origin);
  noteStrayPoints(file, origin, notes);
  const line = buildRoad(readKnots(file, origin), file.runoff ?? DEFAULT_RUNOFF, { closed, turningRadius }, notes);
  pave(line, file, origin);
  return {
    name: file.name?.trim() || "Untitled track",
    theme: file.theme ?? "countryside",
    closed,
    length: line.finish - line.start,
    turningRadius,
    file,
    origin,
    line,
    waypoints: file.waypoints ? placeWaypoints(file.waypoints, line, origin, notes) : deriveWaypoints(line),
    obstacles: placeObstacles(file.obstacles ?? [], line, origin, notes),
    warnings: notes.warnings(),
  };
}
