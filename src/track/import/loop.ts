import { InputError } from "../../math/errors.ts";
import { largest, median, smallest, sum } from "../../math/statistics.ts";
import { LIMITS } from "../limits.ts";
import type { TrackPoint } from "../types.ts";
import { roundCorners } from "./corners.ts";
import { close, overshoots } from "./ends.ts";
import { fitDrawing, fitTrace } from "./fit.ts";
import { findLap, type Lap } from "./laps.ts";
import { distance, inWords, type Line, loopLength, stepsOf, withoutRepeats } from "./line.ts";
import {
  blamingNoise,
  HEAVY_NOISE,
  measureNoise,
  toBeads,
  withGapsFilled,
  withoutGlitches,
  withoutKinks,
} from "./noise.ts";

/** Metres: the longest trace of many laps. */
export const MAX_ROUTE = 5_000_000;

/** The loop in a line. It is found cheaply, since a file may hold many and only one is drawn. */
export interface Loop {
  readonly length: number;
  /** Metres by which its points scatter, if it is a trace. Its length is then only rough. */
  readonly noise?: number;
  readonly warnings: readonly string[];
  draw(): TrackPoint[];
}

/** Finds one lap in a line, or throws an InputError that says why it has none. */
export function findLoop({ points: given, geographic, isExact, lineNumbers }: Line): Loop {
  const sound = geographic ? withoutGlitches(given) : given;
  const points = withoutRepeats(sound, geographic ? 0.01 : 1e-6);
  if (points.length < 3) {
    throw new InputError(
      `The line is not a loop: it has ${points.length} distinct points, and a loop needs at least 3.`,
    );
  }
  const total = sum(stepsOf(points));
  if (!(total <= MAX_ROUTE)) throw tooLong(total);
  const noise = isExact ? 0 : measureNoise({ points, geographic });
  if (noise === 0) refuseSpike(points, given, lineNumbers);
  const loop =
    (noise > 0 ? undefined : cleanLoop(points, geographic)) ?? blamingNoise(noise, () => tracedLoop(points, noise));
  if (loop.length > LIMITS.longestLap) throw tooLong(loop.length);
  const wild = given.length - sound.length;
  if (wild === 0) return loop;
  return {
    ...loop,
    warnings: [...loop.warnings, `Points that leap off the line are left out: ${wild} of ${given.length}.`],
  };
}

/** A point far out from two neighbours that lie together is a slip in typing, and no road could follow it. */
function refuseSpike(
  points: readonly TrackPoint[],
  given: readonly TrackPoint[],
  lineNumbers?: readonly number[],
): void {
  if (points.length < 8) return;
  points.forEach((point, index) => {
    const [before, after] = [points[(index || points.length) - 1], points[(index + 1) % points.length]];
    const away = Math.min(distance(before, point), distance(point, after));
    if (away < 50 || away < 20 * distance(before, after)) return;
    const at = given.indexOf(point);
    const name = lineNumbers ? `Line ${lineNumbers[at]}: the point` : `Point ${at + 1}`;
    throw new InputError(
      `${name} lies ${inWords(away)} from its neighbours, and the line comes straight back. Check its coordinates.`,
    );
  });
}

function tooLong(metres: number): InputError {
  const length = Number.isFinite(metres) ? `${inWords(metres)} long` : "too long to measure";
  return new InputError(
    `The line is ${length}, and the limit for a lap is ${inWords(LIMITS.longestLap)}. If it is not in metres, give a --scale.`,
  );
}

/** Keeps the file's own points, unless it holds laps that differ and so need averaging. */
function cleanLoop(given: readonly TrackPoint[], geographic: boolean): Loop | undefined {
  const route = geographic ? withoutKinks(withoutRepeats(given, 0.5), 5) : given;
  const steps = stepsOf(route);
  const total = sum(steps);
  const lap = route.length < 3 ? undefined : findLap(route, Math.min(12, total / 100));
  const endsMeet = distance(route[0], route[route.length - 1]) <= 1.5 * median(steps) && !overshoots(route);
  const warnings: string[] = [];
  let points = route;
  if (lap && !(endsMeet && lap.repeated < 0.5 * lap.length)) {
    if (lap.mismatch > 1.5 && largest(steps) < 100) return undefined;
    points = cutLap(route, steps, lap);
    if (total > 1.05 * lap.length)
      warnings.push(`The line goes round ${lapsOf(total, lap)} times, and one lap is used.`);
  }
  const loop = close(points, geographic, warnings);
  const draw = (): TrackPoint[] => (geographic ? fitDrawing(roundCorners(loop)) : loop);
  return { length: loopLength(loop), warnings, draw };
}

function tracedLoop(points: readonly TrackPoint[], noise: number): Loop {
  const beads = toBeads(points, noise);
  const total = sum(stepsOf(beads));
  const tolerance = 14 + 2 * Math.min(noise, 10);
  const lap = beads.length < 3 ? undefined : findLap(beads, tolerance);
  const warnings: string[] = [];
  const rough = lap?.points ?? close(beads, true, warnings);
  const isRepeated = lap !== undefined && total > 1.2 * lap.length;
  warnings.push(
    isRepeated
      ? `The line is a trace of ${lapsOf(total, lap)} laps, which are averaged into one.`
      : `The points scatter by about ${inWords(Math.max(noise, 0.1))}, and are smoothed.`,
  );
  if (noise > HEAVY_NOISE) {
    warnings.push(`GPS noise of about ${inWords(noise)} is as wide as a road, so corners may be lost or made up.`);
  }
  const draw = (): TrackPoint[] => fitTrace(rough, isRepeated ? beads : withGapsFilled(beads), noise, tolerance);
  return { length: loopLength(rough), noise, warnings, draw };
}

const lapsOf = (total: number, lap: Lap): number => Math.round((10 * total) / lap.length) / 10;

/** The points from where the route joins the lap until it is back there. */
function cutLap(route: readonly TrackPoint[], steps: readonly number[], lap: Lap): TrackPoint[] {
  const along = [0];
  for (const step of steps) along.push(along[along.length - 1] + step);
  const first = along.findIndex((metres) => metres >= lap.joins - 12);
  // The lap's length is only known to a few metres, so its end is the nearest the route then comes to its start.
  const misses = route.map((point, index) =>
    Math.abs(along[index] - along[first] - lap.length) < 15 ? distance(point, route[first]) : Infinity,
  );
  const least = smallest(misses);
  const last =
    least < Infinity ? misses.indexOf(least) : along.findLastIndex((metres) => metres < along[first] + lap.length);
  return route.slice(first, last + 1);
}
