import { hypot, square } from "../../math/scalar.ts";
import { choleskyFactor, choleskySolve } from "../geometry/banded.ts";

const THIRD_DIFFERENCE = [-1, 3, -3, 1];
const BAND = 6;

/** Measurements at even steps round a loop: `start + offset` was seen, with a weight of 1 over its variance. */
export interface Readings {
  readonly start: readonly number[];
  readonly offset: ArrayLike<number>;
}

function thirdDifference(values: ArrayLike<number>, index: number): number {
  const count = values.length;
  return values[(index + 3) % count] - values[index] - 3 * (values[(index + 2) % count] - values[(index + 1) % count]);
}

/**
 * Whittaker's smoother on a loop: the values f that minimise the sum of weight (f - seen)² + stiffness (Δ³f)².
 * Penalising the third difference, unlike averaging, hardly shrinks a corner. Cost is linear.
 */
export function smoothLoop(
  columns: readonly Readings[],
  weights: ArrayLike<number>,
  stiffness: ArrayLike<number>,
): number[][] {
  const count = weights.length;
  // Numbering the nodes from both ends at once makes the loop's matrix a plain band.
  const place = (node: number): number => (2 * node < count ? 2 * node : 2 * (count - node) - 1);
  const band = new Float64Array(count * (BAND + 1));
  for (let node = 0; node < count; node++) {
    band[place(node) * (BAND + 1)] += weights[node] + 1e-7;
    for (let a = 0; a < 4; a++) {
      for (let b = 0; b < 4; b++) {
        const row = place((node + a) % count);
        const back = row - place((node + b) % count);
        if (back >= 0) band[row * (BAND + 1) + back] += stiffness[node] * THIRD_DIFFERENCE[a] * THIRD_DIFFERENCE[b];
      }
    }
  }
  choleskyFactor(band, count, BAND);
  // Solving for the change and not the value keeps the rounding small, however far the track lies from zero.
  return columns.map(({ start, offset }) => {
    const change = new Float64Array(count);
    for (let node = 0; node < count; node++) {
      change[place(node)] += weights[node] * offset[node];
      const pull = stiffness[node] * thirdDifference(start, node);
      for (let a = 0; a < 4; a++) change[place((node + a) % count)] -= pull * THIRD_DIFFERENCE[a];
    }
    choleskySolve(band, BAND, change);
    return start.map((value, node) => value + change[place(node)]);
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
export function smoothPlan(x: Readings, z: Readings, weights: ArrayLike<number>, step: number): number[][] {
  const count = weights.length;
  const cube = step * step * step;
  const reach = Math.max(1, Math.round(CORNER_REACH / step));
  let plan = smoothLoop([x, z], weights, new Float64Array(count).fill(1 / square(SHARPEST_CHANGE * cube)));
  for (let round = 1; round < ROUNDS; round++) {
    const [east, north] = plan;
    const change = east.map((_, node) => hypot(thirdDifference(east, node), thirdDifference(north, node)));
    const stiffness = change.map((_, node) => {
      let total = 0;
      for (let near = -reach; near <= reach; near++) total += square(change[(node + near + count * reach) % count]);
      return 1 / ((LEEWAY * total) / (2 * reach + 1) + square(GENTLEST_CHANGE * cube));
    });
    plan = smoothLoop([x, z], weights, stiffness);
  }
  return plan;
}
