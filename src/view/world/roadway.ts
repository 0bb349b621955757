import { lerp } from "../../math/scalar.ts";
import { gapAlong, sampleAt, spanCount } from "../../track/road-axis.ts";
import type { CentreLine, Theme, Track } from "../../track/types.ts";
import { type Roadside, roadsideOf } from "../../track/verges.ts";
import { edgeAt, pointAt, SIDES, wallAt } from "./cross-section.ts";
import { TrackFootprint } from "./footprint.ts";
import { type Hillside, hillsideOf } from "./hillside.ts";
import { isCountryRoad, type Palette, paletteOf } from "./palette.ts";

/** Metres: the longest segment of road, and how far one may stray from the true surface, on which tyres and markings lie. */
const LONGEST_SEGMENT = 10;
const HEIGHT_TOLERANCE = 0.012;
const PLAN_TOLERANCE = 0.05;

/** A stretch of road of one surface that is drawn straight, from one sample to a later one. */
export interface RoadSegment {
  readonly from: number;
  readonly to: number;
  /** Metres along the road. The last segment ends at its length. */
  readonly start: number;
  readonly end: number;
}

/** What every part of the world needs to know about a track. */
export interface Roadway extends Roadside {
  readonly line: CentreLine;
  readonly theme: Theme;
  readonly palette: Palette;
  readonly isCountryRoad: boolean;
  readonly hillside: Hillside;
  readonly footprint: TrackFootprint;
  readonly segments: readonly RoadSegment[];
}

/** The sample some metres ahead of another, or behind it. */
export function sampleAhead(line: CentreLine, index: number, metres: number): number {
  return sampleAt(line, index + Math.round(metres / line.spacing));
}

/** Metres along the road to its start line, and to its finish line if that is another. */
export function timingLines({ closed, start, finish }: CentreLine): number[] {
  return closed ? [start] : [start, finish];
}

/** Metres from a place on the road to the nearest of those. */
export function fromTimingLine(line: CentreLine, distance: number): number {
  return Math.min(...timingLines(line).map((at) => Math.abs(gapAlong(line, at, distance))));
}

/** The samples at which the road stops, each with the way that is out of it: -1 backward, +1 forward. */
export function endsOf({ closed, count }: CentreLine): { index: number; way: number }[] {
  return closed ? [] : [-1, 1].map((way) => ({ index: way < 0 ? 0 : count - 1, way }));
}

function isStraightEnough(line: CentreLine, from: number, end: number): boolean {
  const to = sampleAt(line, end);
  const middle = (from + end) >> 1;
  const fraction = (middle - from) / (end - from);
  const fits = (offsetFrom: number, offsetTo: number): boolean => {
    const [a, b] = [pointAt(line, from, offsetFrom), pointAt(line, to, offsetTo)];
    const [x, y, z] = a.map((value, axis) => lerp(value, b[axis], fraction));
    const [east, north] = [x - line.x[middle], z - line.z[middle]];
    const offset = east * line.dirZ[middle] - north * line.dirX[middle];
    const along = east * line.dirX[middle] + north * line.dirZ[middle];
    const surface = pointAt(line, middle, offset, along * line.grade[middle])[1];
    return (
      Math.abs(y - surface) < HEIGHT_TOLERANCE &&
      Math.abs(offset - lerp(offsetFrom, offsetTo, fraction)) < PLAN_TOLERANCE
    );
  };
  return SIDES.every((side) => {
    const [edges, walls] = [edgeAt, wallAt].map((reach) => [from, to, middle].map((i) => side * reach(line, i, side)));
    const even = [edges, walls].every(([a, b, between]) => Math.abs(lerp(a, b, fraction) - between) < PLAN_TOLERANCE);
    // The diagonals are where a twisted segment creases.
    return (
      even && fits(edges[0], edges[1]) && fits(walls[0], walls[1]) && fits(0, edges[1]) && fits(edges[0], walls[1])
    );
  });
}

function cutIntoSegments(line: CentreLine, deck: Uint8Array): RoadSegment[] {
  const segments: RoadSegment[] = [];
  for (let from = 0; from < spanCount(line); ) {
    let end = from + 1;
    while (
      end < spanCount(line) &&
      (end + 1 - from) * line.spacing <= LONGEST_SEGMENT &&
      deck[end] === deck[from] &&
      line.surface[end] === line.surface[from] &&
      isStraightEnough(line, from, end + 1)
    ) {
      end++;
    }
    segments.push({ from, to: sampleAt(line, end), start: from * line.spacing, end: end * line.spacing });
    from = end;
  }
  return segments;
}

export function roadwayOf(track: Track): Roadway {
  const { line, theme } = track;
  const roadside = roadsideOf(line);
  return {
    line,
    theme,
    palette: paletteOf(track),
    isCountryRoad: isCountryRoad(theme, line),
    hillside: hillsideOf(line),
    footprint: new TrackFootprint(line),
    segments: cutIntoSegments(line, roadside.deck),
    ...roadside,
  };
}
