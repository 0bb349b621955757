// The road between two rows of cones, in whatever order they are listed. In a Delaunay triangulation of the cones, the
// edges with a cone of each side cross the road like the rungs of a ladder, and each leads to the next.

import { InputError } from "../../math/errors.ts";
import { largest, median, smallest, sum } from "../../math/statistics.ts";
import { LIMITS } from "../limits.ts";
import type { TrackPoint } from "../types.ts";
import type { Cones } from "./cones.ts";
import { headingsOf, seenFrom } from "./grid.ts";
import { distance, inWords, pointBetween, stepsOf, straightness, turnArea } from "./line.ts";

interface Rung {
  readonly left: TrackPoint;
  readonly right: TrackPoint;
}

/** A rung this many times the usual length joins cones that do not face each other. */
const LONGEST_RUNG = 5;
/** The rules ask for 3 m, and a real track comes this near to it. Anything narrower is a model. */
const NARROWEST_REAL = 2.5;

const middleOf = ({ left, right }: Rung): TrackPoint => pointBetween(left, right, 0.5);
const lengthOf = (rungs: readonly Rung[]): number => sum(stepsOf(rungs.map(middleOf)));

function nearestIndex(points: readonly TrackPoint[], to: TrackPoint): number {
  const distances = points.map((point) => distance(point, to));
  return distances.indexOf(smallest(distances));
}

/** The next rung ahead (`way` 1) or behind (-1). Its new cone is the one that sees this rung under the widest angle. */
function nextRung(rung: Rung, cones: Cones, way: number): Rung | undefined {
  let next: Rung | undefined;
  let widest = -1;
  for (const side of ["left", "right"] as const) {
    for (const cone of cones[side]) {
      if (way * turnArea(rung.left, cone, rung.right) <= 1e-9) continue;
      const openness = straightness(rung.left, cone, rung.right);
      if (openness > widest) [next, widest] = [{ ...rung, [side]: cone }, openness];
    }
  }
  return next;
}

/** For each left cone, the right ones that it has made a rung with. */
type Climbed = Map<TrackPoint, Set<TrackPoint>>;

/** The rungs in driving order through a first one. If they come round to one again, it is repeated at the end. */
function climb(first: Rung, cones: Cones, longest: number, climbed: Climbed): Rung[] {
  const walk = (way: number): { rungs: Rung[]; isClosed: boolean } => {
    const rungs = [first];
    for (let rung = first; ; rungs.push(rung)) {
      climbed.set(rung.left, (climbed.get(rung.left) ?? new Set()).add(rung.right));
      const next = nextRung(rung, cones, way);
      if (!next || distance(next.left, next.right) > longest) return { rungs, isClosed: false };
      if (climbed.get(next.left)?.has(next.right)) {
        const again = rungs.findIndex(({ left, right }) => left === next.left && right === next.right);
        return again < 0 ? { rungs, isClosed: false } : { rungs: [...rungs.slice(again), next], isClosed: true };
      }
      rung = next;
    }
  };
  const ahead = walk(1);
  return ahead.isClosed ? ahead.rungs : [...walk(-1).rungs.slice(1).reverse(), ...ahead.rungs];
}

/** A cone of the wrong colour has a little ladder of its own, so the longest is the road. */
function longestLadder(cones: Cones): Rung[] {
  const firsts = cones.left.map((left) => ({ left, right: cones.right[nearestIndex(cones.right, left)] }));
  const longest = LONGEST_RUNG * median(firsts.map(({ left, right }) => distance(left, right)));
  const climbed: Climbed = new Map();
  const ladders = firsts.flatMap((first) => (climbed.has(first.left) ? [] : [climb(first, cones, longest, climbed)]));
  const lengths = ladders.map(lengthOf);
  return ladders[lengths.indexOf(largest(lengths))];
}

/** Rungs lean one way and then the other, and this takes out the zigzag of their middles. */
function evenedOut(points: readonly TrackPoint[], isClosed: boolean): TrackPoint[] {
  return points.map((point, i) => {
    const [before, after] = isClosed
      ? [points.at(i - 1), points[(i + 1) % points.length]]
      : [points[i - 1], points[i + 1]];
    return before && after ? pointBetween(point, pointBetween(before, after, 0.5), 0.5) : point;
  });
}

/** The centre line between the cones, with its widths, from the orange cones or else the first blue one. */
export function roadBetween(cones: Cones, warnings: string[]): TrackPoint[] {
  const ladder = cones.left.length > 0 && cones.right.length > 0 ? longestLadder(cones) : [];
  if (ladder.length < 4) throw new InputError("The left and the right cones have no road between them.");
  const [first, last] = [ladder[0], ladder[ladder.length - 1]];
  const isClosed = first.left === last.left && first.right === last.right;
  const rungs = isClosed ? ladder.slice(1) : ladder;
  const middles = rungs.map(middleOf);
  const headings = headingsOf(evenedOut(middles, isClosed), isClosed);
  const widths = rungs.map(
    ({ left, right }, i) => seenFrom(headings[i], right).right - seenFrom(headings[i], left).right,
  );
  const road = evenedOut(
    middles.map((middle, i) => ({ ...middle, width: Math.abs(widths[i]) })),
    isClosed,
  );

  const used = new Set(rungs.flatMap(({ left, right }) => [left, right])).size;
  const unused = cones.left.length + cones.right.length - used;
  const width = median(widths);
  const leftOut = unused > 0 ? ` ${unused} more ${unused > 1 ? "are" : "is"} beside no road, or repeated.` : "";
  warnings.push(
    `The table lists cones, and the road runs between ${used} of them, about ${inWords(width)} wide.${leftOut}`,
  );
  const narrow = road.filter((point) => (point.width ?? 0) < LIMITS.narrowestRoad);
  if (width >= NARROWEST_REAL && narrow.length > 0) {
    const narrowest = smallest(narrow.map((point) => point.width ?? 0));
    if (narrowest < 0.98 * LIMITS.narrowestRoad)
      warnings.push(
        `The cones come within ${inWords(narrowest)}, and the road is widened to ${LIMITS.narrowestRoad} m there.`,
      );
    for (const point of narrow) point.width = LIMITS.narrowestRoad;
  }
  if (!isClosed) return road;
  const start = nearestIndex(road, startLine(cones));
  return [...road.slice(start), ...road.slice(0, start + 1)];
}

/** The middle of the orange cones. A few may stand elsewhere, to mark a way off the track. */
function startLine({ start, left }: Cones): TrackPoint {
  if (start.length === 0) return left[0];
  const middle = (values: number[]): number => (median(values) - median(values.map((value) => -value))) / 2;
  return { x: middle(start.map(({ x }) => x)), z: middle(start.map(({ z }) => z)) };
}
