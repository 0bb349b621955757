import { InputError } from "../../math/errors.ts";
import { largest, median, sum } from "../../math/statistics.ts";
import { STEEPEST_GRADE } from "../geometry/easing.ts";
import type { TrackPoint } from "../types.ts";
import { distance, inWords, stepsOf, straightness } from "./line.ts";

/** Whether the line's last point lies on its first stroke or so, past the start. */
export function overshoots(points: readonly TrackPoint[]): boolean {
  if (points.length < 8) return false;
  const [before, last] = points.slice(-2);
  const near = distance(last, points[0]) < 3 * Math.max(distance(before, last), distance(points[0], points[1]));
  return near && straightness(before, last, points[0]) < -0.7 && straightness(last, points[0], points[1]) < -0.7;
}

/** Metres. No altimeter drifts so far in a lap, so ends that differ by more lie one above the other on a hill. */
const MOST_RISE = 50;

/**
 * Drops a last point that repeats the first. Gives nothing if the ends are too far apart to join, unless `closed` says to.
 * Every line that does not go over its own tracks comes here, from any format, so this alone decides what is a loop.
 */
export function close(
  line: readonly TrackPoint[],
  { geographic, closed }: { geographic: boolean; closed?: boolean },
  warnings: string[],
): TrackPoint[] | undefined {
  const points = [...line];
  const steps = stepsOf(points);
  const [length, usual, longest] = [sum(steps), median(steps), largest(steps)];
  const [start, end] = [points[0], points[points.length - 1]];
  const gap = distance(end, start);
  const isCliff = gap > 30 && Math.abs((end.y ?? 0) - (start.y ?? 0)) > Math.max(MOST_RISE, STEEPEST_GRADE * gap);
  if (!closed && (gap > 0.75 * length || isCliff)) return undefined;
  const repeats = (): boolean => distance(points[points.length - 1], points[0]) < Math.min(usual / 10, 0.5);
  for (let dropped = 0; dropped < 4 && points.length > 1 && (repeats() || overshoots(points)); dropped++) points.pop();
  if (points.length < 3) throw new InputError("The line is not a loop: it encloses nothing.");
  const [before, last] = points.slice(-2);
  const inLine = Math.min(straightness(before, last, points[0]), straightness(last, points[0], points[1])) > 0.9;
  // A sketch in metres lists its corners and no more, but a line on a map that is meant to close comes back.
  const isOneMoreStep = gap <= 2 * usual || (!geographic && points.length <= 30 && gap <= 2.5 * longest);
  const isSlight = gap <= Math.min(Math.max(30, 0.02 * length), 0.1 * length);
  if (!(closed || isOneMoreStep || isSlight || (inLine && gap <= 2 * longest))) return undefined;
  if (gap > 3 * usual && !isOneMoreStep) {
    const advice = closed ? "" : " For a stage, use --open.";
    warnings.push(`The line ends ${inWords(gap)} from its start, and the gap is closed.${advice}`);
  }
  return points;
}
