import { clamp, hypot, square } from "../../math/scalar.ts";
import { tan } from "../../math/trig.ts";
import { DEGREE } from "../../math/units.ts";
import { LIMITS } from "../limits.ts";
import { TrackError } from "../track-error.ts";
import type { CentreLine } from "../types.ts";
import { fairWithin, noiseIn } from "./fairing.ts";
import type { Knot } from "./knots.ts";
import { around, median, series, slopes } from "./series.ts";
import { distancesAlong, measurePolygon, type Path, resample, traceSpline } from "./spline.ts";

/** Metres between samples. */
export const SPACING = 2;
/** Metres by which smoothing may move a clean file's line. */
const TOLERANCE = 0.04;
/** Metres. Points further apart than this were each placed on purpose, and are not searched for noise. */
const DENSE = 12;
/** Metres. Anything rougher is taken to be the shape. */
const MOST_NOISE = 0.6;

function refuse(message: string): never {
  throw new TrackError([{ path: ["points"], message }]);
}

export function checkLength(length: number): void {
  if (length > LIMITS.longestLap) {
    refuse(`the lap is ${(length / 1000).toFixed(1)} km long, and the limit is ${LIMITS.longestLap / 1000} km`);
  }
  if (length < LIMITS.shortestLap) {
    refuse(`the lap is ${length.toFixed(1)} m long, and must be at least ${LIMITS.shortestLap} m. Are they in metres?`);
  }
}

/** Metres of noise on the knots, sideways and in height. */
function measureNoise(knots: Knot[], chords: Float64Array, turns: Float64Array): [number, number] {
  const step = median(chords);
  if (step > DENSE || knots.length < 30) return [0, 0];
  const grades = chords.map((chord, i) => (knots[(i + 1) % knots.length].y - knots[i].y) / chord);
  const noise = (changes: Float64Array): number => {
    const bends = changes.map((change, i) => (2 * change * square(step)) / (chords[i] + around(chords, i - 1)));
    return Math.min(MOST_NOISE, noiseIn(bends));
  };
  return [noise(turns), noise(grades.map((grade, i) => grade - around(grades, i - 1)))];
}

/** A smooth, evenly sampled path through the knots. */
export function smoothPath(knots: Knot[]): Path {
  const { chords, turns } = measurePolygon(
    series(knots.length, (i) => knots[i].x),
    series(knots.length, (i) => knots[i].z),
  );
  if (knots.length < 3) refuse(`a loop needs 3 points that are metres apart, and these make only ${knots.length}`);
  checkLength(chords.reduce((sum, chord) => sum + chord));
  if (
    turns.every((turn) => Math.min(Math.abs(turn), Math.PI - Math.abs(turn)) < 0.1 * DEGREE) &&
    turns.some((turn) => Math.abs(turn) > 3)
  ) {
    refuse("they all lie on one straight line, so they make no loop");
  }
  const [sideways, vertical] = measureNoise(knots, chords, turns);
  const path = resample(traceSpline(knots, chords, turns), SPACING);
  const [x, z] = fairWithin([path.x, path.z], TOLERANCE + 3.5 * sideways, 1, clamp(3 + 100 * sideways, 3, 12));
  const [y] = fairWithin([path.y], TOLERANCE + 3.5 * vertical, 3, clamp(8 + 100 * vertical, 8, 16));
  const [bank] = fairWithin([path.bank], 0.5, 3, 6);
  return resample({ ...path, x, y, z, bank }, SPACING);
}

/** 1/m at each vertex, right positive. */
export function curvatureOf({ x, z }: Path): Float64Array {
  const { chords, turns } = measurePolygon(x, z);
  return turns.map((turn, i) => (2 * turn) / (chords[i] + around(chords, i - 1)));
}

export function toCentreLine(path: Path, runoff: number): CentreLine {
  const { x, y, z } = path;
  const count = x.length;
  const length = distancesAlong(x, z)[count];
  const spacing = length / count;
  const [dx, dz] = [slopes(x, spacing), slopes(z, spacing)];
  return {
    length,
    count,
    spacing,
    x,
    y,
    z,
    dirX: dx.map((value, i) => value / hypot(value, dz[i])),
    dirZ: dz.map((value, i) => value / hypot(dx[i], value)),
    curvature: curvatureOf(path),
    grade: slopes(y, spacing),
    camber: path.bank.map((bank) => tan(bank * DEGREE)),
    left: path.left.map((width) => Math.max(0, width)),
    right: path.right.map((width) => Math.max(0, width)),
    runoffLeft: new Float64Array(count).fill(runoff),
    runoffRight: new Float64Array(count).fill(runoff),
    bridge: new Uint8Array(count),
  };
}
