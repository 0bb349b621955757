import type { Vec3 } from "../math/vector.ts";
import { nextSample, sampleAt, valueAt } from "./road-axis.ts";
import type { CentreLine } from "./types.ts";

/** Where something is in track coordinates. It remembers its sample, so the next search is short and stays on its level. */
export class TrackPlace {
  /** The sample at or just behind it. */
  index = 0;
  /** How far it is toward the next sample, 0 to 1. */
  fraction = 0;
  /** Metres along the road, from 0 up to its length. */
  distance = 0;
  /** Metres right of the centre line. */
  offset = 0;
}

/** Writes the point of the road's surface at a distance and an offset into `out`. */
export function surfacePoint<Out extends Vec3>(line: CentreLine, distance: number, offset: number, out: Out): Out {
  out.x = valueAt(line, line.x, distance) + offset * valueAt(line, line.dirZ, distance);
  out.y = valueAt(line, line.y, distance) - offset * valueAt(line, line.camber, distance);
  out.z = valueAt(line, line.z, distance) - offset * valueAt(line, line.dirX, distance);
  return out;
}

/** The height of the road's surface at a place. */
export function heightAt(line: CentreLine, { index, fraction, offset }: TrackPlace): number {
  const { y, camber } = line;
  const next = nextSample(line, index);
  const here = y[index] - offset * camber[index];
  return here + (y[next] - offset * camber[next] - here) * fraction;
}

/** Updates a place for a point that has moved a little, by walking along the line from where it was. */
export function follow(line: CentreLine, point: Readonly<Vec3>, place: TrackPlace): void {
  const { x, z, dirX, dirZ, count } = line;
  let index = place.index;
  let next = index;
  let past = 0;
  let short = 0;
  for (let steps = 0; steps < count; steps++) {
    next = nextSample(line, index);
    past = (point.x - x[index]) * dirX[index] + (point.z - z[index]) * dirZ[index];
    short = (x[next] - point.x) * dirX[next] + (z[next] - point.z) * dirZ[next];
    const nearer = past < 0 ? sampleAt(line, index - 1) : short <= 0 ? next : index;
    if (nearer === index) break;
    index = nearer;
  }
  const t = past >= 0 && short > 0 ? past / (past + short) : 0;
  const fromX = point.x - (x[index] + (x[next] - x[index]) * t);
  const fromZ = point.z - (z[index] + (z[next] - z[index]) * t);
  place.index = index;
  place.fraction = t;
  place.distance = (index + t) * line.spacing;
  place.offset =
    fromX * (dirZ[index] + (dirZ[next] - dirZ[index]) * t) - fromZ * (dirX[index] + (dirX[next] - dirX[index]) * t);
}

/** Finds a point's place by searching the whole line. With no `y`, the nearest part in plan wins. */
export function locate(
  line: CentreLine,
  point: { x: number; y?: number; z: number },
  place = new TrackPlace(),
): TrackPlace {
  let least = Infinity;
  for (let i = 0; i < line.count; i++) {
    const dx = point.x - line.x[i];
    const dy = point.y === undefined ? 0 : point.y - line.y[i];
    const dz = point.z - line.z[i];
    const squared = dx * dx + dy * dy + dz * dz;
    if (squared < least) {
      least = squared;
      place.index = i;
    }
  }
  follow(line, { x: point.x, y: 0, z: point.z }, place);
  return place;
}
