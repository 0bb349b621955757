import { clamp, smoothStep } from "../../math/scalar.ts";
import type { CentreLine, Theme, Track } from "../../track/types.ts";
import { Corridor, edgeAt, pointAt, SIDES, wallAt } from "./corridor.ts";
import { PALETTES, type Palette } from "./palette.ts";

/** Metres: the longest piece of road, and the most by which a piece may stray from the true surface. */
const LONGEST_PIECE = 10;
const TOLERANCE = 0.025;
/** The most the banking's tangent may change along one piece, since a twisted piece has a crease. */
const MOST_TWIST = 0.008;
/** Metres by which a deck runs on past the road below it. */
const DECK_RUN_ON = 12;

/** A stretch of road that is drawn straight, from one sample to a later one. */
export interface Piece {
  readonly from: number;
  readonly to: number;
  /** Metres past the start line. The last piece ends at the track's length. */
  readonly start: number;
  readonly end: number;
}

/** What every part of the world needs to know about a track. */
export interface Course {
  readonly line: CentreLine;
  readonly theme: Theme;
  readonly palette: Palette;
  readonly corridor: Corridor;
  readonly pieces: readonly Piece[];
  /** The curvature averaged over 30 m: a corner as a driver sees it. */
  readonly bend: Float64Array;
  /** 1 where the road is carried on a deck. */
  readonly deck: Uint8Array;
  /** The side that faces away from the infield. */
  readonly outside: number;
}

/** The sample some metres ahead of another, or behind it. */
export function sampleAhead(line: CentreLine, index: number, metres: number): number {
  return (((index + Math.round(metres / line.spacing)) % line.count) + line.count) % line.count;
}

/** Each value averaged with those within `radius` metres round the loop. */
export function blur(line: CentreLine, values: ArrayLike<number>, radius: number): Float64Array {
  const { count } = line;
  const reach = clamp(Math.round(radius / line.spacing), 1, count >> 2);
  const blurred = new Float64Array(count);
  let sum = 0;
  for (let i = -reach; i <= reach; i++) sum += values[(i + count) % count];
  for (let i = 0; i < count; i++) {
    blurred[i] = sum / (2 * reach + 1);
    sum += values[(i + reach + 1) % count] - values[(i - reach + count) % count];
  }
  return blurred;
}

/** 1 where the road bends toward a side more tightly than a radius, easing to 0 where it doesn't. */
export function turnsToward(course: Course, index: number, side: number, radius: number): number {
  return smoothStep(0.85 / radius, 1 / radius, course.bend[index] * side);
}

function isStraightEnough(line: CentreLine, from: number, end: number): boolean {
  const to = end % line.count;
  if (Math.abs(line.camber[to] - line.camber[from]) > MOST_TWIST) return false;
  const middle = (from + end) >> 1;
  const fraction = (middle - from) / (end - from);
  return SIDES.every((side) =>
    [edgeAt, wallAt].every((reach) => {
      const [a, b, between] = [from, to, middle].map((i) => pointAt(line, i, side * reach(line, i, side)));
      const [x, y, z] = [0, 1, 2].map((axis) => a[axis] + (b[axis] - a[axis]) * fraction - between[axis]);
      // Height matters most: tyres and markings lie on the true surface.
      return Math.abs(y) < TOLERANCE / 2 && Math.abs(x * line.dirZ[middle] - z * line.dirX[middle]) < TOLERANCE * 2;
    }),
  );
}

function cutIntoPieces(line: CentreLine, deck: Uint8Array): Piece[] {
  const pieces: Piece[] = [];
  for (let from = 0; from < line.count; ) {
    let end = from + 1;
    while (
      end < line.count &&
      (end + 1 - from) * line.spacing <= LONGEST_PIECE &&
      deck[end] === deck[from] &&
      isStraightEnough(line, from, end + 1)
    ) {
      end++;
    }
    pieces.push({ from, to: end % line.count, start: from * line.spacing, end: end * line.spacing });
    from = end;
  }
  return pieces;
}

export function surveyCourse({ line, theme }: Track): Course {
  const deck = Uint8Array.from(blur(line, line.bridge, DECK_RUN_ON), (share) => (share > 1e-6 ? 1 : 0));
  return {
    line,
    theme,
    palette: PALETTES[theme],
    corridor: new Corridor(line),
    pieces: cutIntoPieces(line, deck),
    bend: blur(line, line.curvature, 15),
    deck,
    outside: line.curvature.reduce((sum, value) => sum + value, 0) > 0 ? -1 : 1,
  };
}
