// The road between its knots, as a bent beam would lie: curvature is continuous and points on a circle give that circle.
// Stretches that are meant as straights are made stiff, so they do not bow.

import { clamp, hypot, lerp, square } from "../../math/scalar.ts";
import { atan2, cos, sin } from "../../math/trig.ts";
import { DEGREE } from "../../math/units.ts";
import { nextSample, spanCount, stepsOf } from "../road-axis.ts";
import { gap, type Knot } from "./knots.ts";
import { around, entryAt, extended, series } from "./series.ts";

/** A polyline, with the value of each of the road's measures at every vertex. */
export type Polyline = Record<keyof Knot, Float64Array>;

/** A chord this many times as long as a neighbour begins to count as a straight. */
const STRAIGHT_RATIO = 2.5;
/** Three points are in line when they turn by less than about this. */
const IN_LINE = 0.1 * DEGREE;
const STRAIGHT_STIFFNESS = 2000;
/** Metres between the vertices of the traced curve. */
const TRACE_STEP = 0.5;

export interface Polygon {
  /** The length of the chord that leaves each vertex. The end of an open one has the length of the chord before. */
  readonly chords: Float64Array;
  /** Radians, right positive; 0 at the ends of an open one. */
  readonly turns: Float64Array;
  readonly closed: boolean;
}

export function measurePolygon(x: Float64Array, z: Float64Array, closed: boolean): Polygon {
  const dx = series(x.length, (i) => extended(x, i + 1, closed) - x[i]);
  const dz = series(x.length, (i) => extended(z, i + 1, closed) - z[i]);
  const turns = series(x.length, (i) => {
    const inX = entryAt(dx, i - 1, closed);
    const inZ = entryAt(dz, i - 1, closed);
    return atan2(inZ * dx[i] - inX * dz[i], inX * dx[i] + inZ * dz[i]);
  });
  return { chords: series(x.length, (i) => hypot(dx[i], dz[i])), turns, closed };
}

/** How much of each knot's turn is made before the knot, such that the bending moments on its two sides balance. */
function turnsBefore({ chords, turns, closed }: Polygon): Float64Array {
  const last = chords.length - 1;
  const isEnd = (i: number): boolean => !closed && (i === 0 || i === last);
  const stiffness = series(chords.length, (i) => {
    const ratio = chords[i] / Math.min(entryAt(chords, i - 1, closed), entryAt(chords, i + 1, closed)) / STRAIGHT_RATIO;
    // An end makes no turn, but that doesn't put it in line with anything.
    const turnAt = (k: number): number => (isEnd(k) ? Infinity : Math.abs(entryAt(turns, k, closed)));
    const leastTurn = Math.min(turnAt(i), turnAt(i + 1));
    const byLength = square(square(ratio)) * ratio;
    return (1 + byLength + STRAIGHT_STIFFNESS / (1 + square(square(leastTurn / IN_LINE)))) / chords[i];
  });
  const before = turns.map((turn) => turn / 2);
  // Each sweep at least halves the error.
  for (let sweep = 0; sweep < 30; sweep++) {
    for (let i = 0; i <= last; i++) {
      // A free end carries no moment, so the road leaves it straight.
      const behind = isEnd(i) && i === 0 ? 0 : around(stiffness, i - 1);
      const ahead = isEnd(i) && i === last ? 0 : stiffness[i];
      const leaving = around(turns, i - 1) - around(before, i - 1);
      const moment = behind * leaving + ahead * (2 * turns[i] - around(before, i + 1));
      before[i] = moment / (2 * (behind + ahead));
    }
  }
  return before;
}

/** Appends a cubic from one knot up to the next, which turns by `leave` to meet the chord and by `arrive` after it. */
function traceSpan(from: Knot, to: Knot, leave: number, arrive: number, x: number[], z: number[]): void {
  const dx = to.x - from.x;
  const dz = to.z - from.z;
  // In chords. With equal angles this is the handle that best draws a circular arc.
  const handle = 2 / (3 * (1 + Math.max(0, (cos(leave) + cos(arrive)) / 2)));
  const [along1, left1] = [handle * cos(leave), handle * sin(leave)];
  const [along2, left2] = [1 - handle * cos(arrive), handle * sin(arrive)];
  const steps = Math.ceil(gap(from, to) / TRACE_STEP);
  for (let step = 0; step < steps; step++) {
    const t = step / steps;
    const along = 3 * t * (1 - t) * lerp(along1, along2, t) + t * t * t;
    const left = 3 * t * (1 - t) * lerp(left1, left2, t);
    x.push(from.x + along * dx - left * dz);
    z.push(from.z + along * dz + left * dx);
  }
}

/** Metres from the first vertex to each, and last of all the whole length: on a loop, back to the first. */
export function distancesAlong(x: ArrayLike<number>, z: ArrayLike<number>, closed: boolean): Float64Array {
  const distances = new Float64Array(x.length + 1);
  for (let i = 0; i < x.length; i++) {
    distances[i + 1] = distances[i] + hypot(entryAt(x, i + 1, closed) - x[i], entryAt(z, i + 1, closed) - z[i]);
  }
  return distances;
}

export function lengthAlong({ x, z }: Record<"x" | "z", ArrayLike<number>>, closed: boolean): number {
  return distancesAlong(x, z, closed)[x.length];
}

/** A monotone cubic through the knots' values, which never overshoots: a level stretch stays level. */
function blend(values: number[], starts: number[], distances: Float64Array, closed: boolean): Float64Array {
  const spans = series(starts.length - 1, (k) => distances[starts[k + 1]] - distances[starts[k]]);
  const rates = spans.map((span, k) => (around(values, k + 1) - values[k]) / span);
  const tangents = series(values.length, (k) => {
    const [earlier, rate] = [entryAt(rates, k - 1, closed), entryAt(rates, k, closed)];
    if (earlier * rate <= 0) return 0;
    const most = 3 * Math.min(Math.abs(earlier), Math.abs(rate));
    const span = entryAt(spans, k, closed);
    return clamp(lerp(rate, earlier, span / (span + entryAt(spans, k - 1, closed))), -most, most);
  });
  const blended = new Float64Array(distances.length - 1).fill(values[values.length - 1]);
  spans.forEach((span, k) => {
    for (let i = starts[k]; i < starts[k + 1]; i++) {
      const t = (distances[i] - distances[starts[k]]) / span;
      const bow = (1 - t) * lerp(tangents[k] - rates[k], rates[k] - around(tangents, k + 1), t);
      blended[i] = values[k] + t * span * (rates[k] + bow);
    }
  });
  return blended;
}

/** A finely traced polyline through every knot. */
export function traceSpline(knots: Knot[], polygon: Polygon): Polyline {
  const { turns, closed } = polygon;
  const before = turnsBefore(polygon);
  const x: number[] = [];
  const z: number[] = [];
  const starts = [0];
  const axis = stepsOf(knots, closed);
  for (let k = 0; k < spanCount(axis); k++) {
    traceSpan(knots[k], knots[nextSample(axis, k)], turns[k] - before[k], around(before, k + 1), x, z);
    starts.push(x.length);
  }
  if (!closed) {
    x.push(knots[axis.count - 1].x);
    z.push(knots[axis.count - 1].z);
  }
  const distances = distancesAlong(x, z, closed);
  const column = (field: keyof Knot): Float64Array =>
    blend(
      knots.map((knot) => knot[field]),
      starts,
      distances,
      closed,
    );
  return {
    x: Float64Array.from(x),
    z: Float64Array.from(z),
    y: column("y"),
    left: column("left"),
    right: column("right"),
    bank: column("bank"),
  };
}

/** A polyline in plan, with any other columns. */
type Columns<Name extends string> = Record<"x" | "z" | Name, Float64Array>;

export function mapColumns<Name extends string>(
  columns: Columns<Name>,
  change: (column: Float64Array) => Float64Array,
): Columns<Name> {
  return Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, change(column)])) as Columns<Name>;
}

/** The same polyline with its vertices evenly spaced, about `spacing` metres apart, starting from the same one. */
export function resample<Name extends string>(
  polyline: Columns<Name>,
  spacing: number,
  closed: boolean,
): Columns<Name> {
  const distances = distancesAlong(polyline.x, polyline.z, closed);
  const length = distances[polyline.x.length];
  const spans = Math.max(8, Math.round(length / spacing));
  let vertex = 0;
  const places = series(closed ? spans : spans + 1, (i) => {
    if (i === spans) return polyline.x.length - 1;
    const distance = (i * length) / spans;
    while (distances[vertex + 1] <= distance) vertex++;
    return vertex + (distance - distances[vertex]) / (distances[vertex + 1] - distances[vertex]);
  });
  const column = (values: Float64Array): Float64Array =>
    places.map((place) => {
      const i = Math.floor(place);
      const t = place - i;
      const a = extended(values, i - 1, closed);
      const b = extended(values, i, closed);
      const c = extended(values, i + 1, closed);
      const d = extended(values, i + 2, closed);
      // A cubic, since points on the chords would make the curvature ripple.
      return lerp(b, c, t) - (t * (1 - t) * ((2 - t) * (a - 2 * b + c) + (1 + t) * (b - 2 * c + d))) / 6;
    });
  return mapColumns(polyline, column);
}
