import { InputError } from "../../math/errors.ts";
import { median } from "../../math/statistics.ts";
import type { TrackPoint } from "../types.ts";
import { distance, inWords, type Line, pointBetween, stepsOf, straightness, turnArea } from "./line.ts";

/** Metres of scatter below which a line counts as clean: easing its corners, or building its road, removes that much. */
const NEGLIGIBLE = 0.15;
/** A turn sharper than this cosine is the receiver's doing, not the car's. */
export const REVERSAL = -0.5;
/** Metres. On a stage, a reversal between steps longer than this is a hairpin. */
const LONGEST_KINK = 12;
/** Metres between points at which a winding road itself changes sides at about half of them. */
const SPARSE = 30;

/** The scatter of a line's points about its true course, as a standard deviation in metres; 0 for a clean line. */
export function measureNoise({ points, geographic, isExact }: Line, closed: boolean): number {
  const steps = stepsOf(points);
  // So few points, or so far apart, were put there on purpose.
  if (isExact || points.length < 40 || median(steps) > (geographic ? 90 : SPARSE)) return 0;
  const inner = points.slice(1, -1);
  const bulges = inner.map((point, i) => turnArea(points[i], point, points[i + 2]) / (steps[i] + steps[i + 1]));
  const backward = steps.slice(1).filter((_, i) => straightness(points[i], inner[i], points[i + 2]) < REVERSAL);
  const reversals = backward.filter((step) => closed || step < LONGEST_KINK).length;
  // A road bends one way for many points together, but noise changes sides at most of them.
  const swaps = bulges.filter((bulge, i) => bulge * bulges[i - 1] < 0).length;
  if (swaps < (closed || median(steps) < SPARSE ? 0.4 : 0.6) * bulges.length && reversals < 5) return 0;
  const jitter = bulges.slice(1, -1).map((bulge, i) => Math.abs(bulge - (bulges[i] + bulges[i + 2]) / 2));
  // The median of this fourth difference is 1.4 deviations. Where the steps are all scatter, their median is 1.8.
  const noise = backward.length > 0.15 * points.length ? median(backward) / 1.8 : median(jitter) / 1.4;
  if (reversals >= 5 && geographic) return Math.max(noise, 0.3);
  return noise > NEGLIGIBLE ? noise : 0;
}

/** Metres of scatter at which a trace stops showing its corners. */
export const HEAVY_NOISE = 7;

/** Metres within which two passes of a trace are on the same road. */
export const passingWidth = (noise: number): number => 14 + 2 * Math.min(noise, 10);

/** The warnings for a trace, which may be of several laps. */
export function describeNoise(noise: number, laps?: number): string[] {
  const done = laps
    ? `The line is a trace of ${laps} laps, which are averaged into one.`
    : `The points scatter by about ${inWords(Math.max(noise, 0.1))}, and are smoothed.`;
  if (noise <= HEAVY_NOISE) return [done];
  return [done, `GPS noise of about ${inWords(noise)} is as wide as a road, so corners may be lost or made up.`];
}

/** Does some work on a trace. If it fails and the trace is very noisy, the noise is the cause, whatever the symptom. */
export function blamingNoise<Result>(noise: number, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InputError && noise > HEAVY_NOISE)) throw error;
    throw new InputError(
      `The points scatter by about ${inWords(noise)}, which is too much GPS noise to find the road in. Record it again with a clear view of the sky, or with a better receiver.`,
    );
  }
}

/** Drops short bursts of fixes that leap far away and come back. */
export function withoutGlitches(points: readonly TrackPoint[]): TrackPoint[] {
  if (points.length < 40) return [...points];
  const leap = Math.max(30, 4 * median(stepsOf(points)));
  const kept: TrackPoint[] = [];
  for (let i = 0; i < points.length; i++) {
    const [before, last] = kept.slice(-2);
    const away = last ? distance(last, points[i]) : 0;
    // A line that comes back facing the other way has been round a hairpin.
    const carriesOn = (point: TrackPoint, n: number): boolean =>
      distance(last, point) < away / 2 &&
      distance(points[i + n], point) > away / 2 &&
      (last.x - before.x) * (points[i + n + 2].x - point.x) + (last.z - before.z) * (points[i + n + 2].z - point.z) > 0;
    const burst = away > leap ? points.slice(i + 1, Math.min(i + 6, points.length - 1)).findIndex(carriesOn) : -1;
    if (burst < 0) kept.push(points[i]);
    else i += burst;
  }
  return kept;
}

/** The line less the places where it doubles back, so long as a leg of the kink is under `longest` metres. */
export function withoutKinks<Point extends TrackPoint>(points: readonly Point[], longest: number): Point[] {
  const kept: Point[] = [];
  for (const point of points) {
    while (kept.length >= 2) {
      const [before, here] = kept.slice(-2);
      const short = Math.min(distance(before, here), distance(here, point)) < longest;
      if (!short || straightness(before, here, point) > REVERSAL) break;
      kept.pop();
    }
    kept.push(point);
  }
  return kept;
}

/** The mean of a run of fixes that lie close together. */
export interface Bead extends TrackPoint {
  readonly fixes: readonly TrackPoint[];
}

/** The rough route of a trace. Time spent standing or crawling becomes a single bead. */
export function toBeads(points: readonly TrackPoint[], noise: number): Bead[] {
  const radius = Math.max(4, 3 * noise);
  const beads: (Bead & { fixes: TrackPoint[] })[] = [];
  for (const point of points) {
    const bead = beads.at(-1);
    // The longer it has stood, the further a fix may stray and still belong.
    if (bead && distance(bead, point) < radius * (bead.fixes.length > 30 ? 2 : 1)) {
      const count = bead.fixes.push(point);
      bead.x += (point.x - bead.x) / count;
      bead.z += (point.z - bead.z) / count;
    } else beads.push({ ...point, fixes: [point] });
  }
  return beads;
}

/** Metres. No logger leaves such a gap in a corner, so it is a straight. */
const LONGEST_GAP = 120;

/** Adds beads along the gaps in a single pass, where a smooth line would have nothing to keep it straight. */
export function withGapsFilled(beads: readonly Bead[]): Bead[] {
  return beads.flatMap((bead, index) => {
    const next = beads[index + 1] ?? bead;
    const pieces = distance(bead, next) > LONGEST_GAP ? Math.ceil(distance(bead, next) / (LONGEST_GAP / 3)) : 1;
    const added = Array.from({ length: pieces - 1 }, (_, piece) => pointBetween(bead, next, (piece + 1) / pieces));
    return [bead, ...added.map((point) => ({ ...point, fixes: [point] }))];
  });
}
