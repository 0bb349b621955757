import { dot, type Vec3, Vector } from "../../math/vector.ts";
import { follow, surfacePoint, TrackPlace } from "../../track/coordinates.ts";
import type { CentreLine } from "../../track/types.ts";
import { surfaceNormal, wallAt } from "../world/cross-section.ts";
import type { Lens } from "./lens.ts";

/** The nearest point of road or run-off behind a point of the picture, which runs from -1 to 1, rightward and upward. */
export function pickRoad(line: CentreLine, lens: Lens, across: number, upward: number): Vec3 | null {
  const tall = Math.tan(lens.fov / 2);
  const eye = lens.position;
  const sight = new Vector()
    .copy(lens.forward)
    .addScaled(lens.right, across * tall * lens.aspect)
    .addScaled(lens.up, upward * tall);
  const normal = new Vector();
  const place = new TrackPlace();
  let nearest = Infinity;
  for (let i = 0; i < line.count; i++) {
    const [dirX, dirZ] = [line.dirX[i], line.dirZ[i]];
    surfaceNormal(line, i, normal);
    const height = eye.y - line.y[i] + normal.x * (eye.x - line.x[i]) + normal.z * (eye.z - line.z[i]);
    const range = -height / dot(normal, sight);
    if (height <= 0 || !(range > 0 && range < nearest)) continue;
    const east = eye.x + range * sight.x - line.x[i];
    const north = eye.z + range * sight.z - line.z[i];
    const offset = east * dirZ - north * dirX;
    if (Math.abs(east * dirX + north * dirZ) > 2 * line.spacing || Math.abs(offset) > wallAt(line, i, offset)) continue;
    nearest = range;
    place.index = i;
  }
  if (nearest === Infinity) return null;
  follow(line, new Vector().copy(eye).addScaled(sight, nearest), place);
  return surfacePoint(line, place.distance, place.offset, { x: 0, y: 0, z: 0 });
}
