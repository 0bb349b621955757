import { largest, median, smallest, sum } from "../../math/statistics.ts";
import type { TrackPoint } from "../types.ts";
import { roundCorners } from "./corners.ts";
import { close, overshoots } from "./ends.ts";
import { fitDrawing, fitTrace } from "./fit.ts";
import { findLap, type Lap } from "./laps.ts";
import { distance, type FoundRoad, type Line, lengthOf, stepsOf, withoutRepeats } from "./line.ts";
import { blamingNoise, describeNoise, passingWidth, toBeads, withGapsFilled, withoutKinks } from "./noise.ts";

/** One lap of a line, if it has one. With `closed` true it always has; with false, only if it goes round again. */
export function findLoop({ points, geographic }: Line, noise: number, closed?: boolean): FoundRoad | undefined {
  const traced = (): FoundRoad | undefined => blamingNoise(noise, () => tracedLoop(points, noise, closed));
  if (noise > 0) return traced();
  const route = geographic ? withoutKinks(withoutRepeats(points, 0.5), 5) : points;
  const steps = stepsOf(route);
  const total = sum(steps);
  const found = route.length < 3 ? undefined : findLap(route, Math.min(12, total / 100));
  const endsMeet = distance(route[0], route[route.length - 1]) <= 1.5 * median(steps) && !overshoots(route);
  const lap = found && !(endsMeet && found.repeated < 0.5 * found.length) ? found : undefined;
  // The file's own points are kept, unless it holds laps that differ and so need averaging.
  if (lap && lap.mismatch > 1.5 && largest(steps) < 100) return traced();
  if (!lap && closed === false) return undefined;
  const warnings: string[] = [];
  if (lap && total > 1.05 * lap.length)
    warnings.push(`The line goes round ${lapsOf(total, lap)} times, and one lap is used.`);
  const loop = close(lap ? cutLap(route, steps, lap) : route, { geographic, closed }, warnings);
  if (!loop) return undefined;
  const draw = (): TrackPoint[] => (geographic ? fitDrawing(roundCorners(loop, true), true) : loop);
  return { closed: true, length: lengthOf(loop, true), warnings, draw };
}

function tracedLoop(points: readonly TrackPoint[], noise: number, closed?: boolean): FoundRoad | undefined {
  const beads = withoutKinks(toBeads(points, noise), Infinity);
  const total = sum(stepsOf(beads));
  const tolerance = passingWidth(noise);
  const lap = beads.length < 3 ? undefined : findLap(beads, tolerance);
  if (!lap && closed === false) return undefined;
  const warnings: string[] = [];
  const rough = lap?.points ?? close(beads, { geographic: true, closed }, warnings);
  if (!rough) return undefined;
  const laps = lap && total > 1.2 * lap.length ? lapsOf(total, lap) : undefined;
  warnings.push(...describeNoise(noise, laps));
  const draw = (): TrackPoint[] => fitTrace(rough, laps ? beads : withGapsFilled(beads), noise, tolerance, true);
  return { closed: true, length: lengthOf(rough, true), noise, warnings, draw };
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
