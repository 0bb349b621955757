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
/** Metres. Arcs closer than this flow into each other with no straight between them. */
const SHORTEST_STRAIGHT = 40;

/** Points for a track file. The first is on the side from the last corner to the first, `start` of the way along its straight. */
export function layOut(corners: readonly Corner[], start: number): LayoutPoint[] {
  const count = corners.length;
  const { chords, turns } = measurePolygon(
    series(count, (i) => corners[i].x),
    series(count, (i) => corners[i].z),
  );
  const wanted = turns.map((turn, i) => corners[i].radius * tan(Math.abs(turn) / 2));
  const room = chords.map((chord, i) => Math.min(1, chord / (wanted[i] + around(wanted, i + 1))));
  const tangents = wanted.map((tangent, i) => tangent * Math.min(room[i], around(room, i - 1)));
  const straightAfter = (i: number): number => around(chords, i) - around(tangents, i) - around(tangents, i + 1);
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
    const before = straightAfter(i - 1);
    if (before >= SHORTEST_STRAIGHT) points.push(place(lerp(-before, 0, i === 0 ? start : 0.5), 0, 0), onArc(0));
    else points.push(place(-before / 2, 0, 0));
    const steps = Math.max(2, Math.ceil(Math.abs(turns[i]) / ARC_STEP));
    for (let step = 1; step < steps; step++) points.push(onArc((turns[i] * step) / steps));
    if (straightAfter(i) >= SHORTEST_STRAIGHT) points.push(onArc(turns[i]));
    return points;
  });
}
