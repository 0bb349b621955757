import { hypot, square } from "../../math/scalar.ts";
import { smootherFor } from "../geometry/fairing.ts";
import { entryAt } from "../geometry/series.ts";

/** Added to every weight, so that a line with hardly a reading still has one answer. */
const LEAST_WEIGHT = 1e-7;

/** Measurements at even steps along a road: `start + offset` was seen, with a weight of 1 over its variance. */
export interface Readings {
  readonly start: readonly number[];
  readonly offset: ArrayLike<number>;
}

function thirdDifference(values: ArrayLike<number>, index: number, closed: boolean): number {
  const first = closed ? index : Math.min(index, values.length - 4);
  const at = (ahead: number): number => entryAt(values, first + ahead, closed);
  return at(3) - at(0) - 3 * (at(2) - at(1));
}

/**
 * Whittaker's smoother: the values f that minimise the sum of weight (f - seen)² + stiffness (Δ³f)².
 * Penalising the third difference, unlike averaging, hardly shrinks a corner. Cost is linear.
 */
export function smoothReadings(
  columns: readonly Readings[],
  weights: ArrayLike<number>,
  stiffness: ArrayLike<number>,
  closed: boolean,
): number[][] {
  const smooth = smootherFor(
    Float64Array.from(weights, (weight) => weight + LEAST_WEIGHT),
    stiffness,
    closed,
  );
  return columns.map(({ start, offset }) => {
    const pull = start.map((_, node) => weights[node] * offset[node]);
    return Array.from(smooth(start, pull));
  });
}

/** How fast a road's curvature changes, in 1/m²: into a hairpin, and along a straight. */
const SHARPEST_CHANGE = 6e-3;
const GENTLEST_CHANGE = 1e-5;
/** Each round may find this many times the squared change of the last, or corners would wither from round to round. */
const LEEWAY = 4;
const ROUNDS = 5;
/** Metres each way over which a corner loosens the line. */
const CORNER_REACH = 15;

/** Smooths a plan, supple where the readings show a corner and stiff where they show only noise. */
export function smoothPlan(
  x: Readings,
  z: Readings,
  weights: ArrayLike<number>,
  step: number,
  closed: boolean,
): number[][] {
  const count = weights.length;
  const cube = step * step * step;
  const reach = Math.max(1, Math.round(CORNER_REACH / step));
  let plan = smoothReadings([x, z], weights, new Float64Array(count).fill(1 / square(SHARPEST_CHANGE * cube)), closed);
  for (let round = 1; round < ROUNDS; round++) {
    const [east, north] = plan;
    const change = east.map((_, node) =>
      hypot(thirdDifference(east, node, closed), thirdDifference(north, node, closed)),
    );
    const stiffness = change.map((_, node) => {
      let total = 0;
      for (let near = -reach; near <= reach; near++) total += square(entryAt(change, node + near, closed));
      return 1 / ((LEEWAY * total) / (2 * reach + 1) + square(GENTLEST_CHANGE * cube));
    });
    plan = smoothReadings([x, z], weights, stiffness, closed);
  }
  return plan;
}
