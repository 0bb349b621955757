import { clamp } from "../../math/scalar.ts";
import { largest, median, sum } from "../../math/statistics.ts";
import type { TrackPoint } from "../types.ts";
import { agreement, Grid, headingsOf, seenFrom } from "./grid.ts";
import { resample, stepsOf } from "./line.ts";

/** The most typical lap of a route that goes over its own tracks. */
export interface Lap {
  /** Even steps round it. */
  readonly points: readonly TrackPoint[];
  readonly length: number;
  /** Metres along the route at which it first joins the lap. */
  readonly joins: number;
  /** Metres of the route that repeat an earlier lap. */
  readonly repeated: number;
  /** The furthest apart that the laps run, in metres. */
  readonly mismatch: number;
}

/** The route at point `to` is where it was at point `from`, and going the same way. */
interface Return {
  readonly from: number;
  readonly to: number;
  readonly apart: number;
}

const MOST_STEPS = 150_000;
/** The share of a route that a lap must be, unless it is driven twice. */
const SMALLEST_SHARE = 0.05;

function findReturns(points: readonly TrackPoint[], step: number, tolerance: number): Return[] {
  const headings = headingsOf(points, false);
  const grid = new Grid(tolerance + step);
  const shortestLap = Math.ceil((8 * tolerance) / step);
  const returns: Return[] = [];
  for (let to = shortestLap; to < points.length; to++) {
    grid.add(points[to - shortestLap], to - shortestLap);
    let latest: Return | undefined;
    grid.around(points[to], (from) => {
      if (from < (latest?.from ?? 0) || agreement(headings[from], headings[to]) < 0.8) return;
      const { ahead, right } = seenFrom(headings[from], points[to]);
      if (Math.abs(ahead) < 0.6 * step && Math.abs(right) < tolerance) latest = { from, to, apart: Math.abs(right) };
    });
    if (latest) returns.push(latest);
  }
  return returns;
}

/** Finds a lap in a route, taking two passes within `tolerance` metres to be the same road. */
export function findLap(route: readonly TrackPoint[], tolerance: number): Lap | undefined {
  const total = sum(stepsOf(route));
  const points = resample(route, clamp(total / MOST_STEPS, tolerance / 3, Infinity));
  const step = total / points.length;
  const all = findReturns(points, step, tolerance);
  const usual = median(all.map(({ from, to }) => to - from));
  const returns = all.filter(({ from, to }) => Math.abs(to - from - usual) <= 0.05 * usual + 1);
  // A few returns may be only a shallow crossing, or a road that runs beside itself for a while.
  if (returns.length === 0 || (returns.length < 0.15 * usual && usual < 0.6 * points.length)) return undefined;
  // Nor is a stage a circuit because it goes once round a roundabout or a spiral.
  if (returns.length < usual && usual < SMALLEST_SHARE * points.length) return undefined;

  // The lap that keeps closest to the others is the one with no pit lane or excursion in it.
  const apart = new Float64Array(points.length).fill(tolerance);
  for (const pass of returns) {
    apart[pass.from] = Math.min(apart[pass.from], pass.apart);
    apart[pass.to] = pass.apart;
  }
  const strayed = [0];
  for (const metres of apart) strayed.push(strayed[strayed.length - 1] + metres);
  const cost = (pass: Return): number =>
    (strayed[pass.to] - strayed[pass.from] + 10 * pass.apart) / (pass.to - pass.from);
  const best = returns.reduce((least, pass) => (cost(pass) < cost(least) ? pass : least));
  return {
    points: points.slice(best.from, best.to),
    length: (best.to - best.from) * step,
    joins: returns[0].from * step,
    repeated: returns.length * step,
    mismatch: largest(returns.map((pass) => pass.apart)),
  };
}
