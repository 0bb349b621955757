import { InputError } from "../../math/errors.ts";
import { sum } from "../../math/statistics.ts";
import type { TrackPoint } from "../types.ts";
import { distance, inWords, loopLength, requirePointCount, stepsOf } from "./line.ts";
import { findLoop, type Loop, MAX_ROUTE } from "./loop.ts";
import type { MapFile, Shape } from "./map-file.ts";
import { project } from "./projection.ts";
import { scalePoints } from "./scale.ts";

type Points = readonly TrackPoint[];

/** A line of a map that might be the circuit. */
export interface Candidate {
  readonly name?: string;
  readonly width?: number;
  /** The lap in it, or why it has none. */
  readonly loop: Loop | InputError;
  /** Metres of the lap, or else of the line. */
  readonly length: number;
  /** Metres: its length, less for whatever makes it unlikely to be the circuit. */
  readonly merit: number;
}

/** A line as the file gives it. */
export interface FileLine extends Candidate {
  readonly shape: Shape;
  /** Its parts that may belong to a network of roads, which an outline or several laps cannot. */
  readonly ways: readonly Points[];
  /** It goes round more than once, as a recording does. */
  readonly isRepeated: boolean;
}

const MAX_LINES = 5000;
/** A polygon must be this many times as long as a line to be taken in its place. */
const OUTLINE_HANDICAP = 3;

export const isLoop = ({ loop }: Candidate): boolean => !(loop instanceof InputError);

export function lapIn(points: Points, isExact = false): Pick<Candidate, "loop" | "length"> {
  try {
    const loop = findLoop({ points, geographic: true, isExact });
    return { loop, length: loop.length };
  } catch (error) {
    if (error instanceof InputError) return { loop: error, length: sum(stepsOf(points)) };
    throw error;
  }
}

function goesRoundAgain(points: Points, lap = lapIn(points).length): boolean {
  return sum(stepsOf(points)) > 1.5 * lap;
}

/** Whether each part starts about where the one before ended, as when a recording is paused. */
function followOn(parts: readonly Points[], toMetres: (points: Points) => Points): boolean {
  const length = sum(stepsOf(toMetres(parts.flat())));
  const gaps = parts.slice(1).map((part, i) => sum(stepsOf(toMetres([parts[i][parts[i].length - 1], part[0]]))));
  return gaps.every((gap) => gap < Math.min(500, 0.1 * length));
}

function linesOf(shape: Shape, toMetres: (points: Points) => Points) {
  const parts = shape.parts.filter((part) => part.length > 1);
  const each = parts.map((part) => ({ shape, parts: [part], points: toMetres(part) }));
  if (parts.length < 2 || shape.isOutline || !followOn(parts, toMetres)) return each;
  // The segments of one recording count alone only if they are whole laps.
  const laps = each.filter(
    ({ points }) => points.length > 2 && distance(points[0], points[points.length - 1]) < 0.02 * loopLength(points),
  );
  return [{ shape, parts, points: toMetres(parts.flat()) }, ...laps];
}

/** The lines of a map in the file's order, each with its lap if it has one. */
export function listLines({ shapes, inMetres }: MapFile, scale: number): FileLine[] {
  const parts = shapes.flatMap((shape) => shape.parts);
  requirePointCount(sum(parts.map((part) => part.length)));
  if (parts.length > MAX_LINES)
    throw new InputError(`The file has ${parts.length} lines, and the limit is ${MAX_LINES}.`);
  const toMetres = (points: Points): Points => scalePoints(inMetres ? points : project(points), scale);
  const lines = shapes.flatMap((shape) => linesOf(shape, toMetres));
  const total = sum(lines.map(({ points }) => sum(stepsOf(points))));
  if (parts.length > 1 && total > 2 * MAX_ROUTE) {
    throw new InputError(`The file's lines come to ${inWords(total)}, and the limit is ${inWords(2 * MAX_ROUTE)}.`);
  }
  return lines.map(({ shape, parts: own, points }) => {
    const { name, width, isOutline } = shape;
    const { loop, length } = lapIn(points);
    const isRepeated = goesRoundAgain(points, length);
    const isWay = (part: Points): boolean => !(own.length > 1 ? goesRoundAgain(toMetres(part)) : isRepeated);
    const ways = isOutline ? [] : own.filter(isWay);
    return { shape, ways, name, width, loop, length, merit: length / (isOutline ? OUTLINE_HANDICAP : 1), isRepeated };
  });
}
