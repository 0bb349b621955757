import { clamp } from "../../math/scalar.ts";
import { sampleAt, samplesAhead } from "../road-axis.ts";
import type { CentreLine } from "../types.ts";
import { STEEPEST_GRADE } from "./easing.ts";
import { BARRIER_GAP, collides, type Neighbours, planDistance, reachOf, roadDistance } from "./neighbours.ts";
import { type Notes, placeOf } from "./notes.ts";
import { slopes } from "./series.ts";

/** Metres from road to deck on a bridge that is built here. */
const CLEARANCE = 7;
/** Metres. A file's own bridge is kept if it has this much, which just parts the two levels' walls. */
const HEADROOM = 5.5;
/** 1/m at a ramp's crest: at 70 m/s a car keeps half its weight. */
const CREST = 0.001;
/** The greatest second derivative of `ramp`. */
const RAMP_BEND = 5.78;
const MOST_PASSES = 40;

/** Two samples, one from each of the parts that meet. They run on past the lap's ends, so that a stretch is a range. */
type Pair = [number, number];

interface Crossing {
  /** Where the two roads overlap. Once the levels are settled, the upper sample of each pair is first. */
  pairs: Pair[];
  raised: boolean;
}

/** 0 to 1, with no jump in slope or in bending at either end. */
function ramp(t: number): number {
  return t * t * t * (10 - t * (15 - 6 * t));
}

/** Metres by which one sample lies above another, wherever on their banking a car may be. */
function headroom(line: CentreLine, upper: number, lower: number): number {
  const tilt = (i: number): number => Math.abs(line.camber[i]) * reachOf(line, i);
  return line.y[upper] - line.y[lower] - tilt(upper) - tilt(lower);
}

/** Whether one of two samples is on a bridge and clear above the other. */
export function passesOver(line: CentreLine, i: number, j: number): boolean {
  const [upper, lower] = line.y[i] > line.y[j] ? [i, j] : [j, i];
  return line.bridge[upper] === 1 && headroom(line, upper, lower) >= HEADROOM;
}

/** Every pair joined to the seed that passes the test. `seen` is added to, so no pair is found twice. */
function spread(line: CentreLine, seed: Pair, seen: Set<number>, test: (i: number, j: number) => boolean): Pair[] {
  const pairs: Pair[] = [];
  const add = (a: number, b: number): void => {
    const [i, j] = [sampleAt(line, a), sampleAt(line, b)];
    const key = Math.min(i, j) * line.count + Math.max(i, j);
    if (seen.has(key) || !test(i, j)) return;
    seen.add(key);
    pairs.push([a, b]);
  };
  add(...seed);
  for (const [a, b] of pairs)
    for (let step = 0; step < 9; step++) add(a + (step % 3) - 1, b + Math.floor(step / 3) - 1);
  return pairs;
}

function findCrossings(line: CentreLine, neighbours: Neighbours): Crossing[] {
  const half = (i: number): number => Math.max(line.left[i], line.right[i]);
  const overlaps = (i: number, j: number): boolean =>
    neighbours.touches(i, j) && planDistance(line, i, j) < half(i) + half(j) + BARRIER_GAP;
  const seen = new Set<number>();
  const crossings: Crossing[] = [];
  neighbours.forEachPair((i, j) => {
    if (!collides(line, i, j) && !(overlaps(i, j) && headroom(line, i, j) >= CLEARANCE)) return;
    const pairs = spread(line, [i, j], seen, overlaps);
    if (pairs.length > 0) crossings.push({ pairs, raised: false });
  });
  return crossings;
}

function closestPair(line: CentreLine, { pairs }: Crossing): Pair {
  const wrapped = pairs.map(([a, b]): Pair => [sampleAt(line, a), sampleAt(line, b)]);
  const apart = ([i, j]: Pair): number => planDistance(line, i, j);
  return wrapped.reduce((best, pair) => (apart(pair) < apart(best) ? pair : best));
}

/** The part that is higher already goes on top. If they are level, the one further from the start line does. */
function settleLevels(line: CentreLine, crossing: Crossing): void {
  const [i, j] = closestPair(line, crossing);
  const rise = line.y[i] - line.y[j];
  const firstIsUpper = Math.abs(rise) > 0.5 ? rise > 0 : roadDistance(line, i, 0) > roadDistance(line, j, 0);
  if (!firstIsUpper) for (const pair of crossing.pairs) pair.reverse();
}

/** Raises the upper road if it is too low, and says whether it was. */
function raiseDeck(line: CentreLine, crossing: Crossing): boolean {
  const { spacing, y } = line;
  let least = Infinity;
  let [first, last, firstBelow, lastBelow] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const [upper, lower] of crossing.pairs) {
    least = Math.min(least, headroom(line, sampleAt(line, upper), sampleAt(line, lower)));
    [first, last] = [Math.min(first, upper), Math.max(last, upper)];
    [firstBelow, lastBelow] = [Math.min(firstBelow, lower), Math.max(lastBelow, lower)];
  }
  if (least >= (crossing.raised ? CLEARANCE - 0.05 : HEADROOM)) return false;
  const lift = CLEARANCE - least;
  const gentle = Math.sqrt((RAMP_BEND * Math.max(lift, CLEARANCE)) / CREST) / spacing;
  // A ramp must be down again before it reaches the road that passes underneath.
  const up = clamp(samplesAhead(line, lastBelow, first), 1, gentle);
  const down = clamp(samplesAhead(line, last, firstBelow), 1, gentle);
  for (let i = Math.ceil(first - up); i < last + down; i++) {
    if (!line.closed && i !== sampleAt(line, i)) continue;
    y[sampleAt(line, i)] += lift * ramp(Math.min(1, 1 - (first - i) / up, 1 - (i - last) / down));
  }
  crossing.raised = true;
  return true;
}

function markDeck(line: CentreLine, crossing: Crossing, neighbours: Neighbours): void {
  const isAbove = (i: number, j: number): boolean => neighbours.touches(i, j) && headroom(line, i, j) >= HEADROOM;
  const deck = spread(line, crossing.pairs[0], new Set(), isAbove);
  for (const [upper] of [...crossing.pairs, ...deck]) line.bridge[sampleAt(line, upper)] = 1;
}

/** Carries one road over the other wherever two meet. Changes the line's `y`, `grade` and `bridge`. */
export function buildBridges(line: CentreLine, neighbours: Neighbours, notes: Notes): void {
  const crossings = findCrossings(line, neighbours);
  const refuse = (i: number): never =>
    notes.refuse(placeOf(line, i), "the road meets itself with no room for a bridge's ramps", "move the points apart");
  // One bridge's ramp may lift the road under another, so they are gone over until all are clear.
  for (let pass = 0; ; pass++) {
    const raised = crossings.filter((crossing) => {
      if (pass === 0) settleLevels(line, crossing);
      return raiseDeck(line, crossing);
    });
    if (raised.length === 0) break;
    if (pass === MOST_PASSES) refuse(closestPair(line, raised[0])[0]);
  }
  line.grade.set(slopes(line.y, line.spacing, line.closed));
  const tooSteep = line.grade.findIndex((grade) => Math.abs(grade) > 1.1 * STEEPEST_GRADE);
  if (tooSteep >= 0) refuse(tooSteep);
  for (const crossing of crossings) {
    markDeck(line, crossing, neighbours);
    const place = placeOf(line, closestPair(line, crossing)[0]);
    if (crossing.raised) notes.warn("bridges", place, "The road crosses itself", "one part is raised onto a bridge");
  }
}
