// Brings each barrier in until it is clear of every other part of the track. Run-off goes first, and road only after it.
import { clamp, square } from "../../math/scalar.ts";
import type { CentreLine } from "../types.ts";
import { passesOver } from "./bridges.ts";
import { BARRIER_GAP, type Neighbours, planDistance } from "./neighbours.ts";
import { type Notes, placeOf } from "./notes.ts";
import { cover, peaks, series } from "./series.ts";

/** Metres that a barrier may come in for each metre along, so that it never faces the traffic. */
const TAPER = 0.12;
/** Metres of road that are left on a side however close its neighbour. */
const LEAST_HALF_WIDTH = 1.5;
/** Metres of run-off, and of road, that can go without a word. */
const NOTABLE_RUNOFF = 0.5;
const NOTABLE_ROAD = 0.1;
/** Metres. Both parts are narrowed where two pass close, and this near they share a warning. */
const SAME_PLACE = 40;

/** How far one side may reach before its own corner folds it over. */
function roomInCorners(line: CentreLine, side: number): Float64Array {
  return line.curvature.map((bend) => (side * bend > 0 ? 0.96 / Math.abs(bend) - 0.45 : Infinity));
}

/** How far one side may reach before it is nearer to another part's road than to its own. */
function roomBetweenParts(line: CentreLine, side: number, neighbours: Neighbours): Float64Array {
  const { x, z, dirX, dirZ, left, right } = line;
  const room = new Float64Array(line.count).fill(Infinity);
  neighbours.forEachPair((i, j) => {
    if (passesOver(line, i, j)) return;
    const [dx, dz] = [x[j] - x[i], z[j] - z[i]];
    const distance = planDistance(line, i, j);
    const theirs = dx * dirZ[j] - dz * dirX[j] < 0 ? right[j] : left[j];
    const most = Math.max(0, distance - BARRIER_GAP - 2 * LEAST_HALF_WIDTH);
    const lead = clamp(theirs - (side > 0 ? right[i] : left[i]), -most, most) + BARRIER_GAP;
    const toward = side * (dx * dirZ[i] - dz * dirX[i]);
    // At this reach the barrier is `lead` metres further from their centre than from ours.
    if (toward > 0 && toward + lead > 0) {
      room[i] = Math.min(room[i], (square(distance) - square(lead)) / (2 * (toward + lead)));
    }
  });
  return room;
}

/** The place where a stretch of one side loses most, and the run-off left there: negative if it lost road too. */
interface Pinch {
  index: number;
  isCorner: boolean;
  left: number;
}

function report(line: CentreLine, pinches: Pinch[], notes: Notes): void {
  const told: number[] = [];
  const corners: Pinch[] = [];
  for (const pinch of pinches.toSorted((a, b) => a.left - b.left)) {
    const { index, isCorner, left } = pinch;
    const place = placeOf(line, index);
    const losesRoad = left < -NOTABLE_ROAD;
    if (isCorner && !losesRoad) corners.push(pinch);
    else if (isCorner) {
      notes.warn("folding edges", place, "A corner's inner edge would fold", `it is eased by ${(-left).toFixed(1)} m`);
    } else if (!told.some((other) => planDistance(line, index, other) < SAME_PLACE)) {
      told.push(index);
      const outcome = losesRoad
        ? `the road's edge is brought in by ${(-left).toFixed(1)} m`
        : `the run-off narrows to ${Math.max(0, left).toFixed(1)} m`;
      notes.warn("close passes", place, "Two parts of the track pass close", outcome);
    }
  }
  if (corners.length === 0) return;
  // Nearly every real circuit has several, and the road itself is untouched, so one warning does for all.
  const which = corners.length === 1 ? "a tight corner" : `${corners.length} tight corners, most`;
  const outcome = `${Math.max(0, corners[0].left).toFixed(1)} m is left`;
  notes.warn("tight corners", placeOf(line, corners[0].index), `The run-off narrows inside ${which}`, outcome);
}

function narrowSide(line: CentreLine, side: number, parts: Float64Array): Pinch[] {
  const [edge, runoff] = side > 0 ? [line.right, line.runoffRight] : [line.left, line.runoffLeft];
  const corner = roomInCorners(line, side);
  const excess = series(line.count, (i) => Math.max(0, edge[i] + runoff[i] - Math.min(corner[i], parts[i])));
  const cuts = cover(excess, TAPER * line.spacing, line.closed);
  // The cuts join a stretch into one, and the excess picks out its worst sample.
  const notable = cuts.map((cut, i) => (cut > Math.min(NOTABLE_RUNOFF, runoff[i] + NOTABLE_ROAD) ? 1 + excess[i] : 0));
  const pinches = peaks(notable, 0, line.closed).map((index) => ({
    index,
    isCorner: corner[index] < parts[index] + BARRIER_GAP,
    left: runoff[index] - cuts[index],
  }));
  cuts.forEach((cut, i) => {
    edge[i] = Math.max(Math.min(edge[i], LEAST_HALF_WIDTH), edge[i] - Math.max(0, cut - runoff[i]));
    runoff[i] = Math.max(0, runoff[i] - cut);
  });
  return pinches;
}

/** Changes the line's widths and run-offs. */
export function narrowToFit(line: CentreLine, neighbours: Neighbours, notes: Notes): void {
  // Both are measured before either side changes, so that neighbours agree on where they meet.
  const [onLeft, onRight] = [-1, 1].map((side) => roomBetweenParts(line, side, neighbours));
  report(line, [...narrowSide(line, -1, onLeft), ...narrowSide(line, 1, onRight)], notes);
}
