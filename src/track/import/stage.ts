// A line that goes somewhere. Its hairpins look like the kinks that noise makes, and must outlive their removal.
import { median, sum } from "../../math/statistics.ts";
import type { TrackPoint } from "../types.ts";
import { curveThrough, roundCorners } from "./corners.ts";
import { fitDrawing, fitTrace } from "./fit.ts";
import {
  distance,
  type FoundRoad,
  inWords,
  type Line,
  lengthOf,
  stepsOf,
  straightness,
  withoutRepeats,
} from "./line.ts";
import {
  type Bead,
  describeNoise,
  HEAVY_NOISE,
  measureNoise,
  passingWidth,
  REVERSAL,
  toBeads,
  withGapsFilled,
  withoutKinks,
} from "./noise.ts";

/** Metres before and after a turn at which the road must still be going opposite ways, if it is a hairpin. */
const HAIRPIN_REACH = 40;
/** Points that are searched for that reach, or for the end of a stop. It bounds the cost of a scribble. */
const MOST_SEARCHED = 100;
/** Metres that a standing receiver's position drifts, besides its scatter. */
const DRIFT = 10;

function hairpinsIn(points: readonly TrackPoint[]): boolean[] {
  const reach = (index: number, way: number): TrackPoint | undefined => {
    for (let n = 1; n < MOST_SEARCHED; n++) {
      const point = points[index + way * n];
      if (!point || distance(point, points[index]) > HAIRPIN_REACH) return point;
    }
    return undefined;
  };
  const bends = points.map((point, index) => {
    const [before, after] = [reach(index, -1), reach(index, 1)];
    return before && after ? straightness(before, point, after) : 1;
  });
  return bends.map((bend, i) => bend < REVERSAL / 2 && bend <= bends[i - 1] && bend < bends[i + 1]);
}

/** `withoutKinks`, from each hairpin to the next. */
function withOnlyHairpins<Point extends TrackPoint>(points: readonly Point[], longest: number): Point[] {
  const cuts = [0, ...hairpinsIn(points).flatMap((isHairpin, index) => (isHairpin ? index : []))];
  const legs = cuts.map((from, leg) => withoutKinks(points.slice(from, (cuts[leg + 1] ?? Infinity) + 1), longest));
  return legs.flatMap((leg, index) => (index === 0 ? leg : leg.slice(1)));
}

/** A trace from where it last stood near its first fix. */
function leavingItsStop(beads: readonly Bead[], noise: number): Bead[] {
  const early = beads.slice(0, Math.min(MOST_SEARCHED, beads.length / 4));
  const near = early.findLastIndex((bead) => distance(bead, beads[0]) < DRIFT + 4 * noise);
  const stop = beads.slice(0, near + 1).reduce((a, b) => (b.fixes.length > a.fixes.length ? b : a), beads[0]);
  return [stop, ...beads.slice(Math.max(1, near + 1))];
}

function tracedStage(points: readonly TrackPoint[], noise: number): FoundRoad {
  const moving = leavingItsStop(leavingItsStop(toBeads(points, noise), noise).reverse(), noise).reverse();
  // Heavy noise makes hairpins of its own.
  const beads = (noise > HEAVY_NOISE ? withoutKinks : withOnlyHairpins)(moving, Infinity);
  const draw = (): TrackPoint[] => fitTrace(beads, withGapsFilled(beads), noise, passingWidth(noise), false);
  return { closed: false, length: lengthOf(beads, false), noise, warnings: describeNoise(noise), draw };
}

/** Whether points were taken from a road at even steps, wherever they fell, and not put at its corners. */
function isSampled(points: readonly TrackPoint[]): boolean {
  const steps = stepsOf(points);
  const usual = median(steps);
  return steps.length >= 20 && sum(steps.filter((step) => step > 1.5 * usual)) < 0.1 * sum(steps);
}

function cleanStage({ points: given, geographic }: Line): FoundRoad {
  if (!geographic) return { closed: false, length: lengthOf(given, false), warnings: [], draw: () => [...given] };
  const points = withOnlyHairpins(withoutRepeats(given, 0.5), 5);
  const curve = isSampled(points) ? curveThrough(points) : undefined;
  const draw = (): TrackPoint[] => fitDrawing(curve ?? roundCorners(points, false), false);
  return { closed: false, length: lengthOf(curve ?? points, false), warnings: [], draw };
}

/** The road from a line's first point to its last. */
export function findStage(line: Line, isGuess: boolean): FoundRoad {
  const { points } = line;
  const noise = measureNoise(line, false);
  const stage = noise > 0 ? tracedStage(points, noise) : cleanStage(line);
  if (!isGuess) return stage;
  const gap = inWords(distance(points[0], points[points.length - 1]));
  const guess = `The line ends ${gap} from its start, so it is a stage and not a loop. To join its ends, use --closed.`;
  return { ...stage, warnings: [guess, ...stage.warnings] };
}
