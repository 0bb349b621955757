// A circuit as a surveyor would set it out: a polygon whose corners are rounded with arcs.
import { lerp } from "../math/scalar.ts";
import { cos, sin, tan } from "../math/trig.ts";
import { DEGREE } from "../math/units.ts";
import { around, series } from "./geometry/series.ts";
import { measurePolygon } from "./geometry/spline.ts";

export interface Corner {
  x: number;
  z: number;
  /** Metres. It is reduced if the arc would not fit between its neighbours. */
  radius: number;
}

export interface LayoutPoint {
  x: number;
  z: number;
  /** 1/m, right positive; 0 in the middle of a straight. */
  curvature: number;
}

const ARC_STEP = 40 * DEGREE;
/** Metres. A longer step beside a tight corner would be taken for a straight. */
const LONGEST_ARC_STEP = 50;
/** Metres. A gap between arcs is marked as a straight by a point in its middle, unless it is shorter than this. */
const SHORTEST_STRAIGHT = 40;
/** Metres left between any two arcs, in which to change direction. */
const SHORTEST_LINK = 22;

/** Points for a track file, beginning `start` of the way along the straight that leads to the first corner. */
export function layOut(corners: readonly Corner[], start: number): LayoutPoint[] {
  const count = corners.length;
  const { chords, turns } = measurePolygon(
    series(count, (i) => corners[i].x),
    series(count, (i) => corners[i].z),
    true,
  );
  const wanted = turns.map((turn, i) => corners[i].radius * tan(Math.abs(turn) / 2));
  const room = chords.map((chord, i) => Math.min(1, (chord - SHORTEST_LINK) / (wanted[i] + around(wanted, i + 1))));
  const tangents = wanted.map((tangent, i) => tangent * Math.min(room[i], around(room, i - 1)));
  return corners.flatMap((corner, i) => {
    const previous = corners[(i + count - 1) % count];
    const dirX = (corner.x - previous.x) / around(chords, i - 1);
    const dirZ = (corner.z - previous.z) / around(chords, i - 1);
    const radius = tangents[i] / tan(turns[i] / 2);
    const place = (ahead: number, right: number, curvature: number): LayoutPoint => ({
      x: corner.x + (ahead - tangents[i]) * dirX + right * dirZ,
      z: corner.z + (ahead - tangents[i]) * dirZ - right * dirX,
      curvature,
    });
    const onArc = (angle: number): LayoutPoint => place(radius * sin(angle), radius * (1 - cos(angle)), 1 / radius);
    const points: LayoutPoint[] = [];
    const before = around(chords, i - 1) - around(tangents, i - 1) - tangents[i];
    if (before >= SHORTEST_STRAIGHT) points.push(place(lerp(-before, 0, i === 0 ? start : 0.5), 0, 0));
    const steps = Math.ceil(Math.max(Math.abs(turns[i]) / ARC_STEP, (radius * turns[i]) / LONGEST_ARC_STEP));
    for (let step = 0; step <= steps; step++) points.push(onArc((turns[i] * step) / steps));
    return points;
  });
}
