import { clamp } from "../../math/scalar.ts";
import { measurePolygon, resample, traceSpline } from "../geometry/spline.ts";
import { sampleAt, stepsOf } from "../road-axis.ts";
import type { TrackPoint } from "../types.ts";
import { distance, pointBetween, straightness } from "./line.ts";

/** Metres by which a rounded corner may pass inside its point, unless that would make it tighter than the radius. */
const MOST_CUT = 2;
const LEAST_RADIUS = 14;
/** Metres that a stage's hairpin may lose from its tip for the sake of that radius. The builder opens it out instead. */
const MOST_HAIRPIN_CUT = 8;
/** Metres between the points of a curve. */
const CURVE_STEP = 2;

/** The curve that a track file's road would take through the points of a stage. */
export function curveThrough(points: readonly TrackPoint[]): TrackPoint[] {
  // Each knot's height is its number, which then says where between two points a place on the curve lies.
  const knots = points.map(({ x, z }, y) => ({ x, y, z, left: 0, right: 0, bank: 0 }));
  const polygon = measurePolygon(
    Float64Array.from(points, ({ x }) => x),
    Float64Array.from(points, ({ z }) => z),
    false,
  );
  const { x, y, z } = resample(traceSpline(knots, polygon), CURVE_STEP, false);
  return Array.from(y, (place, i) => {
    const before = clamp(Math.floor(place), 0, points.length - 2);
    return { ...pointBetween(points[before], points[before + 1], place - before), x: x[i], z: z[i] };
  });
}

/** Rounds the corners of a line drawn in straight strokes. A spline through the same points would bow every straight. */
export function roundCorners(line: readonly TrackPoint[], closed: boolean): TrackPoint[] {
  const axis = stepsOf(line, closed);
  const at = (index: number): TrackPoint => line[sampleAt(axis, index)];
  const isEnd = (index: number): boolean => !closed && (index === 0 || index === line.length - 1);
  const bends = line.map((point, index) => {
    if (isEnd(index)) return { tanHalf: 0, wanted: 0 };
    const cosine = Math.max(-0.999, straightness(at(index - 1), point, at(index + 1)));
    const tanHalf = Math.sqrt(Math.max(1e-12, 1 - cosine) / (1 + cosine));
    const tanQuarter = tanHalf / (1 + Math.sqrt(1 + tanHalf * tanHalf));
    const wanted = Math.max(MOST_CUT / tanQuarter, LEAST_RADIUS * tanHalf);
    return { tanHalf, wanted: closed ? wanted : Math.min(wanted, MOST_HAIRPIN_CUT / tanQuarter) };
  });
  /** How much of the stroke to a neighbour a corner may use: the sharper of the two gets more. */
  const room = (index: number, other: number): number => {
    const [mine, theirs] = [bends[index], bends[sampleAt(axis, other)]];
    const stroke = distance(at(index), at(other));
    return Math.max((stroke * mine.tanHalf) / (mine.tanHalf + theirs.tanHalf), stroke - theirs.wanted);
  };
  const arcs = line.map((point, index) => {
    if (isEnd(index)) return [point];
    const { tanHalf, wanted } = bends[index];
    const reach = Math.min(wanted, room(index, index - 1), room(index, index + 1));
    const [entry, exit] = [at(index - 1), at(index + 1)].map((end) =>
      pointBetween(point, end, reach / (distance(point, end) || 1)),
    );
    const pieces = 2 * Math.min(16, Math.ceil(reach / 2));
    // A quadratic Bézier curve with this weight on its middle point is an arc of a circle.
    const weight = 1 / Math.sqrt(1 + tanHalf * tanHalf);
    return Array.from({ length: pieces + 1 }, (_, piece) => {
      const t = piece / (pieces || 1);
      const [first, middle, last] = [(1 - t) * (1 - t), 2 * t * (1 - t) * weight, t * t];
      return pointBetween(pointBetween(entry, exit, last / (first + last)), point, middle / (first + middle + last));
    });
  });
  if (!closed) return arcs.flat();
  // The start line stays at the first point, which is the middle of its arc.
  const [first, ...others] = arcs;
  return [...first.slice(first.length >> 1), ...others.flat(), ...first.slice(0, first.length >> 1)];
}
