import { hypot } from "../../math/scalar.ts";
import type { CentreLine, Obstacle } from "../../track/types.ts";
import { Footprint } from "./hazard.ts";

/** Metres. A box whose top is lower above the road passes under the car; one whose base is higher, over it. */
const UNDER = 0.1;
const OVER = 1.6;

/** Where the strip of road round one sample cuts a box, if it does. */
function cut(road: CentreLine, i: number, box: Obstacle): Footprint | undefined {
  const [x, z] = [box.x - road.x[i], box.z - road.z[i]];
  const [dirX, dirZ] = [road.dirX[i], road.dirZ[i]];
  const [halfX, halfZ] = [box.size[0] / 2, box.size[2] / 2];
  const halfLength = road.spacing / 2;
  const corners = [
    [x - halfX, z - halfZ],
    [x + halfX, z - halfZ],
    [x + halfX, z + halfZ],
    [x - halfX, z + halfZ],
  ].map(([east, north]) => ({ ahead: east * dirX + north * dirZ, right: east * dirZ - north * dirX }));
  const offsets = corners.flatMap((from, k) => {
    const to = corners[(k + 1) % 4];
    const crossings = [-halfLength, halfLength]
      .map((edge) => (edge - from.ahead) / (to.ahead - from.ahead))
      .filter((t) => t > 0 && t < 1)
      .map((t) => from.right + (to.right - from.right) * t);
    return Math.abs(from.ahead) <= halfLength ? [from.right, ...crossings] : crossings;
  });
  const left = Math.max(Math.min(...offsets), -road.left[i] - road.runoffLeft[i] - 1);
  const right = Math.min(Math.max(...offsets), road.right[i] + road.runoffRight[i] + 1);
  const ground = road.y[i] - ((left + right) / 2) * road.camber[i];
  const tilt = (Math.abs(road.camber[i]) * (right - left)) / 2;
  if (!(left <= right) || box.y + box.size[1] < ground - tilt + UNDER || box.y > ground + tilt + OVER) return undefined;
  return Object.assign(new Footprint(), { distance: i * road.spacing, halfLength, left, right });
}

function footprintsOf(road: CentreLine, box: Obstacle): Footprint[] {
  const radius = hypot(box.size[0], box.size[2]) / 2 + road.spacing;
  const footprints: Footprint[] = [];
  for (let i = 0; i < road.count; i++) {
    const [x, z] = [box.x - road.x[i], box.z - road.z[i]];
    const width = Math.max(road.left[i] + road.runoffLeft[i], road.right[i] + road.runoffRight[i]);
    if (Math.abs(x * road.dirX[i] + z * road.dirZ[i]) > radius || hypot(x, z) > radius + width) continue;
    const footprint = cut(road, i, box);
    if (footprint) footprints.push(footprint);
  }
  return footprints;
}

const known = new WeakMap<CentreLine, WeakMap<object, readonly Footprint[]>>();

/** The obstacles that stand on or beside a road, in slices, in order along it. Cars on one road share the work. */
export function mapObstacles(road: CentreLine, obstacles: readonly Obstacle[]): readonly Footprint[] {
  const cache = known.get(road) ?? new WeakMap<object, readonly Footprint[]>();
  known.set(road, cache);
  const cached = (key: object, make: () => readonly Footprint[]): readonly Footprint[] => {
    const footprints = cache.get(key) ?? make();
    cache.set(key, footprints);
    return footprints;
  };
  return cached(obstacles, () =>
    obstacles.flatMap((box) => cached(box, () => footprintsOf(road, box))).sort((a, b) => a.distance - b.distance),
  );
}
