// Repairs that move the centre line itself. Each is the least that leaves a road a car can drive.

import { clamp, hypot } from "../../math/scalar.ts";
import { sampleAt, samplesAhead } from "../road-axis.ts";
import type { CentreLine } from "../types.ts";
import { checkLength, curvatureOf, lapOrStage, SPACING } from "./centre-line.ts";
import { BENDING, fair } from "./fairing.ts";
import { openHairpins, type TightCorner } from "./hairpins.ts";
import { collides, type Neighbours, roadDistance } from "./neighbours.ts";
import { type Notes, placeOf } from "./notes.ts";
import { cover, peaks, series, slopes } from "./series.ts";
import { mapColumns, type Polyline, resample } from "./spline.ts";

/** What a road is repaired for. */
export interface RoadNeeds {
  readonly closed: boolean;
  /** Metres: the tightest corner that the cars can take. */
  readonly turningRadius: number;
}

/** A corner this near to folding its inner edge keeps its line, and the edge is trimmed instead. */
const FOLD_ALLOWANCE = 0.95;
export const STEEPEST_GRADE = 0.35;
/** Metres. A loop shorter than this has no room for the ramps of a bridge. */
const SHORTEST_LOOP = 130;
/** Metres of lap that easing one corner may take without a further warning. */
const NOTABLE_LOSS = 60;
/** A smoothing scale so small that nothing moves. */
const RIGID = 0.02;
const MOST_PASSES = 80;
/** Passes times samples, so that one hopeless corner cannot hold up a long track for minutes. */
const MOST_WORK = 800_000;
/** A curl that is still there after this many cuts is a road lying along itself. */
const MOST_CUTS = 6;

function refuseDoublingBack(place: { x: number; z: number }, notes: Notes): never {
  return notes.refuse(place, "the road doubles back on itself", "move the points apart, or look for a mistyped one");
}

/** Scales that smooth over `scale` samples near each excess, and leave the rest alone. */
function scalesAround(excess: Float64Array, scale: number, closed: boolean): Float64Array {
  const wanted = excess.map((value) => (value > 1 ? scale : 0));
  return cover(wanted, 0.25, closed).map((value) => Math.max(RIGID, value));
}

/** Metres of radius that a car, and the road's inner edge, need at a sample that bends this way. */
function radiusNeeded({ left, right }: Polyline, i: number, bend: number, { turningRadius }: RoadNeeds): number {
  return Math.max(turningRadius, FOLD_ALLOWANCE * (bend > 0 ? right[i] : left[i]));
}

/** Above 1 wherever the polyline is too tight. */
function tightness(polyline: Polyline, needs: RoadNeeds): Float64Array {
  return curvatureOf(polyline, needs.closed).map((bend, i) => Math.abs(bend) * radiusNeeded(polyline, i, bend, needs));
}

function tightCorners(polyline: Polyline, needs: RoadNeeds): TightCorner[] {
  const bends = curvatureOf(polyline, needs.closed);
  return peaks(tightness(polyline, needs), 1, needs.closed).map((index) => ({
    index,
    bend: bends[index],
    needed: radiusNeeded(polyline, index, bends[index], needs),
  }));
}

/** Opens out corners that are too tight for a car, or for the road's own width. */
export function easeCorners(given: Polyline, needs: RoadNeeds, notes: Notes, { isQuiet = false } = {}): Polyline {
  const { closed } = needs;
  const corners = tightCorners(given, needs);
  if (corners.length === 0) return given;
  let polyline = openHairpins(given, corners, closed);
  const passes = clamp(MOST_WORK / polyline.x.length, MOST_PASSES / 4, MOST_PASSES);
  for (let pass = 0; ; pass++) {
    const excess = tightness(polyline, needs);
    const tight = peaks(excess, 1, closed);
    if (tight.length === 0) break;
    if (pass >= passes) refuseDoublingBack(placeOf(polyline, tight[0]), notes);
    const [x, z] = fair([polyline.x, polyline.z], scalesAround(excess, 1 + 0.2 * pass, closed), closed, BENDING);
    // A hairpin that is drawn in has less road for its climb. Circuits keep the heights that version 1 gave them.
    const [y] = closed ? [polyline.y] : fair([polyline.y], scalesAround(excess, 4 + pass, closed), closed, BENDING);
    polyline = resample({ ...polyline, x, y, z }, SPACING, closed);
    checkLength(
      polyline.x.length * SPACING,
      `once its corners are eased to fit the road's width, ${lapOrStage(closed)}`,
    );
  }
  for (const { index, needed } of isQuiet ? [] : corners) {
    const what = `A corner is too tight for ${needed > needs.turningRadius ? "the road's width" : "the car"}`;
    notes.warn("eased corners", placeOf(given, index), what, "it is eased");
  }
  const lost = (given.x.length - polyline.x.length) * SPACING;
  if (lost > NOTABLE_LOSS * corners.length) {
    const what = "The road doubles back with no room to turn";
    const places = corners.map(({ index }) => placeOf(given, index));
    const misses = places.map((place) => distanceTo(polyline, place));
    notes.warn(
      "shortened places",
      places[misses.indexOf(Math.max(...misses))],
      what,
      `${lapOrStage(closed)} is ${lost} m shorter than its points`,
    );
  }
  return polyline;
}

function distanceTo({ x, z }: Polyline, place: { x: number; z: number }): number {
  return x.reduce((least, _, i) => Math.min(least, hypot(x[i] - place.x, z[i] - place.z)), Infinity);
}

/** Spreads a cliff out into a slope. */
export function easeSlopes(polyline: Polyline, closed: boolean, notes: Notes): Polyline {
  let { y } = polyline;
  for (let pass = 0; ; pass++) {
    const excess = slopes(y, SPACING, closed).map((grade) => Math.abs(grade) / STEEPEST_GRADE);
    const steep = peaks(excess, 1, closed);
    if (steep.length === 0) return { ...polyline, y };
    if (pass === MOST_PASSES / 4) {
      notes.refuse(placeOf(polyline, steep[0]), "the road is far too steep", "y is the height, in metres");
    }
    for (const i of pass === 0 ? steep : []) {
      const what = `The road has a slope of ${Math.round(100 * STEEPEST_GRADE * excess[i])}%`;
      notes.warn("eased slopes", placeOf(polyline, i), what, `it is eased to ${100 * STEEPEST_GRADE}% or less`);
    }
    [y] = fair([y], scalesAround(excess, 6 + 3 * pass, closed), closed, BENDING);
  }
}

/** Cuts out loops that run into themselves too soon to be bridged. Gives nothing if there are none. */
export function cutCurls(
  polyline: Polyline,
  line: CentreLine,
  neighbours: Neighbours,
  needs: RoadNeeds,
  notes: Notes,
  cutsMade: number,
): Polyline | undefined {
  const cut = new Float64Array(line.count);
  neighbours.forEachPair((i, j) => {
    const ahead = samplesAhead(line, i, j);
    if (ahead > samplesAhead(line, j, i) || roadDistance(line, i, j) > SHORTEST_LOOP || !collides(line, i, j)) return;
    if (Math.abs(line.y[i] - line.y[j]) < 5) for (let k = 1; k < ahead; k++) cut[sampleAt(line, i + k)] = 1;
  });
  const curls = peaks(cut, 0, line.closed);
  if (curls.length === 0) return undefined;
  const kept = [...cut.keys()].filter((i) => cut[i] === 0);
  if (kept.length < line.count / 3 || cutsMade === MOST_CUTS) refuseDoublingBack(placeOf(line, curls[0]), notes);
  for (const i of curls) {
    notes.warn(
      "curls",
      placeOf(line, i),
      "The road curls back onto itself",
      "with no room for a bridge, the curl is cut",
    );
  }
  const shortened = mapColumns(polyline, (values) => series(kept.length, (k) => values[kept[k]]));
  return easeCorners(resample(shortened, SPACING, line.closed), needs, notes, { isQuiet: true });
}
