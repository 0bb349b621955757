import type { TrackPoint } from "../types.ts";
import { distance, pointBetween, straightness } from "./line.ts";

/** Metres by which a rounded corner may pass inside its point, unless that would make it tighter than the radius. */
const MOST_CUT = 2;
const LEAST_RADIUS = 14;

/** Rounds the corners of a loop drawn in straight strokes. A spline through the same points would bow every straight. */
export function roundCorners(loop: readonly TrackPoint[]): TrackPoint[] {
  const at = (index: number): TrackPoint => loop[(index + loop.length) % loop.length];
  const bends = loop.map((point, index) => {
    const cosine = Math.max(-0.999, straightness(at(index - 1), point, at(index + 1)));
    const tanHalf = Math.sqrt(Math.max(1e-12, 1 - cosine) / (1 + cosine));
    const tanQuarter = tanHalf / (1 + Math.sqrt(1 + tanHalf * tanHalf));
    return { tanHalf, wanted: Math.max(MOST_CUT / tanQuarter, LEAST_RADIUS * tanHalf) };
  });
  /** How much of the stroke to a neighbour a corner may use: the sharper of the two gets more. */
  const room = (index: number, other: number): number => {
    const [mine, theirs] = [bends[index], bends[(other + loop.length) % loop.length]];
    const stroke = distance(at(index), at(other));
    return Math.max((stroke * mine.tanHalf) / (mine.tanHalf + theirs.tanHalf), stroke - theirs.wanted);
  };
  const arcs = loop.map((point, index) => {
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
  // The start line stays at the first point, which is the middle of its arc.
  const [first, ...others] = arcs;
  return [...first.slice(first.length >> 1), ...others.flat(), ...first.slice(0, first.length >> 1)];
}
