import { clamp, hypot, square } from "../../math/scalar.ts";
import { median } from "../../math/statistics.ts";
import { tan } from "../../math/trig.ts";
import { DEGREE } from "../../math/units.ts";
import { LIMITS } from "../limits.ts";
import { axisOf, loopOf, nextSample } from "../road-axis.ts";
import { TrackError } from "../track-error.ts";
import type { CentreLine } from "../types.ts";
import { fair, fairWithin, noiseIn, TENSION } from "./fairing.ts";
import type { Knot } from "./knots.ts";
import { around, cover, series, slopes } from "./series.ts";
import { distancesAlong, measurePolygon, type Polyline, resample, traceSpline } from "./spline.ts";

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

export function checkLength(length: number, lap = "the lap"): void {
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
function measureNoise(knots: Knot[], chords: Float64Array, turns: Float64Array): [number, number] {
  const step = median(chords);
  const grades = chords.map((chord, i) => (knots[nextSample(loopOf(knots), i)].y - knots[i].y) / chord);
  const noise = (changes: Float64Array): number => {
    const bends = changes.map((change, i) => (2 * change * square(step)) / (chords[i] + around(chords, i - 1)));
    return Math.min(MOST_NOISE, noiseIn(bends));
  };
  return [noise(turns), noise(grades.map((grade, i) => grade - around(grades, i - 1)))];
}

/** Blends each straight into its corner. A blur does it without the slight counter-bend that fairing would leave. */
function softenEntries(polyline: Polyline): Float64Array[] {
  const sharpness = curvatureOf(polyline).map((bend) => Math.sqrt(Math.abs(bend)));
  // Each of the two blurs draws an arc in by its curvature times the square of the scale.
  const scales = cover(sharpness, 0.005).map((root) => Math.min(3, Math.sqrt(HAND_TOLERANCE / 2) / SPACING / root));
  return fair(fair([polyline.x, polyline.z], scales, TENSION), scales, TENSION);
}

/** A smooth, evenly sampled polyline through the knots. */
export function smoothPolyline(knots: Knot[]): Polyline {
  const { chords, turns } = measurePolygon(
    series(knots.length, (i) => knots[i].x),
    series(knots.length, (i) => knots[i].z),
  );
  if (knots.length < 3) refuse(`a loop needs 3 points that are metres apart, and these make only ${knots.length}`);
  checkLength(chords.reduce((sum, chord) => sum + chord));
  if (liesOnOneLine(turns)) {
    refuse("they all lie on one straight line, so they make no loop");
  }
  const isSurvey = knots.length >= 30 && chords.filter((chord) => chord > DENSE).length < chords.length / 20;
  const [sideways, vertical] = isSurvey ? measureNoise(knots, chords, turns) : [0, 0];
  const polyline = resample(traceSpline(knots, chords, turns), SPACING);
  const [x, z] = isSurvey
    ? fairWithin([polyline.x, polyline.z], TOLERANCE + 3.5 * sideways, 1, clamp(3 + 100 * sideways, 3, 12))
    : softenEntries(polyline);
  const [y] = fairWithin([polyline.y], TOLERANCE + 3.5 * vertical, 3, clamp(8 + 100 * vertical, 8, 16));
  const [bank] = fairWithin([polyline.bank], 0.5, 3, 6);
  return resample({ ...polyline, x, y, z, bank }, SPACING);
}

/** 1/m at each vertex, right positive. */
export function curvatureOf({ x, z }: Polyline): Float64Array {
  const { chords, turns } = measurePolygon(x, z);
  return turns.map((turn, i) => (2 * turn) / (chords[i] + around(chords, i - 1)));
}

export function toCentreLine(polyline: Polyline, runoff: number): CentreLine {
  const { x, y, z } = polyline;
  const count = x.length;
  const { length, spacing, closed } = axisOf(distancesAlong(x, z)[count], count, true);
  const [dx, dz] = [slopes(x, spacing), slopes(z, spacing)];
  return {
    length,
    count,
    spacing,
    closed,
    x,
    y,
    z,
    dirX: dx.map((value, i) => value / (hypot(value, dz[i]) || 1)),
    dirZ: dz.map((value, i) => value / (hypot(dx[i], value) || 1)),
    curvature: curvatureOf(polyline),
    grade: slopes(y, spacing),
    camber: polyline.bank.map((bank) => tan(bank * DEGREE)),
    left: polyline.left.map((width) => Math.max(0, width)),
    right: polyline.right.map((width) => Math.max(0, width)),
    runoffLeft: new Float64Array(count).fill(runoff),
    runoffRight: new Float64Array(count).fill(runoff),
    bridge: new Uint8Array(count),
    surface: new Uint8Array(count),
  };
}
