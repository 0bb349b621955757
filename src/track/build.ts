import { type Vec3, Vector } from "../math/vector.ts";
import { locate, surfacePoint } from "./coordinates.ts";
import { smoothPath, toCentreLine } from "./geometry/centre-line.ts";
import { readKnots } from "./geometry/knots.ts";
import { DEFAULT_RUNOFF } from "./limits.ts";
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

/** Turns a validated file into a road. Throws a `TrackError` if no repair would make one. */
export function buildTrack(file: TrackFile): Track {
  const origin = chooseOrigin(file);
  const line = toCentreLine(smoothPath(readKnots(file, origin)), file.runoff ?? DEFAULT_RUNOFF);
  const inWorld = (item: { x: number; y?: number; z: number }): Vec3 => {
    const [x, z] = [item.x - origin.x, item.z - origin.z];
    if (item.y !== undefined) return { x, y: item.y - origin.y, z };
    const { distance, offset } = locate(line, { x, z });
    return { x, y: surfacePoint(line, distance, offset, new Vector()).y, z };
  };
  return {
    name: file.name?.trim() || "Untitled track",
    theme: file.theme ?? "countryside",
    length: line.length,
    file,
    origin,
    line,
    waypoints: file.waypoints?.map((item) => ({ ...inWorld(item), radius: item.radius })) ?? deriveWaypoints(line),
    obstacles: file.obstacles?.map((item) => ({ ...inWorld(item), size: item.size })) ?? [],
    warnings: [],
  };
}
