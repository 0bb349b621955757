import type { Rival, RoadPoint } from "../drivers/driver.ts";
import { requireFinite } from "../math/errors.ts";
import { atan, atan2 } from "../math/trig.ts";
import { nextSample, onRoad } from "../track/road-axis.ts";
import { ROAD_SURFACES } from "../track/surfaces.ts";
import type { CentreLine } from "../track/types.ts";

function between(column: Float64Array, index: number, next: number, fraction: number): number {
  return column[index] + (column[next] - column[index]) * fraction;
}

/** `Senses.roadAhead`. A bot may ask dozens of times a tick, so the sample is found once for all the columns. */
export function lookAhead(line: CentreLine | undefined, car: Rival, distance: number, offset: number): RoadPoint {
  if (!line || !car.track) throw new Error("roadAhead needs a Whisker track, and this scene has none");
  requireFinite("roadAhead's distance", distance);
  requireFinite("roadAhead's offset", offset);
  const samples = onRoad(line, car.track.distance + distance) / line.spacing;
  const index = Math.min(line.count - 1, Math.floor(samples));
  const next = nextSample(line, index);
  const fraction = samples - index;
  const dirX = between(line.dirX, index, next, fraction);
  const dirZ = between(line.dirZ, index, next, fraction);
  const camber = between(line.camber, index, next, fraction);

  const { position, forward } = car;
  const east = between(line.x, index, next, fraction) + offset * dirZ - position.x;
  const north = between(line.z, index, next, fraction) - offset * dirX - position.z;
  const level = Math.sqrt(forward.x * forward.x + forward.z * forward.z) || 1;
  const x = (east * forward.z - north * forward.x) / level;
  const z = (east * forward.x + north * forward.z) / level;
  return {
    distance,
    x,
    y: between(line.y, index, next, fraction) - offset * camber - position.y,
    z,
    angle: atan2(x, z),
    heading: atan2(dirX * forward.z - dirZ * forward.x, dirX * forward.x + dirZ * forward.z),
    curvature: between(line.curvature, index, next, fraction),
    left: between(line.left, index, next, fraction),
    right: between(line.right, index, next, fraction),
    grade: between(line.grade, index, next, fraction),
    bank: atan(camber),
    surface: ROAD_SURFACES[line.surface[index]],
  };
}
