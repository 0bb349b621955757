import { clamp, hypot, square } from "../../math/scalar.ts";
import { median } from "../../math/statistics.ts";
import { tan } from "../../math/trig.ts";
import { DEGREE } from "../../math/units.ts";
import { LIMITS } from "../limits.ts";
import { axisOf } from "../road-axis.ts";
import { TrackError } from "../track-error.ts";
import type { CentreLine } from "../types.ts";
import { fair, fairWithin, noiseIn, TENSION } from "./fairing.ts";
import type { Knot } from "./knots.ts";
import { cover, entryAt, extended, series, slopes } from "./series.ts";
import { lengthAlong, measurePolygon, type Polygon, type Polyline, resample, traceSpline } from "./spline.ts";

/** Metres between samples. */
export const SPACING = 2;
/** Metres by which smoothing may move a clean survey's line, and a line through points placed by hand. */
const TOLERANCE = 0.04;
const HAND_TOLERANCE = 0.15;
/** Metres. A file with nearly every step shorter than this is a survey, and is searched for noise. */
const DENSE = 15;
/** Metres. Anything rougher is taken to be the shape. */
const MOST_NOISE = 0.6;

function refuse(message: string): never {
  throw new TrackError([{ path: ["points"], message }]);
}

/** What a road's length is called. */
export function lapOrStage(closed: boolean): string {
  return closed ? "the lap" : "the stage";
}

export function checkLength(length: number, lap: string): void {
  if (length > LIMITS.longestLap) {
    refuse(`${lap} is ${(length / 1000).toFixed(1)} km long, and the limit is ${LIMITS.longestLap / 1000} km`);
  }
  if (length < LIMITS.shortestLap) {
    refuse(`${lap} is ${length.toFixed(1)} m long, and must be at least ${LIMITS.shortestLap} m`);
  }
}

function liesOnOneLine(turns: Float64Array): boolean {
  const sizes = turns.map(Math.abs);
  return sizes.some((size) => size > 3) && sizes.every((size) => Math.min(size, Math.PI - size) < 0.1 * DEGREE);
}

/** Metres of noise on the knots, sideways and in height. */
function measureNoise(knots: Knot[], { chords, turns, closed }: Polygon): [number, number] {
  const step = median(chords);
  const heights = series(knots.length, (i) => knots[i].y);
  const grades = chords.map((chord, i) => (extended(heights, i + 1, closed) - heights[i]) / chord);
  const noise = (changes: Float64Array): number => {
    const bends = changes.map(
      (change, i) => (2 * change * square(step)) / (chords[i] + entryAt(chords, i - 1, closed)),
    );
    return Math.min(MOST_NOISE, noiseIn(bends, closed));
  };
  return [noise(turns), noise(grades.map((grade, i) => grade - entryAt(grades, i - 1, closed)))];
}

/** Blends each straight into its corner. A blur does it without the slight counter-bend that fairing would leave. */
function softenEntries(polyline: Polyline, closed: boolean): Float64Array[] {
  const sharpness = curvatureOf(polyline, closed).map((bend) => Math.sqrt(Math.abs(bend)));
  // Each of the two blurs draws an arc in by its curvature times the square of the scale.
  const scales = cover(sharpness, 0.005, closed).map((root) =>
    Math.min(3, Math.sqrt(HAND_TOLERANCE / 2) / SPACING / root),
  );
  return fair(fair([polyline.x, polyline.z], scales, closed, TENSION), scales, closed, TENSION);
}

/** A smooth, evenly sampled polyline through the knots. */
export function smoothPolyline(knots: Knot[], closed: boolean): Polyline {
  const [kind, fewest] = closed ? ["loop", 3] : ["stage", 2];
  if (knots.length < fewest) {
    refuse(`a ${kind} needs ${fewest} points that are metres apart, and these make only ${knots.length}`);
  }
  const plan = { x: series(knots.length, (i) => knots[i].x), z: series(knots.length, (i) => knots[i].z) };
  const polygon = measurePolygon(plan.x, plan.z, closed);
  const { chords, turns } = polygon;
  checkLength(lengthAlong(plan, closed), lapOrStage(closed));
  if (closed && liesOnOneLine(turns)) {
    refuse('they all lie on one straight line, so they make no loop (for a drag strip, add "closed": false)');
  }
  const isSurvey = knots.length >= 30 && chords.filter((chord) => chord > DENSE).length < chords.length / 20;
  const [sideways, vertical] = isSurvey ? measureNoise(knots, polygon) : [0, 0];
  const polyline = resample(traceSpline(knots, polygon), SPACING, closed);
  const [x, z] = isSurvey
    ? fairWithin([polyline.x, polyline.z], TOLERANCE + 3.5 * sideways, [1, clamp(3 + 100 * sideways, 3, 12)], closed)
    : softenEntries(polyline, closed);
  const [y] = fairWithin([polyline.y], TOLERANCE + 3.5 * vertical, [3, clamp(8 + 100 * vertical, 8, 16)], closed);
  const [bank] = fairWithin([polyline.bank], 0.5, [3, 6], closed);
  return resample({ ...polyline, x, y, z, bank }, SPACING, closed);
}

/** 1/m at each vertex, right positive. */
export function curvatureOf({ x, z }: Polyline, closed: boolean): Float64Array {
  const { chords, turns } = measurePolygon(x, z, closed);
  return turns.map((turn, i) => (2 * turn) / (chords[i] + entryAt(chords, i - 1, closed)));
}

/** The road along an evenly sampled polyline, timed from end to end. */
export function toCentreLine(polyline: Polyline, runoff: number, closed: boolean): CentreLine {
  const { x, y, z } = polyline;
  const count = x.length;
  const { length, spacing } = axisOf(lengthAlong(polyline, closed), count, closed);
  const [dx, dz] = [slopes(x, spacing, closed), slopes(z, spacing, closed)];
  return {
    length,
    count,
    spacing,
    closed,
    start: 0,
    finish: length,
    x,
    y,
    z,
    dirX: dx.map((value, i) => value / (hypot(value, dz[i]) || 1)),
    dirZ: dz.map((value, i) => value / (hypot(dx[i], value) || 1)),
    curvature: curvatureOf(polyline, closed),
    grade: slopes(y, spacing, closed),
    camber: polyline.bank.map((bank) => tan(bank * DEGREE)),
    left: polyline.left.map((width) => Math.max(0, width)),
    right: polyline.right.map((width) => Math.max(0, width)),
    runoffLeft: new Float64Array(count).fill(runoff),
    runoffRight: new Float64Array(count).fill(runoff),
    bridge: new Uint8Array(count),
    surface: new Uint8Array(count),
  };
}
